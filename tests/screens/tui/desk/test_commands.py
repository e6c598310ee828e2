"""The palette and the desk's keys, and what a GM takes away from a fight."""

import asyncio

import pytest

from bridge.analysis import encounters
from bridge.battle import edits as d
from bridge.battle import orders as o
from bridge.battle.scenario import EMPTY_MAP
from bridge.content.library import load_scenario
from bridge.core.errors import Refused
from bridge.core.seating import Seat
from bridge.game.game import Game
from bridge.host.desk.command import Command
from bridge.host.host import Host
from bridge.host.players import GAME_MASTER
from bridge.host.requests import Response
from bridge.storage.saves import reading, writing
from tests.helpers.desks import asking, begun, fleet, mustered, obey, third, waiting
from tests.helpers.driver import running
from tests.helpers.games import go, record
from tests.helpers.table import BEAM, blue, red, ship


def at_the_desk(game, evening):
    async def run():
        async with running(game) as driver:
            await evening(driver)

    asyncio.run(run())


def worn():
    ours = blue(structure=7, courage={"captain": 1}, conditions=("warp",))
    return go(begun(ours, red(), third(hidden=True)), "blue", "action")


def test_no_command_does_anything_before_its_last_answer(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Real trial fights would take most of this test's time.
    monkeypatch.setattr(encounters, "_is_won", lambda _, number: number % 5 < 3)
    questions = 0
    for command in Host(worn()).commands(GAME_MASTER):
        game, response = worn(), Response(command.order)
        host = Host(game)
        before = record(game), dict(game.rerolls), set(home.rglob("*")), set(tmp_path.iterdir())
        while asked := host.submit(GAME_MASTER, host.revision, response).question:
            questions += 1
            files = set(home.rglob("*")), set(tmp_path.iterdir())
            assert (record(game), game.rerolls, *files) == before
            response = response.then("words" if getattr(asked, "default", None) == "" else "")
        host.close()
    assert questions > 100


def test_escape_goes_back_through_the_questions_and_records_nothing():
    game = worn()
    before = record(game)

    async def evening(driver):
        for answered in range(6):
            await driver.press("a")
            first = driver.text
            await driver.press(*["enter"] * answered)
            assert ("Previous question" in driver.text) == (answered > 0)
            await driver.press(*["escape"] * answered)
            assert driver.text == first
            await driver.press("escape")
            assert (driver.on, record(game)) == ("BattlePage", before)

    at_the_desk(game, evening)


def test_an_answer_that_is_taken_back_is_offered_again_and_can_be_changed():
    def added(*keys):
        game = Game.new(EMPTY_MAP, 1, desk=True)
        at_the_desk(game, lambda driver: driver.press("a", *keys, *["enter"] * 6))
        (added,) = game.state.ships.values()
        return added.spec.name

    assert added("down", "enter", "escape") == added("down") != added()
    assert added("down", "enter", "escape", "up") == added()


def test_from_an_empty_map_to_a_fight():
    game = Game.new(EMPTY_MAP, 1, desk=True)

    async def evening(driver):
        await driver.press("enter")
        assert "Add a ship first." in driver.text
        await driver.press(*["a", *["enter"] * 6] * 2, "enter")

    at_the_desk(game, evening)
    ships = game.state.ships.values()
    placed = [(s.side, s.band, s.facing, game.seating.of(s.id).control) for s in ships]
    assert placed == [("blue", 3, "right", "human"), ("red", 7, "left", "gm")]
    assert game.state.turn == 1


def test_the_players_get_blue_even_if_the_enemy_is_placed_first():
    game = Game.new(EMPTY_MAP, 1, desk=True)
    obey(game, "Add a ship", "raider", "red", "green", 7, "Foe", (False, False))
    obey(game, "Add a ship", "cruiser", "blue", "regular", 3, "Ours", (False, False))
    assert game.seating.seats == {"foe": Seat("gm", shown="rough"), "ours": Seat("human")}


def test_the_ai_is_paused_stepped_and_resumed():
    game = mustered(control={"red": "commander"})

    async def evening(driver):
        await driver.press("p", "enter", "enter")
        assert waiting(game) == ("red", "initiative")
        assert "AI PAUSED" in driver.text
        head = game.head
        await driver.press("space")
        assert [type(s.answer) for s in game.steps[head:] if s.side == "red"] == [o.Trade]
        await driver.press("u", "p")
        assert waiting(game) == ("blue", "movement")

    at_the_desk(game, evening)


def test_undoing_the_ais_order_pauses_it_and_so_does_resuming_there():
    game = begun(control={"red": "commander"})

    async def evening(driver):
        await driver.press("enter")
        for _ in range(30):
            if waiting(game) != ("red", "initiative"):
                await driver.press("u")
        assert "AI PAUSED" in driver.text

    async def later(driver):
        assert waiting(game) == ("red", "initiative")
        await driver.press("U")
        assert game.state.phase == "movement"

    at_the_desk(game, evening)
    at_the_desk(game, later)


def test_typed_dice_survive_a_note_and_a_wrong_entry_and_can_be_left_to_the_program():
    game = go(begun(), "blue", "action")
    obey(game, "Typed dice", "players")
    game.answer(o.Fire("blue", "tactical", "red", BEAM, "hull"))

    async def evening(driver):
        await driver.paste("8 11")
        assert "ctrl+p Commands" in driver.text
        await driver.press("ctrl+p")
        await driver.type("note")
        await driver.press("enter", "x", "enter", "enter")
        assert "8 11 " in driver.text
        assert "no face 11" in driver.text
        head, seeded = game.head, game.roll()
        await driver.press("ctrl+u", "r")
        assert game.steps[head + 1].answer == seeded

    at_the_desk(game, evening)


def test_survivors_start_the_next_fight_with_their_damage_and_their_seat():
    game = worn()
    game.reseat("blue", Seat("human", {"helm": "Ana"}, typed=True))
    following = obey(game, "Start the next fight", ("blue",), "duel")
    path = writing.path_of(following)
    following.close()
    following = reading.read(path)
    ours, theirs = following.state.ships.values()
    assert (ours.name, ours.structure, ours.conditions) == ("blue", 7, {"warp": 0})
    assert (ours.officers["captain"].courage, theirs.name) == (1, "Harrow")
    assert following.seating.of(ours.id) == game.seating.of("blue")


def test_a_survivor_keeps_its_name_from_a_namesake():
    game = begun(ship("Harrow", "blue"))
    following = obey(game, "Start the next fight", ("harrow",), "duel")
    following.close()
    ours, theirs = following.state.ships.values()
    assert ours.name == "Harrow" != theirs.name


def test_the_next_fight_keeps_to_twelve_ships():
    game = mustered(*(ship(f"Ship {n}", "blue") for n in range(11)))
    game.answer(d.RemoveShip("red"))
    game.answer(d.AddShip(blue()))
    with pytest.raises(Refused, match="at most 12"):
        obey(game, "Start the next fight", tuple(game.state.ships), "duel")


def test_a_destroyed_ship_does_not_go_on():
    game = fleet(3)
    game.answer(d.Set("ship-2", "status", 2))
    assert next(asking(game, "Start the next fight")).question.options == (
        "Ship 1, Structure 12/12",
        "Ship 3, Structure 12/12",
    )


def test_the_map_is_saved_as_a_scenario_and_replaces_no_file_unasked(tmp_path):
    game, path = worn(), tmp_path / "map.toml"
    path.write_text('title = "Mine"', "utf-8")
    obey(game, "Save the map as a scenario", str(path), False)
    assert path.read_text("utf-8") == 'title = "Mine"'
    obey(game, "Save the map as a scenario", str(path), True)
    ships = Game.new(load_scenario(str(path)), desk=True).state.ships.values()
    found = {s.name: (s.structure, s.band, s.status) for s in ships}
    assert found == {"blue": (7, 3, "active"), "red": (12, 7, "active"), "third": (12, 8, "hidden")}


@pytest.mark.parametrize("players", [False, True])
def test_the_log_is_exported(players, tmp_path):
    game = worn()
    obey(game, "Write a note", "It is a trap.")
    obey(game, "Export the log", "md", players, str(tmp_path / "log.md"))
    assert ("It is a trap" in (tmp_path / "log.md").read_text("utf-8")) != players


@pytest.mark.parametrize("failing", [False, True])
def test_the_next_fight_speaks_of_the_last_ones_save_only_if_it_failed(failing):
    game = worn()
    writing.save_at_home(game)
    game.save_problem = "The disk is full." if failing else None

    async def evening(driver):
        if failing:
            await driver.press("enter")
        driver.page.respond(Command("next_fight"), "")
        await driver.settle()
        await driver.press("enter", "enter")
        assert driver.game is not game
        assert driver.page.notice.tone == ("warn" if failing else "")

    at_the_desk(game, evening)

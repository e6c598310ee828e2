"""The players' display: what it keeps from them, and how it follows a save."""

import asyncio
import os

import pytest
from attrs import evolve

from bridge.battle import edits as d
from bridge.battle import orders as o
from bridge.battle.scenario import Intruder
from bridge.host.desk.roll_parser import parse_contest
from bridge.screens.tui.display.page import PlayersDisplay
from bridge.storage.saves import reading, writing
from tests.helpers.desks import begun, display, mustered, obey, text, third
from tests.helpers.driver import LARGE, SMALL, running
from tests.helpers.games import go, roll
from tests.helpers.table import BEAM, blue, red, ship


def seen(game):
    return [display(game, size) for size in (SMALL, LARGE)]


def shown_as(game, level):
    game.reseat("red", evolve(game.seating.of("red"), shown=level))
    return game


SECRETS = [
    d.AddShip(ship("Ghost", "gold", hidden=True)),
    d.Note("It is a trap."),
    d.Set("~ghost", "band", 2),
    d.Rename("~ghost", "Wraith"),
    d.Board("~ghost", Intruder("Stowaway", "blue", 5, 1, 3)),
    d.AddShip(ship("red", "red", hidden=True)),
    d.RemoveShip("~ghost"),
]


@pytest.mark.parametrize("level", ["exact", "rough", "nothing"])
def test_hidden_ships_and_notes_leave_no_trace(level):
    plain, secretive = mustered(), mustered(ship("Lurker", "green", hidden=True))
    for game in (plain, secretive):
        shown_as(game, level).answer(d.Begin())
    for secret in SECRETS * 2:
        secretive.answer(secret)
        assert seen(secretive) == seen(plain)
        for game in (plain, secretive):
            answer = game.programs_answer() or game.suggestion()
            game.answer(answer)
    obey(secretive, "Roll any pool", ("6", parse_contest("6", [])))
    assert seen(secretive) == seen(plain)


def test_a_ship_that_is_hidden_before_the_fight_was_never_shown():
    plain, secretive = mustered(), mustered(red(), third())
    assert seen(secretive) == seen(plain)
    secretive.answer(d.Hide("third"))
    for game in (plain, secretive):
        game.answer(d.Begin())
    assert seen(secretive) == seen(plain)


def test_a_sealed_trade_leaves_no_trace():
    timid, bold = begun(), begun()
    timid.answer(o.Trade("blue", "captain", 0))
    bold.answer(o.Trade("blue", "captain", 5, boost=o.Boost(insight=True)))
    assert seen(timid) == seen(bold)


def shot_at(level, enemy, *edits):
    game = go(shown_as(begun(enemy), level), "blue", "action")
    for edit in edits:
        game.answer(edit)
    game.answer(o.Fire("blue", "tactical", "red", BEAM, "engines"))
    roll(game, 2)
    return game


def test_rough_gives_away_no_figure():
    one = shot_at("rough", red(structure=11, fore=3, aft=2, morale=3, conditions=("warp",)))
    other = shot_at(
        "rough",
        red(structure=7, fore=4, aft=1, salvos={"weapon2": 0}, conditions=("warp",)),
        d.Set("red", "condition", 1, "warp"),
        d.Set("red", "maneuvers", 9),
        d.Set("red", "speech_dice", 4),
        d.Set("red", "health", 1, "helm"),
        d.Set("red", "courage", 1, "helm"),
    )
    assert seen(one) == seen(other)
    assert "Structure damaged" in text(display(one)[0])
    assert seen(shown_as(one, "exact")) != seen(shown_as(other, "exact"))


def test_nothing_gives_away_nothing():
    whole = shot_at("nothing", red())
    wreck = shot_at("nothing", red(structure=3, fore=0, aft=0, conditions=("warp", "weapon1")))
    assert seen(whole) == seen(wreck)
    assert "No readings" in text(display(wreck)[0])


def test_enemies_start_rough_and_the_players_and_their_allies_exact():
    game = begun(blue(), red(), ship("friend", "green"), allies=(("blue", "green"),))
    assert [seat.shown for seat in game.seating.seats.values()] == ["exact", "rough", "exact"]


def test_it_follows_through_undo_and_a_restart_of_either_side(tmp_path):
    path, game = tmp_path / "game", go(begun(), "blue", "action")
    writing.save_as(game, path)

    def look(driver):
        driver.page.look()
        return driver.text

    async def evening():
        async with running(first=lambda: PlayersDisplay(path)) as driver:
            game.answer(d.Set("blue", "structure", 7))
            assert "7/12" in look(driver)
            game.undo()
            assert "12/12" in look(driver)
            game.close()
            resumed = reading.resume(path)
            resumed.answer(d.Set("blue", "structure", 5))
            resumed.close()
            assert "5/12" in look(driver)
            path.rename(tmp_path / "away")
            assert "SAVE UNREADABLE" in look(driver)
            assert "5/12" in driver.text
            (tmp_path / "away").rename(path)
            last = look(driver)
            assert "SAVE UNREADABLE" not in last
        async with running(first=lambda: PlayersDisplay(path)) as driver:
            assert driver.text == last

    asyncio.run(evening())


def test_without_a_file_it_waits_for_a_game_and_goes_on_to_the_next():
    async def evening():
        async with running(first=lambda: PlayersDisplay(None)) as driver:
            assert "Waiting for a game" in driver.text
            game = begun()
            writing.save_at_home(game)
            driver.page.look()
            assert "Turn 1" in driver.text
            os.utime(writing.path_of(game), (0, 0))
            obey(game, "Start the next fight", ("blue",), "").close()
            game.close()
            driver.page.look()
            assert "The GM is placing ships." in driver.text

    asyncio.run(evening())

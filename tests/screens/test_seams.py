"""Where episodes meet the rest of the game: the desk, the display, the replay and the commands."""

import re

import pytest
from attrs import evolve

from bridge.analysis.export.formats import FORMATS
from bridge.battle import edits as d
from bridge.core.terms import STATIONS
from bridge.game.flow import GoOn
from bridge.game.game import Game
from bridge.game.history import Step
from bridge.host.host import Host
from bridge.host.players import TABLE
from bridge.scenes.parley.orders import Escalate
from bridge.scenes.story import Choose
from bridge.screens.cli import serve
from bridge.screens.tui.display.page import PlayersDisplay
from bridge.screens.tui.review.replay import Replay
from bridge.storage.saves import reading, save_list, writing
from tests.helpers.desks import display, obey, text
from tests.helpers.driver import running
from tests.helpers.games import play, step, story
from tests.helpers.parleys import episode, opened, parley, scene, throw

DUEL = 'scenario = "duel"'
AWAY = 'foes = [{ foe = "relic-cultist", count = 2 }]\nambush = 8\nrounds = 1'
QUOITS = 'player = "captain"\nrival = "helm"\ntarget = 5'
START = scene("start", "story", '"a"')
LURKER = """
[scenes.scenario]
clues = [{ text = "A wake in the dust.", reveals = "Lurker" }]
ships = [
  { name = "Us", class = "cruiser", side = "blue", band = 2, facing = "right", control = "human" },
  { name = "Lurker", class = "raider", side = "red", band = 7, facing = "left", hidden = true },
  { name = "Bait", class = "raider", side = "red", band = 6, facing = "left" },
]
"""


def changed(home, scenario, ship, change, desk=False):
    keys = f'{scenario}\n[[scenes.changes]]\nafter = "start.done"\nship = "{ship}"\n{change} = true'
    return episode(home, START, scene("a", "battle", '"end"', keys), desk=desk)


def test_a_ship_that_a_change_reveals_keeps_its_veil_and_its_commander(home):
    loaded = changed(home, LURKER, "Lurker", "revealed").episode
    game = play(Game.new(loaded, 1, {"red": "gm"}, desk=True), 3)
    lurker = next(ship for ship in game.state.present() if ship.name == "Lurker")
    seat = game.seating.of(lurker.id)
    assert (seat.control, seat.shown) == ("gm", "rough")


def test_an_absent_ship_takes_its_clue_with_it(home):
    assert play(changed(home, LURKER, "Lurker", "absent"), 2).state.clues == ()


def test_a_battle_that_is_left_with_no_enemy_is_won(home):
    game = play(changed(home, DUEL, "Harrow", "absent"))
    assert "a.won" in game.progress.past


def test_the_players_see_nothing_of_a_hidden_ship_or_a_later_scene(home):
    game = episode(home, scene("a", "battle", '"talk"', LURKER), parley(), desk=True)
    game.answer(d.Begin())
    game.answer(d.EndBattle(()))
    seen = text(display(game)[0]) + "".join(FORMATS[f](game, players=True) for f in ("md", "json"))
    assert "Bait" in seen
    assert not any(secret in seen for secret in ("Lurker", "Vex", "They meet"))


@pytest.mark.parametrize(("name", "later"), [("大和", "大和"), ("Bait", "Resolute")])
def test_the_gms_name_for_the_ship_lasts_unless_it_is_taken(home, name, later):
    battles = scene("a", "battle", '"b"', DUEL), scene("b", "battle", '"end"', LURKER)
    game = episode(home, *battles, desk=True)
    for answer in (d.Rename("resolute", name), d.Begin(), d.EndBattle(()), GoOn(), d.Begin()):
        game.answer(answer)
    assert game.state.ships["resolute"].name == later
    assert any(line.startswith(f"{later} (blue") for line in story(game)[-4:])


@pytest.mark.parametrize(
    ("finer", "plain"), [("force", "won"), ("gave_in", "lost"), ("withdrew", "lost")]
)
def test_the_gm_ends_a_scene_in_a_finer_way_and_thinks_again(home, finer, plain):
    leads = f'{{ won = "end", lost = "end", {finer} = "yard" }}'
    first = scene("a", "away", leads, AWAY) if finer == "withdrew" else parley("a", leads)
    game = episode(home, first, scene("yard", "dock", '"end"'), desk=True)
    for outcome, following in ((finer, "yard"), (plain, "end")):
        obey(game, "End the scene", outcome)
        assert game.scene.outcome == plain
        game.answer(GoOn())
        assert game.progress.scene == following
        game.undo()


def test_the_suggested_choices_leave_a_loop_whose_dice_differ_each_time(home):
    choices = 'choices = [{ id = "again", text = "Again." }, { id = "go", text = "Go." }]'
    hub = scene("hub", "story", '{ again = "a", go = "end" }', choices)
    game = episode(home, scene("a", "quoits", '"hub"', QUOITS), hub, opposition="commander")
    assert play(game, 200).over
    faces = {0: [], 2: []}
    for each in game.steps:
        for event in each.events:
            if event.TAG == "quoits_tossed":
                faces[each.progress.number].append(event.face)
    assert sorted(faces[0]) != sorted(faces[2])


@pytest.mark.parametrize("dead", [("captain",), STATIONS], ids=["one", "all"])
def test_an_episode_goes_on_past_its_dead(home, dead):
    later = parley("a", '"b"', 'speaker = "captain"'), scene("b", "away", '"c"', AWAY)
    game = episode(home, START, *later, scene("c", "quoits", '"end"', QUOITS))
    party = game.progress.party
    for station in dead:
        party = party.with_member(station, dead=True, health=0)
    game.steps[0] = Step(None, (), (game.scene, evolve(game.progress, party=party)))
    assert play(game, 400).over
    assert any("Ada" in line for line in story(game)) == (dead == STATIONS)


def test_players_are_told_why_they_cannot_undo_into_the_last_scene(home):
    game = episode(home, START, parley("a"))
    game.answer(Choose("done"))
    game.answer(GoOn())
    assert game.why_no_undo() == "the next scene has begun"


def test_the_parleys_board_shows_a_specialty_as_a_die_and_a_weapon_in_full(home):
    game = opened(episode(home))
    game.scene.crew.plot_points = 2
    throw(game, Escalate("security", 6), 4, 4)
    shown = text(display(game)[0])
    assert re.search(r"Operations +d8\+d6", shown)
    assert "2 Plot Points · covering fire" in shown


@pytest.mark.parametrize(("kind", "keys"), [("away", AWAY), ("quoits", QUOITS)])
async def test_a_board_with_no_room_for_the_text_has_it_read_first(home, kind, keys):
    game = episode(home, scene("a", kind, '"end"', f'{keys}\ntext = "It is very quiet."'))
    async with running(game) as app:
        assert (app.on, "It is very quiet." in app.text) == ("Reader", True)
        await app.press("enter")
        assert app.on == "StagePage"


async def test_a_long_text_reads_on_in_the_players_display_and_the_replay(home, tmp_path):
    game = episode(home, scene("a", "story", '"end"', f'text = "{"On and on. " * 160}Finis."'))
    writing.save_as(game, tmp_path / "game")
    game.close()
    async with running(first=lambda: PlayersDisplay(tmp_path / "game")) as app:
        for _ in range(2):
            await app.click("i shows it all")
            await app.press("end")
            assert (app.on, "Finis." in app.text) == ("Reader", True)
            await app.open(Replay(Host(game).review(TABLE)))


async def test_a_finished_episode_is_replayed_and_each_battle_has_its_own_debrief(home):
    battles = scene("a", "battle", '"b"', DUEL), scene("b", "battle", '"end"', DUEL)
    game = episode(home, *battles, desk=True)
    for _ in battles:
        step(game)
        game.answer(d.EndBattle(()))
        step(game)
    async with running(game) as app:
        await app.click("Replay")
        await app.press("d")
        assert app.page.review._game.state.title == "a"
        await app.press("escape", "end", "d")
        assert app.page.review._game.state.title == "b"


def test_the_served_desk_takes_an_episode(home, tmp_path):
    serve._bookmark_desk_game("shore-leave", tmp_path / "bookmark")
    game = reading.read(save_list.latest().path)
    assert (game.title, game.scene.desk) == ("Shore Leave", True)


async def test_the_board_behind_the_palette_is_up_to_date_after_a_playback_is_cut(home):
    async with running(episode(home, desk=True), effects=True) as app:
        page = app.page
        await app.press("enter", "colon")
        assert any("stakes" in text.lower() for text in page.stage.situation)


async def test_trying_again_from_a_later_scene_keeps_the_episode_so_far(home):
    game = play(episode(home, START, scene("a", "battle", '"end"', DUEL)), 6)
    async with running() as app:
        await app.open(Replay(Host(game).review(TABLE)))
        await app.press("end", "t")
        again = app.game
        assert (app.on, again.progress.past) == ("BattlePage", ("start.done",))
        assert again.seed != game.seed

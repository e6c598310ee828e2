"""Away missions and quoits as people meet them: in the app, at the desk and in plain mode."""

import io
import json
import sys

import pytest

from bridge.analysis.export.formats import FORMATS
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import ONLOOKER
from bridge.scenes.away.records import Act, GmMove
from bridge.scenes.quoits.rules import Toss
from bridge.screens.plain.session import PlainSession
from bridge.screens.together.html.display import pages as display_pages
from bridge.screens.tui.display.page import PlayersDisplay
from bridge.storage.saves import reading, writing
from tests.helpers import boards
from tests.helpers.away_missions import CULTIST, TASK, match, mission, script
from tests.helpers.desks import obey, text
from tests.helpers.driver import LARGE, SMALL, app_for, running
from tests.helpers.games import play, story
from tests.helpers.pages import Rendered
from tests.helpers.rooms import over_the_wire, seated

FRIEND = {"opposition": "human"}


def ambush():
    team = "tactical", "engineering", "science"
    return mission(*team, foes=[CULTIST | {"count": 6}], ambush=8, task=TASK, rounds=3)


def short_match():
    return match(target=15)


both_kinds = pytest.mark.parametrize("setting", [ambush, short_match])


def typed(game):
    game.seating = game.seating.with_typed_dice()
    return game


@both_kinds
async def test_enter_alone_plays_a_solo_scene_to_its_end(setting):
    game = Game.new(setting(), 1)
    async with running(game) as d:
        for _ in range(200):
            if not game.over:
                await d.press("enter")
        assert "The episode is over" in d.text


async def test_a_friend_makes_the_gms_move():
    game = typed(Game.new(mission(), 1, FRIEND))
    async with running(game) as d:
        await d.press("enter")
        assert "40% success · 35% at a cost" in d.text
        await d.press("enter", "1", "enter")
        assert "What is the GM's move against Ens. Vale?" in d.text
        await d.choose("A shot is lost")
        assert game.scene.ground.team[0].ammunition == 1


async def test_a_friend_denies_a_ring():
    game = typed(Game.new(match(), 1, FRIEND))
    async with running(game) as d:
        await d.press("enter", "1", "enter")
        await d.choose("10 points")
        await d.press("1", "3", "enter")
        await d.choose("10 points, and deny")
        await d.press("2", "0", "enter")
        assert [thrower.score for thrower in game.scene.throwers] == [0, 10]
        assert "(╌╌✗╌╌)" in d.text


@pytest.mark.parametrize(
    ("setting", "first", "told"),
    [(mission, (), "Ens. Vale fires at Post: [17]+7 = 24"), (match, (1,), "[17]+0 = 17, it rings")],
)
async def test_the_gm_types_a_die_and_takes_it_back(setting, first, told):
    game = typed(Game.new(setting(), 1, desk=True))
    script(game, *first)
    async with running(game) as d:
        await d.press("enter", "2", "1", "enter")
        assert "A d20 has no face 21" in d.text
        await d.press("backspace", "backspace", "1", "7", "enter")
        assert told in "\n".join(story(game))
        await d.press("u")
        assert told not in "\n".join(story(game))


def test_the_gm_turns_a_knob_from_the_palette():
    game = Game.new(mission(), 1, desk=True)
    obey(game, "Post: Hit points", 0)
    assert game.scene.outcome == "won"


def under_way(setting):
    game = Game.new(setting(), 1, FRIEND)
    if setting is ambush:
        script(game, (6, 5), (6, 6), (4, 5), Act("volley", 0), 14, 5)
        script(game, Act("melee", 1), 3, GmMove("attack", 1), 5)
    else:
        script(game, 1, Toss(15), 16, Toss(10), 13, Toss(10), 19, Toss(15), 17)
    return game


@pytest.mark.parametrize(("setting", "seen"), [(ambush, "Cultist 6"), (match, "Play to 100")])
async def test_the_players_display_follows_the_save(setting, seen, tmp_path):
    game = under_way(setting)
    writing.save_as(game, tmp_path / "game")
    game.close()
    async with running(first=lambda: PlayersDisplay(tmp_path / "game")) as d:
        assert seen in d.text


@pytest.mark.parametrize(
    ("setting", "tag"), [(ambush, "away_tried"), (short_match, "quoits_tossed")]
)
def test_a_resumed_game_goes_on_alike_and_exports(setting, tag, tmp_path):
    game = play(Game.new(setting(), 1), 4)
    writing.save_as(game, tmp_path / "game")
    game.close()
    resumed = reading.resume(tmp_path / "game")
    resumed.close()
    assert story(play(resumed)) == story(play(game))
    assert tag in {event["type"] for event in json.loads(FORMATS["json"](game))["events"]}
    assert all("Round 1" in FORMATS[name](game) for name in ("md", "html"))


@both_kinds
@pytest.mark.parametrize("desk", [False, True])
def test_empty_lines_play_plain_mode_with_typed_dice_to_its_end(setting, desk, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n" * 500))
    PlainSession(Host(typed(Game.new(setting(), 1, desk=desk)), plain=True)).run()
    said = capsys.readouterr().out
    assert "% success, " in said or "%, gains " in said
    assert said.splitlines()[-1].startswith("Result:")


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "140x45"])
@pytest.mark.parametrize("setting", [ambush, match])
def test_snapshot(snap_compare, setting, size):
    assert snap_compare(app_for(under_way(setting)), terminal_size=size)


def test_a_board_is_whole_in_every_front_end():
    game = Game.new(mission(wards=[{"name": "The pump", "hit_points": 8}]), 1)
    now = Host(game).snapshot(ONLOOKER)
    room, ana = seated(game, "resolute", Ana="helm")
    shown = {
        "terminal": text(boards.board(game.scene, 140, 24)),
        "plain": " ".join(now.scene.situation),
        "display": Rendered(display_pages.display(now)).text,
        "wire": " ".join(over_the_wire(room.snapshot(ana)).scene.situation),
    }
    for where, words in shown.items():
        wanted = "The pump", "Armour", "Shots", "Armor Class 7", "Morale"
        assert [each for each in wanted if each not in words] == [], where

"""Following a battle: what stays in sight, how long a playback takes, and where ships are."""

import re

import pytest

from bridge.battle import orders as o
from bridge.content.library import load_scenario
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import TABLE
from bridge.host.requests import Response
from bridge.host.tutorial import basics, full_bridge, lessons
from bridge.screens.tui.boards.map_placer import MapPlacer
from bridge.screens.tui.kit.rows import width
from bridge.storage import settings
from tests.helpers.driver import LARGE, SMALL, running
from tests.helpers.games import duel, game_of, go, roll
from tests.helpers.hosts import settle, submit
from tests.helpers.table import blue, red, ship
from tests.helpers.twisted_games import blind_hunt


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_the_screen_alone_tells_what_the_enemy_did_and_what_it_cost(size):
    game = go(duel(), "harrow", "action")
    game.answer(o.Fire("harrow", "tactical", "resolute", 0, "sensors"))
    roll(game, 7)
    roll(game, 1, 1, 2, 1, 0, 1)
    go(game, "resolute", "initiative")
    async with running(game, size) as d:
        assert "Since your last order" in d.text
        for words in ("hits Resolute for 7", "sensors", "falls"):
            assert words in d.text


async def test_enter_holds_the_course_and_spends_no_courage():
    async with running(duel()) as d:
        courage = [each.courage for each in d.game.state.ships["resolute"].officers.values()]
        while d.game.state.turn < 3 and not d.game.over:
            await d.press("y" if d.on == "Confirm" else "enter")
        ours = [s.answer for s in d.game.steps if getattr(s.answer, "ship", "") == "resolute"]
        left = [each.courage for each in d.game.state.ships["resolute"].officers.values()]
    assert any(isinstance(order, o.Fire) for order in ours)
    assert not any(isinstance(order, o.Move | o.Turn) for order in ours)
    assert all(now >= before for now, before in zip(left, courage, strict=True))


async def test_the_target_and_the_aim_stay_from_one_order_to_the_next():
    game = go(game_of(blue(), red(6), ship("far", "red", 7)), "blue", "initiative")
    game.answer(o.Trade("blue", "captain", 3))
    async with running(go(game, "blue", "action")) as d:
        await d.press("3", "t", "right")
        first = d.page.order_panel.offer.order
        await d.press("enter", "3")
        second = d.page.order_panel.offer.order
    assert (first.target, first.aim) == (second.target, second.aim)
    assert first.target == "far"


@pytest.mark.parametrize("drill", [basics.TUTORIAL, full_bridge.TUTORIAL], ids=["basics", "full"])
def test_following_the_hints_does_every_lesson_of_the_coach(drill):
    host, done = Host(drill.new_game()), []
    while settle(host) or (lesson := lessons.current_lesson(host.game)):
        hint = host.hint(TABLE)
        answer = hint.order if isinstance(hint.order, o.Order) else Response(hint.order)
        submit(host, answer).checked()
        done.append(lesson)
    assert done == list(drill.lessons)


def test_a_fleets_turn_holds_its_frames_for_about_fifteen_seconds():
    host, seconds = Host(Game.new(load_scenario("line-of-battle"), 1)), 0
    now = host.snapshot(TABLE)
    while now.scene.turn < 4:
        host.advance() or submit(host, now.decision.suggested.order).checked()
        now = host.snapshot(TABLE, now.revision)
        seconds += sum(frame.hold for frame in now.frames)
    assert 8 < seconds / 3 < 20


def test_the_speed_of_playback_is_kept():
    kept, _ = settings.load()
    kept.speed = "fast"
    settings.store(kept)
    assert settings.load()[0].speed == "fast"


@pytest.mark.parametrize(("cells", "room"), [(78, 4), (138, 14), (200, 20)])
@pytest.mark.parametrize("name", ["duel", "siege", "leviathan", "line-of-battle"])
def test_a_hull_is_drawn_within_its_band(name, cells, room):
    battle = Host(Game.new(load_scenario(name), 1)).snapshot(TABLE).scene
    placer = MapPlacer(battle, cells, room, "", lambda _: "")
    for key, placement in placer.place_ships().items():
        left = placer.margin + (battle.ships[key].band - 1) * placer.band_width
        [keel] = [
            p
            for p in placement.pieces
            if p.y == placement.y and p.x <= placement.x < p.x + width(p.text)
        ]
        assert left <= keel.x <= keel.x + width(keel.text) <= left + placer.band_width


@pytest.mark.parametrize("ascii_only", [False, True])
async def test_the_map_marks_the_band_of_a_blind_shot_as_it_is_chosen_and_fired(ascii_only):
    async with running(blind_hunt(), ascii_only=ascii_only, effects=True) as d:
        assert "AIMED" not in d.text
        await d.press("3")
        assert ">7<" in d.text
        await d.press("left")
        assert re.findall(r">\d<|AIMED", d.text) == [">6<", "AIMED"]
        await d.press("enter")
        assert d.page.shown_frames
        assert re.findall(r">\d<|AIMED", d.text) == [">6<", "AIMED"]

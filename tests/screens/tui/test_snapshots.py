"""A picture of each screen at both sizes. The dice are scripted, so retuning the AI moves few."""

import pytest
from attrs import evolve

from bridge.battle import orders as o
from bridge.content.effects import bundled_marks, bundled_terrain
from bridge.content.library import load_scenario
from bridge.core.seating import Seat
from bridge.game.game import Game
from bridge.host.together.room import Room
from bridge.host.tutorial.basics import TUTORIAL
from bridge.present.battle.selection import Targeting
from bridge.screens.together.server import RoomServer
from bridge.screens.tui.battle.order_panel import OrderPanel
from bridge.screens.tui.lobby import Lobby
from tests.helpers import tours
from tests.helpers.driver import LARGE, SMALL, Driver, app_for
from tests.helpers.effects import terrain
from tests.helpers.games import duel, game_of, go, roll
from tests.helpers.rooms import set_code
from tests.helpers.table import blue, red


def second_turn(phase):
    """The Resolute has been Rocked, and has Speech dice to spend."""
    game = go(duel(), "resolute", "action")
    game.reseat("resolute", Seat("human", {"captain": "Ana", "tactical": "Sam"}))
    game.answer(o.Speak("resolute", "captain", points=3))
    game.answer(o.Fire("resolute", "tactical", "harrow", 0, "engines"))
    roll(game, 2)
    go(game, "harrow", "action").answer(o.Fire("harrow", "tactical", "resolute", 0, "sensors"))
    roll(game, 7)
    roll(game, 1, 1, 2, 1, 0, 1)
    go(game, "resolute", "initiative")
    if phase != "initiative":
        game.answer(o.Trade("resolute", "captain", 3))
    return go(game, "resolute", phase)


def won():
    game = second_turn("action")
    game.answer(o.Fire("resolute", "tactical", "harrow", 0, "engines"))
    roll(game, 16)
    return game


def rocked():
    game = second_turn("action")
    game.answer(o.Fire("resolute", "tactical", "harrow", 0, "hull"))
    roll(game, 5)
    return game


def on_the_full_bridge():
    """The Resolute's Action in the Shroud, with the Harrow's shots to come."""
    return go(Game.new(load_scenario("shroud"), 1), "resolute", "action")


def six_terrains():
    """With a cloaked ship on each side."""
    pieces = [terrain(kind, at + 2) for at, kind in enumerate(bundled_terrain())]
    cloaked = (bundled_marks()["cloaked"],)
    ships = blue(1, marks=cloaked), red(8, marks=cloaked)
    return go(game_of(*ships, terrain=tuple(pieces)), "blue", "movement")


SCREENS = {
    "engineering": (on_the_full_bridge, ("4", "right")),
    "comms": (on_the_full_bridge, ("6", "down", "down", "right")),
    "terrain": (six_terrains, ("right", "right")),
    "title": (lambda: None, ()),
    "set_up": (lambda: None, ("down", "down", "down", "enter")),
    "briefing": (duel, ()),
    "initiative": (lambda: second_turn("initiative"), (*["left"] * 6, *["right"] * 3)),
    "curtain": (lambda: duel(red="human"), ("enter",)),
    "movement": (lambda: second_turn("movement"), ("right", "down", "t")),
    "action": (lambda: second_turn("action"), ("3", "plus")),
    "repair": (lambda: second_turn("action"), ("4",)),
    "speech": (lambda: second_turn("action"), ("1", "s")),
    "help": (lambda: second_turn("action"), ("3", "question_mark")),
    "result": (won, ()),
    "debrief": (won, ("d",)),
    "replay": (won, ("r", "down", "left", "left")),
    "tutorial": (TUTORIAL.new_game, ("enter",)),
    "tour_chart": (
        lambda: tours.to_the_chart(
            tours.end_battle(tours.choose(tours.tour(), "lane/1"), damage=7)
        ),
        ("down",),
    ),
    "tour_event": (lambda: tours.travel_to(tours.tour(), "event", "powder-hulk"), ()),
}


def aim_at_engines(page):
    if panel := hasattr(page, "controls") and page.controls.order_panel:
        aimed = evolve(panel.selection, targeting=Targeting(aims={"harrow": "engines"}))
        page.controls.order_panel = OrderPanel.of(aimed.select(aimed.key) if aimed.key else aimed)


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "140x45"])
@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, name, size):
    game, keys = SCREENS[name]

    async def before(pilot):
        await pilot.pause()
        aim_at_engines(pilot.app.page)
        await Driver(pilot).press(*keys)
        await Driver(pilot).finish_jobs()

    assert snap_compare(app_for(game()), terminal_size=size, run_before=before)


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "140x45"])
def test_rocked_checks(snap_compare, size, monkeypatch):
    # The frames move on at a key, not by the clock.
    monkeypatch.setattr("bridge.screens.tui.play.playback.PlaybackPage._held", lambda page: None)

    async def before(pilot):
        await pilot.pause()
        await Driver(pilot).press(*["space"] * 5)

    assert snap_compare(app_for(rocked(), effects=True), terminal_size=size, run_before=before)


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "140x45"])
def test_lobby(snap_compare, size):
    room = Room(duel())
    set_code(room, "BELLS8")
    room.admit("Ana", "", ["captain", "helm"])
    room.hand_over("resolute", ["tactical"], to_officers=False)
    # It is never started, so nothing listens.
    server = RoomServer(room, public_url="http://192.168.1.5:8088")
    assert snap_compare(app_for(first=lambda: Lobby(server, 3)), terminal_size=size)


async def with_forecasts(pilot):
    await pilot.pause()
    await Driver(pilot).finish_jobs()


@pytest.mark.parametrize(("theme", "ascii_only"), [("light", False), ("contrast", True)])
def test_looks(snap_compare, theme, ascii_only):
    app = app_for(second_turn("movement"), ascii_only=ascii_only)
    app.theme = theme
    assert snap_compare(app, terminal_size=SMALL, run_before=with_forecasts)


def test_terrain_in_ascii_and_without_colour(snap_compare, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert snap_compare(
        app_for(six_terrains(), ascii_only=True), terminal_size=SMALL, run_before=with_forecasts
    )

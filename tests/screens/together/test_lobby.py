"""Hosting and joining on the Textual screen. Every server listens on loopback only."""

import re
from contextlib import asynccontextmanager

import pytest
from attrs import evolve

from bridge.battle import orders as o
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import ONLOOKER
from bridge.screens.together import server as hosting
from bridge.screens.together.html.display import pages as display_pages
from bridge.screens.together.remote import Remote
from bridge.screens.tui.app import EightBells
from tests.helpers.driver import SMALL, Driver, running
from tests.helpers.games import duel, game_of, go, play
from tests.helpers.rooms import devices, game_in, serving, settled, until
from tests.helpers.table import blue, red, scenario, ship


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """The network is another loopback address, and any free port is the usual one."""
    monkeypatch.setattr(hosting, "USUAL_PORT", 0)
    monkeypatch.setattr(hosting, "EVERY_ADDRESS", "localhost")
    monkeypatch.setattr(hosting, "own_addresses", lambda: ["first.test", "second.test"])


async def sees(driver, words):
    await until(lambda: words in " ".join(driver.text.split()))
    await driver.settle()


@asynccontextmanager
async def in_the_lobby():
    async with running() as host:
        await host.choose("Host a game")
        await host.choose("New battle")
        await host.choose("Start")
        async with devices(host.app.server) as connect:
            yield host, connect


@asynccontextmanager
async def joined(server, *stations):
    app = EightBells(Remote(server.url, "Sam", stations))
    app.settings.effects = False
    try:
        async with app.run_test(size=SMALL) as pilot:
            yield Driver(pilot)
    finally:
        app.leave_game()


async def test_the_lobby_shows_who_joins_and_the_game_says_whom_it_waits_for():
    async with in_the_lobby() as (host, connect):
        assert host.app.server.url in host.text
        await host.choose("Begin")
        assert "Nobody has a station yet" in host.text
        await connect(name="[b]Ana", stations=["captain"])
        await sees(host, "Captain [b]Ana")
        await host.choose("Helm")
        await host.choose("Play it at this keyboard")
        await host.choose("Begin")
        await host.press("enter")
        await sees(host, "Waiting for")
        assert (host.on, "[b]Ana" in host.text) == ("BattlePage", True)
        assert host.game.seating.of("resolute").played == ("captain", "helm")


async def test_it_opens_to_the_network_only_after_a_warning():
    async with in_the_lobby() as (host, _):
        await host.press("n")
        assert "plain http" in " ".join(host.text.replace("│", "").split())
        assert not host.app.server.is_open
        await host.choose("Open it")
        assert "http://first.test:" in host.text
        await host.press("a")
        assert "http://second.test:" in host.text


async def test_the_host_moves_lends_and_removes_a_player_during_the_game():
    async with running(duel()) as host:
        await host.press("enter", "escape")
        await host.choose("Host this game")
        async with devices(host.app.server) as connect:
            await connect(name="Jo", stations=["comms"])
            ana = await connect(name="Ana", stations=["captain"])
            await host.choose("Begin")
            await host.press("enter", "escape")
            await host.choose("Players")
            for station, change, played in [
                ("Science", "Move Ana here", ("science", "comms")),
                ("Science", "Lend Ana's seat", ("comms",)),
                ("Science", "Give Ana's seat back", ("science", "comms")),
                ("Science", "Remove Ana", ("comms",)),
            ]:
                await host.choose(station)
                await host.choose(change)
                assert host.game.seating.of("resolute").played == played
            assert "taken you out" in await until(lambda: ana.closed)


async def test_a_guest_is_shown_changed_odds_before_the_order_is_given():
    with serving(game := go(game_of(), "blue", "action")) as server:
        async with joined(server, "tactical") as sam, devices(server) as connect:
            jo = await connect(name="Jo", stations=["science"])
            server.room.begin()
            await sees(sam, "enter Fire")
            await settled(server.room, jo)
            scan = o.Scan("blue", "science", "red", boost=o.Boost(insight=True))
            assert await jo.submit(scan) is None
            await sees(sam, "has changed: it was")
            head = game.head
            await sam.press("enter")
            assert (game.head, "new odds" in sam.text) == (head, True)
            await sam.press("enter")
            assert isinstance(game.steps[head + 1].answer, o.Fire)


@pytest.mark.parametrize("key", ["enter", "e"])
async def test_neither_key_steers_a_changed_course_unseen(key):
    with serving(game := go(game_of(), "blue", "movement")) as server:
        async with joined(server, "helm") as sam:
            server.room.begin()
            await sees(sam, "enter Hold")
            await sam.press("right")
            panel, head = sam.page.controls.order_panel, game.head
            changed = evolve(panel.selection, last_seen=panel.course)
            sam.page.controls.order_panel = evolve(panel, selection=changed)
            await sam.press(key)
            assert (game.head, "new odds" in sam.text) == (head, True)
            await sam.press(key)
            assert isinstance(game.steps[head + 1].answer, o.Move)


def test_a_side_has_the_colour_of_its_name_in_a_browser_too():
    game = play(Game.new(scenario(blue(), red(), ship("bullion", "gold")), 1), 1)
    html = display_pages.display(Host(game).snapshot(ONLOOKER))
    assert re.findall(r'class="ship (side\d)', html) == ["side0", "side1", "side3"]


async def test_a_guest_is_warned_while_the_host_is_gone_and_goes_on_when_it_is_back():
    with serving(duel()) as server:
        async with joined(server, "captain") as sam:
            server.room.begin()
            await sees(sam, "enter Begin")
            await sam.press("enter")
            server.close()
            await sees(sam, "NO LINK")
            with serving(game_in(server.room)):
                await sees(sam, "enter Trade")
                assert "NO LINK" not in sam.text


async def test_a_guests_speech_is_kept_when_the_host_has_restarted_meanwhile():
    with serving(game := go(game_of(), "blue", "action")) as server:
        async with joined(server, "captain") as sam:
            server.room.begin()
            await sees(sam, "s Speech")
            await sam.press("s")
            await sam.type("We will hold")
            server.close()
            with serving(game) as again:
                await until(lambda: again.devices and sam.app.host._socket)
                await sam.press("enter")
                await sees(sam, "are kept")
                await sam.press("s")
                await sam.type(" fast")
                await sam.press("enter")
                spoken = [step.answer for step in game.steps if isinstance(step.answer, o.Speak)]
                assert [speech.text for speech in spoken] == ["We will hold fast"]

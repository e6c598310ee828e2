"""What the host of a shared game refuses. Nothing here listens or connects beyond loopback."""

import asyncio
from html import unescape

import aiohttp
import pytest

from bridge.battle import orders as o
from bridge.battle.edits import Note
from bridge.core import limits
from bridge.host.together import wire
from bridge.screens.together.devices import rate_limits
from bridge.screens.together.server import RoomServer
from tests.helpers.games import duel, game_of, go
from tests.helpers.rooms import Socket, devices, game_in, serving, settled, until, usual


@pytest.fixture
def server():
    with serving(game_of()) as server:
        yield server


@pytest.fixture
async def connect(server):
    async with devices(server) as connect:
        yield connect


def test_it_listens_on_loopback_unless_it_is_opened(server):
    assert server.url == f"http://127.0.0.1:{server.address.port}/{server.room.code}"
    assert (server.address.host, server.is_open) == ("127.0.0.1", False)
    assert RoomServer(server.room, lan=True).is_open


@pytest.mark.parametrize("kind", ["terminal", "phone", "display"])
@pytest.mark.parametrize("code", ["", "WRONG1", "ß\ud800"])
async def test_a_wrong_code_is_sent_nothing_of_the_game(connect, kind, code):
    device = await connect(kind, code=code)
    await until(lambda: device.has_ended)
    assert device.heard == ['{"closed": "that is not this game\'s code"}']


async def test_wrong_codes_wait_their_turn_and_too_many_are_refused(monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(rate_limits, "monotonic", lambda: 100.0)
    monkeypatch.setattr(rate_limits, "asyncio", type("Clock", (), {"sleep": sleep}))
    door = rate_limits.CodeChecker()
    for _ in range(6):
        with pytest.raises(rate_limits.Refused, match="not this game's code"):
            await door.check("a", "WRONG1", "RIGHT2")
    with pytest.raises(rate_limits.Refused, match="too many wrong codes"):
        await door.check("a", "RIGHT2", "RIGHT2")
    await door.check("another", "right2", "RIGHT2")
    assert waits == [0, 1, 2, 3, 4, 5, 0]


async def test_a_token_opens_its_seat_after_the_code_has_changed_and_closes_the_last(
    connect, server
):
    ana, old = await connect(name="Ana", stations=["helm"]), server.room.code
    server.room.change_code()
    again = await connect(code=old, token=ana.token)
    assert again.now.lobby.ships[0].stations[1][2:5] == ("Ana", 1, "here")
    assert "another device" in await until(lambda: ana.closed)
    assert "not this game's code" in (await connect(code=old, name="Ana")).closed


async def test_a_player_who_is_removed_is_told_and_their_token_is_dead(connect, server):
    ana, jo = await connect(stations=["helm"]), await connect.phone("Jo", "blue/science")
    for number in (1, 2):
        server.room.remove(number)
    for device in (ana, jo):
        assert "taken you out" in await until(lambda device=device: device.closed)
    assert "taken you out" in (await connect(token=ana.token, returning=True)).closed


async def test_a_socket_from_another_sites_page_is_refused(connect):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await connect.session.ws_connect("/ws", origin="http://another.test")


@pytest.mark.parametrize("path", ["/page.js", "/static/x", "/a/b", "/%2e%2e/pyproject.toml"])
async def test_it_serves_no_files(connect, path):
    assert (await connect.session.get(path)).status == 404


@pytest.mark.parametrize("text", ["", "[", "[]", "[" * 20_000, '{"hello": 1}', '{"id": [1]}'])
async def test_a_garbled_message_closes_only_its_own_socket(connect, server, text):
    ana, sam = await connect(stations=["captain"]), await connect(stations=["helm"])
    stranger = Socket(await connect.session.ws_connect("/ws"))
    for device in (stranger, sam):
        await device.socket.send_str(text)
    await until(lambda: stranger.has_ended and len(sam.heard) > 2)
    server.room.begin()
    await settled(server.room, ana)
    assert await ana.submit(usual(ana.now)) is None


@pytest.mark.parametrize(
    "order",
    [
        None,
        {"type": "trade"},
        {"type": "request", "name": "none"},
        {"type": "course", "ship": 3},
        wire.order_to_json(Note("mine")),
        wire.order_to_json(o.Trade("blue", "captain", 1)) | {"dice": "many"},
    ],
)
async def test_what_is_no_order_is_refused(connect, order):
    ana = await connect(stations=["captain"])
    reply = await ana.ask(call="submit", revision=ana.now.revision, order=order)
    assert reply["refusal"] == "that is not an order"


async def test_the_host_checks_whose_order_it_is(connect, server):
    await connect(stations=["captain"])
    sam, display = await connect(stations=["tactical"]), await connect("display")
    server.room.begin()
    await settled(server.room, sam)
    assert await sam.submit(o.Trade("blue", "captain", 1))
    assert await display.submit(o.Trade("blue", "captain", 1), sam.now.revision)
    assert not any(
        isinstance(step.answer, o.Trade) and step.answer.ship == "blue"
        for step in game_in(server.room).steps
    )


async def test_a_message_past_the_limit_closes_the_socket_as_too_big(connect):
    ana = await connect()
    await ana.socket.send_json({"call": "remark", "typed": "a" * rate_limits.MESSAGE_BYTES})
    await until(lambda: ana.has_ended)
    assert ana.socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


async def test_messages_past_the_rate_are_refused(connect, monkeypatch):
    monkeypatch.setattr(rate_limits, "monotonic", lambda: 100.0)
    ana = await connect()
    for number in range(rate_limits.BURST + 1):
        await ana.socket.send_json({"id": str(number), "ping": 1})
    last = await until(lambda: ana.answers.get(str(rate_limits.BURST)))
    assert "limit of 100 messages a second" in last["refusal"]
    assert sum("refusal" in each for each in ana.answers.values()) == 1


async def test_devices_past_the_limits_are_told_the_limit(connect, monkeypatch):
    monkeypatch.setattr(limits, "GUESTS", 2)
    for kind, most, words in [
        ("terminal", 2, "2 players"),
        ("display", rate_limits.MOST_DISPLAYS, "12 displays"),
        ("phone", rate_limits.MOST_SOCKETS - rate_limits.MOST_DISPLAYS - 2, "64 connections"),
    ]:
        assert not any([(await connect(kind)).closed for _ in range(most)])
        refused = await connect(kind)
        await until(lambda refused=refused: refused.has_ended)
        assert words in refused.closed


async def test_a_socket_that_says_nothing_is_closed(connect, monkeypatch):
    monkeypatch.setattr(rate_limits, "HELLO", 0.01)
    silent = Socket(await connect.session.ws_connect("/ws"))
    await until(lambda: silent.has_ended)
    assert silent.heard == []


async def test_a_device_that_takes_nothing_holds_up_nobody():
    with serving(game := duel()) as server:
        async with devices(server) as connect:
            await connect("display")
            (stalled,) = server.devices
            stalled.socket.send_str = lambda _: asyncio.Event().wait()
            ana, display = await connect(stations=["captain"]), await connect("display")
            server.room.begin()
            while await settled(server.room, ana, display) or not game.over:
                assert await ana.submit(usual(ana.now)) is None
            assert 'id="epilogue"' in display.html


@pytest.mark.parametrize("text", ["<b>Ana</b>", '"><img src=x>', "<{{ 7 * 7 }}&amp;"])
async def test_a_name_and_a_speech_stay_text(text):
    with serving(go(game_of(), "blue", "action")) as server:
        async with devices(server) as connect:
            ana = await connect(name=text, stations=["captain"])
            pages = [await connect.phone("Jo", "blue/science"), await connect("display")]
            server.room.begin()
            await settled(server.room, ana)
            assert await ana.submit(o.Speak("blue", "captain", f"Say {text}", points=1)) is None
            await settled(server.room, *pages)
            for page in pages:
                assert text not in page.html
                assert f"Say {text}" in unescape(page.html)

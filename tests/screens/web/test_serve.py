"""`eightbells serve`, without a browser. Nothing here listens or connects beyond loopback."""

import re
import socket
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import pytest

from bridge.host import launch
from bridge.host.closing import shell_line
from bridge.screens.cli import main as cli
from bridge.screens.cli import serve
from bridge.screens.together.address import Address
from bridge.screens.together.watching import WatchedSave
from bridge.screens.tui.battle.page import BattlePage
from bridge.screens.web import tab
from bridge.screens.web.bookmark import read_bookmark, write_bookmark
from bridge.screens.web.server import GameServer
from bridge.screens.web.tabs import TerminalRoutes
from bridge.storage.saves import reading, writing
from tests.helpers.games import duel, play, record
from tests.helpers.platforms import shell_words
from tests.helpers.rooms import until


@pytest.fixture
def served(monkeypatch):
    """The servers that the command would have run. None of them listens."""
    servers = []
    monkeypatch.setattr(GameServer, "run", lambda server, _: servers.append(server))
    return servers


@asynccontextmanager
async def serving(routes=None, public_url=None):
    address = Address("127.0.0.1", 0, public_url)
    routes = routes or TerminalRoutes("true", address.public_url)
    server = GameServer(routes, address)
    runner = await server.start()
    try:
        async with aiohttp.ClientSession(f"http://127.0.0.1:{server.address.port}") as client:
            if isinstance(routes, TerminalRoutes):
                reply = await client.get("/", params={"token": routes.login.token})
                client.headers["Cookie"] = reply.headers["Set-Cookie"].partition(";")[0]
            yield client
    finally:
        await runner.cleanup()


def saved(path):
    game = play(duel(), 12)
    game.advance()
    writing.save_as(game, path)
    game.close()
    return game


def test_it_listens_on_loopback_and_has_nothing_to_warn_of(served, capsys):
    assert cli.main(["serve"]) == 0
    assert (served[0].address, capsys.readouterr().err) == (Address("127.0.0.1", 8000), "")


@pytest.mark.parametrize(
    ("options", "warned"),
    [
        ("--host localhost", False),
        ("--host ::1", False),
        ("--host 0.0.0.0", True),
        ("--host=", True),
        ("--host table.example --watch", True),
        ("--public-url http://table.example", True),
        ("--public-url https://table.example", False),
    ],
)
def test_it_warns_when_others_can_watch_or_read_the_token(served, capsys, options, warned):
    assert cli.main(["serve", *options.split()]) == 0
    assert ("Warning" in capsys.readouterr().err) == warned


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--public-url table.example", "--public-url"),
        ("--public-url http://[", "--public-url"),
        ("--public-url http://a;b", "--public-url"),
        ("--watch missing.bells", "does not exist"),
    ],
)
def test_bad_input_names_its_cause(served, capsys, options, cause):
    assert (cli.main(["serve", *options.split()]), served) == (2, [])
    assert cause in capsys.readouterr().err


def test_a_missing_extra_is_named(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "textual_serve", None)
    assert cli.main(["serve"]) == 2
    assert "`serve` extra" in capsys.readouterr().err


def test_a_port_that_is_taken_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert cli.main(["serve", "--port", str(port)]) == 2
    assert f"Port {port} is already in use" in capsys.readouterr().err


def test_the_command_is_quoted(tmp_path):
    bookmark = tmp_path / "K't'inga's $HOME; [a] `a`"
    command = serve.tab_command(cli.build_parser().parse_args(["serve", "--ascii"]), bookmark)
    assert command == shell_line(*shell_words(command))
    assert shell_words(command)[-3:] == ["bridge.screens.web.tab", str(bookmark), "--ascii"]


@pytest.mark.parametrize(("scenario", "ships"), [([], 0), (["duel"], 2)])
def test_the_desk_is_laid_out_for_the_first_tab(monkeypatch, scenario, ships):
    battles = []

    def run(server, prepare):
        prepare()
        game = reading.resume(read_bookmark(Path(shell_words(server.routes.command)[-1])))
        battles.append(game.state)
        game.close()

    monkeypatch.setattr(GameServer, "run", run)
    assert cli.main(["serve", "--gm", *scenario]) == 0
    assert [(battle.desk, len(battle.ships)) for battle in battles] == [(True, ships)]


async def test_the_page_needs_only_this_server():
    async with serving() as client:
        reply = await client.get("/")
        page, here = await reply.text(), reply.url.origin()
        assert "<title>Eight Bells</title>" in page
        assert set(re.findall(r"\w+://([^/]+)", page)) == {f"127.0.0.1:{here.port}"}
        assert "url(" not in page
        for path in re.findall(r'(/static/[^"]+)', page):
            assert (await client.get(path)).status == 200


async def test_behind_a_proxy_the_page_uses_the_public_url():
    async with serving(public_url="https://table.example/bells/") as client:
        page = await (await client.get("/")).text()
    assert '"wss://table.example/bells/ws"' in page
    assert '"https://table.example/bells/static/js/textual.js"' in page


@pytest.mark.parametrize(
    ("public_url", "host", "origin", "welcome"),
    [
        (None, "127.0.0.1:8000", "http://127.0.0.1:8000", True),
        (None, "localhost:9000", "http://localhost:9000", True),
        (None, "127.0.0.1:8000", "https://other.example", False),
        (None, "other.example:8000", "http://other.example:8000", False),
        ("https://Table.example:443/a", "127.0.0.1:8000", "https://table.example", True),
        ("https://table.example", "table.example", None, True),
    ],
)
def test_only_its_own_page_is_welcome(public_url, host, origin, welcome):
    assert Address("127.0.0.1", 8000, public_url).accepts_request(host, origin) == welcome


async def test_another_sites_page_gets_no_socket():
    async with serving() as client:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.ws_connect("/ws", origin="https://other.example")


async def test_the_display_follows_a_save_and_gives_no_orders(tmp_path):
    path = tmp_path / "game.bells"
    saved(path)
    async with serving(WatchedSave(path)) as client, client.ws_connect("/ws") as connection:
        first = (await connection.receive_json(timeout=120))["html"]
        await connection.send_json({"id": "1", "do": "confirm"})
        assert (await connection.receive_json())["refusal"] == "a display gives no orders"
        play(reading.resume(path)).close()
        last = first
        while "epilogue" not in last:
            last = (await connection.receive_json(timeout=120))["html"]
    assert ("Harrow" in first, "epilogue" in first) == (True, False)


async def test_a_socket_is_shown_the_game(tmp_path):
    saved(tmp_path / "game.bells")
    (tmp_path / "book mark").write_bytes(bytes(tmp_path / "game.bells"))
    args = cli.build_parser().parse_args(["serve"])
    command = serve.tab_command(args, tmp_path / "book mark")
    shown = b""
    async with (
        serving(TerminalRoutes(command, None)) as client,
        client.ws_connect("/ws") as connection,
    ):
        while b"Harrow" not in shown:
            shown += await connection.receive_bytes(timeout=120)
    assert b"Quick duel" not in shown


@asynccontextmanager
async def opened(bookmark):
    app = tab.TabApp(bookmark)
    try:
        async with app.run_test() as pilot:
            await pilot.pause()
            yield app, pilot
    finally:
        app.hand_over()


async def press(pilot, *keys):
    await pilot.press(*keys)
    await until(lambda: not pilot.app.inputs)


async def test_a_reload_is_back_in_the_same_game_until_it_is_left(tmp_path):
    saved(tmp_path / "game.bells")
    async with opened(tmp_path / "bookmark") as (app, pilot):
        await press(pilot, "enter")
        game = app.host.game
        await press(pilot, "enter", "enter")
        game.advance()
    async with opened(tmp_path / "bookmark") as (app, _):
        assert isinstance(app.page, BattlePage)
        assert record(app.host.game) == record(game)
        app.to_title()
    async with opened(tmp_path / "bookmark") as (app, _):
        assert (app.host, len(app.screen_stack)) == (None, 1)


async def test_a_second_tab_is_told_and_can_take_over(tmp_path, monkeypatch):
    monkeypatch.setattr(tab, "PATIENCE", 0)
    game = saved(tmp_path / "game.bells")
    first = tab.TabApp(tmp_path / "bookmark")
    first.turn.acquire()
    first.host = launch.resume(tmp_path / "game.bells")
    async with opened(tmp_path / "bookmark") as (app, pilot):
        await press(pilot, "enter")
        assert isinstance(app.page, tab.OtherTab)
        first.hand_over()
        await press(pilot, "enter")
        assert record(app.host.game) == record(game)


async def test_a_game_that_is_open_in_a_terminal_is_not_taken(tmp_path, monkeypatch):
    monkeypatch.setattr(tab, "PATIENCE", 0)
    saved(tmp_path / "game.bells")
    held = reading.resume(tmp_path / "game.bells")
    write_bookmark(tmp_path / "bookmark", writing.path_of(held))
    async with opened(tmp_path / "bookmark") as (app, _):
        assert app.host is None
        assert "open in another window" in app.page.texts[0]
    held.close()

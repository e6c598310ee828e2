"""What `join` says when it cannot join, and bad requests. Every server is the test's own."""

import asyncio
import socket
import ssl
import subprocess
from contextlib import asynccontextmanager

import pytest
from aiohttp import web
from attrs import evolve

from bridge.battle import edits
from bridge.battle import orders as o
from bridge.core.errors import GameError
from bridge.host.together import wire
from bridge.screens.together.remote import Remote
from tests.helpers.desks import begun, third
from tests.helpers.games import COMMAND, duel, go
from tests.helpers.platforms import needs_openssl
from tests.helpers.rooms import devices, serving


@pytest.fixture(autouse=True)
def no_proxy_settings(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@asynccontextmanager
async def answering(handler, tls=None):
    """Yields the host and port of a server that gives every request to `handler`."""
    runner = web.ServerRunner(web.Server(handler))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
    try:
        yield f"127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


async def bad_gateway(request):
    return web.Response(status=502)


async def why_not(url):
    with pytest.raises(GameError) as caught:
        await asyncio.to_thread(Remote, url)
    return str(caught.value)


async def test_a_502_and_a_port_without_tls_are_not_blamed_on_the_firewall():
    async with answering(bad_gateway) as where:
        plain, secure = await why_not(f"http://{where}/A"), await why_not(f"https://{where}/A")
    assert ("502 Bad Gateway" in plain, "http://" in secure) == (True, True)
    assert "firewall" not in plain + secure
    assert "connection refused" in await why_not(f"http://{where}/A")


@needs_openssl
async def test_a_bad_certificate_is_named(tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=a -keyout key -out cert"
    (tmp_path / "config").write_text("[req]\ndistinguished_name = name\n[name]\n", "utf-8")
    subprocess.run(
        [*make.split(), "-config", "config"], cwd=tmp_path, check=True, capture_output=True
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    async with answering(bad_gateway, tls) as where:
        said = await why_not(f"https://{where}/A")
    assert ("certificate cannot be trusted: self" in said, "firewall" in said) == (True, False)


@pytest.mark.parametrize("setting", ["http_proxy", "ALL_PROXY"])
async def test_the_proxy_settings_are_honoured(monkeypatch, setting):
    with serving(duel()) as server:
        async with answering(bad_gateway) as proxy:
            monkeypatch.setenv(setting, proxy)
            assert "502" in await why_not(server.url)
        assert f"the proxy at {proxy} cannot be reached" in await why_not(server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Remote(server.url).close()
        assert len(server.room.guests) == 1


@pytest.mark.parametrize(
    ("hello", "who"),
    [
        ({"hello": "terminal", "version": ""}, "you"),
        ({"version": "0.0.9"}, "you"),
        ({"version": "10.0"}, "the host"),
    ],
)
async def test_a_guest_of_another_version_is_told_who_should_upgrade(hello, who):
    with serving(duel()) as server:
        async with devices(server) as connect:
            assert f"so {who} should upgrade" in (await connect(**hello)).closed
        assert server.room.guests == ()


async def test_a_host_from_before_versions_is_told_apart():
    async def released_host(request):
        await (link := web.WebSocketResponse()).prepare(request)
        assert (await link.receive_json())["hello"] not in ("terminal", "phone", "display")
        await link.send_json({"closed": "that message is not understood"})
        return link

    async with answering(released_host) as where:
        assert "the host should upgrade" in await why_not(f"http://{where}/A")


async def test_an_offer_for_a_hidden_ship_is_refused_as_for_one_that_never_was(home):
    game = go(begun(third()), "blue", "action")
    hidden = next(key for key in game.state.ships if key not in ("blue", "red"))
    game.answer(edits.Hide(hidden))
    with serving(game) as server:
        async with devices(server) as connect:
            ana = await connect(stations=["tactical"])
            server.room.begin()

            async def refusal(order):
                return (await ana.ask(call="offer", order=wire.order_to_json(order)))["refusal"]

            shot = o.Fire("blue", "tactical", hidden, 0, "hull")
            for order in (shot, evolve(shot, target="ghost"), evolve(shot, ship="ghost")):
                assert await refusal(order) == "there is no such ship in the fight"
            assert not (home / "last-error.txt").exists()
            assert await refusal(evolve(shot, target="red", weapon=99))


@pytest.mark.parametrize("command", ["host duel --plain", "serve", "serve --watch"])
def test_a_bad_request_is_refused_and_nothing_is_printed(command):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    words = [*COMMAND, *command.split(), "--port", "0"]
    with subprocess.Popen(words, **pipes, encoding="utf-8") as process:
        try:
            port = int(process.stdout.readline().split("127.0.0.1:")[1].split()[0].split("/")[0])
            for request in (
                f"GET / HTTP/1.1\r\nCookie: a={'b' * 9000}\r\n\r\n",
                "\x16\x03\x01\r\n\r\n",
            ):
                with socket.create_connection(("127.0.0.1", port)) as link:
                    link.sendall(request.encode())
                    assert b" 400 " in link.recv(100)
        finally:
            process.terminate()
        assert process.stderr.read() == ""

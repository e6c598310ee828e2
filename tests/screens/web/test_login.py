"""The token and the cookie of `eightbells serve`, on servers that these tests start on loopback."""

from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import aiohttp
import pytest

from bridge.screens.together.address import Address
from bridge.screens.web.server import GameServer
from bridge.screens.web.tabs import TerminalRoutes
from tests.helpers.phones import chromium, served

PATHS = ["/", "/ws", "/ws/key", "/static/js/textual.js", "/download/a", "/anything"]


@asynccontextmanager
async def desk(public_url=None):
    tabs = TerminalRoutes("true", public_url)
    server = GameServer(tabs, Address("127.0.0.1", 0, public_url), tabs.login.token)
    runner = await server.start()
    try:
        async with aiohttp.ClientSession(f"http://127.0.0.1:{server.address.port}") as client:
            yield client, f"/?{urlsplit(server.url).query}"
    finally:
        await runner.cleanup()


async def cookie_from(client, login):
    return {"Cookie": (await client.get(login)).headers["Set-Cookie"].partition(";")[0]}


@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=%ff%C3%A9"])
async def test_nothing_is_served_without_the_token(query):
    async with desk() as (client, _):
        for path in PATHS:
            reply = await client.get(path + query)
            assert (reply.status, "token" in await reply.text()) == (403, True)
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.ws_connect(f"/ws{query}")


async def test_the_token_gives_a_cookie_that_is_good_for_this_server_only():
    async with desk() as (client, login), desk() as (other, other_login):
        cookie, others = await cookie_from(client, login), await cookie_from(other, other_login)
        assert login != other_login
        assert cookie["Cookie"].split("=")[0] != others["Cookie"].split("=")[0]
        page = await client.get("/", headers=cookie)
        assert page.status == 200
        assert login.partition("=")[2] not in await page.text() + cookie["Cookie"]
        assert (await other.get("/", headers=cookie)).status == 403


async def test_behind_a_proxy_the_cookie_keeps_to_its_folder_and_to_https():
    async with desk("https://table.example/bells") as (client, login):
        flags = (await client.get(login)).headers["Set-Cookie"].split("; ")[1:]
    assert set(flags) == {"HttpOnly", "Path=/bells", "SameSite=Lax", "Secure"}


async def test_a_page_on_another_port_gets_no_socket_with_the_cookie():
    async with desk() as (client, login):
        cookie = await cookie_from(client, login)
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.ws_connect("/ws", headers=cookie, origin="http://127.0.0.1:1")


async def test_a_cookie_that_another_port_has_read_opens_no_socket():
    async with desk() as (client, login):
        cookie = await cookie_from(client, login)
        for _ in range(2):
            await (await client.ws_connect("/ws/own", headers=cookie)).close()
        for path in ("/ws", "/ws/guess"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await client.ws_connect(path, headers=cookie)


@pytest.mark.chromium
def test_a_browser_drops_the_token_from_its_address_and_is_told_of_a_restart():
    with chromium() as browser:
        page = browser.new_page()
        with served() as url:
            page.goto(url)
            page.locator("body.-first-byte").wait_for()
            assert page.url == url.partition("?")[0]
            page.reload()
            page.locator("body.-first-byte").wait_for()
            assert browser.new_page().goto(page.url).status == 403
        with served("--port", urlsplit(url).port) as again:
            page.get_by_text("when it last started").wait_for()
            page.goto(again)
            page.locator("body.-first-byte").wait_for()

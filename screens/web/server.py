"""textual-serve's terminal in a browser, with our own page and plain messages."""

import asyncio
import errno
import json
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import resources

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler
from attrs import evolve
from jinja2 import Template
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from bridge.core.errors import GameError

from ..process.ending import stopped_by
from ..tui.kit.palette import PALETTES
from .address import Address

TITLE = "Eight Bells"


class GameServer:
    """textual-serve's own `Server` has no public way to take port 0 or to refuse a request."""

    def __init__(self, command: str, address: Address) -> None:
        self.command, self.address = command, address
        self._tabs: set[web.WebSocketResponse] = set()

    def run(self, prepare: Callable[[], None]) -> None:
        """`prepare` is called once the port is ours, and before any request is answered."""
        asyncio.run(self._until_stopped(prepare))

    async def _until_stopped(self, prepare: Callable[[], None]) -> None:
        stopped, loop = asyncio.Event(), asyncio.get_running_loop()
        # On Windows, Ctrl+C cancels this task instead.
        with suppress(NotImplementedError):
            loop.add_signal_handler(signal.SIGINT, stopped.set)
        with stopped_by(lambda: loop.call_soon_threadsafe(stopped.set)):
            runner = await self.start()
            try:
                prepare()
                print(f"{TITLE} is at {self.address.url}  (Ctrl+C stops it)", flush=True)
                await stopped.wait()
            finally:
                await runner.cleanup()

    async def start(self) -> web.AppRunner:
        app = web.Application(middlewares=[self._only_our_page])
        app.router.add_get("/", self._page)
        app.router.add_get("/ws", self._tab)
        app.router.add_static("/static", str(resources.files("textual_serve") / "static"))
        app.on_shutdown.append(self._close_tabs)
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        try:
            await web.TCPSite(runner, self.address.host, self.address.port).start()
        except (OSError, UnicodeError) as error:
            await runner.cleanup()
            raise GameError(self._why_not_listening(error)) from None
        self.address = evolve(self.address, port=runner.addresses[0][1])
        return runner

    def _why_not_listening(self, error: OSError | UnicodeError) -> str:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            return f"Port {self.address.port} is already in use. Choose another with --port."
        cause = os.strerror(number).lower() if number > 0 else "there is no such host"
        return f"Cannot listen on {self.address.host}, port {self.address.port}: {cause}."

    @web.middleware
    async def _only_our_page(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self.address.welcomes(request.host, request.headers.get("Origin")):
            raise web.HTTPForbidden(
                text=f"{TITLE} is not served under this name. Behind a proxy, give --public-url."
            )
        return await handler(request)

    async def _page(self, request: web.Request) -> web.Response:
        # The name that the browser used works even when the server listens on every address.
        base = self.address.public_url or f"http://{request.host}"
        socket = f"ws{base.removeprefix('http')}/ws"
        source = (resources.files(__package__) / "page.html").read_text("utf-8")
        page = Template(source, autoescape=True).render(
            title=TITLE, base=base, socket=socket, colours=PALETTES["dark"]
        )
        policy = f"default-src 'self' 'unsafe-inline' data: {base}/ {socket}"
        headers = {"Content-Security-Policy": policy, "Cache-Control": "no-store"}
        return web.Response(text=page, content_type="text/html", headers=headers)

    async def _tab(self, request: web.Request) -> web.WebSocketResponse:
        """Run the command for as long as a tab's socket is open."""
        tab = web.WebSocketResponse(heartbeat=15)
        await tab.prepare(request)

        async def send(data: bytes | str) -> None:
            # If this raised, nobody would read the game's output, and it could stall with its lock.
            with suppress(ConnectionError):
                await (tab.send_str(data) if isinstance(data, str) else tab.send_bytes(data))

        async def close() -> None:
            await tab.close()

        program = AppService(
            self.command,
            write_bytes=send,
            write_str=send,
            close=close,
            download_manager=DownloadManager(),
        )
        await program.start(_size(request, "width", 80), _size(request, "height", 24))
        self._tabs.add(tab)
        try:
            await _pass_on(tab, program)
        finally:
            self._tabs.discard(tab)
            await program.stop()
            # textual-serve does not wait for it, and asyncio complains of one that outlives it.
            if program._process is not None:
                await program._process.wait()
            # textual-serve has printed there whatever the program had to say.
            with suppress(OSError):
                sys.stdout.flush()
        return tab

    async def _close_tabs(self, app: web.Application) -> None:
        """Otherwise Ctrl+C waits for every tab to be closed."""
        await asyncio.gather(*(tab.close() for tab in self._tabs))


def _size(request: web.Request, name: str, usual: int) -> int:
    given = request.query.get(name, "")
    return int(given) if given.isdecimal() else usual


async def _pass_on(tab: web.WebSocketResponse, program: AppService) -> None:
    async for message in tab:
        match message.json() if message.type == WSMsgType.TEXT else None:
            case ["stdin", str(text)]:
                await program.send_bytes(text.encode(errors="ignore"))
            case ["resize", {"width": int(width), "height": int(height)}]:
                await program.set_terminal_size(width, height)
            case ["ping", stamp]:
                await program.remote_write_str(json.dumps(["pong", stamp]))
            case ["focus", *_]:
                await program.focus()
            case ["blur", *_]:
                await program.blur()

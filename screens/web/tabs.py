"""textual-serve's terminal in a browser, with our own page and plain messages."""

import asyncio
import json
import sys
from contextlib import suppress
from importlib import resources

from aiohttp import WSMsgType, web
from jinja2 import Template
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from ..together.site import TITLE
from ..tui.kit.themes import PALETTES
from .login import Login


class TerminalRoutes:
    """The routes that put a terminal in a browser, and run a command for each tab that opens it.

    textual-serve's own `Server` has no public way to take port 0 or to refuse a request.
    """

    def __init__(self, command: str, public_url: str | None) -> None:
        self.command, self._public_url = command, public_url
        self.login = Login(public_url)
        self._tabs: set[web.WebSocketResponse] = set()

    def add_to(self, app: web.Application) -> None:
        """Add the page, its socket and its scripts to an application, behind the login."""
        self.login.add_to(app)
        app.router.add_get("/", self._page)
        app.router.add_get("/ws", self._tab, name="socket")
        app.router.add_get("/ws/{key}", self._tab, name="socket_with_key")
        app.router.add_static("/static", str(resources.files("textual_serve") / "static"))
        app.on_shutdown.append(self._close_tabs)

    async def _page(self, request: web.Request) -> web.Response:
        """The page that holds the terminal."""
        # The name that the browser used works even when the server listens on every address.
        base = self._public_url or f"http://{request.host}"
        socket = f"ws{base.removeprefix('http')}/ws"
        source = (resources.files(__package__) / "page.html").read_text("utf-8")
        page = Template(source, autoescape=True).render(
            title=TITLE, base=base, socket=socket, colours=PALETTES["dark"]
        )
        policy = f"default-src 'self' 'unsafe-inline' data: {base}/ {socket}/"
        headers = {
            "Content-Security-Policy": f"{policy}; frame-ancestors 'none'",
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
        }
        response = web.Response(text=page, content_type="text/html", headers=headers)
        self.login.give_cookie(request, response)
        return response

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
        """Close every tab's socket, or Ctrl+C would wait for each to be closed by hand."""
        await asyncio.gather(*(tab.close() for tab in self._tabs))


def _size(request: web.Request, name: str, usual: int) -> int:
    """The terminal's width or height from a request's query, or else the usual one."""
    given = request.query.get(name, "")
    return int(given) if given.isdecimal() else usual


async def _pass_on(tab: web.WebSocketResponse, program: AppService) -> None:
    """Forward a tab's keys, size and focus to its program, until the socket closes."""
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

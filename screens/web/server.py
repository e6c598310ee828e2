"""textual-serve's server, with our own page and plain messages."""

import asyncio
import errno
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from importlib import resources
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from attrs import evolve
from jinja2 import Template
from textual_serve.app_service import AppService
from textual_serve.server import Server

from bridge.core.errors import GameError

from ..tui.kit.palette import PALETTES
from .address import Address

TITLE = "Eight Bells"


class GameServer(Server):
    def __init__(self, command: str, address: Address) -> None:
        super().__init__(command, address.host, address.port, TITLE, address.public_url)
        self.address = address
        self._tabs: set[web.WebSocketResponse] = set()

    def run(self, prepare: Callable[[], None]) -> None:
        """`prepare` is called once the port is ours, and before any request is answered."""
        asyncio.run(self._until_stopped(prepare))

    async def _until_stopped(self, prepare: Callable[[], None]) -> None:
        stopped = asyncio.Event()
        with suppress(NotImplementedError):
            for stop in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(stop, stopped.set)
        runner = await self.start()
        try:
            prepare()
            print(f"{TITLE} is at {self.address.url}  (Ctrl+C stops it)", flush=True)
            await stopped.wait()
        finally:
            await runner.cleanup()

    async def start(self) -> web.AppRunner:
        app = await self._make_app()
        app.middlewares.append(self._only_our_page)
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        try:
            await web.TCPSite(runner, self.host, self.port).start()
        except (OSError, UnicodeError) as error:
            await runner.cleanup()
            raise GameError(self._why_not_listening(error)) from None
        self.address = evolve(self.address, port=runner.addresses[0][1])
        return runner

    def _why_not_listening(self, error: OSError | UnicodeError) -> str:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            return f"Port {self.port} is already in use. Choose another with --port."
        cause = os.strerror(number).lower() if number > 0 else "there is no such host"
        return f"Cannot listen on {self.host}, port {self.port}: {cause}."

    @web.middleware
    async def _only_our_page(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self.address.welcomes(request.host, request.headers.get("Origin")):
            raise web.HTTPForbidden(
                text=f"{TITLE} is not served under this name. Behind a proxy, give --public-url."
            )
        return await handler(request)

    async def handle_index(self, request: web.Request) -> Any:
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

    async def _process_messages(
        self, websocket: web.WebSocketResponse, app_service: AppService
    ) -> None:
        async def write(data: bytes) -> None:
            # If this raised, nobody would read the game's output, and it could stall with its lock.
            with suppress(ConnectionError):
                await websocket.send_bytes(data)

        app_service.remote_write_bytes = write
        self._tabs.add(websocket)
        try:
            await super()._process_messages(websocket, app_service)
        finally:
            self._tabs.discard(websocket)
            await app_service.stop()
            # textual-serve does not wait for it, and asyncio complains of one that outlives it.
            if app_service._process is not None:
                await app_service._process.wait()

    async def on_startup(self, app: web.Application) -> None:
        """Without textual-serve's banner, which reads the command as markup."""

    async def on_shutdown(self, app: web.Application) -> None:
        """Otherwise Ctrl+C waits for every tab to be closed."""
        await asyncio.gather(*(tab.close() for tab in self._tabs))

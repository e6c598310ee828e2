"""The server of `eightbells serve`, which runs until it is stopped."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from aiohttp import web

from bridge.core.errors import GameError

from ..process.shutdown import stopped_by
from ..together.address import Address
from ..together.event_loop import new_event_loop
from ..together.site import TITLE, listen, origin_check, runner_for


class Routes(Protocol):
    """Something that adds its pages to a web application."""

    def add_to(self, app: web.Application) -> None:
        """Add the pages and sockets to a web application."""


class GameServer:
    """A web server for some routes, which prints its address and runs until it is stopped."""

    def __init__(self, routes: Routes, address: Address, token: str = "") -> None:
        """`token` goes into the printed address, for routes that ask for one."""
        self.routes, self.address, self._token = routes, address, token

    @property
    def url(self) -> str:
        """The address to open, with the token."""
        return self.address.url + (f"/?token={self._token}" if self._token else "")

    def run(self, prepare: Callable[[], None]) -> None:
        """Serve until Ctrl+C or a signal. `prepare` is called once the port is ours."""
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(self._until_stopped(prepare))

    async def _until_stopped(self, prepare: Callable[[], None]) -> None:
        """Serve until a signal comes, and then close every connection."""
        stopped, loop = asyncio.Event(), asyncio.get_running_loop()
        # On Windows, Ctrl+C cancels this task instead.
        with suppress(NotImplementedError):
            loop.add_signal_handler(signal.SIGINT, stopped.set)
        with stopped_by(lambda: loop.call_soon_threadsafe(stopped.set)):
            runner = await self.start()
            try:
                prepare()
                print(f"{TITLE} is at {self.url}  (Ctrl+C stops it)", flush=True)
                await stopped.wait()
            finally:
                await runner.cleanup()

    async def start(self) -> web.AppRunner:
        """Start listening, and return the runner that stops it."""
        app = web.Application(middlewares=[origin_check(self.address.accepts_request)])
        self.routes.add_to(app)
        runner = await runner_for(app)
        try:
            self.address = await listen(runner, self.address)
        except GameError:
            await runner.cleanup()
            raise
        return runner

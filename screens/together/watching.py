"""`serve --watch`: the players' display of a save that another window is playing."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

from aiohttp import web

from bridge.host.launch import SaveWatcher

from .devices import rate_limits
from .devices.device import new_socket, turn_away
from .devices.display import Display
from .html import shell
from .html.display.reel import Reel

_POLL = 0.05


class WatchedSave:
    """The routes that show browsers the players' display of a save, as it is being played.

    While the save cannot be read, the last picture stays up.
    """

    def __init__(self, path: Path | None) -> None:
        self._watcher = SaveWatcher(path)
        self._reel = Reel()
        self._displays: set[Display] = set()

    def add_to(self, app: web.Application) -> None:
        """Add the page, its socket and the polling of the save to a web application."""
        app.router.add_get("/", self._page)
        app.router.add_get("/ws", self._socket)
        app.cleanup_ctx.append(self._following)
        app.on_shutdown.append(self._close)

    def _look(self) -> None:
        """Read the save, and if it has changed have every display sent the new page."""
        if self._watcher.look():
            trouble = "The save cannot be read just now." if self._watcher.trouble else ""
            self._reel.show(self._watcher.now, trouble=trouble)
            for display in self._displays:
                display.needs_update.set()

    async def _following(self, app: web.Application) -> AsyncIterator[None]:
        """Poll the save for as long as the application runs."""

        async def follow() -> None:
            while True:
                await asyncio.sleep(_POLL)
                if self._displays:
                    self._look()

        task = asyncio.create_task(follow())
        yield
        task.cancel()

    async def _page(self, request: web.Request) -> web.Response:
        """The display's page, which its socket then fills."""
        return shell.shell_response("watch")

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        """Keep one browser's display up to date until it goes."""
        await (socket := new_socket()).prepare(request)
        if len(self._displays) >= rate_limits.MOST_SOCKETS:
            await turn_away(
                socket, f"this display has its limit of {rate_limits.MOST_SOCKETS} tabs"
            )
            return socket
        self._look()
        self._displays.add(display := Display(socket, self._reel.message))
        try:
            await display.serve()
        finally:
            self._displays.discard(display)
        return socket

    async def _close(self, app: web.Application) -> None:
        """Close every display's socket as the server stops."""
        await asyncio.gather(*(display.socket.close() for display in self._displays))

"""The server's side of a display's socket."""

from collections.abc import Callable

from aiohttp import web

from bridge.host.players import ONLOOKER
from bridge.host.together.room import Room

from ..html.display import pages
from ..html.messages import Message
from .device import Device, check_code, clock_message


class Display(Device):
    """A TV or a second screen, which shows the players' display and gives no orders."""

    def __init__(self, socket: web.WebSocketResponse, page: Callable[[], Message]) -> None:
        super().__init__(socket)
        self._page = page

    def current_message(self) -> Message:
        return self._page()


class RoomDisplays:
    """What a room's displays are sent, which is drawn once for all of them at each change."""

    def __init__(self, room: Room, url: Callable[[], str]) -> None:
        self._room, self._url = room, url
        self._drawn_for: object = None
        self._html = ""

    def message(self, code: str) -> Message:
        """The message for a display that this code has let in."""
        check_code(self._room, code)
        if self._drawn_for != (shown := (self._room.version, self._url())):
            self._drawn_for = shown
            self._html = pages.display(self._room.snapshot(ONLOOKER), self._url())
        return {"html": self._html, **clock_message(self._room)}

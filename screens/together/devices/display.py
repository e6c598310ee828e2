"""The server's side of a display's socket."""

from collections.abc import Callable

from aiohttp import web

from bridge.host.players import ONLOOKER
from bridge.host.together.room import Room

from ..html.display.reel import Bookmark, Reel
from ..html.messages import Message
from .device import Device, check_code, clock_message


class Display(Device):
    """A TV or a second screen, which shows the players' display and gives no orders."""

    def __init__(self, socket: web.WebSocketResponse, news: Callable[[Bookmark], Message]) -> None:
        """`news` gives the message for a display that has had so much, and moves its bookmark."""
        super().__init__(socket)
        self._news, self._bookmark = news, Bookmark()
        self._message: Message = {}

    def current_message(self) -> Message:
        """The latest page with the beats that lead to it. With no news it is the last message
        again, which is not sent twice.
        """
        fresh = self._news(self._bookmark)
        if fresh["cut"] or fresh["beats"] or fresh != self._message | {"cut": False, "beats": []}:
            self._message = fresh
        return self._message


class RoomDisplays:
    """What a room's displays are sent, which is drawn once for all of them at each change."""

    def __init__(self, room: Room, url: Callable[[], str]) -> None:
        self._room, self._url = room, url
        self._drawn_for: object = None
        self._reel = Reel()

    def message(self, code: str, bookmark: Bookmark) -> Message:
        """The message for a display that this code has let in."""
        check_code(self._room, code)
        if self._drawn_for != (shown := (self._room.version, self._url())):
            self._drawn_for = shown
            self._reel.show(self._room.snapshot(ONLOOKER), self._url())
        return self._reel.message(bookmark) | clock_message(self._room)

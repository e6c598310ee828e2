"""The server's side of a guest terminal's socket."""

import asyncio

from aiohttp import web
from attrs import evolve

from bridge.core.errors import Refused
from bridge.host.requests import Response
from bridge.host.snapshot import Snapshot
from bridge.host.together import wire
from bridge.host.together.room import Room
from bridge.present.battle.forecasts import Forecast
from bridge.present.offers import Offer

from ..html.messages import GARBLED, Message, text_of, texts_of
from .device import Device
from .spare_time import checked_hint, forecast


class Terminal(Device):
    """A guest's terminal. It is sent its seat's snapshots, and makes the calls of a `Link`."""

    def __init__(self, socket: web.WebSocketResponse, room: Room, guest_number: int) -> None:
        super().__init__(socket)
        self.room, self.guest_number = room, guest_number
        # The last snapshot that it was sent, as a message too, and the room's version then.
        self._sent: Snapshot | None = None
        self._message: Message = {}
        self._version = 0

    def current_message(self) -> Message:
        """Its seat's snapshot, with only those lines of the log that are new."""
        was, version = self._sent, self.room.version
        if was and version == self._version:
            return self._message
        player = self.room.guest(self.guest_number).player
        now = self.room.snapshot(player, was.revision if was else None)
        self._sent, self._version = now, version
        kept = len(was.log) if was and now.log[: len(was.log)] == was.log else 0
        # A terminal has the beats in its frames and its recap, so their pictures are not sent too.
        news = wire.SeatSnapshot(player, evolve(now, log=now.log[kept:], beats=()))
        self._message = {"snapshot": wire.to_json(news), "kept": kept}
        return self._message

    def can_be_overtaken(self, message: Message) -> bool:
        return message.get("call") in ("forecast", "checked_hint")

    async def take(self, message: Message) -> object:
        room, call = self.room, text_of(message, "call")
        player = room.guest(self.guest_number).player
        if call == "hint":
            return wire.to_json(await asyncio.to_thread(room.hint, player))
        if call == "checked_hint":
            return wire.to_json(await checked_hint(room, player))
        if call == "remark":
            return wire.to_json(room.remark(player, text_of(message, "typed")))
        given = message.get("order")
        if call == "forecast":
            subject = None if given is None else wire.order_from_json(given)
            return wire.to_json(await forecast(room, player, subject), Forecast | None)
        order = wire.order_from_json(given)
        if call == "offer":
            picks = dict(each.partition("=")[::2] for each in texts_of(message, "picks"))
            return wire.to_json(room.offer(player, order, picks), Offer)
        revision = message.get("revision")
        if call != "submit" or not isinstance(revision, int):
            raise Refused(GARBLED)
        replies = tuple(texts_of(message, "replies"))
        submission = Response(order, replies) if "replies" in message else order
        return wire.to_json(room.submit(player, revision, submission))

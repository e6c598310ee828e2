"""The server's side of one socket, whose other end is a phone, a display or a terminal."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web
from attrs import evolve

from bridge.core import limits
from bridge.core.errors import GameError, Refused
from bridge.host.requests import Response
from bridge.host.snapshot import Snapshot
from bridge.host.together import wire
from bridge.host.together.room import Room
from bridge.host.together.roster import SeatClaim
from bridge.present.battle.forecasts import Forecast
from bridge.present.offers import Offer

from .html import pages
from .html.messages import GARBLED, Message, read, text_of, texts_of
from .html.phone_session import PhoneSession
from .rate_limits import MESSAGE_BYTES, RATE, RateLimiter, WrongCode

_PATIENCE = 1.0
# A page whose socket is closed with this offers to take another code.
_CLOSED_FOR_ITS_CODE = 4001
_log = logging.getLogger(__name__)


def new_socket() -> web.WebSocketResponse:
    """A WebSocket with a heartbeat, and the limit on a message's size."""
    return web.WebSocketResponse(heartbeat=10, max_msg_size=MESSAGE_BYTES, compress=False)


def check_code(room: Room, code: str) -> None:
    """Refuse a device without a seat once the code that let it in has been replaced."""
    if code != room.code:
        raise WrongCode("the host has made a new code")


class Device:
    """One connected device. It is sent the latest state whenever it can take it.

    A slow device skips states, and so delays only itself.
    """

    # The number of the guest whose seat it has, or 0.
    guest_number = 0

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket, self.needs_update = socket, asyncio.Event()
        self._sending, self._last = asyncio.Lock(), ""

    def current_message(self) -> Message:
        """The message that shows the game as it now is. Raises Refused if the device is shut
        out.
        """
        raise NotImplementedError

    async def take(self, message: Message) -> object:
        """Carry out a message from the device, and return its result if it has one."""
        raise Refused("a display gives no orders")

    async def push(self) -> None:
        """Send the current state, unless it is the same as the last that was sent."""
        async with self._sending:
            self.needs_update.clear()
            try:
                text = json.dumps(self.current_message())
            except Refused as reason:
                return await turn_away(self.socket, reason)
            if text != self._last:
                self._last = text
                await self.socket.send_str(text)
        return None

    async def _keep_up(self) -> None:
        """Send each new state. If that fails the socket closes, so no page goes stale unseen."""
        try:
            while await self.needs_update.wait():
                await self.push()
        except ConnectionError:
            pass
        except Exception:
            await self.socket.close()
            raise

    async def _answer(self, message: Message, wait: float) -> Message:
        """The result or the refusal of one message. A `wait` means that it is over the rate
        limit.
        """
        try:
            if wait:
                raise Refused(f"this device has passed the limit of {RATE} messages a second")
            return {"result": None if "ping" in message else await self.take(message)}
        except GameError as error:
            return {"refusal": str(error)}
        except Exception:
            _log.exception("A device's message could not be carried out")
            return {"refusal": "the host could not carry that out"}

    async def serve(self) -> None:
        """Answer the device's messages and keep it up to date, until its socket closes."""
        writer, allowance = asyncio.create_task(self._keep_up()), RateLimiter()
        try:
            await self.push()
            async for frame in self.socket:
                if frame.type is WSMsgType.ERROR:
                    break
                message, wait = read(frame.data), allowance.take()
                answer = await self._answer(message, wait)
                if "ping" not in message and not wait:
                    await self.push()
                await self.socket.send_json({"id": text_of(message, "id"), **answer})
                await asyncio.sleep(wait)
        except ConnectionError:
            pass
        except Refused as reason:
            await turn_away(self.socket, reason)
        finally:
            writer.cancel()


async def turn_away(socket: web.WebSocketResponse, reason: GameError | str) -> None:
    """Close a socket with a reason, so that its device does not reconnect by itself."""
    with suppress(ConnectionError, TimeoutError):
        async with asyncio.timeout(_PATIENCE):
            await socket.send_json({"closed": str(reason)})
            for_code = isinstance(reason, WrongCode)
            await socket.close(code=_CLOSED_FOR_ITS_CODE if for_code else WSCloseCode.OK)


class Display(Device):
    """A TV or a second screen, which shows the players' display and gives no orders."""

    def __init__(self, socket: web.WebSocketResponse, page: Callable[[], str]) -> None:
        super().__init__(socket)
        self._page = page

    def current_message(self) -> Message:
        return {"html": self._page()}


class Phone(Device):
    """A guest's browser. It is choosing a seat until it has a session."""

    def __init__(
        self,
        socket: web.WebSocketResponse,
        room: Room,
        code: str,
        seat: Callable[["Phone", str], None],
    ) -> None:
        """`code` is what let it in. `seat` gives it the guest and the session of a token."""
        super().__init__(socket)
        self.room, self._code, self._seat = room, code, seat
        self.session: PhoneSession | None = None
        # Its last "That is me", which the host may have answered.
        self.claim: SeatClaim | None = None

    def current_message(self) -> Message:
        if self.claim and self.room.guest_with_token(self.claim.token):
            self._seat(self, self.claim.token)
            self.claim = None
        if self.session is None:
            check_code(self.room, self._code)
            return {"html": pages.joining(self.room, self.claim)}
        self.session.catch_up()
        return {"html": pages.seated_page(self.session), "spoken": self.session.last_speech}

    def withdraw_claim(self) -> None:
        """Stop asking the host for another device's seat."""
        if self.claim:
            self.room.settle_claim(self.claim, agreed=False)
            self.claim = None

    def _join(self, message: Message) -> Message | None:
        """Take a message from before it has a seat. Returns the token to keep, if there is one."""
        check_code(self.room, self._code)
        what = text_of(message, "do")
        if what == "back":
            return None
        self.withdraw_claim()
        match what:
            case "sit":
                token = self.room.admit(text_of(message, "name"), *_seat_in(message))
                self._seat(self, token)
                return {"token": token}
            case "claim":
                newest = max((guest.number for guest in self.room.guests), default=1)
                number = limits.whole_number(text_of(message, "value"), 1, newest)
                self.claim = self.room.claim_seat(number)
                return {"token": self.claim.token}
            case "cancel":
                return None
        raise Refused("choose a station first")

    async def take(self, message: Message) -> object:
        if self.session is None:
            return self._join(message)
        if text_of(message, "do") == "sit":
            self.session.move(*_seat_in(message))
        elif text_of(message, "do") == "back":
            self.room.welcome_back(self.guest_number)
        else:
            await self.session.handle_tap(message)
        if self.session.lacks_forecast:
            await self.push()
            await self.session.fetch_forecast()
        return None


def _seat_in(message: Message) -> tuple[str, list[str]]:
    """The ship and the stations that a phone's form has ticked."""
    chairs = [each.rpartition("/") for each in texts_of(message, "chair")]
    if len({ship for ship, _, _ in chairs}) != 1:
        raise Refused("choose one station or more, on one ship")
    return chairs[0][0], [station for _, _, station in chairs]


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

    async def take(self, message: Message) -> object:
        room, call = self.room, text_of(message, "call")
        player = room.guest(self.guest_number).player
        if call == "hint":
            return wire.to_json(await asyncio.to_thread(room.hint, player))
        if call == "remark":
            return wire.to_json(room.remark(player, text_of(message, "typed")))
        order = wire.order_from_json(message.get("order"))
        if call == "forecast":
            return wire.to_json(await asyncio.to_thread(room.forecast, player, order), Forecast)
        if call == "offer":
            picks = dict(each.partition("=")[::2] for each in texts_of(message, "picks"))
            return wire.to_json(room.offer(player, order, picks), Offer)
        revision = message.get("revision")
        if call != "submit" or not isinstance(revision, int):
            raise Refused(GARBLED)
        replies = tuple(texts_of(message, "replies"))
        submission = Response(order, replies) if "replies" in message else order
        return wire.to_json(room.submit(player, revision, submission))

"""The server's side of one socket, whatever is at its other end."""

import asyncio
import json
import logging
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from bridge.core.errors import GameError, Refused
from bridge.host.together.room import Room

from ..html.messages import Message, read, text_of
from .rate_limits import MESSAGE_BYTES, RATE, RateLimiter, WrongCode

_PATIENCE = 1.0
# How many of a device's slow questions may be open while its other messages are answered.
_MOST_OVERTAKEN = 4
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


def clock_message(room: Room) -> Message:
    """The turn clock for a page, which counts it down by itself. It is empty if none is running."""
    clock = room.clock
    return {"clock": {"seconds": clock.seconds, "left": round(clock.left, 1)}} if clock else {}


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

    def can_be_overtaken(self, message: Message) -> bool:
        """Whether a message is a slow question that changes nothing, so that none waits for it."""
        return False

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

    async def _answer_later(self, message: Message) -> None:
        """Answer a message that others may overtake."""
        answer = await self._answer(message, 0)
        with suppress(ConnectionError):
            await self.socket.send_json({"id": text_of(message, "id"), **answer})

    async def serve(self) -> None:
        """Answer the device's messages and keep it up to date, until its socket closes."""
        writer, allowance = asyncio.create_task(self._keep_up()), RateLimiter()
        slow: list[asyncio.Task[None]] = []
        try:
            await self.push()
            async for frame in self.socket:
                if frame.type is WSMsgType.ERROR:
                    break
                message, wait = read(frame.data), allowance.take()
                slow = [each for each in slow if not each.done()]
                if self.can_be_overtaken(message) and not wait and len(slow) < _MOST_OVERTAKEN:
                    slow.append(asyncio.create_task(self._answer_later(message)))
                    continue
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
            for task in (writer, *slow):
                task.cancel()


async def turn_away(socket: web.WebSocketResponse, reason: GameError | str) -> None:
    """Close a socket with a reason, so that its device does not reconnect by itself."""
    with suppress(ConnectionError, TimeoutError):
        async with asyncio.timeout(_PATIENCE):
            await socket.send_json({"closed": str(reason)})
            for_code = isinstance(reason, WrongCode)
            await socket.close(code=_CLOSED_FOR_ITS_CODE if for_code else WSCloseCode.OK)

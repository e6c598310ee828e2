"""A guest's link to a host on another machine, for the terminal's front ends."""

import asyncio
import concurrent.futures
import hashlib
import json
import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import aiohttp
from attrs import evolve
from cattrs import ForbiddenExtraKeysError

from bridge.core import limits
from bridge.core.cancellation import yield_or_cancel
from bridge.core.errors import GameError, Refused
from bridge.core.files import write_atomically
from bridge.core.home import home
from bridge.core.version import installed_version
from bridge.host.link import Link
from bridge.host.players import NOT_YOURS, ONLOOKER, Player
from bridge.host.requests import Receipt, Reseat, Response, Submission
from bridge.host.snapshot import Snapshot
from bridge.host.together import wire
from bridge.present.battle.forecasts import Forecast
from bridge.present.narration.names import upper_first
from bridge.present.offers import Advice, AnyOrder, Offer, Picks
from bridge.present.presenter import Frame
from bridge.present.questions import Remark

from . import versions
from .connecting import open_socket
from .devices import rate_limits
from .html.messages import GARBLED
from .site import BackgroundLoop

# Seconds: between tries, for an answer, and before a host that is gone is given up.
_RETRY_DELAY, _ANSWER_TIMEOUT, RECONNECT_TIMEOUT = 0.5, 10.0, 600.0
_LOST = "No link to the host, so this may be out of date. Trying again."
_NO_LINK = "there is no link to the host"
_NO_ANSWER = "the host has not answered"
# Seconds between a waiting call's looks at whether its worker has been cancelled.
_POLL = 0.05


def _split_address(url: str) -> tuple[str, str]:
    """Split a game's address into its socket's address and its code."""
    with suppress(ValueError):
        parts = urlsplit(url.strip() if "://" in url else f"http://{url.strip()}")
        folder, _, code = parts.path.rstrip("/").rpartition("/")
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and parts.port != 0
            and re.fullmatch(r"\w+", code)
        ):
            return f"{parts.scheme}://{parts.netloc}{folder}/ws", code.upper()
    shown = limits.printable(url[: limits.NAME])
    raise GameError(
        f"{shown} is not a game's address, which is like http://192.168.1.5:8088/CODE42"
    )


def _seat_file(key: dict[str, Any]) -> Path:
    """The file in which the token for this seat is kept."""
    return home() / "seats" / hashlib.sha256(json.dumps(key).encode()).hexdigest()[:20]


class Remote(Link):
    """A guest's `Link` to a host on another machine, over a socket in a thread of its own.

    It never sends an order twice, and keeps none for when the link is back. `snapshot` answers at
    once, from what the host last sent. `submit`, `offer`, `remark`, `hint` and `forecast` block
    until the host answers, so the terminal app calls them from workers.
    """

    path: Path | None = None
    save_problem: str | None = None

    def __init__(
        self,
        url: str,
        name: str = "",
        stations: Sequence[str] = (),
        ship: str = "",
        on_asking: Callable[[str], object] | None = None,
    ) -> None:
        """Join, and wait for the first snapshot.

        With `on_asking`, a player of this name who has one of these stations is taken to be this
        one, without their token. The host is asked to agree, and `on_asking` is told so meanwhile.
        """
        self._on_asking = on_asking
        self._url, code = _split_address(url)
        seat = {"name": name, "ship": ship, "stations": sorted({*stations})}
        self._hello = {"hello": versions.JOIN, "version": installed_version(), "code": code, **seat}
        # The token is filed by the code and by the address, since either can change.
        keys = {"hello": "terminal", "code": code}, {"url": self._url}
        self._files = [_seat_file({**key, **seat}) for key in keys]
        self._tokens: list[str] = []
        for file in self._files:
            with suppress(OSError, ValueError):
                self._tokens.append(file.read_text("ascii").strip())
        self._player: Player = ONLOOKER
        self._listeners: list[Callable[[], object]] = []
        # Why the link has ended for good, and what else the player should be told.
        self.ended = self.warning = ""
        self._now: Snapshot | None = None
        self._received = 0.0
        # The playback that came with each revision. None where the game went back.
        self._frames: dict[int, tuple[Frame, ...] | None] = {}
        self._socket: aiohttp.ClientWebSocketResponse[bool] | None = None
        self._calls: dict[str, asyncio.Future[dict[str, Any]]] = {}
        self._ids, self._allowance = count(1), rate_limits.RateLimiter(rate_limits.BURST // 2)
        self._lock, self._ready = threading.Lock(), threading.Event()
        self._thread: BackgroundLoop | None = BackgroundLoop()
        asyncio.run_coroutine_threadsafe(self._stay_connected(), self._thread.loop)
        self._ready.wait()
        if self._now is None:
            self.close()
            raise GameError(self.ended)

    async def _stay_connected(self) -> None:
        """Connect, and reconnect whenever the link drops, until it has ended for good."""
        heard = time.monotonic()
        try:
            async with aiohttp.ClientSession() as session:
                while not self.ended:
                    trouble = await self._connect_once(session)
                    heard = heard if trouble else time.monotonic()
                    if self._now is None:
                        self.ended = (
                            self.ended or f"No game answers there: {trouble or 'it hung up'}."
                        )
                    elif time.monotonic() - heard > RECONNECT_TIMEOUT:
                        self.ended = "The host has not come back."
                    self._notify()
                    await asyncio.sleep(0 if self.ended else _RETRY_DELAY)
        except (ValueError, LookupError, TypeError, AttributeError, ForbiddenExtraKeysError):
            self.ended = "The host is not understood. It may run another version of Eight Bells."
        finally:
            self._ready.set()
            self._notify()

    async def _connect_once(self, session: aiohttp.ClientSession) -> str:
        """Open a socket and read it until it closes. Returns why it could not be opened, or ""."""
        try:
            socket = await open_socket(session, self._url, _ANSWER_TIMEOUT)
        except GameError as cause:
            return str(cause)
        try:
            returning = self._now is not None
            more = {"token": self._tokens, "returning": returning}
            await socket.send_json(self._hello | more | {"may_claim": bool(self._on_asking)})
            async for frame in socket:
                if frame.type is aiohttp.WSMsgType.TEXT:
                    self._receive(socket, frame.json())
        except ConnectionError:
            pass
        finally:
            self._socket = None
            for call in self._calls.values():
                if not call.done():
                    call.set_result({"refusal": _NO_ANSWER})
        # `close` cancels this task, which skips the goodbye, since a silent host would hold it up.
        await socket.close()
        return ""

    def _receive(
        self, socket: "aiohttp.ClientWebSocketResponse[bool]", message: dict[str, Any]
    ) -> None:
        """Act on one message from the host: a snapshot, a token, an answer or a farewell."""
        if "closed" in message:
            reason = wire.safe_text(message["closed"])
            if reason == GARBLED and self._socket is None:
                reason = versions.HOST_IS_OLDER
            self.ended = f"{upper_first(reason)}."
        elif "asking" in message and self._on_asking:
            name = wire.safe_text(message["asking"])
            self._on_asking(f"{name} has that seat. Waiting for the host to agree that it is you.")
        elif "token" in message:
            self._store_token(str(message["token"]))
        elif "snapshot" in message:
            player, now = wire.from_json(message["snapshot"], wire.SeatSnapshot)
            self._store_snapshot(player, now, message["kept"], first=self._socket is None)
            self._socket = socket
            self._ready.set()
            self._notify()
        elif (call := self._calls.get(message["id"])) and not call.done():
            call.set_result(message)

    def _store_token(self, token: str) -> None:
        """Store the seat's token, so that the same command returns to this seat."""
        self._tokens, folder = [token], self._files[0].parent
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            for file in self._files:
                write_atomically(file, token)
        except OSError as error:
            self.warning = f"This seat cannot be remembered in {folder}: {error.strerror}."

    def _store_snapshot(self, player: Player, now: Snapshot, kept: int, *, first: bool) -> None:
        """Store a snapshot, whose log continues the first `kept` lines of the last.

        What happened while the link was down goes into the log, and is not played out.
        """
        was, frames = self._now.log if self._now else (), now.frames
        now = evolve(now, log=was[:kept] + now.log)
        if first and self._now:
            onward = now.log[: len(was)] == was
            frames = (Frame(now.scene, 0, now.log[len(was) :]),) if onward else None
        with self._lock:
            self._player, self._now, self._received = player, now, time.monotonic()
            # A second snapshot of one revision says only that somebody has come or gone.
            self._frames.setdefault(now.revision, frames)

    @property
    def keyboard(self) -> Player:
        return self._player

    def subscribe(self, listener: Callable[[], object]) -> None:
        if listener not in self._listeners:
            self._listeners.append(listener)

    def _notify(self) -> None:
        """Tell the listeners that the game or the link has changed."""
        for listener in tuple(self._listeners):
            listener()

    def snapshot(self, player: Player, since: int | None = None) -> Snapshot:
        """The last snapshot that the host sent. While the link is down, it wants no order."""
        with self._lock:
            now = self._now
            assert now is not None
            since = now.revision if since is None else since
            self._frames = {at: each for at, each in self._frames.items() if at > since}
            plays = [*self._frames.values()]
        frames = None if None in plays else tuple(frame for each in plays for frame in each or ())
        if now.lobby and (clock := now.lobby.clock):
            clock = clock._replace(left=clock.left - (time.monotonic() - self._received))
            now = evolve(now, lobby=evolve(now.lobby, clock=clock))
        if self._socket is None and now.lobby:
            lobby = evolve(now.lobby, awaited=(), yours=False, clock=None, lost=True)
            if now.waiting == "over":
                return evolve(now, frames=frames, lobby=evolve(lobby, idle=""))
            lobby = evolve(lobby, idle=self.ended or _LOST)
            now = evolve(now, waiting="others", decision=None, dice=(), lobby=lobby)
        return evolve(now, frames=frames)

    async def _send_call(self, message: dict[str, Any]) -> dict[str, Any]:
        """Send a call and wait for its answer. A failure comes back as a refusal."""
        while wait := self._allowance.take():
            await asyncio.sleep(wait)
        key = str(next(self._ids))
        if len(text := json.dumps(message | {"id": key})) >= rate_limits.MESSAGE_BYTES:
            return {"refusal": "that is too long to send"}
        if self._socket is None:
            return {"refusal": _NO_LINK}
        self._calls[key] = asyncio.get_running_loop().create_future()
        try:
            await self._socket.send_str(text)
            return await asyncio.wait_for(self._calls[key], _ANSWER_TIMEOUT)
        except (ConnectionError, TimeoutError):
            return {"refusal": _NO_ANSWER}
        finally:
            del self._calls[key]

    def _call(self, call: str, result_type: object, **message: object) -> Any:
        """Make a call from another thread, and block until its result. Raises Refused if it fails.

        In a worker that has been cancelled, it raises Cancelled.
        """
        if (thread := self._thread) is None:
            raise Refused(_NO_LINK)
        asked = asyncio.run_coroutine_threadsafe(
            self._send_call({"call": call, **message}), thread.loop
        )
        while not concurrent.futures.wait([asked], _POLL).done and self._thread:
            yield_or_cancel()
        if asked.cancelled() or not asked.done():
            raise Refused(_NO_LINK)
        answer = asked.result()
        if "refusal" in answer:
            raise Refused(wire.safe_text(answer["refusal"]))
        return wire.from_json(answer["result"], result_type)

    def submit(self, player: Player, revision: int, submission: Submission) -> Receipt:
        if isinstance(submission, Reseat):
            return Receipt(refusal=NOT_YOURS)
        replies = {"replies": submission.replies} if isinstance(submission, Response) else {}
        given = submission.order if isinstance(submission, Response) else submission
        order = wire.order_to_json(given)
        try:
            receipt: Receipt = self._call(
                "submit", Receipt, revision=revision, order=order, **replies
            )
        except Refused as reason:
            advice = "; look at whether the order was given" if str(reason) == _NO_ANSWER else ""
            return Receipt(refusal=f"{reason}{advice}")
        return receipt

    def offer(self, player: Player, order: AnyOrder, picks: Picks) -> Offer:
        named = [f"{name}={value}" for name, value in picks.items()]
        offer: Offer = self._call("offer", Offer, order=wire.order_to_json(order), picks=named)
        return offer

    def hint(self, player: Player, *, checked: bool = False) -> Advice:
        advice: Advice = self._call("checked_hint" if checked else "hint", Advice)
        return advice

    def forecast(self, player: Player, order: AnyOrder | None) -> Forecast | None:
        subject = None if order is None else wire.order_to_json(order)
        forecast: Forecast | None = self._call("forecast", Forecast | None, order=subject)
        return forecast

    def remark(self, player: Player, typed: str) -> Remark:
        with suppress(Refused):
            remark: Remark = self._call("remark", Remark, typed=typed)
            return remark
        return Remark()

    # The host plays the program's part, and a guest has none of the GM's.

    def advance(self) -> bool:
        return False

    def one_save(self) -> AbstractContextManager[None]:
        return nullcontext()

    def think(self) -> None:
        return None

    def commands(self, player: Player) -> list[Offer]:
        return []

    def ratings(self, player: Player) -> Iterator[str]:
        return iter(())

    def review(self, player: Player) -> None:
        return None

    def send_exports_to_browser(self) -> None:
        """Do nothing, since a guest has no commands that export."""

    def interrupted(self) -> None:
        return None

    def close(self) -> str:
        thread, self._thread, now = self._thread, None, self._now
        self._listeners.clear()
        if thread:
            thread.stop()
        left = now and now.waiting != "over" and not self.ended
        return "Your seat is kept. The same command returns to it." if left else ""

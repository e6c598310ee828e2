"""The server of a shared game. It has a thread of its own, and plays the program's part."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic

from aiohttp import web
from attrs import evolve

from bridge.core.errors import GameError, Refused
from bridge.host.together.room import REMOVED, Room
from bridge.host.together.roster import Guest

from . import versions
from .address import Address, own_addresses
from .devices import rate_limits
from .devices.device import Device, check_code, new_socket, turn_away
from .devices.display import Display, RoomDisplays
from .devices.phone import Phone
from .devices.terminal import Terminal
from .html import shell
from .html.console.session import PhoneSession
from .html.messages import GARBLED, Message, read, text_of, texts_of
from .site import BackgroundLoop, PortInUse, listen, origin_check, runner_for

LOOPBACK, EVERY_ADDRESS, USUAL_PORT = "127.0.0.1", "0.0.0.0", 8088
WARNING = (
    "The game is open to the network over plain http, which anyone on it can read."
    " Use it only on a network that you trust."
)
_ELSEWHERE = "this seat has been opened on another device"
# Seconds: of the AI's steps between two pictures, for a turn with no player, and to part.
_STRETCH, _GLANCE, _PARTING = 0.04, 0.4, 2.0
# Seconds between looks at whether the host has answered a terminal's claim.
_POLL = 0.1


class RoomServer:
    """The web server of a shared game. It seats devices, keeps them up to date and runs the AI."""

    def __init__(
        self,
        room: Room,
        port: int | None = None,
        *,
        lan: bool = False,
        public_url: str | None = None,
    ) -> None:
        """Without a port, or with 0, it tries the one that the game had last."""
        self.room, self.address = room, Address(EVERY_ADDRESS if lan else LOOPBACK, 0, public_url)
        usual = [USUAL_PORT] if port is None else []
        self._ports = [port] if port else [*filter(None, [room.last_port]), *usual, 0]
        self.networks = own_addresses() if lan else []
        self.devices: set[Device] = set()
        self._sockets: set[web.WebSocketResponse] = set()
        self._partings: set[asyncio.Task[None]] = set()
        self._sessions: dict[int, PhoneSession] = {}
        self._code_checker, self._changed = rate_limits.CodeChecker(), asyncio.Event()
        self._displays = RoomDisplays(room, lambda: self.url)
        self._is_running = False
        self._alarm: asyncio.TimerHandle | None = None

    @property
    def is_open(self) -> bool:
        """Whether other devices on the network can connect."""
        return self.address.host != LOOPBACK

    @property
    def url(self) -> str:
        """The address at which players join, with the game's code."""
        shown = evolve(self.address, host=next(iter(self.networks), LOOPBACK))
        return f"{shown.url}/{self.room.code}"

    def next_network(self) -> None:
        """Show the address on this computer's next network instead."""
        if not self.networks[1:]:
            raise Refused("there is no other address to show")
        self.networks.append(self.networks.pop(0))
        self._news()

    # These three are for the front end's thread.

    def start(self) -> None:
        """Start the server's thread and listen. Raises GameError if it cannot."""
        self._thread = BackgroundLoop()
        try:
            self._thread.wait_for(self._start())
        except GameError:
            self._thread.stop()
            raise
        self._news: Callable[[], object] = partial(
            self._thread.loop.call_soon_threadsafe, self._changed.set
        )
        self._is_running = True
        self.room.subscribe(self._news)
        self.room.remember_port(self.address.port)

    def open_to_the_network(self) -> None:
        """Listen on every address, and not only on this computer's own."""
        self._thread.wait_for(self._listen_on(EVERY_ADDRESS))
        self.networks = own_addresses()
        self._news()

    def close(self) -> None:
        """Stop the server, after sending the last picture to each device that can take it."""
        if not self._is_running:
            return
        self._is_running = False
        self.room.unsubscribe(self._news)
        self._thread.wait_for(self._stop())
        self._thread.stop()

    async def _start(self) -> None:
        """Listen on the first free port of those to try, and start the AI's task."""
        app = web.Application(middlewares=[origin_check(self.address.is_own_page)])
        app.router.add_get("/ws", self._socket)
        app.router.add_get("/{code:[0-9A-Za-z]*}", shell.shell)
        app.router.add_get("/{code:[0-9A-Za-z]+}{slashes:/+}", shell.without_slashes)
        self._runner = await runner_for(app, shutdown_timeout=0.1)
        for port in self._ports:
            try:
                self.address = await listen(self._runner, evolve(self.address, port=port))
                break
            except PortInUse:
                if port == self._ports[-1]:
                    raise
        self._driver = asyncio.create_task(self._drive())
        self._driver.add_done_callback(
            lambda task: None if task.cancelled() else self.room.report_fault(task.exception())
        )

    async def _listen_on(self, host: str) -> None:
        """Move to another address on the same port, or stay on the old one if that fails."""
        for site in self._runner.sites:
            await site.stop()
        try:
            self.address = await listen(self._runner, evolve(self.address, host=host))
        except GameError:
            await listen(self._runner, self.address)
            raise

    async def _stop(self) -> None:
        """Say goodbye to every device, for a short time at most, and stop listening."""

        async def part(device: Device) -> None:
            with suppress(ConnectionError):
                await device.push()
            await device.socket.close()

        self._driver.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(_PARTING):
                await asyncio.gather(*map(part, self.devices))
        await self._runner.cleanup()

    async def _drive(self) -> None:
        """After each change, update the devices and then let the program take its turns."""
        room = self.room
        while await self._changed.wait():
            self._changed.clear()
            for device in self.devices:
                device.needs_update.set()
            await asyncio.sleep(0)
            if room.needs_search:
                with suppress(GameError):
                    await asyncio.to_thread(room.think)
            until, turn = monotonic() + _STRETCH, room.turn_with_no_player
            while not room.needs_search and room.take_programs_turn() and monotonic() < until:
                if turn != room.turn_with_no_player:
                    break
            self._wake_when_time_is_up()
            await asyncio.sleep(_GLANCE if turn != room.turn_with_no_player else 0)

    def _wake_when_time_is_up(self) -> None:
        """Have `_drive` look at the room again when its turn clock runs out, if that is running."""
        if self._alarm:
            self._alarm.cancel()
        if clock := self.room.clock:
            self._alarm = asyncio.get_running_loop().call_later(clock.left, self._changed.set)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        """Serve one WebSocket, from its first message until it closes."""
        socket, device = new_socket(), None
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            if len(self._sockets) > rate_limits.MOST_SOCKETS:
                raise Refused(f"this game has its limit of {rate_limits.MOST_SOCKETS} connections")
            hello = read((await socket.receive(rate_limits.HELLO)).data)
            device = await self._device(socket, hello, request.remote or "")
            self.devices.add(device)
            await device.serve()
        except GameError as reason:
            await turn_away(socket, reason)
        except (TimeoutError, ConnectionError):
            pass
        finally:
            self._sockets.discard(socket)
            self._leave(device)
        return socket

    async def _device(self, socket: web.WebSocketResponse, hello: Message, peer: str) -> Device:
        """The phone, display or terminal that a first message announces. Raises Refused."""
        room, kind, version = self.room, text_of(hello, "hello"), text_of(hello, "version")
        # A device sends the tokens of all its seats at this address, since a code can change.
        tokens = texts_of(hello, "token") if kind != "display" else []
        token, code = next(filter(room.guest_with_token, tokens), ""), room.code
        if not token:
            await self._code_checker.check(peer, text_of(hello, "code"), code)
            check_code(room, code)
        if kind in (versions.JOIN, versions.JOIN_WITHOUT_VERSION):
            versions.check_terminal(version)
            return await self._terminal(socket, hello, token)
        versions.check_page(version)
        if kind == "display":
            if sum(isinstance(each, Display) for each in self.devices) >= rate_limits.MOST_DISPLAYS:
                raise Refused(f"this game has its limit of {rate_limits.MOST_DISPLAYS} displays")
            return Display(socket, partial(self._displays.message, code))
        if kind != "phone":
            raise Refused(GARBLED)
        phone = Phone(socket, room, code, self._seat_phone)
        if token:
            self._seat_phone(phone, token, hidden=bool(hello.get("hidden")))
        if phone.session:
            phone.session.reopen_speech(text_of(hello, "speech"))
        return phone

    async def _terminal(self, socket: web.WebSocketResponse, hello: Message, token: str) -> Device:
        """Seat a guest's terminal, by its token or as a new guest, and send it its token."""
        room = self.room
        if not token:
            if hello.get("returning"):
                raise Refused(REMOVED)
            name, ship = text_of(hello, "name"), text_of(hello, "ship")
            stations = texts_of(hello, "stations")
            if hello.get("may_claim") and (guest := room.guest_seated_as(name, stations)):
                token = await self._claim_seat(socket, guest)
            else:
                token = room.admit(name, ship, stations)
        await socket.send_json({"token": token})
        return Terminal(socket, room, self._take_seat(token))

    async def _claim_seat(self, socket: web.WebSocketResponse, guest: Guest) -> str:
        """Ask the host to move a seat to this terminal. Returns the token, once they agree."""
        claim = self.room.claim_seat(guest.number)
        # Reading answers the terminal's heartbeat, and ends if it goes away.
        reading = asyncio.create_task(socket.receive())
        try:
            await socket.send_json({"asking": guest.name})
            while claim in self.room.claims and not reading.done():
                await asyncio.wait([reading], timeout=_POLL)
        finally:
            self.room.settle_claim(claim, agreed=False)
            reading.cancel()
            await asyncio.wait([reading])
        if self.room.guest_with_token(claim.token) is None:
            raise Refused(f"the host has not given you {guest.name}'s seat")
        return claim.token

    def _seat_phone(self, phone: Phone, token: str, *, hidden: bool = False) -> None:
        """Give a phone its token's seat, with whatever its player had already selected."""
        phone.guest_number = number = self._take_seat(token, hidden=hidden)
        seated = {guest.number for guest in self.room.guests}
        self._sessions = {n: each for n, each in self._sessions.items() if n in seated}
        if number not in self._sessions:
            self._sessions[number] = PhoneSession(self.room, number)
        phone.session = self._sessions[number]

    def _take_seat(self, token: str, *, hidden: bool = False) -> int:
        """Connect a token's guest, and return their number.

        A seat has one device, so any other is sent away: it may have died without a word. A
        `hidden` page has reconnected with nobody looking at it, so a lent seat stays lent.
        """
        if (guest := self.room.guest_with_token(token)) is None:
            raise Refused(REMOVED)
        for device in [each for each in self.devices if each.guest_number == guest.number]:
            self.devices.remove(device)
            self._partings.add(task := asyncio.create_task(turn_away(device.socket, _ELSEWHERE)))
            task.add_done_callback(self._partings.discard)
        self.room.set_connected(guest.number, connected=True)
        if not hidden:
            self.room.welcome_back(guest.number)
        return guest.number

    def _leave(self, device: Device | None) -> None:
        """Forget a device whose socket has closed, and show its guest as away."""
        if device in self.devices:
            self.devices.remove(device)
            if isinstance(device, Phone):
                device.withdraw_claim()
            if device.guest_number and not self._driver.cancelling():
                self.room.set_connected(device.guest_number, connected=False)

"""The server's side of a phone's socket."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from bridge.core import limits
from bridge.core.errors import GameError, Refused
from bridge.host.together.room import Room
from bridge.host.together.roster import SeatClaim

from ..html.console import pages
from ..html.console.session import PhoneSession, hint_words
from ..html.messages import Message, text_of, texts_of
from .device import Device, check_code, clock_message
from .spare_time import checked_hint, forecast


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
        self._forecasting: asyncio.Task[None] | None = None
        self._checking_hint: asyncio.Task[None] | None = None

    def current_message(self) -> Message:
        if self.claim and self.room.guest_with_token(self.claim.token):
            self._seat(self, self.claim.token)
            self.claim = None
        if self.session is None:
            check_code(self.room, self._code)
            return {"html": pages.joining(self.room, self.claim)}
        self.session.catch_up()
        self.room.set_writing(self.guest_number, writing=self.session.is_writing_a_speech)
        if self.session.wanted_forecasts and (not self._forecasting or self._forecasting.done()):
            self._forecasting = asyncio.create_task(self._send_forecasts(self.session))
        html, spoken = pages.seated_page(self.session), self.session.last_speech
        return {"html": html, "spoken": spoken, **clock_message(self.room)}

    async def _send_forecasts(self, session: PhoneSession) -> None:
        """Have the page sent again once its forecasts are known. No tap waits for that."""
        while (book := session.forecasts) and (wanted := session.wanted_forecasts):
            found = None
            with suppress(GameError):
                found = await forecast(self.room, session.guest.player, wanted[0])
            book.add(wanted[0], found)
        self.needs_update.set()

    async def _send_checked_hint(self, session: PhoneSession, shown: str) -> None:
        """Put a hint's checked words in the place of those `shown`, if they are still there."""
        with suppress(GameError):
            advice = await checked_hint(self.room, session.guest.player)
            session.catch_up()
            if session.news == shown:
                session.news = hint_words(advice)
                self.needs_update.set()

    async def serve(self) -> None:
        try:
            await super().serve()
        finally:
            for task in filter(None, (self._forecasting, self._checking_hint)):
                task.cancel()
            self.room.set_writing(self.guest_number, writing=False)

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
        elif (hint := await self.session.handle_tap(message)) and hint.is_unchecked:
            if self._checking_hint:
                self._checking_hint.cancel()
            check = self._send_checked_hint(self.session, self.session.news)
            self._checking_hint = asyncio.create_task(check)
        elif self._checking_hint:
            self._checking_hint.cancel()
        return None


def _seat_in(message: Message) -> tuple[str, list[str]]:
    """The ship and the stations that a phone's form has ticked."""
    chairs = [each.rpartition("/") for each in texts_of(message, "chair")]
    if len({ship for ship, _, _ in chairs}) != 1:
        raise Refused("choose one station or more, on one ship")
    return chairs[0][0], [station for _, _, station in chairs]

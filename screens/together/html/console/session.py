"""The taps on a player's phone, and what each does."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bridge.core.errors import GameError, Refused
from bridge.host.requests import Request, Response
from bridge.present.battle.selection import Selection, has_a_forecast, key_of
from bridge.present.narration.names import upper_first
from bridge.present.offers import Advice
from bridge.present.player.likely_orders import (
    with_stations_likeliest,
)
from bridge.present.questions import NumberQuestion

from ..messages import Message, text_of, texts_of
from .movement import steered, with_next_trade
from .state import NOT_WANTED, PhoneState, button_id
from .words import order_name

TABS = ("orders", "ships", "me", "log", "help")
_CHANGED = "that has changed, and nothing was ordered; look again"
_NO_REASON = "This is what your officer would do."


def hint_words(advice: Advice) -> str:
    """A hint as a phone shows it.

    A trade or a course is shown by its controls, and its forecast needs the room.
    """
    if advice.reason and has_a_forecast(advice.order):
        return f"{upper_first(advice.reason)}. {advice.chance}".strip()
    return advice.in_full or _NO_REASON


class PhoneSession(PhoneState):
    """One guest's phone, which takes their taps and gives their orders to the room."""

    def reopen_speech(self, key: str) -> None:
        """Open the Speech that the page was showing, of which a restarted host knows nothing."""
        with suppress(Refused):
            self.catch_up()
            offers = self.now.decision.offers if self.now.decision and not self.asked else ()
            for offer in offers:
                if offer.kind == "speak" and button_id(offer) == key:
                    self._show_orders()
                    self._go_to(offer.station)
                    self._begin_speech(key)

    def _show_orders(self) -> None:
        """Put the orders on the screen in place of the report."""
        if self.now.decision is None:
            raise Refused(NOT_WANTED)
        self.report.close()
        self._start_selection()
        # The button that leads here has named this order, so it is the player's own choice.
        for offer in self.selection.offers if self.selection and not self.offer else ():
            if offer.kind == "offer_courage":
                self._select(button_id(offer))

    def _choose(self, selection: Selection, *, relist: bool = False) -> None:
        """Take the player's own change of the selection. They can select only what is allowed."""
        if selection.offer and selection.offer.why_not:
            raise Refused(selection.offer.why_not)
        self._close_question()
        self._take_selection(selection, relist=relist)
        self._targeting, self._confirmed = selection.targeting, ""

    def _select(self, tapped: str) -> None:
        """Select the offer whose button has this id."""
        selection = self._open_selection()
        keys = (key_of(offer) for offer in selection.offers if button_id(offer) == tapped)
        self._choose(selection.select(next(keys, "")))
        self.menu = ""

    def _begin_speech(self, tapped: str) -> None:
        """Open the Speech whose button has this id. That only asks for its words."""
        self._select(tapped)
        if self.offer and self.offer.kind == "speak":
            self._confirm(self.confirm_mark, ())

    def _go_to(self, station: str) -> None:
        """Open one of their stations, with its likeliest order selected."""
        there = self._open_selection().go_to(station)
        self._choose(self._with_likeliest(there), relist=True)
        self.menu = ""

    def _choose_target(self, enemy: str) -> None:
        """Turn to another enemy, with the same order selected if it is allowed there too."""
        turned = self._open_selection().choose_target(enemy)
        if turned.offer is None or turned.offer.why_not:
            turned = with_stations_likeliest(turned.clear())
        self._choose(turned)
        self.menu = ""

    def _steer(self, way: str, value: str) -> None:
        """Take one of the helm's taps."""
        selection = self._open_selection()
        course, held = steered(selection, self.held, way, value)
        self._choose(selection.plot(course))
        self.held = held

    def _confirm(self, mark: str, replies: Sequence[str]) -> None:
        """Take a confirm: submit the selected order or the typed dice, with any replies.

        It counts only if `mark` is that of what is on the page now, and a repeat of it is ignored.
        """
        if mark and mark == self._confirmed:
            # A second tap, which was sent before the first had been answered.
            return
        if mark != self.confirm_mark or (self.has_changed and not self.is_rolling):
            raise Refused(_CHANGED)
        if self.selection and self.ends_one_station and not (self.asked or self.is_rolling):
            self.done_stations.add(self.selection.station)
            self.news = f"You are done at {self.selection.station}"
            self._go_to(self.stations_with_work[0])
            self._confirmed = mark
            return
        if self.asked:
            order, before = self.asked[0].order, self.asked[0].replies
        elif self.now.dice or self.offer:
            order, before = (
                self.offer.order if self.offer and not self.now.dice else Request.TYPE_DICE,
                (),
            )
        else:
            raise Refused("select an order first")
        response = Response(order, (*before, *(" ".join(reply.split()) for reply in replies)))
        submit = partial(self.room.submit, self.guest.player, self.now.revision)
        receipt = submit(response).checked()
        score = receipt.question
        if self.is_writing_a_speech and isinstance(score, NumberQuestion) and score.default:
            # Words that earn dice keep the game's score. Only those that earn none are queried.
            receipt = submit(Response(order, (*response.replies, str(score.default)))).checked()
        self._confirmed = mark
        if self.is_writing_a_speech and not receipt.question:
            self.last_speech = f"{self.speech_key} {mark}"
        if receipt.question:
            self.asked = response, receipt.question
        else:
            self._note_order(is_dice=order in (Request.TYPE_DICE, Request.MAKE_ROLL))

    def _note_order(self, *, is_dice: bool) -> None:
        """Go on from an order or some dice that the host has taken, to what came of it."""
        given, name, is_rolled = self.selection, "Your dice are in", is_dice
        if is_dice or given is None or given.offer is None:
            self._close_question()
        else:
            name, is_rolled = order_name(given.offer, given.scene), given.offer.kind == "trade"
            self._targeting, self.last_station = given.targeting_once_given, given.station
            self._ordered_in = self.lobby.phase
            self.last_kind, self.last_decision = given.offer.kind, given.decision.kind
            self._drop_selection()
        after = self.room.snapshot(self.guest.player, advised=False)
        self.report.note_order(name, after.beats, is_rolled=is_rolled)
        self._version = -1
        self.catch_up()

    def _undo(self) -> None:
        """Take back their last order."""
        undone = self.room.submit(self.guest.player, self.now.revision, Request.UNDO).checked()
        self.report.forget_order()
        self._drop_selection()
        self.catch_up()
        self.news = undone.news

    def _cancel(self) -> None:
        """Close whatever is open over the orders: a question, a list, or the choice of seats."""
        self._close_question()
        self.menu, self.choosing_seat = "", False
        if self.selection and self.offer and self.offer.kind == "speak":
            self._take_selection(with_stations_likeliest(self.selection.clear()))
        self._open_called_roll()

    def move(self, ship: str, stations: Sequence[str]) -> None:
        """Give this guest the stations that they have asked for."""
        self.room.choose_seat(self.guest.number, ship, stations)
        self.choosing_seat, self.tab = False, "orders"
        self._begin_phase()

    async def handle_tap(self, message: Message) -> Advice | None:
        """Carry out a tap that the phone has sent, and return the hint that it shows, if any.

        A hint is worked out in another thread.
        """
        what, value = text_of(message, "do"), text_of(message, "value")
        if what == "hint":
            phase = self.lobby.phase
            advice = await asyncio.to_thread(self.room.hint, self.guest.player)
        self.catch_up()
        news, self.news, self.lost_speech = self.news, "", ""
        if what != "hint":
            try:
                self._take_tap(what, value, message)
            except GameError:
                # A refused tap changes nothing, so a hint's reason stays.
                self.news = news
                raise
        elif phase == self.lobby.phase and self.now.decision:
            with suppress(Refused):
                self._show_orders()
                self._choose(self._open_selection().follow(advice), relist=True)
            self.menu, self.news = "", hint_words(advice)
            return advice
        return None

    def _take_tap(self, what: str, value: str, message: Message) -> None:
        """Carry out any tap but that for a hint. `what` is the button's name."""
        name, _, rest = value.partition("=")
        match what:
            case "select":
                self._select(value)
            case "speech":
                self._begin_speech(value)
            case "pick":
                self._choose(self._open_selection().pick(name, rest))
                # The list of extra dice has several choices, and stays open.
                self.menu = "" if self.menu == name else self.menu
            case "trade":
                self._choose(with_next_trade(self._open_selection(), more=value == "more"))
            case "steer":
                self._steer(name, rest)
            case "station":
                self._go_to(value)
            case "target":
                self._choose_target(value)
            case "agree" if self.selection and self.offer and value == self.confirm_mark:
                self.selection = self.selection.acknowledge()
            case "confirm":
                self._confirm(value, texts_of(message, "reply"))
            case "undo":
                self._undo()
            case _:
                self._show(what, value)

    def _show(self, what: str, value: str) -> None:
        """Carry out a tap that only changes what is on the screen."""
        match what:
            case "tab" if value in TABS:
                self.tab = value
            case "next":
                self._show_orders()
            case "report":
                self.report.is_open = True
            case "menu":
                self.menu = value
            case "seats":
                self.choosing_seat = True
            case "cancel":
                self._cancel()
            case _:
                raise Refused(_CHANGED)

"""One player's phone as the server knows it, kept up to date with the room."""

import hashlib
import secrets
from contextlib import suppress
from functools import partial

from bridge.core.errors import Refused
from bridge.host.requests import Request, Response
from bridge.host.snapshot import LobbyStatus
from bridge.host.together.room import Room
from bridge.present.battle.course import Course, CourseOffer
from bridge.present.battle.forecast_book import ForecastBook, Subject
from bridge.present.battle.forecasts import Forecast
from bridge.present.battle.instruments import Instrument
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.battle.selection import Selection, Targeting, key_of
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.offers import Offer
from bridge.present.player.likely_orders import (
    has_own_control,
    is_ending,
    likely_orders,
    suggested_offer,
    with_stations_likeliest,
)
from bridge.present.questions import DiceQuestion, Question

from .report import Report

_SPOKEN_FIRST = "Your Speech was not made: another came first, and a ship has one a turn."
_TOO_LATE = "Your Speech was not made: the Action ended first."
NOT_WANTED = "no order is wanted from you just now"


def _digest(*facts: object) -> str:
    """A short hash of these facts, to stand for them in a page."""
    return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()[:12]


def button_id(offer: Offer) -> str:
    """What an offer's button sends. It never changes, so a late tap selects no other."""
    return _digest(key_of(offer))


class PhoneState:
    """One guest's phone as the server knows it, so that a reload loses nothing.

    The half-made order is a `Selection`, and what has happened is a `Report`. This class adds the
    marks that make a confirm count once, the question that is open, and what is on the screen.
    """

    def __init__(self, room: Room, guest_number: int) -> None:
        # The room's version is read first, so that a change made meanwhile is looked at next time.
        self.room, self._version = room, room.version
        self.guest = room.guest(guest_number)
        self.now = room.snapshot(self.guest.player, advised=False)
        self.choosing_seat = False
        # It changes with each Speech that this player makes, and their page then drops its draft.
        self.last_speech = ""
        # The mark of the last confirm that was taken.
        self._confirmed = ""
        self.report = Report(self.now)
        # The forecasts that have been fetched, with the revision that they are of.
        self._forecasts: tuple[int, ForecastBook] | None = None
        self._begin_scene()
        self._update_selection()
        self._open_called_roll()

    def _begin_scene(self) -> None:
        """Forget all that belonged to another scene."""
        self.tab, self._targeting = "orders", Targeting()
        # The station that gave their last order, and the phase in which it did.
        self.last_station, self._ordered_in = "", -1
        # The kind of that order, and that of the decision at which it was given.
        self.last_kind = self.last_decision = ""
        # Why the Speech that they were writing was not made. It stays until their next tap.
        self.lost_speech = ""
        self._begin_phase()

    def _begin_phase(self) -> None:
        """Forget all that belonged to another phase."""
        self.news = ""
        # Those of their stations at which they are done, while another has work left.
        self.done_stations: set[str] = set()
        self.report.is_open = True
        self._drop_selection()

    def _drop_selection(self) -> None:
        """Forget the half-made order, with all that is on the screen for it."""
        self._close_question()
        # It is None until the orders are shown, and is kept while the game waits for others.
        self.selection: Selection | None = None
        # The orders that are listed first. A friend's order changes neither them nor their places.
        self.listed: list[Offer] = []
        # The list that is open in their place, such as "more" or "aim", and the ship that the helm
        # has picked up on the map.
        self.menu = self.held = ""
        # The course that was plotted for them at the start.
        self._officers_course: Course | None = None

    def _close_question(self) -> None:
        """Drop the open question, and make every confirm that is on its way stale."""
        # The order that is being completed, with its replies so far, and its next question.
        self.asked: tuple[Response, Question] | None = None
        self._salt = secrets.token_hex(8)

    @property
    def lobby(self) -> LobbyStatus:
        """Who is in the game, and whom it waits for."""
        assert self.now.lobby is not None
        return self.now.lobby

    @property
    def ship_decision(self) -> ShipDecisionView | None:
        """The open decision if it is a ship's, or None."""
        return self.now.decision if isinstance(self.now.decision, ShipDecisionView) else None

    @property
    def ship(self) -> ShipView | None:
        """This guest's ship, or None outside a battle."""
        scene = self.now.scene
        return scene.ships.get(self.guest.ship) if isinstance(scene, BattleView) else None

    @property
    def is_choosing(self) -> bool:
        """Whether the orders are on the screen, and not the report."""
        return bool(self.selection and self.now.decision and not self.report.is_open)

    @property
    def offer(self) -> Offer | None:
        """The order that Confirm would give."""
        return self.selection.offer if self.selection else None

    @property
    def course(self) -> CourseOffer | None:
        """The course that has been plotted, while the game is waiting for it."""
        return self.selection.course if self.selection and self.is_choosing else None

    @property
    def is_officers_course(self) -> bool:
        """Whether the plotted course is still the one that their officer proposed."""
        return self.course is not None and self.course.order == self._officers_course

    @property
    def stations_with_work(self) -> list[str]:
        """Those of their stations that have work left in the Action, and are not done."""
        decision = self.ship_decision
        if decision is None or decision.kind != "action":
            return []
        own = (at for at in self.guest.stations if at not in self.done_stations)
        return [at for at in own if at in decision.posts and decision.posts[at].state == "ready"]

    @property
    def has_only_done_left(self) -> bool:
        """Whether the Action waits for this player, who has no work and no Speech left."""
        decision = self.ship_decision
        if not (decision and decision.kind == "action" and self.lobby.yours):
            return False
        may_speak = any(each.kind == "speak" and not each.why_not for each in decision.offers)
        return not (may_speak or self.stations_with_work)

    @property
    def shots_left(self) -> int:
        """How many shots this player could fire now."""
        decision = self.ship_decision
        if decision is None or decision.budget is None:
            return 0
        may_fire = any(each.weapon is not None and not each.why_not for each in decision.offers)
        return decision.budget.ship_actions if may_fire else 0

    @property
    def ends_one_station(self) -> bool:
        """Whether the selected order is Done for the open station alone.

        It is for them all if the others have nothing left that is worth doing.
        """
        selection, offer = self.selection, self.offer
        if not (selection and offer and is_ending(offer)):
            return False
        suggested = suggested_offer(selection)
        is_all_done = suggested is not None and is_ending(suggested)
        return not is_all_done and bool({*self.stations_with_work} - {selection.station})

    @property
    def is_rolling(self) -> bool:
        """Whether real dice or a called roll have the screen, and not the selected order."""
        return bool(self.now.dice or self.now.called)

    @property
    def has_changed(self) -> bool:
        """Whether a friend's order has changed the selection's cost or odds, unseen."""
        return self.selection is not None and self.selection.has_changed

    @property
    def confirm_mark(self) -> str:
        """The token that a confirm must carry. It is new for each order and each question."""
        offer, asked = self.offer, self.asked and self.asked[0]
        return _digest(self._salt, offer and (offer.order, offer.terms), asked, self.now.dice)

    @property
    def question_key(self) -> str:
        """An id for the open question's form. While it is the same, a page keeps what is typed."""
        return _digest(self._salt, self.asked and self.asked[0], self.now.dice)

    @property
    def is_writing_a_speech(self) -> bool:
        """Whether the open question is one of a Speech's."""
        return bool(
            self.asked and self.offer and self.offer.kind == "speak" and not self.is_rolling
        )

    @property
    def speech_key(self) -> str:
        """The name under which the page keeps this guest's half-typed Speech."""
        return f"speech-{_digest(self.guest.name)}"

    def draft_key(self, question: Question) -> str:
        """The name under which the page keeps a half-typed reply. It outlasts a host's restart."""
        if self.is_writing_a_speech:
            return self.speech_key
        about = question.pool if isinstance(question, DiceQuestion) else question
        return f"reply-{_digest(self.guest.name, about)}"

    def with_picks(self, listed: Offer, **more: str) -> Offer:
        """A listed offer with the player's picks, or as it is if the game has just gone on."""
        with suppress(Refused):
            return self._open_selection().with_picks(listed, **more)
        return listed

    def catch_up(self) -> None:
        """Catch up with the room, keeping the selection for as long as the phase lasts."""
        if self._version == (version := self.room.version):
            return
        self.guest, self._version = self.room.guest(self.guest.number), version
        was_writing = self.is_writing_a_speech
        was, self.now = self.now, self.room.snapshot(self.guest.player, advised=False)
        if was.game_number != self.now.game_number:
            self.report = Report(self.now)
        self.report.follow(self.now.beats)
        if was.scene_key != self.now.scene_key:
            self._begin_scene()
            if not self.report.result:
                # The new scene is all that came of going on.
                self.report.forget_order()
        elif was.lobby and was.lobby.phase != self.lobby.phase:
            self._begin_phase()
        if was.dice != self.now.dice and self.asked and self.asked[0].order == Request.TYPE_DICE:
            self.asked, self._confirmed = None, ""
        if was.called[:1] != self.now.called[:1]:
            self._close_question()
            self.tab = "orders"
        is_spoken_to = self.now.heard not in ("", was.heard)
        if is_spoken_to or (self.lobby.yours and not (was.lobby and was.lobby.yours)):
            self.tab = "orders"
        self._update_selection()
        self._open_called_roll()
        if was_writing and was.scene_key == self.now.scene_key:
            self._explain_lost_speech(was.scene.turn)

    def _open_called_roll(self) -> None:
        """Put up the first question of a roll that the GM has called for. That rolls nothing."""
        if self.now.called and not self.asked:
            first = Response(Request.MAKE_ROLL)
            if question := self.room.submit(self.guest.player, self.now.revision, first).question:
                self.asked = first, question

    def _explain_lost_speech(self, turn: int) -> None:
        """Say why, if the Speech that they were writing in this turn can no longer be made."""
        if self.report.has_speech(self.guest.ship, turn):
            self._close_question()
            self.news, self.lost_speech = "", _SPOKEN_FIRST
        elif not (self.asked or self.news):
            self.lost_speech = _TOO_LATE

    def _update_selection(self) -> None:
        """Carry the selection over to the latest snapshot's decision, or start one there."""
        if (decision := self.now.decision) is None:
            self.report.is_open = True
            return
        if self.selection is not None:
            get_offer = partial(self.room.offer, self.guest.player)
            is_other = not self.ship_decision and decision.offers != self.selection.decision.offers
            carried = self.selection.carry_over(self.now.scene, decision, get_offer)
            if carried.why_lost or (carried.offer and carried.offer.why_not):
                self._close_question()
                self.news, carried = carried.change_notice, carried.clear()
            # Outside a battle, a friend's order puts a new question.
            self._take_selection(carried, relist=is_other)
        if not self.report.is_open:
            self.report.close()
        if decision.kind == "interlude" and self.report.is_open:
            # The report stays up, with the one order under it.
            self._start_selection()
        elif self.lobby.yours and (remark := self.report.in_a_line(self.guest)) is not None:
            self.report.close(remark)
            self._start_selection()
        elif self.has_only_done_left:
            self._start_selection()

    def _start_selection(self) -> None:
        """Select the likeliest order, unless there is a selection already."""
        if self.selection is not None:
            return
        # The suggestion takes half of a snapshot's time, so it is worked out only now.
        advised = self.room.snapshot(self.guest.player)
        if advised.decision is None or advised.revision != self.now.revision:
            # The game has just gone on, and the next look at it will start the selection.
            return
        self.now, get_offer = advised, partial(self.room.offer, self.guest.player)
        working = self.stations_with_work
        is_under_way = self._ordered_in == self.lobby.phase and self.last_station in working
        station = self.last_station if is_under_way else ""
        blank = Selection.start(
            advised.scene, advised.decision, get_offer, self._targeting, station
        )
        if blank.station in self.done_stations and working:
            blank = blank.go_to(working[0])
        self._take_selection(self._with_likeliest(blank), relist=True)

    def _with_likeliest(self, selection: Selection) -> Selection:
        """A selection with its station's likeliest order. The helm's is its officer's course."""
        if selection.is_at_helm and selection.course is None:
            with suppress(Refused):
                self._officers_course = self.room.officers_course(self.guest.player)
                return selection.plot(self._officers_course)
        return with_stations_likeliest(selection)

    def _take_selection(self, selection: Selection, *, relist: bool = False) -> None:
        """Keep a selection. The orders are listed anew if asked, or if it is not among them."""
        before, self.selection = self.selection, selection
        has_moved = before and (before.station, before.target) != (
            selection.station,
            selection.target,
        )
        offer = selection.offer
        is_listed = not offer or has_own_control(offer) or selection.key in map(key_of, self.listed)
        if relist or has_moved or not is_listed:
            self.listed = likely_orders(selection)

    def _open_selection(self) -> Selection:
        """The selection for a tap to change. Raises Refused if no order is wanted."""
        if self.selection is None or self.now.decision is None:
            raise Refused(NOT_WANTED)
        return self.selection

    @property
    def forecasts(self) -> ForecastBook | None:
        """The forecasts for the open decision as the game now stands, if it is a ship's."""
        if (decision := self.ship_decision) is None:
            return None
        if self._forecasts is None or self._forecasts[0] != self.now.revision:
            self._forecasts = self.now.revision, ForecastBook(decision)
        return self._forecasts[1]

    @property
    def _order_to_forecast(self) -> Subject:
        """The selected order, if it is one that has a forecast."""
        return self.selection.order_to_forecast if self.selection and self.is_choosing else None

    @property
    def forecast(self) -> Forecast | None:
        """The forecast for the selected trade or course, once it has been fetched."""
        book, order = self.forecasts, self._order_to_forecast
        return book.get(order) if book and order else None

    @property
    def instruments(self) -> list[Instrument]:
        """The instrument of each of their stations, with the forecasts that have been fetched."""
        book, decision = self.forecasts, self.ship_decision
        if book is None or decision is None:
            return []
        target = self.selection.target if self.selection else ""
        own = (
            each.get(target) or next(iter(each.values()))
            for each in decision.instruments.values()
            if each
        )
        return [book.filled(each, self._order_to_forecast) for each in own]

    @property
    def wanted_forecasts(self) -> list[Subject]:
        """What the open tab shows forecasts of that have not been fetched yet."""
        if (book := self.forecasts) is None:
            return []
        return book.wanted(self._order_to_forecast, self.instruments if self.tab == "ships" else ())

"""The server's side of one player's phone: their selection, and the taps that change it."""

import asyncio
import hashlib
import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bridge.core.errors import GameError, Refused
from bridge.host.requests import Request, Response
from bridge.host.snapshot import LobbyStatus
from bridge.host.together.room import Room
from bridge.present.battle.course import Course, CourseOffer
from bridge.present.battle.forecasts import Forecast
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.battle.selection import Selection, Targeting, key_of
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.offers import AnyOrder, Offer
from bridge.present.questions import DiceQuestion, Question

from ..messages import Message, text_of, texts_of

_CHANGED = "that has changed, and nothing was ordered; look again"


def _digest(*facts: object) -> str:
    """A short hash of these facts, to stand for them in a page."""
    return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()[:12]


def button_id(offer: Offer) -> str:
    """What an offer's button sends. It never changes, so a late tap selects no other."""
    return _digest(key_of(offer))


class PhoneSession:
    """One guest's phone as the server knows it, so that a reload loses nothing.

    The half-made order is a `Selection`. This class adds what only a phone needs: the marks that
    make a confirm count once, the question that is open, and the keys of half-typed replies.
    """

    def __init__(self, room: Room, guest_number: int) -> None:
        # The room's version is read first, so that a change made meanwhile is looked at next time.
        self.room, self._version = room, room.version
        self.guest = room.guest(guest_number)
        self.now = room.snapshot(self.guest.player)
        self.news = ""
        self.choosing_seat = False
        # It changes with each Speech that this player makes, and their page then drops its draft.
        self.last_speech = ""
        # The mark of the last confirm that was taken.
        self._confirmed = ""
        self._forecast: tuple[AnyOrder | None, Forecast | None] = None, None
        # It is kept while the game waits for others, and is None until a phase's first decision.
        self.selection: Selection | None = None
        self._targeting, self._last_station = Targeting(), ""
        self._close_question()
        self._update_selection()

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
    def offer(self) -> Offer | None:
        """The order that Confirm would give."""
        return self.selection.offer if self.selection else None

    @property
    def course(self) -> CourseOffer | None:
        """The course that has been plotted, while the game is waiting for it."""
        return self.selection.course if self.selection and self.now.decision else None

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
        return bool(self.asked and self.offer and self.offer.kind == "speak" and not self.now.dice)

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

    def reopen_speech(self, key: str) -> None:
        """Open the Speech that the page was showing, of which a restarted host knows nothing."""
        with suppress(Refused):
            self.catch_up()
            offers = self.now.decision.offers if self.now.decision and not self.offer else ()
            for offer in offers:
                if offer.kind == "speak" and button_id(offer) == key:
                    self._choose(self._open_selection().go_to(offer.station).select(key_of(offer)))
                    self._confirm(self.confirm_mark, ())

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
        # The suggestion only picks which station to open, and takes half of a snapshot's time.
        advised = len(self.guest.stations) > 1
        was, self.now = self.now, self.room.snapshot(self.guest.player, advised=advised)
        if was.lobby and was.lobby.phase != self.lobby.phase:
            self._close_question()
            self.selection, self._forecast = None, (None, None)
            self._last_station = self.news = ""
        if was.dice != self.now.dice and self.asked and self.asked[0].order == Request.TYPE_DICE:
            self.asked, self._confirmed = None, ""
        self._update_selection()

    def _update_selection(self) -> None:
        """Carry the selection over to the latest snapshot's decision, or start one there."""
        if (decision := self.now.decision) is None:
            return
        scene, get_offer = self.now.scene, partial(self.room.offer, self.guest.player)
        if self.selection is None:
            station = self._last_station
            self.selection = Selection.start(scene, decision, get_offer, self._targeting, station)
            return
        carried = self.selection.carry_over(scene, decision, get_offer)
        if carried.why_lost or (carried.offer and carried.offer.why_not):
            self._close_question()
            self.news, carried = carried.change_notice, carried.clear()
        self.selection = carried

    def _open_selection(self) -> Selection:
        """The selection for a tap to change. Raises Refused if no order is wanted."""
        if self.selection is None or self.now.decision is None:
            raise Refused("no order is wanted from you just now")
        return self.selection

    def _choose(self, selection: Selection) -> None:
        """Take the player's own change of the selection. They can select only what is allowed."""
        if selection.offer and selection.offer.why_not:
            raise Refused(selection.offer.why_not)
        self._close_question()
        self.selection, self._targeting, self._confirmed = selection, selection.targeting, ""

    def _select(self, tapped: str) -> None:
        """Select the offer whose button has this id."""
        selection = self._open_selection()
        keys = (key_of(offer) for offer in selection.offers if button_id(offer) == tapped)
        self._choose(selection.select(next(keys, "")))

    def _choose_target(self, enemy: str) -> None:
        """Turn to another enemy, with the same order selected if it is allowed there too."""
        turned = self._open_selection().choose_target(enemy)
        self._choose(turned.clear() if turned.offer and turned.offer.why_not else turned)

    def _steer(self, way: str, ship: str) -> None:
        """Add one tap of the helm's buttons to the course. Any other `way` holds position."""
        selection = self._open_selection()
        course = selection.plotted
        ways = {
            "left": course.moved(ship, -1),
            "right": course.moved(ship, 1),
            "turn": course.turned(ship),
            "spool": course.spooled(),
        }
        self._choose(selection.plot(ways.get(way, Course(course.ship))))

    def _confirm(self, mark: str, replies: Sequence[str]) -> None:
        """Take a confirm: submit the selected order or the typed dice, with any replies.

        It counts only if `mark` is that of what is on the page now, and a repeat of it is ignored.
        """
        if mark and mark == self._confirmed:
            # A second tap, which was sent before the first had been answered.
            return
        if mark != self.confirm_mark or (self.has_changed and not self.now.dice):
            raise Refused(_CHANGED)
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
        receipt = self.room.submit(self.guest.player, self.now.revision, response).checked()
        self._confirmed = mark
        if self.is_writing_a_speech and not receipt.question:
            self.last_speech = f"{self.speech_key} {mark}"
        if receipt.question:
            self.asked = response, receipt.question
        elif order == Request.TYPE_DICE:
            self._close_question()
        elif given := self.selection:
            self._close_question()
            self._targeting, self._last_station = given.targeting_once_given, given.station
            self.selection, self._forecast, self._version = None, (None, None), -1
            self.catch_up()

    def move(self, ship: str, stations: Sequence[str]) -> None:
        """Give this guest the stations that they have asked for."""
        self.room.choose_seat(self.guest.number, ship, stations)
        self.choosing_seat = False

    async def handle_tap(self, message: Message) -> None:
        """Carry out a tap that the phone has sent. A hint is worked out in another thread."""
        what, value = text_of(message, "do"), text_of(message, "value")
        if what == "hint":
            phase = self.lobby.phase
            advice = await asyncio.to_thread(self.room.hint, self.guest.player)
        self.catch_up()
        self.news = ""
        if what != "hint":
            self._take_tap(what, value, message)
        elif phase == self.lobby.phase and self.now.decision:
            with suppress(Refused):
                self._choose(self._open_selection().follow(advice))
            self.news = advice.text

    def _take_tap(self, what: str, value: str, message: Message) -> None:
        """Carry out any tap but that for a hint. `what` is the button's name."""
        name, _, rest = value.partition("=")
        match what:
            case "select":
                self._select(value)
            case "pick":
                self._choose(self._open_selection().pick(name, rest))
            case "steer":
                self._steer(name, rest)
            case "station":
                self._choose(self._open_selection().go_to(value))
            case "target":
                self._choose_target(value)
            case "cancel":
                self._close_question()
                self.selection = self.selection and self.selection.clear()
                self.choosing_seat = False
            case "seats":
                self.choosing_seat = True
            case "agree" if self.selection and self.offer and value == self.confirm_mark:
                self.selection = self.selection.acknowledge()
            case "confirm":
                self._confirm(value, texts_of(message, "reply"))
            case "undo":
                undone = self.room.submit(self.guest.player, self.now.revision, Request.UNDO)
                self.catch_up()
                self.news = undone.checked().news
            case _:
                raise Refused(_CHANGED)

    @property
    def _order_to_forecast(self) -> AnyOrder | None:
        """The selected order, if it is one that has a forecast."""
        return self.selection.order_to_forecast if self.selection else None

    @property
    def forecast(self) -> Forecast | None:
        """The forecast for the selected trade or course, once it has been fetched."""
        return self._forecast[1] if self._forecast[0] == self._order_to_forecast else None

    @property
    def lacks_forecast(self) -> bool:
        """Whether the selected order has a forecast that has not been fetched yet."""
        return self._order_to_forecast not in (None, self._forecast[0])

    async def fetch_forecast(self) -> None:
        """Fetch the selected order's forecast, in another thread."""
        if (order := self._order_to_forecast) is None:
            return
        with suppress(GameError):
            found = await asyncio.to_thread(self.room.forecast, self.guest.player, order)
            self._forecast = order, found

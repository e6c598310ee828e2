"""What a player has picked so far on a phone. It is kept here, so a reload loses none of it."""

import asyncio
import hashlib
import secrets
from collections.abc import Sequence
from contextlib import suppress

from bridge.core.errors import GameError, Refused
from bridge.host.requests import Request, Response
from bridge.host.snapshot import LobbyStatus
from bridge.host.together.room import Room
from bridge.present.battle.course import Course, CourseOffer
from bridge.present.battle.outlook import Outlook
from bridge.present.battle.presenter import BridgeView
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.offers import Advice, AnyOrder, BattleOffer, Offer
from bridge.present.questions import Question, RealDice

from .messages import Message, text_of, texts_of

_CHANGED = "that has changed, and nothing was ordered; look again"


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()[:12]


def key_of(offer: Offer) -> str:
    """It names the same order in every picture, so that a late tap selects no other."""
    order = offer.slot if isinstance(offer, BattleOffer) else offer.order
    return _digest(offer.kind, offer.station, offer.target, order)


class Handset:
    def __init__(self, room: Room, guest_number: int) -> None:
        # The room's version is read first, so that a change made meanwhile is looked at next time.
        self.room, self._version = room, room.version
        self.guest = room.guest(guest_number)
        self.now = room.snapshot(self.guest.player)
        self.station = self.target = self.news = ""
        self.aims: dict[str, str] = {}
        self.choosing_seat = False
        # It changes with each Speech that this player makes, and their page then drops its draft.
        self.last_speech = ""
        # The mark of the last confirm that was taken.
        self._confirmed = ""
        self._clear()
        self._face()

    def _clear(self) -> None:
        # The selection: an offer's key with its picks, or a course.
        self.selected, self.picks = "", dict[str, str]()
        self.course: Course | None = None
        self.offer: Offer | None = None
        # The same as the player last saw it.
        self.agreed: Offer | None = None
        self.asked: tuple[Response, Question] | None = None
        self._outlook: tuple[object, Outlook | None] = None, None
        self._salt = secrets.token_hex(8)

    @property
    def lobby(self) -> LobbyStatus:
        assert self.now.lobby is not None
        return self.now.lobby

    @property
    def bridge(self) -> BridgeView | None:
        return self.now.decision if isinstance(self.now.decision, BridgeView) else None

    @property
    def ship(self) -> ShipView | None:
        scene = self.now.scene
        return scene.ships.get(self.guest.ship) if isinstance(scene, BattleView) else None

    @property
    def offers(self) -> list[Offer]:
        """Those of the open station, at the chosen target."""
        offers = self.now.decision.offers if self.now.decision else ()
        if self.bridge is None:
            return [*offers]
        own = (each for each in offers if each.station == self.station)
        steers = self.steers
        own = (
            each
            for each in own
            if not (steers and each.kind in ("move", "turn", "spool", "end_phase"))
        )
        return [each for each in own if each.target in ("", self.target)]

    @property
    def steers(self) -> bool:
        return (
            self.bridge is not None and self.bridge.steers and self.station == self.bridge.station
        )

    @property
    def has_changed(self) -> bool:
        """A friend's order has changed the selection's cost or odds."""
        return bool(self.offer and self.agreed and self.offer.terms != self.agreed.terms)

    @property
    def mark(self) -> str:
        """A confirm counts only with this, which is new for each order and each question."""
        offer, asked = self.offer, self.asked and self.asked[0]
        return _digest(self._salt, offer and (offer.order, offer.terms), asked, self.now.dice)

    @property
    def question_key(self) -> str:
        """While it stays the same, a page keeps what has been typed."""
        return _digest(self._salt, self.asked and self.asked[0], self.now.dice)

    @property
    def is_writing_a_speech(self) -> bool:
        return bool(self.asked and self.offer and self.offer.kind == "speak" and not self.now.dice)

    @property
    def speech_key(self) -> str:
        return f"speech-{_digest(self.guest.name)}"

    def draft_key(self, question: Question) -> str:
        """The name under which the page keeps a half-typed reply. It outlasts a host's restart."""
        if self.is_writing_a_speech:
            return self.speech_key
        about = question.pool if isinstance(question, RealDice) else question
        return f"reply-{_digest(self.guest.name, about)}"

    def reopen_speech(self, key: str) -> None:
        """Open the Speech that the page was showing, of which a restarted host knows nothing."""
        with suppress(Refused):
            self.look()
            offers = self.now.decision.offers if self.now.decision and not self.offer else ()
            for offer in offers:
                if offer.kind == "speak" and key_of(offer) == key:
                    self.station = offer.station
                    self._select(key, {})
                    self._give(self.mark, ())

    def listed_odds(self, offer: Offer) -> str:
        """A shot's are for the aim that it will be given."""
        if self.offer and key_of(offer) == self.selected:
            return self.offer.odds
        if offer.target in self.aims and offer.choice("aim"):
            return self.room.offer(
                self.guest.player, offer.order, {"aim": self.aims[offer.target]}
            ).odds
        return offer.odds

    def tuned(self, **picks: str) -> Offer:
        if self.course:
            return self.room.offer(self.guest.player, self.course, {})
        offer = next((each for each in self.offers if key_of(each) == self.selected), None)
        if offer is None or offer.why_not:
            raise Refused(offer.why_not if offer else "that order is no longer offered")
        if not offer.choices:
            return offer
        aim = {"aim": self.aims[offer.target]} if offer.target in self.aims else {}
        return self.room.offer(self.guest.player, offer.order, aim | self.picks | picks)

    def look(self) -> None:
        if self._version == (version := self.room.version):
            return
        self.guest, self._version = self.room.guest(self.guest.number), version
        # The suggestion only picks which station to open, and takes half of a snapshot's time.
        advised = len(self.guest.stations) > 1
        was, self.now = self.now, self.room.snapshot(self.guest.player, advised=advised)
        if was.lobby and was.lobby.phase != self.lobby.phase:
            self._clear()
            self.station = self.news = ""
        if was.dice != self.now.dice and self.asked and self.asked[0].order == Request.TYPE_DICE:
            self.asked, self._confirmed = None, ""
        self._face()
        if (offer := self.offer) and self.now.decision:
            try:
                self.offer = self.tuned()
            except Refused as reason:
                self._clear()
                self.news = f"{offer.label}: {reason}"

    def _face(self) -> None:
        """A station and a target that are there."""
        bridge, ship = self.bridge, self.ship
        if bridge and not any(each.station == self.station for each in bridge.offers):
            likely = (each.station for each in bridge.offers if each.order == bridge.first.offered)
            self.station = (
                bridge.station if bridge.steers else next(likely, bridge.offers[0].station)
            )
        if ship and self.target not in ship.bearings:
            self.target = min(ship.bearings, key=lambda key: ship.bearings[key].range, default="")

    def _choose(self) -> None:
        """The player has changed the selection, and so sees what it now comes to."""
        self.offer, self.asked, self._confirmed = self.tuned(), None, ""
        self.agreed = self.offer

    def _select(self, key: str, picks: dict[str, str]) -> None:
        self._clear()
        self.selected, self.picks = key, picks
        self._choose()

    def _pick(self, name: str, value: str) -> None:
        if self.offer is None or self.offer.choice(name) is None:
            raise Refused("select an order first")
        if name == "aim":
            self.aims[self.offer.target] = value
        self.picks[name] = value
        self._choose()

    def _plot(self, course: Course) -> None:
        """One that the rules refuse leaves the last as it was."""
        if not self.steers:
            raise Refused("you are not at the helm just now")
        self.room.offer(self.guest.player, course, {})
        self._clear()
        self.course = course
        self._choose()

    def _steer(self, way: str, ship: str) -> None:
        course = self.course or Course(self.guest.ship)
        ways = {
            "left": course.moved(ship, -1),
            "right": course.moved(ship, 1),
            "turn": course.turned(ship),
            "spool": course.spooled(),
        }
        self._plot(ways.get(way, Course(self.guest.ship)))

    def _follow(self, advice: Advice) -> None:
        assert self.now.decision is not None
        listed = [each for each in self.now.decision.offers if each.order == advice.offered]
        if isinstance(advice.order, Course):
            self.station = self.now.decision.station
            self._plot(advice.order)
        for offer in listed[:1]:
            self.station, self.target = offer.station, offer.target or self.target
            with suppress(Refused):
                self._select(key_of(offer), {**advice.picks})
        self.news = advice.text

    def _give(self, mark: str, replies: Sequence[str]) -> None:
        if mark and mark == self._confirmed:
            # A second tap, which was sent before the first had been answered.
            return
        if mark != self.mark or (self.has_changed and not self.now.dice):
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
            self.asked, self._salt = None, secrets.token_hex(8)
        else:
            self._clear()

    def move(self, ship: str, stations: Sequence[str]) -> None:
        self.room.choose_seat(self.guest.number, ship, stations)
        self.choosing_seat = False

    async def obey(self, message: Message) -> None:
        what, value = text_of(message, "do"), text_of(message, "value")
        if what == "hint":
            phase = self.lobby.phase
            advice = await asyncio.to_thread(self.room.hint, self.guest.player)
        self.look()
        self.news = ""
        if what != "hint":
            self._act(what, value, message)
        elif phase == self.lobby.phase and self.now.decision:
            self._follow(advice)
        self._face()

    def _act(self, what: str, value: str, message: Message) -> None:
        name, _, rest = value.partition("=")
        match what:
            case "select":
                self._select(value, {})
            case "pick":
                self._pick(name, rest)
            case "steer":
                self._steer(name, rest)
            case "station" | "target":
                self._clear()
                setattr(self, what, value)
            case "cancel":
                self._clear()
                self.choosing_seat = False
            case "seats":
                self.choosing_seat = True
            case "agree" if self.offer and value == self.mark:
                self.agreed = self.offer
            case "confirm":
                self._give(value, texts_of(message, "reply"))
            case "undo":
                undone = self.room.submit(self.guest.player, self.now.revision, Request.UNDO)
                self.look()
                self.news = undone.checked().news
            case _:
                raise Refused(_CHANGED)

    @property
    def _foreseeable(self) -> AnyOrder | None:
        """A trade, or a course that another helm may answer."""
        offer = self.offer
        if isinstance(offer, CourseOffer):
            return None if offer.moves_last else offer.order
        return offer.order if isinstance(offer, BattleOffer) and offer.kind == "trade" else None

    @property
    def outlook(self) -> Outlook | None:
        return self._outlook[1] if self._outlook[0] == self._foreseeable else None

    @property
    def lacks_outlook(self) -> bool:
        return self._foreseeable not in (None, self._outlook[0])

    async def look_ahead(self) -> None:
        if (order := self._foreseeable) is None:
            return
        with suppress(GameError):
            found = await asyncio.to_thread(self.room.outlook, self.guest.player, order)
            self._outlook = order, found

"""What a phone tells its player between orders: what came of the last one, and the beats since."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from bridge.host.snapshot import Snapshot
from bridge.host.together.roster import Guest
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.beat import TRIVIAL, Beat, BeatRoll
from bridge.present.narration.line import success_count
from bridge.present.presenter import BeatView

# Outside a battle, a die is its face in brackets in the text. A parley's 1 has round ones.
FACE_IN_TEXT = re.compile(r"(?:\[|(?<=\d )\((?=1\)))(\d+)[\])]")
# News that is no longer than this goes in one line over the next decision.
_LONGEST_REMARK = 36
# How many beats a phone that has just come is shown, where there is no recap.
_BEATS_FOR_A_NEWCOMER = 3


class Result(NamedTuple):
    """What came of a player's order. `before` is the picture that their beat changed."""

    told: BeatView
    before: BeatView | None

    def roll_of(self, ship: str) -> BeatRoll | None:
        """The beat's first roll for successes that this ship made, if it made any."""
        counted = (each for each in self.told.beat.rolls if not each.rolled.pool.sides)
        return next((each for each in counted if each.rolled.pool.owner == ship), None)

    @property
    def faces_in_text(self) -> list[str]:
        """The faces of the beat's first roll, in a scene that has its dice in its text."""
        beat = self.told.beat
        texts = (beat.headline, *(each.text for each in beat.details))
        return next(filter(None, map(FACE_IN_TEXT.findall, texts)), [])

    @property
    def ship_changed(self) -> tuple[ShipView, ShipView] | None:
        """The ship that it shot at, or whose boxes it changed, as it is and as it was."""
        beat, after, before = self.told.beat, self.told.scene, self.before and self.before.scene
        if not isinstance(after, BattleView):
            return None
        key = beat.target if beat.shot else beat.ship
        if (now := after.ships.get(key)) is None:
            return None
        was = before.ships.get(key, now) if isinstance(before, BattleView) else now
        return (now, was) if beat.shot or now.boxes != was.boxes else None


class Card(NamedTuple):
    """A beat in a player's own terms. Its tone is that of the side that did it."""

    beat: Beat
    headline: str
    text: str
    tone: str


def _has_dice(beat: Beat) -> bool:
    """Whether anything was rolled in a beat."""
    return bool(beat.rolls or FACE_IN_TEXT.search(beat.summary))


def card_of(told: BeatView, guest: Guest) -> Card:
    """A beat's card for this guest, who is told their own Rocked check before the crew's."""
    beat, scene = told.beat, told.scene
    text = " ".join(each.text for each in beat.details if each.level != "detail")
    ship = scene.ships.get(beat.ship or beat.target) if isinstance(scene, BattleView) else None
    if ship is None or not isinstance(scene, BattleView) or beat.kind == "story":
        return Card(beat, beat.headline, text, "accent")
    rolls = (each for each in beat.rolls if each.rolled.pool.officer in guest.stations)
    own = [*rolls] if beat.kind == "checks" and ship.id == guest.ship and ship.exact else []
    if not own:
        return Card(beat, beat.headline, text, scene.side_tone(ship.side))
    has_fallen = any(ship.known.officers[each.rolled.pool.officer].prone for each in own)
    checks = (
        f"{f'{each.who} ' if own[1:] else ''}{success_count(each.rolled.successes)}" for each in own
    )
    text = f"Rocked check: {', '.join(checks)}. {beat.headline}."
    if has_fallen:
        return Card(beat, "You fall", text, "bad")
    return Card(beat, "You keep your feet", text, "warn")


def _last_number(beats: Sequence[BeatView]) -> int:
    """The number of the latest beat, or 0."""
    return beats[-1].beat.number if beats else 0


def _fresh_briefing(now: Snapshot) -> Beat | None:
    """The opening of a battle that has a briefing, if nothing has happened in it yet."""
    beats = (each.beat for each in reversed(now.beats))
    last = next((beat for beat in beats if beat.kind != "turn"), None)
    has_briefing = isinstance(now.scene, BattleView) and now.scene.passages
    return last if has_briefing and last and last.kind == "opening" else None


class Report:
    """One player's place among a game's beats: where their last order was, and what they have read.

    While it `is_open` the phone shows it in place of the orders.
    """

    def __init__(self, now: Snapshot) -> None:
        self._beats = now.beats
        self._read_to = _last_number(now.beats)
        # The beats after this one are told.
        self._since = max(0, self._read_to - _BEATS_FOR_A_NEWCOMER)
        if now.recap and now.recap.lines:
            self._since = now.recap.lines[0].beat.number - 1
        if briefing := _fresh_briefing(now):
            self._read_to = briefing.number - 1
            self._since = min(self._since, self._read_to)
        # The last order in words, and its own beat if it had one.
        self.order = ""
        self.result: Result | None = None
        # How many orders it has told, and whether the last one's result has been read.
        self.count, self._has_read_result = 0, False
        self.is_open, self._awaits_dice = True, False
        # What was too little to stop for, as a line to go over the next decision.
        self.remark = ""

    def follow(self, beats: tuple[BeatView, ...]) -> None:
        """Take the latest beats. The result's may have grown, or an undo may have taken it back."""
        last, self._beats = _last_number(beats), beats
        self._since, self._read_to = min(self._since, last), min(self._read_to, last)
        if self._awaits_dice and not self._has_read_result:
            rolled = (e for e in beats if e.beat.number > self._since and _has_dice(e.beat))
            if first := next(rolled, None):
                self.result, self._awaits_dice = Result(first, None), False
        if self.result:
            number = self.result.told.beat.number
            told = next((each for each in beats if each.beat.number == number), self.result.told)
            self.result = self.result._replace(told=told) if number <= last else None

    def note_order(self, order: str, beats: tuple[BeatView, ...], *, is_rolled: bool) -> None:
        """Start again from an order. `beats` are those just after it.

        One that `is_rolled` may have its dice only later, as a trade does once all have traded.
        """
        before = {each.beat.number: each for each in self._beats}

        def is_new(beat: Beat) -> bool:
            known = before.get(beat.number)
            return known is None or (known.beat.summary, known.beat.rolls) != (
                beat.summary,
                beat.rolls,
            )

        self._since = self._read_to = _last_number(self._beats)
        new = (each for each in beats if is_new(each.beat))
        told = next(new, None)
        # What follows the end of a phase, such as a burning breach, is not the order's own.
        if told and (told.beat.by_person or told.beat.number in before or _has_dice(told.beat)):
            self.result = Result(told, before.get(told.beat.number - 1))
        else:
            self.result = None
        self.order, self._beats, self.is_open = order, beats, True
        self.count, self._has_read_result = self.count + 1, False
        self._awaits_dice = is_rolled and self.result is None

    def forget_order(self) -> None:
        """Drop the last order and its result."""
        self.order, self.result, self.remark = "", None, ""
        self._awaits_dice = False

    @property
    def shows_result(self) -> bool:
        """Whether it begins with the result of an order, which the player has not yet left."""
        return self.result is not None and not self._has_read_result

    @property
    def is_overtaken(self) -> bool:
        """Whether anybody has given an order since the one whose result it has."""
        number = self.result.told.beat.number if self.result else self._since
        return any(each.beat.by_person and each.beat.number > number for each in self._beats)

    @property
    def outcome(self) -> str:
        """What came of the last order in a line, or the order itself if nothing did."""
        return self.result.told.beat.headline if self.result else self.order

    def has_speech(self, ship: str, turn: int) -> bool:
        """Whether this ship has made a Speech in this turn of the latest scene."""
        beats = (each.beat for each in reversed(self._beats))
        recent = takewhile(lambda beat: beat.kind != "opening", beats)
        return any((beat.kind, beat.ship, beat.turn) == ("speech", ship, turn) for beat in recent)

    def close(self, remark: str = "") -> None:
        """Note that the player is at their orders, having read it all or been given a `remark`."""
        if self.is_open:
            self.remark = remark
        self._read_to, self.is_open = _last_number(self._beats), False
        self._has_read_result = True

    def _news(self, guest: Guest, after: int) -> Iterator[BeatView]:
        """Yield the beats after this one that are worth a card. The result is told by itself."""
        told_apart = self.result.told.beat.number if self.result else 0
        for each in self._beats:
            beat = each.beat
            if beat.number <= after or beat.number == told_apart:
                continue
            if beat.kind == "opening" and not (beat.details or isinstance(each.scene, BattleView)):
                continue
            is_news = beat.weight > TRIVIAL or beat.ship == guest.ship or beat.kind == "turn"
            if is_news or not isinstance(each.scene, BattleView):
                yield each

    def beats_since(self, guest: Guest) -> list[BeatView]:
        """The beats since this guest's last order, in the order in which they happened."""
        return [*self._news(guest, self._since)]

    def in_a_line(self, guest: Guest) -> str | None:
        """All that is unread as one short line, or None if it deserves the whole screen."""
        own = [self.result.told] if self.result and self.shows_result else []
        others = [each for each in self._news(guest, self._read_to) if each.beat.kind != "turn"]
        if any(_has_dice(each.beat) or each.beat.kind == "speech" for each in (*own, *others)):
            return None
        if any(isinstance(each.scene, BattleView) for each in others):
            return None
        text = " ".join(each.beat.summary for each in (*own, *others))
        if len(text) > _LONGEST_REMARK:
            return None
        return text or ("" if self._has_read_result else self.order)

    @property
    def latest_shot(self) -> Beat | None:
        """The shot to draw on the map: the player's own, or else the latest since their order."""
        if self.result and self.result.told.beat.shot and not self._has_read_result:
            return self.result.told.beat
        beats = (each.beat for each in reversed(self._beats) if each.beat.number > self._read_to)
        return next((beat for beat in beats if beat.shot), None)

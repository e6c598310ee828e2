"""What has happened since a player's last order: what each ship did, and what each lost."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from attrs import define, field, frozen

from bridge.battle import edit_events, trigger_events
from bridge.battle import events as e
from bridge.battle.rules import crew
from bridge.battle.state import Battle
from bridge.core.dice import Rolled
from bridge.core.records import Event
from bridge.core.terms import ARCS, STATIONS
from bridge.present.narration.line import (
    Line,
    Span,
    count,
    dice_count,
    line,
    listed,
    speech_dice_count,
    success_count,
)
from bridge.present.narration.registry import NarrationContext
from bridge.present.narration.triggers import is_story
from bridge.present.presenter import LoggedEvent

from .instruments import captains_answer
from .wording import times_text

# Left out: bookkeeping, and the steps on the way to a result.
_LEFT_OUT = (
    *(Rolled, e.BattleBegan, e.TurnBegan, e.PhaseBegan, e.TradeSealed, e.Traded, e.Unseen),
    *(e.SpeechDiceUsed, e.CourageSpent, e.Rocked, e.Covered, e.MarkEnded, e.BattleEnded),
    trigger_events.Triggered,
)
# Quoted from the log, whichever ship they are about.
_QUOTED = (
    *(e.ShipEntered, e.Cloaked, e.Sighted, e.ClueFound, e.Soaked, e.Spared, e.ActionLost),
    *(e.HeldFast, edit_events.SideChanged, edit_events.Vanished),
    *(edit_events.Renamed, edit_events.Restored),
    trigger_events.Affected,
)
_HAILS = {
    "rattle": "rattled {ship} (its next shot loses {dice})",
    "cut_in": "cut in on {ship}'s Speech",
    "taunt": "taunted {ship}",
    "surrender": "took {effect} Morale from {ship}",
}
_TASKS = {
    "jam": "jammed {}",
    "predict": "predicted {}'s next trade",
    "coordinate": "coordinated with {}",
    "power": "sent extra power to a system",
    "overload": "overloaded a system",
}
_FATES = {"surrendered": "SURRENDERED", "withdrawn": "JUMPED AWAY"}
_MOST_NAMED_FALLS = 3


class RecapLine(NamedTuple):
    """One sentence of a recap, about one ship. Its `tone` says whether that is good for the
    viewer.
    """

    ship: str
    name: str
    text: str
    tone: str

    @property
    def line(self) -> Line:
        """The sentence as a log line, with the ship's name in bold."""
        return Line((Span(self.name, "strong"), Span(f" {self.text}.", self.tone)))


@frozen
class Recap:
    """What has happened since a player's last order, summed up by ship.

    The `reports` are in order of importance: what the enemy did and what that cost come first.
    """

    reports: tuple[RecapLine, ...]
    notices: tuple[Line, ...]
    # The viewer's Speeches, the last of anyone else's, and captains' answers to a Hail.
    speeches: tuple[Line, ...]
    overheard: tuple[Line, ...]
    answers: tuple[Line, ...]
    # Ships that the viewer does not command have done something.
    by_others: bool
    # Spoken lines, warnings, firings and the like, in the order that they came.
    story: tuple[Line, ...] = ()

    @property
    def facts(self) -> tuple[Line, ...]:
        """The lines on the story's turns, and on what was done and lost."""
        return *self.story, *(report.line for report in self.reports), *self.notices

    @property
    def quotations(self) -> tuple[Line, ...]:
        """The lines on what was said."""
        return *self.answers, *self.speeches, *self.overheard


@define
class _ShipRecord:
    """What one ship has done and suffered so far, while a recap is being gathered."""

    # Each ship that it has steered: the band that it left it in, and whether it turned it.
    steered: dict[str, tuple[int | None, bool]] = field(factory=dict)
    # The damage of each shot, by target and weapon. A miss is None.
    shots: dict[tuple[str, str], list[int | None]] = field(factory=dict)
    deeds: Counter[str] = field(factory=Counter)
    repaired: Counter[str] = field(factory=Counter)
    boxes: Counter[str] = field(factory=Counter)
    harms: list[str] = field(factory=list)
    fallen: list[str] = field(factory=list)
    fate: str = ""


def _boxes_texts(boxes: Counter[str]) -> list[str]:
    """Boxes by track, in words: "4 fore shield boxes", "3 Structure"."""
    shields = (
        count(boxes[arc], f"{arc} shield box", f"{arc} shield boxes") for arc in ARCS if boxes[arc]
    )
    return [*shields, *([f"{boxes['structure']} Structure"] if boxes["structure"] else [])]


def _shots_text(target: str, weapon: str, results: list[int | None]) -> str:
    """One weapon's shots at one target, as in "hit Harrow twice for 4 damage each (Beam bank)"."""
    hits = [damage for damage in results if damage is not None]
    misses = times_text(len(results) - len(hits))
    if not hits:
        return f"missed {target}{misses} ({weapon})"
    damage = f"{listed([*map(str, hits)])} damage"
    if hits[1:] and len({*hits}) == 1:
        damage = f"{hits[0]} damage each"
    missed = f"; it also missed{misses or ' once'}" if len(results) > len(hits) else ""
    return f"hit {target}{times_text(len(hits))} for {damage} ({weapon}{missed})"


def _title(officer: str) -> str:
    """What to call an officer of another ship: "its captain", "its helm officer"."""
    return f"its {officer} officer" if officer in STATIONS[1:] else f"its {officer}"


def _quotation(who: str, words: str) -> Line:
    """A line that quotes somebody."""
    return Line((Span(f"{who}: ", "dim"), Span(words, "speech")))


class _RecapBuilder:
    """Gathers events into a record for each ship, and then words those as a recap."""

    def __init__(
        self, battle: Battle, context: NarrationContext, side: str, own: Container[str]
    ) -> None:
        self.battle, self.context, self.side, self.own = battle, context, side, own
        self.records: dict[str, _ShipRecord] = {}
        self.notices: list[Line] = []
        self.story: list[Line] = []
        self.speeches: list[Line] = []
        self.overheard: tuple[Line, ...] = ()
        self.answers: list[Line] = []
        self._last_to_move: dict[str, str] = {}
        self._aimed: tuple[str, list[int | None]] | None = None

    def _record_of(self, ship: str) -> _ShipRecord:
        """A ship's record, which is begun if it has none."""
        return self.records.setdefault(ship, _ShipRecord())

    def _is_hostile(self, ship: str) -> bool:
        """Whether a ship is an enemy of the viewer's side."""
        return bool(self.side) and self.battle.opposed(self.side, self.context.ships[ship].side)

    def _record_move(self, event: e.Moved | e.Turned) -> None:
        """Record a move or a turn under the ship whose helm ordered it."""
        steered = self._record_of(event.by).steered
        band, turned = steered.get(event.ship, (None, False))
        if moved := isinstance(event, e.Moved):
            self._last_to_move[event.ship] = event.by
        steered[event.ship] = event.band if isinstance(event, e.Moved) else band, turned == moved

    def _record_hit(self, event: e.Hit | e.Struck) -> None:
        """Record a hit's damage, both as the target's loss and as the result of its shot."""
        if self._aimed and self._aimed[0] == event.ship and not getattr(event, "cause", ""):
            self._aimed[1][-1], self._aimed = event.damage, None
        record = self._record_of(event.ship)
        if isinstance(event, e.Struck):
            record.boxes["damage"] += event.damage
            return
        record.boxes.update({event.arc: event.damage - event.through, "structure": event.through})
        if event.cause:
            record.harms.append(f"hit by {event.cause}")

    def _record_harm(self, event: Event) -> bool:
        """Record an event that harms a ship. False if it is not of that kind."""
        match event:
            case e.Hit() | e.Struck():
                self._record_hit(event)
            case e.ConditionBegan(ship, system):
                out = f"{self.context.system(ship, system)} knocked out"
                self._record_of(ship).harms.append("hull breached" if system == "hull" else out)
            case e.BreachBurned(ship, structure, cause):
                burns = cause or "the breach"
                self._record_of(ship).harms.append(f"{burns} left it with {structure} Structure")
            case e.Drained(ship, cause, boxes):
                self._record_of(ship).harms.append(
                    f"{cause} took {count(boxes, 'box', 'boxes')} off each shield"
                )
            case e.Moved(ship, by, band, cause) if cause and (
                by or cause != self.context.names[ship]
            ):
                self._record_of(ship).harms.append(f"{cause} took it to band {band}")
            case e.Moved(ship, "", band):
                self._record_of(ship).harms.append(f"moved to band {band}")
            case e.Fell(ship, officer):
                name = (
                    self.context.ships[ship].officers[officer]
                    if ship in self.own
                    else _title(officer)
                )
                self._record_of(ship).fallen.append(name)
            case e.ShipOut(ship, status):
                self._record_of(ship).fate = _FATES.get(status, status.upper())
            case _:
                return False
        return True

    def _deed_text(self, event: Event) -> str:
        """A phrase on what another ship's crew has done, or "" if it came to nothing."""
        names = self.context.names
        match event:
            case e.Scanned(dice=dice) if dice:
                return f"scanned {names[event.target]} for {count(dice, 'extra die', 'extra dice')}"
            case e.Hailed(effect=effect) if effect:
                ship, dice_lost = names[event.target], dice_count(effect)
                return _HAILS[event.aim].format(ship=ship, effect=effect, dice=dice_lost)
            case e.Attempted(worked=True):
                return _TASKS[event.task].format(names[event.target])
            case e.SystemUsed(worked=True):
                on = "" if event.target == event.ship else f" on {names[event.target]}"
                return f"used its {self.context.system(event.ship, event.system)}{on}"
            case e.Recharged():
                return f"recharged {listed(_boxes_texts(Counter({event.arc: event.boxes})))}"
            case e.ConditionCleared(ship, _, system):
                restored = f"restored its {self.context.system(ship, system)}"
                return "sealed its breach" if system == "hull" else restored
            case e.Spooled(ready=ready):
                return "is ready to jump" if ready else "spooled its warp drive"
            case e.Spoke(points=points) if points:
                return f"earned {speech_dice_count(points)}"
        return ""

    def _record_words(self, event: Event, lines: tuple[Line, ...]) -> None:
        """Record a Speech, or a captain's answer to a Hail. Of others' Speeches, only the last."""
        ships = self.battle.ships
        if isinstance(event, e.Spoke) and lines[1:]:
            if event.ship in self.own:
                speaker = self.context.officer(event.ship, event.officer)
                self.speeches.append(_quotation(speaker, lines[0].text))
            else:
                speaker = self.context.officer_of_ship(event.ship, event.officer)
                self.overheard = (_quotation(speaker, lines[0].text),)
        elif isinstance(event, e.Hailed) and event.ship in self.own and event.target in ships:
            enemy = ships[event.target]
            if not self.battle.opposed(self.side, enemy.side):
                # The stock answers are an enemy's.
                return
            captain = self.context.officer_of_ship(enemy.id, crew.holder(enemy, "captain"))
            self.answers.append(
                _quotation(captain, captains_answer(enemy, event, self.battle.turn)[1])
            )

    def _record_initiative(self, places: tuple[e.InitiativePlace, ...]) -> None:
        """Record who won the Initiative, if it was between two ships."""
        if len(places) == 2:
            (low, high), names = places, self.context.names
            by = f"by {success_count(high.successes)} to {low.successes}"
            by = by if high.successes > low.successes else "on a tie-break"
            self.notices.append(line(f"{names[high.ship]} won the Initiative {by}."))

    def add(self, told: LoggedEvent) -> None:
        """Record one event."""
        event, lines = told
        self._record_words(event, lines)
        if event == e.TurnBegan(1):
            # Where the GM first put the ships is no news, and may no longer be true.
            self.notices.clear()
        if is_story(event, lines):
            self.story += lines
        elif not isinstance(event, _LEFT_OUT) and not self._record_harm(event):
            self._record_deed(event, lines)

    def _record_shot(self, event: e.Fired | e.FiredBlind) -> None:
        """Record a shot as a miss, until its hit is told."""
        weapon = self.context.ships[event.ship].weapons[event.weapon]
        weapon += f", blind into band {event.band}" if isinstance(event, e.FiredBlind) else ""
        results = self._record_of(event.ship).shots.setdefault((event.target, weapon), [])
        results.append(None)
        self._aimed = event.target, results

    def _record_deed(self, event: Event, lines: tuple[Line, ...]) -> None:
        """Record an event that is neither a harm nor a turn in the story."""
        if isinstance(event, e.Moved | e.Turned):
            self._record_move(event)
        elif isinstance(event, e.Fired | e.FiredBlind):
            self._record_shot(event)
        elif isinstance(event, e.Missed):
            self._aimed = None
        elif isinstance(event, e.OrderSet):
            self._record_initiative(event.places)
        elif not isinstance(event, e.ShipEvent) or isinstance(event, _QUOTED):
            self.notices += lines
        elif isinstance(event, e.CourageRegained) and event.ship in self.own:
            who = self.context.officer(event.ship, event.officer)
            self.notices.append(line(f"{who} regained {event.points} Courage.", "courage"))
        elif event.ship in self.own:
            self.notices += lines[-1:]
        elif isinstance(event, e.Repaired):
            self._record_of(event.ship).repaired[event.track] += event.boxes
        elif deed := self._deed_text(event):
            self._record_of(event.ship).deeds[deed] += 1

    def _move_texts(self, ship: str, record: _ShipRecord) -> Iterator[str]:
        """Yield a phrase for each ship that this ship's helm has moved or turned."""
        for moved, (band, turned) in record.steered.items():
            # The lines are not in order of time, so a move that a later one undid gets "had".
            name, had = (
                self.context.names[moved],
                "" if self._last_to_move.get(moved) == ship else "had ",
            )
            if band and moved == ship:
                yield f"{had}moved to band {band}{' and turned around' if turned else ''}"
            elif band:
                turn = " and turned it around" if turned else ""
                yield f"{had}forced {name} to band {band}{turn}"
            elif turned:
                yield "turned around" if moved == ship else f"turned {name} around"

    def _deeds_line(self, ship: str, record: _ShipRecord) -> RecapLine:
        """The sentence on what a ship has done. Its text is empty if that is nothing."""
        fired = record.shots.items()
        deeds = [
            *(() if ship in self.own else self._move_texts(ship, record)),
            *(_shots_text(self.context.names[at], gun, each) for (at, gun), each in fired if each),
            *([f"repaired {listed(mended)}"] if (mended := _boxes_texts(record.repaired)) else []),
            *(deed + times_text(times) for deed, times in record.deeds.items()),
        ]
        return RecapLine(ship, self.context.names[ship], listed(deeds), "")

    def _losses_line(self, ship: str, record: _ShipRecord) -> RecapLine:
        """The sentence on what a ship has suffered. Its text is empty if that is nothing."""
        boxes, fallen = record.boxes, record.fallen
        lost = _boxes_texts(boxes)
        who = f"{len(fallen)} officers" if fallen[_MOST_NAMED_FALLS:] else listed(fallen)
        parts = [
            f"lost {listed(lost)}" if lost else "",
            f"took {boxes['damage']} damage" if boxes["damage"] else "",
            *dict.fromkeys(record.harms),
            f"{who} fell prone" if fallen else "",
            record.fate,
        ]
        colon = "" if any(parts[:2]) else ":"
        is_friend = self.battle.allied(self.side, self.context.ships[ship].side)
        tone = "good" if self._is_hostile(ship) else "bad" if self.side and is_friend else ""
        return RecapLine(
            ship, self.context.names[ship] + colon, "; ".join(filter(None, parts)), tone
        )

    def recap(self) -> Recap:
        """The recap of all the events that have been recorded."""
        if self._aimed:
            # Its dice are still to come.
            self._aimed[1].pop()
        records = sorted(self.records.items(), key=lambda each: each[0] not in self.own)
        friends = [each for each in records if not self._is_hostile(each[0])]
        enemies = [each for each in records if self._is_hostile(each[0])]
        parts = (
            (self._deeds_line, enemies),
            (self._losses_line, friends),
            (self._deeds_line, friends),
        )
        reports = [
            make(*each) for make, some in (*parts, (self._losses_line, enemies)) for each in some
        ]
        others = any(self._deeds_line(*each).text for each in records if each[0] not in self.own)
        told = tuple(report for report in reports if report.text)
        said = tuple(self.speeches), self.overheard, tuple(self.answers)
        return Recap(told, tuple(self.notices), *said, others, tuple(self.story))


def recap(
    battle: Battle,
    context: NarrationContext,
    told: Iterable[LoggedEvent],
    side: str,
    own: Container[str],
) -> Recap | None:
    """Sum up these events for a side, whose player commands the ships in `own`.

    None if it is empty.
    """
    builder = _RecapBuilder(battle, context, side, own)
    for each in told:
        builder.add(each)
    found = builder.recap()
    return found if found.facts or found.quotations else None

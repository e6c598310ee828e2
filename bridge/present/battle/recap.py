"""What has happened since a player's last order: what each ship did, and what each lost."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from attrs import define, field, frozen

from bridge.battle import edits
from bridge.battle import events as e
from bridge.battle.rules import crew
from bridge.battle.state import Battle
from bridge.core.dice import Rolled
from bridge.core.records import Event
from bridge.present.narration.line import Line, Span, line, listed
from bridge.present.narration.names import TRACK_NAMES
from bridge.present.narration.telling import Cast
from bridge.present.presenter import Told

from .instruments import answer

# Bookkeeping, and steps on the way to a result that is told.
_UNTOLD = (
    *(Rolled, e.BattleBegan, e.TurnBegan, e.PhaseBegan, e.TradeSealed, e.Traded, e.Unseen),
    *(e.SpeechDiceUsed, e.CourageSpent, e.Rocked, e.Covered, e.MarkEnded, e.BattleEnded),
)
# Told in the log's own words, whichever ship they are about.
_NEWS = (
    *(e.ShipEntered, e.Cloaked, e.Sighted, e.ClueFound, e.Soaked, e.Spared, e.ActionLost),
    *(e.HeldFast, edits.SideChanged, edits.Vanished, edits.Renamed, edits.Restored),
)
_HAILS = {
    "rattle": "rattled {} (-{})",
    "cut_in": "cut in on {}",
    "taunt": "taunted {}",
    "surrender": "shook {} (-{} Morale)",
}
_TASKS = {
    "jam": "jammed {}",
    "predict": "predicted {}",
    "coordinate": "coordinated with {}",
    "power": "rerouted power",
    "overload": "overloaded its grid",
}
_FATES = {"surrendered": "SURRENDERED", "withdrawn": "JUMPED AWAY"}
_NAMED_FALLS = 3


class Dispatch(NamedTuple):
    """One sentence about one ship. Its `tone` says whether that is good for the viewer."""

    ship: str
    name: str
    text: str
    tone: str

    @property
    def line(self) -> Line:
        return Line((Span(self.name, "strong"), Span(f" {self.text}.", self.tone)))


@frozen
class Recap:
    """The reports are in order of importance: the enemy's deeds and their cost come first."""

    reports: tuple[Dispatch, ...]
    notices: tuple[Line, ...]
    # The viewer's Speeches, the last of anyone else's, and captains' answers to a Hail.
    speeches: tuple[Line, ...]
    overheard: tuple[Line, ...]
    answers: tuple[Line, ...]
    # Ships that the viewer does not command have done something.
    by_others: bool

    @property
    def facts(self) -> tuple[Line, ...]:
        return *(report.line for report in self.reports), *self.notices

    @property
    def voices(self) -> tuple[Line, ...]:
        return *self.answers, *self.speeches, *self.overheard


@define
class _Account:
    """One ship's share, as it is gathered."""

    # Each ship that it has steered: the band that it left it in, and whether it turned it.
    steered: dict[str, tuple[int | None, bool]] = field(factory=dict)
    # The damage of each shot, by target and weapon. A miss is None.
    shots: dict[tuple[str, str], list[int | None]] = field(factory=dict)
    deeds: Counter[str] = field(factory=Counter)
    mended: Counter[str] = field(factory=Counter)
    boxes: Counter[str] = field(factory=Counter)
    harms: list[str] = field(factory=list)
    fallen: list[str] = field(factory=list)
    fate: str = ""


def _again(times: int) -> str:
    return {0: "", 1: "", 2: " twice"}.get(times, f" {times} times")


def _boxes(boxes: Counter[str]) -> list[str]:
    return [f"{boxes[track]} {name}" for track, name in TRACK_NAMES.items() if boxes[track]]


def _shots_text(target: str, weapon: str, results: list[int | None]) -> str:
    hits = [str(damage) for damage in results if damage is not None]
    misses = len(results) - len(hits)
    times = _again(misses)
    if not hits:
        return f"missed {target}{times} ({weapon})"
    missed = f", missed{times or ' once'}" if misses else ""
    return f"hit {target} for {'+'.join(hits)} ({weapon}{missed})"


def _voice(who: str, words: str) -> Line:
    return Line((Span(f"{who}: ", "dim"), Span(words, "speech")))


class _Recapper:
    def __init__(self, battle: Battle, cast: Cast, side: str, own: Container[str]) -> None:
        self.battle, self.cast, self.side, self.own = battle, cast, side, own
        self.accounts: dict[str, _Account] = {}
        self.notices: list[Line] = []
        self.speeches: list[Line] = []
        self.overheard: tuple[Line, ...] = ()
        self.answers: list[Line] = []
        self._last_to_move: dict[str, str] = {}
        self._aimed: tuple[str, list[int | None]] | None = None

    def _of(self, ship: str) -> _Account:
        return self.accounts.setdefault(ship, _Account())

    def _is_hostile(self, ship: str) -> bool:
        return bool(self.side) and self.battle.opposed(self.side, self.cast.cast[ship].side)

    def _steered(self, event: e.Moved | e.Turned) -> None:
        steered = self._of(event.by).steered
        band, turned = steered.get(event.ship, (None, False))
        if moved := isinstance(event, e.Moved):
            self._last_to_move[event.ship] = event.by
        steered[event.ship] = event.band if isinstance(event, e.Moved) else band, turned == moved

    def _struck(self, event: e.Hit | e.Struck) -> None:
        if self._aimed and self._aimed[0] == event.ship and not getattr(event, "cause", ""):
            self._aimed[1][-1], self._aimed = event.damage, None
        account = self._of(event.ship)
        if isinstance(event, e.Struck):
            account.boxes["damage"] += event.damage
            return
        account.boxes.update({event.arc: event.damage - event.through, "structure": event.through})
        if event.cause:
            account.harms.append(f"hit by {event.cause}")

    def _suffered(self, event: Event) -> bool:
        match event:
            case e.Hit() | e.Struck():
                self._struck(event)
            case e.ConditionBegan(ship, system):
                out = f"{self.cast.system(ship, system)} out"
                self._of(ship).harms.append("hull breached" if system == "hull" else out)
            case e.BreachBurned(ship, structure, cause):
                burns = cause or "the breach"
                self._of(ship).harms.append(f"{burns} left it {structure} Structure")
            case e.Drained(ship, cause, boxes):
                self._of(ship).harms.append(f"{cause} took {boxes} off each shield")
            case e.Moved(ship, _, band, cause) if cause:
                self._of(ship).harms.append(f"{cause} took it to band {band}")
            case e.Fell(ship, officer):
                name = self.cast.cast[ship].officers[officer] if ship in self.own else officer
                self._of(ship).fallen.append(name)
            case e.ShipOut(ship, status):
                self._of(ship).fate = _FATES.get(status, status.upper())
            case _:
                return False
        return True

    def _deed(self, event: Event) -> str:
        """What another ship's crew has done, if it came to anything."""
        names = self.cast.names
        match event:
            case e.Scanned(dice=dice) if dice:
                return f"scanned {names[event.target]} (+{dice})"
            case e.Hailed(effect=effect) if effect:
                return _HAILS[event.aim].format(names[event.target], effect)
            case e.Attempted(worked=True):
                return _TASKS[event.task].format(names[event.target])
            case e.SystemUsed(worked=True):
                on = "" if event.target == event.ship else f" on {names[event.target]}"
                return f"used its {self.cast.system(event.ship, event.system)}{on}"
            case e.Recharged():
                return f"recharged {event.boxes} {TRACK_NAMES[event.arc]}"
            case e.ConditionCleared(ship, _, system):
                restored = f"restored its {self.cast.system(ship, system)}"
                return "sealed its breach" if system == "hull" else restored
            case e.Spooled(ready=ready):
                return "is ready to jump" if ready else "spooled its warp drive"
            case e.Spoke(points=points) if points:
                return f"made a Speech (+{points})"
        return ""

    def _hear(self, event: Event, lines: tuple[Line, ...]) -> None:
        """Of the other ships' Speeches, only the last is kept."""
        ships = self.battle.ships
        if isinstance(event, e.Spoke) and lines[1:]:
            speech = _voice(self.cast.officer(event.ship, event.officer), lines[0].text)
            if event.ship in self.own:
                self.speeches.append(speech)
            else:
                self.overheard = (speech,)
        elif isinstance(event, e.Hailed) and event.ship in self.own and event.target in ships:
            enemy = ships[event.target]
            captain = crew.name(enemy, crew.holder(enemy, "captain"))
            self.answers.append(_voice(captain, answer(enemy, event, self.battle.turn)[1]))

    def _initiative(self, places: tuple[e.InitiativePlace, ...]) -> None:
        if len(places) == 2:
            (low, high), names = places, self.cast.names
            by = f"{high.successes} to {low.successes}"
            by = by if high.successes > low.successes else "on a tie"
            self.notices.append(line(f"{names[high.ship]} won the Initiative, {by}."))

    def take(self, told: Told) -> None:
        event, lines = told
        self._hear(event, lines)
        if event == e.TurnBegan(1):
            # Where the GM first put the ships is no news, and may no longer be true.
            self.notices.clear()
        if isinstance(event, _UNTOLD) or self._suffered(event):
            return
        if isinstance(event, e.Moved | e.Turned):
            self._steered(event)
        elif isinstance(event, e.Fired):
            weapon = self.cast.cast[event.ship].weapons[event.weapon]
            results = self._of(event.ship).shots.setdefault((event.target, weapon), [])
            results.append(None)
            self._aimed = event.target, results
        elif isinstance(event, e.Missed):
            self._aimed = None
        elif isinstance(event, e.OrderSet):
            self._initiative(event.places)
        elif not isinstance(event, e.ShipEvent) or isinstance(event, _NEWS):
            self.notices += lines
        elif isinstance(event, e.CourageRegained) and event.ship in self.own:
            who = self.cast.officer(event.ship, event.officer)
            self.notices.append(line(f"{who}: +{event.points} Courage.", "courage"))
        elif event.ship in self.own:
            self.notices += lines[-1:]
        elif isinstance(event, e.Repaired):
            self._of(event.ship).mended[event.track] += event.boxes
        elif deed := self._deed(event):
            self._of(event.ship).deeds[deed] += 1

    def _moves(self, ship: str, account: _Account) -> Iterator[str]:
        for moved, (band, turned) in account.steered.items():
            # The reports are not in order of time, so a move that was overtaken says so.
            name, had = (
                self.cast.names[moved],
                "" if self._last_to_move.get(moved) == ship else "had ",
            )
            if band and moved == ship:
                yield f"{had}moved to band {band}{', came about' if turned else ''}"
            elif band:
                yield f"{had}forced {name} to band {band}{' and about' if turned else ''}"
            elif turned:
                yield "came about" if moved == ship else f"turned {name} about"

    def _did(self, ship: str, account: _Account) -> Dispatch:
        fired = account.shots.items()
        deeds = [
            *(() if ship in self.own else self._moves(ship, account)),
            *(_shots_text(self.cast.names[at], gun, each) for (at, gun), each in fired if each),
            *([f"repaired {listed(mended)}"] if (mended := _boxes(account.mended)) else []),
            *(deed + _again(times) for deed, times in account.deeds.items()),
        ]
        return Dispatch(ship, self.cast.names[ship], ", ".join(deeds), "")

    def _lost(self, ship: str, account: _Account) -> Dispatch:
        boxes, fallen = account.boxes, account.fallen
        lost = _boxes(boxes)
        who = f"{len(fallen)} officers" if fallen[_NAMED_FALLS:] else listed(fallen)
        parts = [
            f"lost {listed(lost)}" if lost else "",
            f"took {boxes['damage']} damage" if boxes["damage"] else "",
            *dict.fromkeys(account.harms),
            f"{who} fell" if fallen else "",
            account.fate,
        ]
        colon = "" if any(parts[:2]) else ":"
        tone = "" if not self.side else "good" if self._is_hostile(ship) else "bad"
        return Dispatch(ship, self.cast.names[ship] + colon, "; ".join(filter(None, parts)), tone)

    def recap(self) -> Recap:
        if self._aimed:
            # Its dice are still to come.
            self._aimed[1].pop()
        accounts = sorted(self.accounts.items(), key=lambda each: each[0] not in self.own)
        friends = [each for each in accounts if not self._is_hostile(each[0])]
        enemies = [each for each in accounts if self._is_hostile(each[0])]
        parts = (self._did, enemies), (self._lost, friends), (self._did, friends)
        reports = [make(*each) for make, some in (*parts, (self._lost, enemies)) for each in some]
        others = any(self._did(*each).text for each in accounts if each[0] not in self.own)
        told = tuple(report for report in reports if report.text)
        said = tuple(self.speeches), self.overheard, tuple(self.answers)
        return Recap(told, tuple(self.notices), *said, others)


def recap(
    battle: Battle, cast: Cast, told: Iterable[Told], side: str, own: Container[str]
) -> Recap | None:
    """For a side, which commands the ships in `own`. None if there is nothing to tell."""
    recapper = _Recapper(battle, cast, side, own)
    for each in told:
        recapper.take(each)
    found = recapper.recap()
    return found if found.facts or found.voices else None

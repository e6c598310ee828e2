"""The helm's whole Movement as one order, and where it would leave everyone."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from attrs import evolve, field, frozen

from bridge.ai.search.course_search import is_steering
from bridge.battle import orders as o
from bridge.battle.events import HeldFast, Hit, ShipOut
from bridge.battle.rules import crew, engine
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Battle, Ship
from bridge.core.errors import Refused
from bridge.core.records import Event
from bridge.core.terms import BANDS
from bridge.present.narration.line import count, listed
from bridge.present.offers import Instruction, Offer

from . import shots
from .instruments import HelmChart, chart
from .shots import Shots
from .view import BattleView, battle_view
from .wording import WORDS


class Leg(NamedTuple):
    """One ship's share of a course."""

    bands: int = 0
    turn: bool = False


@frozen
class Course(Instruction):
    """Moves and turns by ship, which end the Movement when they are given."""

    ship: str
    legs: dict[str, Leg] = field(factory=dict)
    spool: bool = False

    @property
    def plotted(self) -> bool:
        return self.spool or any(map(any, self.legs.values()))

    def moved(self, ship: str, bands: int) -> "Course":
        leg = self.legs.get(ship, Leg())
        return evolve(self, legs=self.legs | {ship: leg._replace(bands=leg.bands + bands)})

    def turned(self, ship: str) -> "Course":
        leg = self.legs.get(ship, Leg())
        return evolve(self, legs=self.legs | {ship: leg._replace(turn=not leg.turn)})

    def spooled(self) -> "Course":
        return evolve(self, spool=not self.spool)


@frozen(kw_only=True)
class CourseOffer(Offer):
    """A course with the battle as it would leave it. `note` says who has still to move."""

    battle: BattleView
    # The heaviest first.
    ours: Shots
    theirs: Shots
    chart: HelmChart
    # The shots that the Maneuvers left would pay for, and the most that a ship may fire.
    shots: int
    most_shots: int
    moves_last: bool

    @property
    def terms(self) -> str:
        ours, theirs = shots.heaviest(self.ours), shots.heaviest(self.theirs)
        return f"deal {ours:.1f} · take {theirs:.1f} · costs {self.cost or 'nothing'}"


def course_of(ship: str, orders: Iterable[o.Order]) -> Course:
    course = Course(ship)
    for order in orders:
        if isinstance(order, o.Move):
            course = course.moved(order.target, order.step)
        else:
            course = course.turned(order.target) if isinstance(order, o.Turn) else course.spooled()
    return course


def _steering(ship: Ship, course: Course) -> Iterator[o.Order]:
    helm = crew.holder(ship, "helm")
    if course.spool:
        yield o.Spool(ship.id, helm)
    for target, leg in course.legs.items():
        for _ in range(min(BANDS, abs(leg.bands))):
            yield o.Move(ship.id, helm, target, 1 if leg.bands > 0 else -1)
        if leg.turn:
            yield o.Turn(ship.id, helm, target)


def flown(decision: BattleDecision, course: Course) -> tuple[Battle, list[o.Order], list[Event]]:
    """The rules themselves play the course out on a copy, and refuse it if they must.

    Terrain may wreck a ship on the way, and what was plotted for it after that is dropped.
    """
    if (decision.kind, decision.actor) != ("movement", course.ship):
        raise Refused("a course is for that ship's Movement")
    battle, given, log = decision.battle.copy(), list[o.Order](), list[Event]()
    for order in _steering(battle.ships[course.ship], course):
        wrecks = [event.ship for event in log if isinstance(event, ShipOut)]
        if is_steering(battle, course.ship) and getattr(order, "target", "") not in wrecks:
            log += engine.apply(battle, order)
            given.append(order)
    return battle, given, log


def orders_of(decision: BattleDecision, course: Course) -> list[o.Order]:
    """All of them are allowed, or none is given."""
    battle, given, _ = flown(decision, course)
    ending = end_phase(battle.ships[course.ship], "movement")
    return [*given, ending] if is_steering(battle, course.ship) else given


def leg_text(ship: Ship, moved: bool, turned: bool) -> str:
    """What has been done to a ship, which is now where that leaves it."""
    changes = [f"to {ship.band}" if moved else "", "about" if turned else ""]
    return f"{ship.name} {', '.join(filter(None, changes))}" if moved or turned else ""


def _still_to_move(later: list[Ship]) -> str:
    if len(later) > 1:
        return f"Still to move: {listed([enemy.name for enemy in later])}."
    if later:
        return f"{later[0].name} moves after you, with {count(later[0].maneuvers, 'Maneuver')}."
    return "No enemy moves after you."


def course_offer(decision: BattleDecision, course: Course, veils: Mapping[str, str]) -> CourseOffer:
    battle, _, log = flown(decision, course)
    ship, legs = battle.ships[course.ship], []
    for key in course.legs:
        legs += [
            f"{held.cause} holds {battle.ships[key].name}"
            for held in log
            if isinstance(held, HeldFast) and held.ship == key
        ]
        was, now = decision.battle.ships[key], battle.ships[key]
        if text := leg_text(now, now.band != was.band, now.facing != was.facing):
            hurt = sum(hit.damage for hit in log if isinstance(hit, Hit) and hit.ship == key)
            legs.append(f"{text} ({hurt} damage)" if hurt else text)
    if course.spool:
        legs.append("spool the warp drive")
    enemies = battle.enemies(ship)
    later = [battle.ships[key] for key in battle.queue if battle.ships[key] in enemies]
    spent = decision.battle.ships[ship.id].maneuvers - ship.maneuvers
    ours, theirs = shots.exchange(battle, ship)
    return CourseOffer(
        "; ".join(legs),
        course,
        note=_still_to_move(later) if ship.active else f"It would wreck {ship.name}.",
        kind="course",
        cost=count(spent, "Maneuver") if spent else "",
        topic=WORDS[o.Move].topic,
        station=crew.holder(ship, "helm"),
        battle=battle_view(battle, veils),
        ours=ours,
        theirs=theirs,
        chart=chart(battle, ship),
        shots=shots.paid_for(battle, ship),
        most_shots=battle.rules.action_limit,
        moves_last=not later and ship.active,
    )

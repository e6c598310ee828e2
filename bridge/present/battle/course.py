"""The helm's whole Movement as one order, and where it would leave everyone."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from attrs import evolve, field, frozen

from bridge.ai.search.course_search import is_steering
from bridge.battle import orders as o
from bridge.battle.events import HeldFast, Hit, ShipOut
from bridge.battle.rules import crew, engine, movement, tasks
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Battle, Ship
from bridge.battle.trigger_events import Triggered
from bridge.core.errors import Refused
from bridge.core.records import Event
from bridge.core.terms import BANDS
from bridge.present.narration.line import Span, as_sentence, count, listed
from bridge.present.offers import Instruction, Offer

from . import mission, shots
from .shots import Shots
from .view import BattleView, TerrainView, battle_view
from .wording import JUMP_NEEDS, SPOOL_AGAIN, WORDINGS


class ShipMove(NamedTuple):
    """What a course does to one ship: the bands that it moves it to the right, and whether it turns
    it.
    """

    bands: int = 0
    turn: bool = False


@frozen
class Course(Instruction):
    """A helm's whole Movement as one order: the moves and turns by ship, and spooling."""

    ship: str
    legs: dict[str, ShipMove] = field(factory=dict)
    spool: bool = False

    @property
    def does_anything(self) -> bool:
        """Whether it does anything, as opposed to holding position."""
        return self.spool or any(map(any, self.legs.values()))

    def moved(self, ship: str, bands: int) -> "Course":
        """This course with a ship moved so many more bands to the right, or left if negative."""
        leg = self.legs.get(ship, ShipMove())
        return evolve(self, legs=self.legs | {ship: leg._replace(bands=leg.bands + bands)})

    def turned(self, ship: str) -> "Course":
        """This course with a ship's turn added, or taken back."""
        leg = self.legs.get(ship, ShipMove())
        return evolve(self, legs=self.legs | {ship: leg._replace(turn=not leg.turn)})

    def spooled(self) -> "Course":
        """This course with spooling the warp drive added, or taken back."""
        return evolve(self, spool=not self.spool)


@frozen(kw_only=True)
class CourseOffer(Offer):
    """The offer of a course, with the battle and the shots that it would leave.

    Its `note` says who has still to move.
    """

    battle: BattleView
    # The heaviest first.
    ours: Shots
    theirs: Shots
    # The shots that the Maneuvers left would pay for, and the most that a ship may fire.
    shots: int
    most_shots: int
    moves_last: bool
    # If it spools the warp drive: when the jump comes, and what that needs.
    jump: tuple[Span, ...] = ()
    # What it would set off, and how it would leave the ship for each warning and task.
    remarks: tuple[Span, ...] = ()

    @property
    def has_reply(self) -> bool:
        """Whether an enemy would move after it, so that its forecast has a likely reply."""
        assert isinstance(self.order, Course)
        return not self.moves_last and self.battle.ships[self.order.ship].active

    @property
    def terrain(self) -> list[TerrainView]:
        """The terrain that it ends in, but for any that covers the whole map."""
        assert isinstance(self.order, Course)
        band = self.battle.ships[self.order.ship].band
        here = (each for each in self.battle.terrain if each.first <= band <= each.last)
        return [each for each in here if (each.first, each.last) != (1, BANDS)]

    @property
    def brief_remarks(self) -> tuple[Span, ...]:
        """Its remarks, and one that names the terrain that it ends in."""
        names = listed([*dict.fromkeys(each.name for each in self.terrain)])
        return self.remarks + (Span(as_sentence(f"Ends in {names}"), "warn"),) * bool(names)

    @property
    def terms(self) -> str:
        ours, theirs = shots.heaviest_damage(self.ours), shots.heaviest_damage(self.theirs)
        best = f"our best shot {ours:.1f} damage · theirs {theirs:.1f}"
        return f"{best} · costs {self.cost or 'nothing'}"


def course_of(ship: str, orders: Iterable[o.Order]) -> Course:
    """The course that these moves, turns and spoolings add up to."""
    course = Course(ship)
    for order in orders:
        if isinstance(order, o.Move):
            course = course.moved(order.target, order.step)
        else:
            course = course.turned(order.target) if isinstance(order, o.Turn) else course.spooled()
    return course


def _single_orders(ship: Ship, course: Course) -> Iterator[o.Order]:
    """Yield the single orders that a course stands for."""
    helm = crew.holder(ship, "helm")
    if course.spool:
        yield o.Spool(ship.id, helm)
    for target, leg in course.legs.items():
        for _ in range(min(BANDS, abs(leg.bands))):
            yield o.Move(ship.id, helm, target, 1 if leg.bands > 0 else -1)
        if leg.turn:
            yield o.Turn(ship.id, helm, target)


def _may_steer(battle: Battle, ship: str) -> bool:
    """Whether a ship's Movement goes on, with no choice or roll that a trigger has put first."""
    return is_steering(battle, ship) and not battle.pending


def simulate_course(
    decision: BattleDecision, course: Course
) -> tuple[Battle, list[o.Order], list[Event]]:
    """Play a course out on a copy.

    Returns that battle, the orders that were given, and their events.

    The rules raise Refused if they do not allow it. Terrain may wreck a ship on the way, and what
    was plotted for it after that is dropped.
    """
    if (decision.kind, decision.actor) != ("movement", course.ship):
        raise Refused("a course is for that ship's Movement")
    battle, given, log = decision.battle.copy(), list[o.Order](), list[Event]()
    for order in _single_orders(battle.ships[course.ship], course):
        wrecks = [event.ship for event in log if isinstance(event, ShipOut)]
        if _may_steer(battle, course.ship) and getattr(order, "target", "") not in wrecks:
            log += engine.apply(battle, order)
            given.append(order)
    return battle, given, log


def orders_of(decision: BattleDecision, course: Course) -> list[o.Order]:
    """The orders that give a course and end the Movement. Raises Refused unless all are allowed."""
    battle, given, _ = simulate_course(decision, course)
    ending = end_phase(battle.ships[course.ship], "movement")
    return [*given, ending] if _may_steer(battle, course.ship) else given


def move_text(before: Ship, after: Ship, *, by_itself: bool) -> str:
    """How a ship's band and facing have changed, as in "Harrow moves to band 4 and turns around".

    It is passive unless the ship did that `by_itself`, and empty if nothing has changed.
    """
    move, turn = ("moves", "turns") if by_itself else ("moved", "turned")
    changes = [f"{move} to band {after.band}"] if after.band != before.band else []
    changes += [f"{turn} around"] if after.facing != before.facing else []
    return f"{after.name} {'' if by_itself else 'is '}{listed(changes)}" if changes else ""


def enemies_still_to_move(battle: Battle, ship: Ship) -> list[Ship]:
    """The enemies whose Movement comes after this ship's, in their order."""
    enemies = {enemy.id: enemy for enemy in battle.enemies(ship)}
    return [enemies[key] for key in battle.queue if key in enemies and battle.phase == "movement"]


def _still_to_move_text(later: list[Ship]) -> str:
    """A sentence on which enemies move after this ship."""
    if len(later) > 1:
        return f"Still to move: {listed([enemy.name for enemy in later])}."
    if later:
        return f"{later[0].name} moves after you, with {count(later[0].maneuvers, 'Maneuver')}."
    return "No enemy moves after you."


def _jump_remarks(battle: Battle, ship: Ship) -> tuple[Span, ...]:
    """Sentences on the jump of a ship that has just spooled its drive."""
    if movement.would_jump(battle, ship):
        when = Span("The ship jumps as this turn ends.", "accent")
    elif not movement.is_fully_spooled(battle, ship):
        when = Span(f"{SPOOL_AGAIN}.", "accent")
    elif movement.is_clear(battle, ship):
        when = Span("No jump this turn: the ship is held here.", "alarm")
    else:
        when = Span("No jump from there: an enemy is too near.", "alarm")
    return when, Span(JUMP_NEEDS, "warn")


def course_remarks(before: Battle, after: Battle, key: str, log: Iterable[Event]) -> Iterator[Span]:
    """Yield a sentence on each warning, trigger and task that a ship's course bears on."""
    was, ship = before.ships[key], after.ships[key]
    for warning in mission.warning_views(after):
        if ship.band in warning.bands and shots.is_gone_by(after, ship, warning.turn):
            yield Span(f"Jumps before it lands: {as_sentence(warning.words)}", "good")
        elif ship.band in warning.bands:
            yield Span(f"Ends in a warned band: {as_sentence(warning.words)}", "alarm")
        elif was.band in warning.bands:
            yield Span(f"Clear of the warning: {as_sentence(warning.words)}", "good")
    if fired := [event.name or "a trigger" for event in log if isinstance(event, Triggered)]:
        yield Span(as_sentence(f"Sets off {listed([*dict.fromkeys(fired)])}"), "warn")
    for task in tasks.open_for(after, ship.side):
        if tasks.why_not_from_here(after, ship, task):
            yield Span(f"Out of reach: {as_sentence(task.name)}", "dim")
        elif mission.task_view(after, task).place:
            yield Span(f"Within reach: {as_sentence(task.name)}", "good")


def course_offer(
    decision: BattleDecision, course: Course, detail_levels: Mapping[str, str]
) -> CourseOffer:
    """The offer of a course, with its cost and where it would leave every ship."""
    battle, _, log = simulate_course(decision, course)
    ship, legs = battle.ships[course.ship], []
    for key in course.legs:
        legs += [
            f"{held.cause} holds {battle.ships[key].name} in place"
            for held in log
            if isinstance(held, HeldFast) and held.ship == key
        ]
        was, now = decision.battle.ships[key], battle.ships[key]
        if text := move_text(was, now, by_itself=key == ship.id):
            hurt = sum(hit.damage for hit in log if isinstance(hit, Hit) and hit.ship == key)
            legs.append(f"{text}, taking {hurt} damage" if hurt else text)
    if course.spool:
        legs.append("spool the warp drive")
    later = enemies_still_to_move(battle, ship)
    spent = decision.battle.ships[ship.id].maneuvers - ship.maneuvers
    ours, theirs = shots.shots_each_way(battle, ship)
    return CourseOffer(
        "; ".join(legs),
        course,
        note=_still_to_move_text(later) if ship.active else f"It would wreck {ship.name}.",
        kind="course",
        cost=count(spent, "Maneuver") if spent else "",
        topic=WORDINGS[o.Move].topic,
        station=crew.holder(ship, "helm"),
        battle=battle_view(battle, detail_levels),
        ours=ours,
        theirs=theirs,
        shots=shots.affordable_shots(battle, ship),
        most_shots=crew.ship_actions(battle, ship),
        moves_last=not later and ship.active,
        jump=_jump_remarks(battle, ship) if course.spool and ship.active else (),
        remarks=tuple(course_remarks(decision.battle, battle, ship.id, log)),
    )

"""The course that a helm's officer would steer, for a screen to start from.

The commander may think a harm worth taking. A player should not take one by accepting a default,
so these courses never cost the ship more than holding position would.
"""

from bridge.ai.routine import trigger_values
from bridge.ai.routine.places import with_ship_in
from bridge.ai.search.course_search import Line, apply_course, commanders_course, shortlist
from bridge.battle import orders as o
from bridge.battle.rules import armed, terrain
from bridge.battle.rules.engine import BattleDecision, as_known_to_side
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Battle

from .course import Course, course_of

_COURSES_TRIED = 12


def _harm(battle: Battle, steps: Line) -> float:
    """What the steering ship would lose on its way and by where it ends the turn, in boxes."""
    ship = battle.ships[battle.up]
    apply_course(after := battle.copy(), steps)
    moved = after.ships[ship.id]
    on_the_way = sum(ship.boxes.values()) - sum(moved.boxes.values())
    lying_there = sum(effect.amount for _, effect in terrain.harms(after, moved, "turn_end"))
    there, timed = with_ship_in(battle, ship, moved.band), trigger_values.timed_triggers(battle)
    return on_the_way + lying_there - trigger_values.turn_end_value(there, ship.side, timed)


def _has_hazards(battle: Battle) -> bool:
    """Whether there is anything that could make one course more harmful than another."""
    return bool(battle.terrain) or armed.are_any(battle)


def _safer_course(decision: BattleDecision, usual: Line) -> Line | None:
    """The commander's best course that adds no harm, or None if its usual one adds none."""
    battle = decision.battle
    if not _has_hazards(battle) or _harm(battle, usual) <= (held := _harm(battle, ())):
        return None
    return next((x for x in shortlist(decision, _COURSES_TRIED) if _harm(battle, x) <= held), ())


def officers_course(decision: BattleDecision) -> Course:
    """The moves and turns that the helm's officer would make, with no Courage and no spooling."""
    known = as_known_to_side(decision)
    usual = commanders_course(known)
    steps = usual if (safer := _safer_course(known, usual)) is None else safer
    return course_of(decision.actor, (each for each in steps if isinstance(each, o.Move | o.Turn)))


def safe_step(decision: BattleDecision, likely: o.Order) -> o.Order:
    """A suggested order or, if it begins a course into harm, the first of a safer one."""
    if not isinstance(likely, o.Move | o.Turn):
        return likely
    known = as_known_to_side(decision)
    safer = _safer_course(known, commanders_course(known)) if _has_hazards(known.battle) else None
    if safer is None:
        return likely
    return safer[0] if safer else end_phase(known.battle.ships[known.actor], "movement")

"""The course that a helm's officer would steer, for a screen to start from."""

from bridge.ai.search.course_search import commanders_course
from bridge.battle import orders as o
from bridge.battle.rules.engine import BattleDecision, as_known_to_side

from .course import Course, course_of


def officers_course(decision: BattleDecision) -> Course:
    """The moves and turns that the helm's officer would make, with no Courage and no spooling."""
    steps = commanders_course(as_known_to_side(decision))
    steering = (each for each in steps if isinstance(each, o.Move | o.Turn))
    return course_of(decision.actor, steering)

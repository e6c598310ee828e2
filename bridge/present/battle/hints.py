"""A hint: the best order that the AI can find, and why, in a sentence."""

from bridge.ai.search.appraisal import appraise
from bridge.battle import orders as o
from bridge.battle.rules import geometry
from bridge.battle.rules.engine import BattleDecision, unspoiled
from bridge.battle.state import Battle
from bridge.present.narration.line import percent
from bridge.present.offers import Advice

from .choices import taken_apart
from .course import course_of, exchange, steered
from .orders import STEERING, figures
from .wording import full_text, reason_text


def _course_reason(battle: Battle, key: str) -> str:
    ship = battle.ships[key]
    ours, theirs = exchange(battle, ship)
    answer = f"their best does {theirs[0].damage:.1f}" if theirs else "nothing of theirs bears"
    if battle.turn in ship.spooled:
        return f"the drive must spool two turns running to jump, and {answer}"
    if not ours:
        return f"you have no shot to lose, and {answer}"
    best = ours[0]
    return (
        f"at range {geometry.distance(ship, battle.ships[best.target])} your best shot does"
        f" {best.damage:.1f} to the {best.shield} shield, and {answer}"
    )


def hint(decision: BattleDecision) -> Advice:
    """In Movement it is usually a whole course, which may be to hold position."""
    decision = unspoiled(decision)
    best = appraise(decision)[0]
    chance = f"Win chance {percent(best.chance)}."
    order, battle = best.order, decision.battle
    if decision.kind != "movement" or not isinstance(order, (*STEERING, o.EndPhase)):
        reason = reason_text(battle, order, figures(battle, order))
        text = f"{full_text(battle, order)}: {reason}. {chance}"
        return Advice(order, *taken_apart(decision, order), text)
    orders, battle = steered(decision, order, lambda each: appraise(each)[0].order)
    steps = [full_text(battle, step) for step in orders]
    counted = (f"{step} x{n}" if (n := steps.count(step)) > 1 else step for step in steps)
    what = ", ".join(dict.fromkeys(counted)) or "Hold position"
    course = course_of(decision.actor, orders)
    return Advice(
        course, course, text=f"{what}: {_course_reason(battle, decision.actor)}. {chance}"
    )

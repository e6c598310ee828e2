"""A hint: the admiral's order, why it is good, and what it gains over the next best."""

from collections.abc import Iterator
from functools import partial

from bridge.ai.playouts.adjustment import Adjustment, adjustment_for, is_unsure
from bridge.ai.search.course_search import after_replies, apply_course
from bridge.ai.search.hindsight import Correction
from bridge.ai.search.judgement import Judgement
from bridge.battle import orders as o
from bridge.battle.rules import geometry, movement, tasks
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.state import Battle
from bridge.present.narration.line import percent
from bridge.present.offers import Advice

from . import course, mission, orders, shots
from .choices import split_picks
from .differences import differences, line_text
from .wording import full_text, reason_text

# What the last part of a hint begins with.
WIN_CHANCE = "Win chance"
_PUSHED_AWAY = ", though they are likely to undo that"


def _mission_reasons(before: Battle, after: Battle, key: str) -> Iterator[str]:
    """Yield what a course does for a ship besides its shots: the warnings and the tasks."""
    was, ship = before.ships[key], after.ships[key]
    replied = after_replies(after, key)
    pushed = replied.ships[key]
    warned = {band for each in mission.warning_views(after) for band in each.bands}
    if was.band in warned and ship.band not in warned:
        yield "that is clear of the warned bands" + _PUSHED_AWAY * (pushed.band in warned)
    for task in tasks.open_for(after, ship.side):
        if mission.task_view(after, task).place and not tasks.why_not_from_here(after, ship, task):
            is_lost = bool(tasks.why_not_from_here(replied, pushed, task))
            yield f'you can work at "{task.name}" from there' + _PUSHED_AWAY * is_lost


def _course_reason(battle: Battle, key: str) -> str:
    """Why a course is good: the shots each way in the battle that it leaves, or the jump."""
    ship = battle.ships[key]
    ours, theirs = shots.shots_each_way(battle, ship)
    answer = (
        f"their best shot does {theirs[0].damage:.1f} damage" if theirs else "they have no shot"
    )
    if battle.turn in ship.spooled:
        turns = "" if movement.turns_to_spool(ship) == 1 else " two turns running"
        return f"the drive must spool{turns} to jump, and {answer}"
    if not ours:
        return f"you have no shot from there, and {answer}"
    best = ours[0]
    return (
        f"at range {geometry.distance(ship, battle.ships[best.target])} your best shot does"
        f" {best.damage:.1f} damage to their {best.shield} shield, and {answer}"
    )


def _win_chance_text(
    judgement: Judgement, adjustment: Adjustment | None, *, compares: bool = True
) -> str:
    """A sentence on the best line's win chance and, if it `compares`, on the next best.

    There is no `adjustment` while one is still to be worked out.
    """
    rival, best, battle = judgement.rival(), judgement.best, judgement.decision.battle
    firmer = partial((adjustment or Adjustment()).applied, battle)
    trials = f" ({adjustment.fights} trial fights)" if adjustment and adjustment.fights else ""
    text = f"{WIN_CHANCE}{trials if adjustment else ' (checking)'}: "
    text += (chance := percent(firmer(judgement.chance(*best))))
    differs = compares and rival and percent(firmer(rival.chance)) != chance
    if rival and differs and (named := differences(Correction(battle, rival.line, best, 0))):
        against = f"against {percent(firmer(rival.chance))} for the next best plan"
        return f"{text}, {against}. What makes the difference: {'; '.join(named[:2])}."
    return f"{text}."


def order_with_reason(battle: Battle, order: o.Order) -> str:
    """An order in full, with why it is worth giving."""
    reason = reason_text(battle, order, orders.figures(battle, order))
    return f"{full_text(battle, order)}: {reason}."


def hint(decision: BattleDecision, *, checked: bool = False) -> Advice:
    """The best order that the AI can find, with its reason.

    In Movement it is usually a whole course. If its win chance is unsure, it says so or, when
    `checked`, takes some seconds over trial fights that correct it.
    """
    judgement, battle = Judgement(decision), decision.battle
    adjustment: Adjustment | None = Adjustment()
    if is_unsure(battle):
        adjustment = adjustment_for(decision) if checked else None
    line = judgement.best_with_phase_end()
    if decision.kind != "movement" or not isinstance(line[0], (*orders.STEERING, o.EndPhase)):
        order = line[0]
        text = f"{order_with_reason(battle, order)} {_win_chance_text(judgement, adjustment)}"
        return Advice(order, *split_picks(decision, order), text, adjustment is None)
    helms = tuple(apply_course(after := battle.copy(), judgement.best))
    what = ". ".join(line_text(battle, helms)) or "Hold position"
    plotted = course.course_of(decision.actor, helms)
    reasons = [*_mission_reasons(battle, after, decision.actor)]
    if not reasons or after.enemies(after.ships[decision.actor]):
        reasons.append(_course_reason(after, decision.actor))
    text, brief = (
        f"{what}: {'; '.join(reasons)}. {_win_chance_text(judgement, adjustment, compares=each)}"
        for each in (True, False)
    )
    return Advice(plotted, plotted, text=text, is_unchecked=adjustment is None, brief=brief)

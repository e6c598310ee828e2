"""A hint: the best order that the AI can find, and why, in a sentence."""

from typing import NamedTuple

from bridge.ai.search.appraisal import appraise
from bridge.battle import orders as o
from bridge.battle.rules import geometry, initiative
from bridge.battle.rules.engine import BattleDecision, unspoiled
from bridge.battle.state import Battle
from bridge.core.terms import TRACKS
from bridge.present.narration.line import count, percent
from bridge.present.narration.names import condition_effect
from bridge.present.narration.orders import full_text

from .course import STEERING, shots_that_bear, steered
from .figures import figures, shot_odds

_LIKELY = 0.25
_PLAIN_REASONS: dict[type, str] = {
    o.Speak: "it is free, and its dice join next turn's rolls or mend shields",
    o.Recharge: "each box stops a point of the next hit",
    o.StandUp: "the station is worth more this turn than the Courage",
    o.LuckyBreak: "the scenario has a secret to give up",
    o.Claim: "it brings back Courage",
    o.Fight: "an intruder left alone strikes every turn",
    o.Treat: "an officer at Health 0 is out for good",
    o.Assault: "that is the intruder's goal",
    o.Sabotage: "that is the intruder's goal",
    o.EndPhase: "nothing else here is worth its cost",
}


class Hint(NamedTuple):
    """`orders` is one order, or in Movement the helm's whole course, which may be empty."""

    orders: list[o.Order]
    text: str
    is_course: bool = False


def _shot_reason(battle: Battle, shot: o.Fire) -> str:
    odds = shot_odds(battle, shot)
    if odds.kill >= _LIKELY:
        return f"it ends that ship {percent(odds.kill)} of the time"
    if odds.condition >= _LIKELY:
        return f"{percent(odds.condition)} to give the Condition ({condition_effect(shot.aim)})"
    return f"{odds.damage:.1f} damage on average wears the shield down for the next shot"


def _reason(battle: Battle, order: o.Order) -> str:
    odds = figures(battle, order)
    match order:
        case o.Trade():
            spare = max(battle.ships[order.ship].maneuvers, initiative.MANEUVERS) + order.dice
            free = count(max(0, spare - battle.rules.action_limit), "Maneuver")
            return f"{free} beyond your shots, and {odds['moves last']} to move last"
        case o.Fire():
            return _shot_reason(battle, order)
        case o.Repair() if order.what in TRACKS:
            return f"it brings back {odds['boxes']} boxes on average"
        case o.Repair(what=system) | o.Escape(system=system):
            return f"{odds['works']} to end its Condition ({condition_effect(system)})"
        case o.Scan():
            return f"it adds {odds['extra dice']} dice to your next shot, on average"
        case o.Hail():
            aim = "spoil their next shot" if order.aim == "rattle" else "take Morale"
            return f"it is free, and {odds['works']} to {aim}"
        case o.Defend():
            return f"that leaves {odds['damage']} damage on average"
    return _PLAIN_REASONS.get(type(order), "nothing else does better")


def _course_reason(battle: Battle, key: str) -> str:
    ship = battle.ships[key]
    enemies = battle.enemies(ship)
    ours = shots_that_bear(battle, ship, enemies)
    theirs = [shot for enemy in enemies for shot in shots_that_bear(battle, enemy, [ship])]
    reply = max((shot_odds(battle, shot).damage for shot in theirs), default=0)
    answer = f"their best does {reply:.1f}" if theirs else "nothing of theirs bears"
    if battle.turn in ship.spooled:
        return f"the drive must spool two turns running to jump, and {answer}"
    if not ours:
        return f"you have no shot to lose, and {answer}"
    target = battle.ships[ours[0].target]
    return (
        f"at range {geometry.distance(ship, target)} your best shot does"
        f" {shot_odds(battle, ours[0]).damage:.1f} to the {geometry.arc_hit(ship, target)} shield,"
        f" and {answer}"
    )


def hint(decision: BattleDecision) -> Hint:
    decision = unspoiled(decision)
    best = appraise(decision)[0]
    chance = f"Win chance {percent(best.chance)}."
    order, battle = best.order, decision.battle
    if decision.kind != "movement" or not isinstance(order, (*STEERING, o.EndPhase)):
        return Hint([order], f"{full_text(battle, order)}: {_reason(battle, order)}. {chance}")
    course, battle = steered(decision, order, lambda each: appraise(each)[0].order)
    steps = [full_text(battle, step) for step in course]
    counted = [f"{step}{f' x{steps.count(step)}' * (steps.count(step) > 1)}" for step in steps]
    what = ", ".join(dict.fromkeys(counted)) or "Hold position"
    return Hint(course, f"{what}: {_course_reason(battle, decision.actor)}. {chance}", True)

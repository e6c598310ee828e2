"""The course that the commander would steer."""

from bridge import engine
from bridge import orders as o
from bridge.ai.commander import Commander
from bridge.engine import BattleDecision


def advised_course(decision: BattleDecision) -> list[o.Order]:
    battle, course = decision.battle.copy(), list[o.Order]()
    while True:
        order = Commander(BattleDecision(battle, "movement", decision.actor, decision.side)).order()
        if isinstance(order, o.EndPhase):
            return course
        engine.apply(battle, order)
        if isinstance(order, o.Move | o.Turn | o.Spool):
            course.append(order)

"""The orders worth weighing at a decision, and the chance of winning after each."""

from .. import engine
from ..engine import BattleDecision
from ..orders import Order
from .chance import win_chance
from .commander import Commander


class Judgement:
    def __init__(self, decision: BattleDecision) -> None:
        self.decision = decision

    def shortlist(self) -> list[Order]:
        return [Commander(self.decision).order()]

    def chance(self, order: Order) -> float:
        after = self.decision.battle.copy()
        engine.apply(after, order)
        return win_chance(after, self.decision.side)

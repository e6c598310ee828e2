"""The admiral: the commander's routine, with each choice in it searched on the win chance."""

from bisect import bisect
from itertools import accumulate
from math import exp

from bridge.ai.routine import choices
from bridge.ai.search.judgement import Judgement
from bridge.battle.orders import Escape, Fire, Hail, Order, Repair, Scan, Trade
from bridge.battle.rules.engine import BattleDecision
from bridge.core.seeded import Stream

# A trade that is worse by this much is made about a third as often.
_TEMPERATURE = 0.012
# The win chance is an estimate, so it has to beat the routine by a little.
_MARGIN = 0.003


def order(decision: BattleDecision, stream: Stream) -> Order:
    judgement = Judgement(decision)
    if decision.kind == "movement" and judgement.ship.stance == "balanced":
        return judgement.steer()
    routine = judgement.routine
    if isinstance(routine, Trade):
        return _mixed_trade(judgement, stream)
    if isinstance(routine, Fire):
        # The commander knows better which target the scenario asks for.
        return _best(judgement, judgement.shots(targets=1))
    rattles = isinstance(routine, Hail) and routine.aim == "rattle"
    # The commander weighs the full bridge's orders more finely than the win chance does.
    by_the_book = judgement.searched and not choices.applies(decision.battle, judgement.ship)
    if by_the_book and (rattles or isinstance(routine, Repair | Escape | Scan)):
        return _best(judgement, judgement.duties())
    return routine


def _stakes(judgement: Judgement, chance: float) -> float:
    """A scale for differences in win chance, smaller in a lopsided fight or among many ships."""
    return max(0.05, 4 * chance * (1 - chance)) * judgement.share


def _best(judgement: Judgement, orders: list[Order]) -> Order:
    routine = judgement.routine
    rivals = [order for order in orders if order != routine]
    if not rivals:
        return routine
    best = max(rivals, key=judgement.chance)
    usual = judgement.chance(routine)
    return best if judgement.chance(best) > usual + _MARGIN * _stakes(judgement, usual) else routine


def _mixed_trade(judgement: Judgement, stream: Stream) -> Trade:
    """A trade drawn at random among the nearly best, so that the enemy cannot predict it."""
    ranked = sorted(judgement.trades(), key=judgement.chance)
    trades = list({trade.dice: trade for trade in ranked}.values())
    best = judgement.chance(ranked[-1])
    scale = _TEMPERATURE * _stakes(judgement, best)
    bounds = list(accumulate(exp((judgement.chance(trade) - best) / scale) for trade in trades))
    return trades[bisect(bounds, stream.random() * bounds[-1], hi=len(trades) - 1)]

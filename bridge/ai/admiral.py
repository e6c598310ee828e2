"""The admiral: the commander's routine, with each choice in it searched on the win chance."""

from math import exp

from ..engine import BattleDecision
from ..orders import Escape, Fire, Hail, Order, Repair, Scan, Trade
from ..seeded import Stream
from .judgement import Judgement

# A trade that is worse by this much is made about a third as often.
_TEMPERATURE = 0.012
# The win chance is an estimate, so it has to beat the routine by a little.
_MARGIN = 0.003


def order(decision: BattleDecision, stream: Stream) -> Order:
    judgement = Judgement(decision)
    balanced = judgement.ship.stance == "balanced"
    if decision.kind == "movement" and balanced:
        return judgement.steer()
    routine = judgement.routine
    if isinstance(routine, Trade):
        return _mixed_trade(judgement, stream)
    if isinstance(routine, Fire):
        return _best(judgement, judgement.shots())
    if isinstance(routine, Repair | Escape | Scan | Hail) and judgement.commander.aims.plain:
        return _best(judgement, judgement.duties())
    return routine


def _best(judgement: Judgement, orders: list[Order]) -> Order:
    routine = judgement.routine
    rivals = [order for order in orders if order != routine]
    if not rivals:
        return routine
    best = max(rivals, key=judgement.chance)
    return best if judgement.chance(best) > judgement.chance(routine) + _MARGIN else routine


def _mixed_trade(judgement: Judgement, stream: Stream) -> Trade:
    """Any number of dice that is nearly as good as the best, so that nobody can count on one."""
    ranked = sorted(judgement.trades(), key=judgement.chance)
    trades = list({trade.dice: trade for trade in ranked}.values())
    best = judgement.chance(ranked[-1])
    # Points are dearer when the fight is lopsided, since there are fewer of them to win or lose.
    scale = _TEMPERATURE * max(0.05, 4 * best * (1 - best))
    weights = [exp((judgement.chance(trade) - best) / scale) for trade in trades]
    drawn = stream.random() * sum(weights)
    for trade, weight in zip(trades, weights, strict=True):
        drawn -= weight
        if drawn < 0:
            return trade
    return ranked[-1]

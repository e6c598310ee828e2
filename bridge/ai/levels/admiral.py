"""The admiral: the commander's routine, with each choice in it searched on the win chance."""

from bisect import bisect
from itertools import accumulate
from math import exp

from bridge.ai.search.judgement import Judgement, RatedLine, stakes
from bridge.battle.orders import Order, Trade
from bridge.battle.rules.engine import BattleDecision
from bridge.core.seeded import Stream

# In an even fight, a trade that is worse by this much is made about a third as often.
_TEMPERATURE = 0.003
_LEAST_STAKES = 1e-4


def order(decision: BattleDecision, stream: Stream) -> Order:
    """Return the admiral's order at a decision."""
    judgement = Judgement(decision)
    searches_trade = judgement.is_trading and not judgement.keeps_to_routine
    if searches_trade and isinstance(judgement.commanders_order, Trade):
        return _mixed_trade(judgement.trades(), stream)
    return judgement.next_order()


def _mixed_trade(rated: list[RatedLine], stream: Stream) -> Order:
    """Draw a trade at random among the nearly best, so that the enemy cannot predict it."""
    by_dice: dict[int, RatedLine] = {}
    for each in sorted(rated, key=lambda each: -each.chance):
        [trade] = each.line
        assert isinstance(trade, Trade)
        by_dice.setdefault(trade.dice, each)
    trades = [*by_dice.values()]
    best = trades[0].chance
    scale = _TEMPERATURE * max(_LEAST_STAKES, stakes(best))
    bounds = list(accumulate(exp((each.chance - best) / scale) for each in trades))
    return trades[bisect(bounds, stream.random() * bounds[-1], hi=len(trades) - 1)].line[0]

"""What each sensible order at a decision is worth, as a chance of winning."""

from collections.abc import Sequence
from typing import NamedTuple

from bridge.ai.evaluate.chance import win_chance
from bridge.battle.orders import EndPhase, Fire, Order, RollOrder
from bridge.battle.rules import engine
from bridge.battle.rules.engine import BattleDecision, pool_size, unspoiled
from bridge.core import odds

from .judgement import Judgement, after

# The estimate cannot tell orders apart by less than this, so the usual one stays first.
_GRAIN = 0.003


class Appraisal(NamedTuple):
    order: Order
    chance: float


def appraise(decision: BattleDecision, also: Sequence[Order] = ()) -> list[Appraisal]:
    """A shortlist of sensible orders and every allowed one in `also`, best first.

    Each chance assumes good play for the rest of the ship's phase, and rests on no secret.
    """
    judgement = Judgement(unspoiled(decision))
    orders = dict.fromkeys([*judgement.shortlist(), *also])
    chances = {o: judgement.chance(o) for o in orders if not judgement.decision.why_not(o)}
    best = max(chances, key=chances.__getitem__)
    top = chances[best]
    for order, chance in chances.items():
        if decision.kind == "action" and chance < top - _GRAIN:
            chance += _still_to_gain(judgement, order, best)
        chances[order] = top if chance >= top - _GRAIN else chance
    # Among equals the sort keeps the shortlist's order, which does things in a sound sequence.
    return sorted(map(Appraisal._make, chances.items()), key=lambda rated: -rated.chance)


def _still_to_gain(judgement: Judgement, order: Order, best: Order) -> float:
    """What the best order would add if it came next. An order that only delays it loses nothing."""
    if isinstance(order, EndPhase) or type(order) is type(best) is Fire:
        return 0.0
    battle, side = judgement.battle, judgement.decision.side
    usual = round(odds.mean(pool_size(battle, order))) if isinstance(order, RollOrder) else None
    # A miss sets off no other roll, and leaves the crew's work as it was.
    then = after(battle, order, 0 if isinstance(order, Fire) else usual)
    prompt = engine.prompt(then)
    if not isinstance(prompt, BattleDecision) or prompt.why_not(best):
        return 0.0
    return max(0.0, win_chance(after(then, best), side) - win_chance(then, side))

"""What each sensible order at a decision is worth, as a chance of winning."""

from collections.abc import Sequence
from typing import NamedTuple

from ..autoplay import unspoiled
from ..engine import BattleDecision
from ..orders import Order
from .judgement import Judgement


class Appraisal(NamedTuple):
    order: Order
    chance: float


def appraise(decision: BattleDecision, also: Sequence[Order] = ()) -> list[Appraisal]:
    """A shortlist of sensible orders and every allowed one in `also`, best first.

    Each chance assumes good play for the rest of the ship's phase, and rests on no secret.
    """
    judgement = Judgement(unspoiled(decision))
    orders = dict.fromkeys([*judgement.shortlist(), *also])
    allowed = [order for order in orders if not judgement.decision.why_not(order)]
    rated = [Appraisal(order, judgement.chance(order)) for order in allowed]
    return sorted(rated, key=lambda appraisal: -appraisal.chance)

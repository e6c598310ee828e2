"""The AI levels by name."""

from collections.abc import Callable

from bridge.ai.routine.commander import Commander
from bridge.ai.routine.helm import is_retracing
from bridge.battle.orders import Order, Spool, Surrender
from bridge.battle.rules import sides
from bridge.battle.rules.engine import BattleDecision
from bridge.core.seeded import Stream

from . import admiral, cadet

Level = Callable[[BattleDecision, Stream], Order]


def _random(decision: BattleDecision, stream: Stream) -> Order:
    """Return any legal order but a surrender, a spool or a retraced move, as a baseline.

    A neutral keeps its peace, whatever its level.
    """
    ship = decision.battle.ships[decision.actor]
    if sides.is_at_peace(decision.battle, ship.side):
        return _commander(decision, stream)
    orders = (order for order in decision.legal() if not isinstance(order, Surrender | Spool))
    return stream.choice([order for order in orders if not is_retracing(ship, order)])


def _commander(decision: BattleDecision, stream: Stream) -> Order:
    """Return the commander's order, which needs no randomness."""
    return Commander(decision).order()


LEVELS: dict[str, Level] = {
    "random": _random,
    "cadet": cadet.order,
    "commander": _commander,
    "admiral": admiral.order,
}

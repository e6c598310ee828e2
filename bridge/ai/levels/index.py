"""The AI levels by name."""

from collections.abc import Callable

from bridge.ai.routine.commander import Commander
from bridge.ai.routine.helm import retraces
from bridge.battle.orders import Order, Spool, Surrender
from bridge.battle.rules.engine import BattleDecision
from bridge.core.seeded import Stream

from . import admiral, cadet

Level = Callable[[BattleDecision, Stream], Order]


def _random(decision: BattleDecision, stream: Stream) -> Order:
    """A baseline: any legal order, but it never surrenders, withdraws or retraces a move."""
    ship = decision.battle.ships[decision.actor]
    orders = (order for order in decision.legal() if not isinstance(order, Surrender | Spool))
    return stream.choice([order for order in orders if not retraces(ship, order)])


def _commander(decision: BattleDecision, stream: Stream) -> Order:
    return Commander(decision).order()


LEVELS: dict[str, Level] = {
    "random": _random,
    "cadet": cadet.order,
    "commander": _commander,
    "admiral": admiral.order,
}

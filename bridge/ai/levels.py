"""The AI levels by name."""

from collections.abc import Callable

from ..engine import BattleDecision
from ..orders import Order, Spool, Surrender
from ..seeded import Stream
from . import admiral, cadet
from .commander import Commander

Level = Callable[[BattleDecision, Stream], Order]


def _random(decision: BattleDecision, stream: Stream) -> Order:
    """A baseline: any legal order, but it never surrenders or withdraws."""
    return stream.choice([o for o in decision.legal() if not isinstance(o, Surrender | Spool)])


def _commander(decision: BattleDecision, stream: Stream) -> Order:
    return Commander(decision).order()


LEVELS: dict[str, Level] = {
    "random": _random,
    "cadet": cadet.order,
    "commander": _commander,
    "admiral": admiral.order,
}

"""The cadet: the commander's routine with a beginner's habits and lapses."""

from attrs import evolve

from bridge.ai.routine.commander import Commander
from bridge.ai.routine.style import COMMANDER
from bridge.battle.orders import Order, Speak
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.turn import end_phase
from bridge.core.seeded import Stream

# It steers for the best shot now, and does not ask what the other helm will do about it.
_STYLE = evolve(COMMANDER, foresight=False)
_TRADES = (1, 2, 2, 3, 3, 4)
_HOARDS_COURAGE = 0.35
_AIMS_AT_THE_HULL = 0.6
_FORGETS_TO_SPEAK = 0.2


def order(decision: BattleDecision, stream: Stream) -> Order:
    """Return the cadet's order at a decision, with its lapses drawn from `stream`."""
    cadet = Commander(decision)
    # Orders to take a ship whole, or to stop one, are too plain to forget.
    aims_at_hull = not cadet.intent.must_not_escape and stream.random() < _AIMS_AT_THE_HULL
    cadet.style = evolve(
        _STYLE,
        always_trade=stream.choice(_TRADES),
        always_aim="hull" if aims_at_hull else None,
        uses_courage=stream.random() >= _HOARDS_COURAGE,
    )
    chosen = cadet.order()
    if isinstance(chosen, Speak) and stream.random() < _FORGETS_TO_SPEAK:
        return end_phase(cadet.ship, decision.kind)
    return chosen

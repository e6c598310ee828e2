"""Trial fights: a position played on by the AI, with dice that are not the game's."""

from attrs import evolve

from bridge.battle.edits import Begin
from bridge.battle.rules import engine, turn
from bridge.battle.state import Battle, PendingFiring
from bridge.core.seeded import Stream

_DEFAULT_TURN_LIMIT = 20
# How much more thought an order takes on the full bridge.
_FULL_BRIDGE_WORK = 3


def trial_seed(number: int) -> int:
    """Return the seed of the trial fight with this number."""
    return Stream(0, f"trial/{number}").die(1 << 64) - 1


def trial_start(battle: Battle) -> Battle:
    """Return a copy of a battle that will come to an end with no GM."""
    start = battle.copy()
    if start.phase == "muster":
        engine.apply(start, Begin())
    # No GM is asked in a trial fight, so whatever waits for one goes ahead.
    start.pending = tuple(
        evolve(work, allowed=True) if isinstance(work, PendingFiring) else work
        for work in start.pending
    )
    start.desk, start.turn_limit = False, start.turn_limit or start.turn + _DEFAULT_TURN_LIMIT
    if start.pending:
        turn.settle(start, [])
    return start


def work_of_an_answer(battle: Battle) -> int:
    """Return the work of one order or roll in a battle. It is 2 in a duel by the book."""
    return len(battle.ships) * (_FULL_BRIDGE_WORK if battle.rules.full_bridge else 1)

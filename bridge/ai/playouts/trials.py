"""Trial fights: a position played on by the AI, with dice that are not the game's."""

from collections.abc import Callable, Iterator

from attrs import evolve

from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import Level
from bridge.battle.edits import Begin
from bridge.battle.rules import engine, turn
from bridge.battle.state import Battle, PendingFiring
from bridge.core.cancellation import yield_or_cancel
from bridge.core.seeded import fight_seed

_DEFAULT_TURN_LIMIT = 20
# How much more thought an order takes on the full bridge.
_FULL_BRIDGE_WORK = 3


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


def play_trial(battle: Battle, number: int, level_of: Callable[[str], Level]) -> Iterator[None]:
    """Play the trial fight with this number in place, yielding after each answer."""
    for _ in play_out(battle, fight_seed(0, number, "trial"), level_of):
        yield_or_cancel()
        yield


def work_of_an_answer(battle: Battle) -> int:
    """Return the work of one order or roll in a battle. It is 2 in a duel by the book."""
    return len(battle.ships) * (_FULL_BRIDGE_WORK if battle.rules.full_bridge else 1)

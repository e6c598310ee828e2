"""The answers that the program gives: seeded dice, and an AI's orders."""

from collections.abc import Callable, Iterator

from . import engine
from .ai.levels import LEVELS, Level
from .dice import Dice
from .engine import BattleDecision
from .facts import Answer, Event
from .orders import Order
from .prompts import Roll
from .seeded import Stream, seeded_throw
from .state import Battle


def unspoiled(decision: BattleDecision) -> BattleDecision:
    """The decision as its own side may know it."""
    if not engine.has_secrets(decision.battle, decision.side):
        return decision
    seen = engine.view(decision.battle, decision.side)
    return BattleDecision(seen, decision.kind, decision.actor, decision.side)


def ai_order(level: Level, decision: BattleDecision, seed: int) -> Order:
    # Intruders follow their own goals, whoever commands the ship that they are on.
    level = LEVELS["commander"] if decision.kind == "intruders" else level
    return level(unspoiled(decision), Stream(seed, f"ai/{decision.key}"))


def play_out(
    battle: Battle, seed: int, level_of: Callable[[str], Level]
) -> Iterator[tuple[Answer, list[Event]]]:
    """Play a battle to its end in place, with no history, yielding each answer and its events."""
    while battle.outcome is None:
        prompt = engine.prompt(battle)
        answer: Answer
        if isinstance(prompt, Roll):
            answer = Dice(tuple([seeded_throw(seed, pool) for pool in prompt.pools]))
        else:
            assert isinstance(prompt, BattleDecision)
            answer = ai_order(level_of(prompt.actor), prompt, seed)
        yield answer, engine.apply(battle, answer)

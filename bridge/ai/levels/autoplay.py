"""Playing a battle with no people: seeded dice, and an AI's orders."""

from collections.abc import Callable, Iterator

from attrs import evolve

from bridge.battle.orders import Order
from bridge.battle.rules import engine
from bridge.battle.rules.engine import BattleDecision, GmDecision, as_known_to_side
from bridge.battle.state import Battle
from bridge.core.dice import Dice, count
from bridge.core.prompts import Roll
from bridge.core.records import Answer, Event
from bridge.core.seeded import Stream, seeded_throw

from .index import LEVELS, Level
from .side_scenes import play_unseen


def without_clues(decision: BattleDecision) -> BattleDecision:
    """Return the decision as its side knows it, with the clues removed: those are for players."""
    known = as_known_to_side(decision)
    return evolve(known, battle=evolve(known.battle, clues=())) if known.battle.clues else known


def ai_order(
    level: Level, decision: BattleDecision, seed: int, *, takes_clues: bool = False
) -> Order:
    """Return a level's order, chosen from only what its side may know.

    It `takes_clues` only in a battle that has no players to leave them to.
    """
    # Intruders follow their own goals, whoever commands the ship that they are on.
    level = LEVELS["commander"] if decision.kind == "intruders" else level
    known = as_known_to_side(decision) if takes_clues else without_clues(decision)
    return level(known, Stream(seed, f"ai/{decision.key}"))


def play_out(
    battle: Battle, seed: int, level_of: Callable[[str], Level]
) -> Iterator[tuple[Answer, list[Event]]]:
    """Play a battle to its end in place, with no history, yielding each answer and its events."""
    while battle.outcome is None:
        prompt = engine.prompt(battle)
        if isinstance(prompt, Roll):
            throws, results = [], []
            for pool in prompt.pools:
                throws.append(throw := seeded_throw(seed, pool))
                results.append(count(pool, throw.faces))
            yield Dice(tuple(throws)), engine.take_dice(battle, results)
        elif isinstance(prompt, BattleDecision):
            order = ai_order(level_of(prompt.actor), prompt, seed, takes_clues=True)
            yield order, engine.take_order(battle, prompt, order)
        else:
            assert isinstance(prompt, GmDecision)
            answer = play_unseen(battle, seed) if prompt.kind == "scene" else next(prompt.legal())
            yield answer, engine.apply(battle, answer)

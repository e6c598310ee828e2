"""The orders that are suggested for the whole phase of a ship that the GM runs."""

from itertools import groupby
from typing import NamedTuple

from bridge.ai.levels import officers
from bridge.battle import orders as o
from bridge.battle.edits import TakePhase
from bridge.battle.rules import engine
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.state import Battle
from bridge.core import odds
from bridge.core.dice import Dice, Pool, Throw
from bridge.core.prompts import Roll
from bridge.game.game import Game
from bridge.game.visibility import is_ending_hidden
from bridge.present.battle.officers_course import safe_step
from bridge.present.battle.wording import order_text

# The kinds of decision that make up a phase, with the words for one in which nothing is done.
_IDLE = {
    "initiative": "",
    "movement": "Hold position",
    "action": "End the Action",
    "intruders": "The intruders wait",
}


class SuggestedPhase(NamedTuple):
    """The edit that takes a phase, and its orders in words."""

    edit: TakePhase
    words: tuple[str, ...]


def _average_throw(pool: Pool) -> Throw:
    """A pool's usual result. The game's own dice would let a suggestion foresee them."""
    if pool.sides:
        return Throw((1,) * pool.dice)
    return Throw(successes=round(sum(n * p for n, p in enumerate(odds.pool_distribution(pool)))))


def _next_decision(battle: Battle, first: BattleDecision) -> BattleDecision | None:
    """Give any waiting rolls average dice, and return the decision if it is of the same phase."""
    while isinstance(prompt := engine.prompt(battle), Roll):
        engine.apply(battle, Dice(tuple(map(_average_throw, prompt.pools))))
    if not isinstance(prompt, BattleDecision):
        return None
    return prompt if (prompt.kind, prompt.actor) == (first.kind, first.actor) else None


def _with_repeats(words: list[str]) -> tuple[str, ...]:
    """These orders' words, with each run of the same order said once."""
    runs = ((text, len([*run])) for text, run in groupby(words))
    return tuple(
        text + {1: "", 2: ", twice"}.get(times, f", {times} times") for text, times in runs
    )


def suggested_phase(game: Game) -> SuggestedPhase | None:
    """The rest of the waiting phase as the commander would play it, if the GM runs its ship."""
    first = game.waiting
    if not isinstance(first, BattleDecision) or first.kind not in _IDLE:
        return None
    seat = game.seating.of(first.actor)
    is_the_gms = seat.control == "gm" or first.kind == "intruders"
    if not (first.battle.desk and is_the_gms) or is_ending_hidden(game.scene):
        return None
    battle, orders, words = first.battle.copy(), list[o.Order](), list[str]()
    while decision := _next_decision(battle, first):
        orders.append(order := safe_step(decision, officers.suggestion(decision, seat)))
        if isinstance(order, o.EndPhase):
            break
        words.append(order_text(battle, order))
        if isinstance(order, o.Trade):
            break
        engine.apply(battle, order)
    # Said once, so that a whole Action fits beside the orders at 80x24.
    if courage := sum(x.boost.costs_courage for x in orders if isinstance(x, o.RollOrder)):
        words.append(f"These take {courage} Courage")
    edit = TakePhase(first.actor, tuple(orders))
    return SuggestedPhase(edit, _with_repeats(words) or (_IDLE[first.kind],))

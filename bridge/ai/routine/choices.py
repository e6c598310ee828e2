"""Answering a choice, by the price of what each option brings and the exact odds of its roll."""

from collections.abc import Callable

from bridge.battle.orders import Decide, DecideByRoll
from bridge.battle.rules import choices, engine
from bridge.battle.state import Battle, Ship

from .action_prices import worth

# Keeps Courage and Speech dice back from a roll on which little hangs.
_BOOST_COST = 0.4


def answer_value(battle: Battle, order: Decide | DecideByRoll) -> float:
    """Return what an answer to the waiting choice is worth, as far as its outcomes are known."""
    side, firing = battle.ships[order.ship].side, choices.waiting_choice(battle).firing
    option = choices.option_of(battle, order)
    value = worth(battle, side, option.do, firing)
    if isinstance(order, Decide):
        return value
    works = engine.chances(battle, order, engine.pool_size(battle, order))[-1]
    spent = _BOOST_COST * (order.boost.costs_courage + order.boost.speech)
    return works * value + (1 - works) * worth(battle, side, option.fail, firing) - spent


def best_answer(
    battle: Battle, ship: Ship, boosted: Callable[[DecideByRoll], list[DecideByRoll]]
) -> Decide | DecideByRoll:
    """Return the best answer, or the first of equals. `boosted` lists a roll with extra dice."""
    answers = choices.answers(battle, ship)
    answers += [
        more for each in answers if isinstance(each, DecideByRoll) for more in boosted(each)
    ]
    return max(answers, key=lambda order: answer_value(battle, order))

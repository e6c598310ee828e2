"""The results of a roll that a puzzle must tell apart, with their exact chances."""

from collections.abc import Iterator
from functools import partial

from bridge.ai.evaluate.outcomes import cap_of_rule, roll_outcomes
from bridge.battle.orders import Fire, Order
from bridge.battle.rules import crew
from bridge.battle.state import Battle, PendingRoll
from bridge.core.dice import EXCEPTIONAL, Dice, Pool, Throw

from .goals import Goal
from .reduction import conditions_matter, ships_that_matter


def _success_cap(battle: Battle, goal: Goal, task: PendingRoll, pool: Pool) -> int | None:
    """Return the successes past which more make no difference to the goal, or None if all count."""
    ship, order = battle.ships[pool.owner], task.order
    if task.kind == "rocked":
        has_a_part = ship.id == goal.ship or pool.officer == crew.holder(ship, "tactical")
        return int(has_a_part and ship.id in ships_that_matter(battle, goal))
    if task.kind == "speech":
        return 0
    assert isinstance(order, Order)
    # An exceptional roll can give back Courage, which matters to a gunner who has none.
    least = 0 if ship.minor or ship.officers[pool.officer].courage else EXCEPTIONAL
    least = 0 if pool.officer in ship.tally.inspired or ship.id != goal.ship else least
    if isinstance(order, Fire):
        return max(least, 1) if ship.spec.weapons[order.weapon].kind == "missile" else None
    most = cap_of_rule(battle, order)
    return None if most is None else max(least, most)


def puzzle_outcomes(battle: Battle, goal: Goal, task: PendingRoll) -> Iterator[tuple[float, Dice]]:
    """Yield each result of the awaited roll that differs for the goal, with its chance."""
    if task.kind == "scatter":
        ship = battle.ships[task.pools[0].owner]
        if not conditions_matter(battle, goal, ship, ships_that_matter(battle, goal)):
            return iter([(1.0, Dice((Throw((1,)),)))])
    return roll_outcomes(battle, task, partial(_success_cap, battle, goal, task))

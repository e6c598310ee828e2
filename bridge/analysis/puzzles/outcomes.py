"""Every way that a roll can fall, with its exact chance. Results that do the same are one."""

from collections.abc import Iterator
from functools import partial

from bridge.ai.evaluate.outcomes import cap_of_rule, roll_outcomes
from bridge.battle.orders import Fire, Order
from bridge.battle.state import Battle, Rolling
from bridge.core.dice import EXCEPTIONAL, Dice, Pool

from .essence import acting
from .goals import Goal


def _most(battle: Battle, goal: Goal, task: Rolling, pool: Pool) -> int | None:
    """The successes past which more make no difference, if there is such a number."""
    ship, order = battle.ships[pool.owner], task.order
    if task.kind == "rocked":
        return int(ship.id in acting(battle, goal))
    if task.kind == "speech":
        return 0
    assert isinstance(order, Order)
    # An exceptional roll can give back Courage, which matters to a gunner who has none.
    least = 0 if ship.minor or ship.officers[pool.officer].courage else EXCEPTIONAL
    least = 0 if pool.officer in ship.tally.inspired else least
    if isinstance(order, Fire):
        return max(least, 1) if ship.spec.weapons[order.weapon].kind == "missile" else None
    most = cap_of_rule(battle, order)
    return None if most is None else max(least, most)


def falls(battle: Battle, goal: Goal, task: Rolling) -> Iterator[tuple[float, Dice]]:
    """For a single pool they come with the fewest successes first."""
    return roll_outcomes(battle, task, partial(_most, battle, goal, task))

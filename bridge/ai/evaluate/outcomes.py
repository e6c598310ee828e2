"""The ways that an awaited roll can fall, with their exact chances."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import prod

from bridge.battle.orders import Order
from bridge.battle.rules import engine
from bridge.battle.rules.registry import ORDERS
from bridge.battle.state import Battle, PendingRoll
from bridge.core import odds
from bridge.core.dice import Dice, Pool, Throw

# Gives the successes past which more make no difference to a pool's roll, or None if all count.
SuccessCap = Callable[[Pool], int | None]


def roll_outcomes(
    battle: Battle, roll: PendingRoll, cap: SuccessCap, rarest: float = 0.0
) -> Iterator[tuple[float, Dice]]:
    """Yield each different result of a roll, with its chance. One pool's come from fewest to most.

    Successes from a pool's `cap` up are one result, and so are its highest results while together
    they are less likely than `rarest`. A contest has one result for each margin that matters.
    """
    order = roll.order
    if isinstance(order, Order) and ORDERS[type(order)].against:
        margins = engine.chances(battle, order, roll.pools[0].size)
        for chance, throw in _by_successes(margins, rarest):
            yield chance, Dice((throw, Throw(successes=0)))
        return
    for result in product(*[_pool_outcomes(pool, cap, rarest) for pool in roll.pools]):
        yield prod([chance for chance, _ in result]), Dice(tuple([throw for _, throw in result]))


def cap_of_rule(battle: Battle, order: Order) -> int | None:
    """Return the most successes that an order's own rule can use, or None if it names no limit."""
    most = ORDERS[type(order)].most
    return most(battle, battle.ships[order.ship], order) if most else None


def _pool_outcomes(pool: Pool, cap: SuccessCap, rarest: float) -> list[tuple[float, Throw]]:
    """Return one pool's different throws with their chances. A plain die has one for each face."""
    if pool.sides:
        return [(1 / pool.sides, Throw((face,))) for face in range(1, pool.sides + 1)]
    return _by_successes(odds.distribution(pool.size, cap(pool)), rarest)


def _by_successes(chances: Sequence[float], rarest: float) -> list[tuple[float, Throw]]:
    """Pair each chance with its number of successes, merging a tail that is rarer than `rarest`."""
    kept = list(chances)
    while len(kept) > 1 and kept[-1] < rarest:
        tail = kept.pop()
        kept[-1] += tail
    return [(chance, Throw(successes=count)) for count, chance in enumerate(kept)]

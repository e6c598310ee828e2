"""Every way that a roll can fall, with its exact chance. Results that do the same are one."""

from collections.abc import Iterator
from itertools import product
from math import prod

from bridge.battle.orders import Fire, Order
from bridge.battle.rules import engine
from bridge.battle.rules.book import ORDERS
from bridge.battle.state import Battle, Rolling
from bridge.core import odds
from bridge.core.dice import EXCEPTIONAL, Dice, Pool, Throw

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
    most = ORDERS[type(order)].most
    return max(least, most(battle, ship, order)) if most else None


def _throws(pool: Pool, most: int | None) -> list[tuple[float, Throw]]:
    if pool.sides:
        return [(1 / pool.sides, Throw((face,))) for face in range(1, pool.sides + 1)]
    return [(p, Throw(successes=n)) for n, p in enumerate(odds.distribution(pool.size, most))]


def falls(battle: Battle, goal: Goal, task: Rolling) -> Iterator[tuple[float, Dice]]:
    """For a single pool they come with the fewest successes first."""
    order = task.order
    if isinstance(order, Order) and ORDERS[type(order)].against:
        for net, chance in enumerate(engine.chances(battle, order, task.pools[0].size)):
            yield chance, Dice((Throw(successes=net), Throw(successes=0)))
        return
    each = (_throws(p, None if p.sides else _most(battle, goal, task, p)) for p in task.pools)
    for fall in product(*each):
        yield prod([chance for chance, _ in fall]), Dice(tuple([throw for _, throw in fall]))

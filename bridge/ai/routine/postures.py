"""How two ships can stand to each other, and what it costs the helm to get there.

A posture is a small number for a range and the two arcs, so that tables can be lists.
"""

from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from bridge.battle.rules.geometry import aspect
from bridge.battle.state import Ship
from bridge.core.terms import BANDS, FACINGS, Arc, Facing

Spot = tuple[int, Facing]
# For each band from the first, the Maneuvers more that entering it costs. Empty if none does.
Tolls = tuple[int, ...]
# The range, the arcs that bear, and the arc that is hit.
Meaning = tuple[int, tuple[Arc, ...], Arc]
_SPOTS = tuple(product(range(1, BANDS + 1), FACINGS))


@cache
def posture(mine: Spot, theirs: Spot) -> int:
    hit_on_me, hit_on_them = aspect(*theirs, *mine)[1], aspect(*mine, *theirs)[1]
    return 4 * abs(mine[0] - theirs[0]) + 2 * (hit_on_me == "aft") + (hit_on_them == "aft")


def between(ship: Ship, other: Ship) -> int:
    """The posture in which two ships stand now, as the first sees it."""
    return posture((ship.band, ship.facing), (other.band, other.facing))


@cache
def meanings() -> dict[int, Meaning]:
    """What each posture stands for."""
    return {posture(a, b): (abs(a[0] - b[0]), *aspect(*a, *b)) for a in _SPOTS for b in _SPOTS}


@cache
def reversed_postures() -> dict[int, int]:
    """Each posture as the other ship sees it."""
    return {posture(a, b): posture(b, a) for a in _SPOTS for b in _SPOTS}


class Plan(NamedTuple):
    cost: int
    mine: Spot
    theirs: Spot
    # The posture as each of the two ships sees it.
    ours: int
    reverse: int


def crossed(start: int, end: int) -> range:
    """The bands that a ship enters on its way, in order."""
    step = 1 if end > start else -1
    return range(start + step, end + step, step)


@lru_cache(maxsize=1024)
def spots(start: Spot, price: int | None, tolls: Tolls = ()) -> tuple[tuple[int, Spot], ...]:
    """Where a ship can be put, with the cost, cheapest first."""
    if price is None:
        return ((0, start),)

    def cost(spot: Spot) -> int:
        bands = crossed(start[0], spot[0])
        toll = sum([tolls[band - 1] for band in bands]) if tolls else 0
        return price * (len(bands) + (spot[1] != start[1])) + toll

    return tuple(sorted((cost(spot), spot) for spot in _SPOTS))


@lru_cache(maxsize=1024)
def plans(
    mine: Spot, theirs: Spot, budget: int, own_price: int | None, their_price: int | None
) -> tuple[Plan, ...]:
    """All that the helm can reach, cheapest first. A ship that cannot be moved has no price."""
    found = [
        (cost + push, push, abs(2 * me[0] - BANDS - 1), me, them)
        for cost, me in spots(mine, own_price)
        if cost <= budget
        for push, them in spots(theirs, their_price)
        if cost + push <= budget
    ]
    return tuple(
        [Plan(cost, a, b, posture(a, b), posture(b, a)) for cost, _, _, a, b in sorted(found)]
    )


@lru_cache(maxsize=4096)
def by_posture(
    mine: Spot, theirs: Spot, budget: int, own_price: int | None, their_price: int | None
) -> dict[int, Plan]:
    """The cheapest plan for each posture, which is all that matters between two ships alone."""
    found: dict[int, Plan] = {}
    for plan in plans.__wrapped__(mine, theirs, budget, own_price, their_price):
        found.setdefault(plan.ours, plan)
    return found


@cache
def _typical() -> dict[int, tuple[Spot, Spot]]:
    """Each posture as near the middle of the map as it fits."""
    pairs = sorted(product(_SPOTS, _SPOTS), key=lambda p: -abs(p[0][0] + p[1][0] - BANDS - 1))
    return {posture(*pair): pair for pair in pairs}


@lru_cache(maxsize=256)
def within(budget: int, own_price: int | None, their_price: int | None) -> dict[int, int]:
    """For each posture, those that the helm can reach from it, as one bit each."""
    return {
        start: sum([1 << end for end in by_posture(*pair, budget, own_price, their_price)])
        for start, pair in _typical().items()
    }


@lru_cache(maxsize=256)
def sources(budget: int, own_price: int | None, their_price: int | None) -> dict[int, int]:
    """For each posture, those from which the helm can reach it, as the other ship sees them."""
    reached, flip = within(budget, own_price, their_price), reversed_postures()
    return {
        end: sum([1 << flip[start] for start, ends in reached.items() if ends >> end & 1])
        for end in reached
    }

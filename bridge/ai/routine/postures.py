"""How two ships can stand to each other, and what it costs the helm to get there."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from attrs import frozen

from bridge.battle.rules.geometry import firing_arcs
from bridge.battle.state import Ship
from bridge.core.terms import BANDS, FACINGS, Arc, Facing

Spot = tuple[int, Facing]
# For each band from the first, the Maneuvers more that entering it costs. Empty if none does.
Tolls = tuple[int, ...]
# The Maneuvers that a helm pays for one move or turn of its own ship, and of the other. None for a
# ship that it cannot move.
MoveCosts = tuple[int | None, int | None]
_SPOTS = tuple(product(range(1, BANDS + 1), FACINGS))


@frozen(eq=False)
class Posture:
    """How a ship stands to a target: the range, its own arcs that bear, and the arc that is hit.

    Each exists once, in POSTURES, so they are compared and hashed by identity, which is fast.
    """

    distance: int
    arcs: tuple[Arc, ...]
    arc_hit: Arc
    # Its place in POSTURES.
    index: int


def _geometry(mine: Spot, theirs: Spot) -> tuple[int, tuple[Arc, ...], Arc]:
    """Return the range, the first ship's arcs that bear, and the second's arc that is hit."""
    return abs(mine[0] - theirs[0]), *firing_arcs(*mine, *theirs)


_BY_GEOMETRY = {
    geometry: Posture(*geometry, index)
    for index, geometry in enumerate(sorted({_geometry(a, b) for a in _SPOTS for b in _SPOTS}))
}
POSTURES = tuple(_BY_GEOMETRY.values())


@cache
def posture(mine: Spot, theirs: Spot) -> Posture:
    """Return the posture of a ship at one spot toward a target at another."""
    return _BY_GEOMETRY[_geometry(mine, theirs)]


def between(ship: Ship, other: Ship) -> Posture:
    """Return the posture in which two ships stand now, as the first sees it."""
    return posture((ship.band, ship.facing), (other.band, other.facing))


@cache
def reversed_postures() -> dict[Posture, Posture]:
    """Map each posture to the same position as the other ship sees it."""
    return {posture(a, b): posture(b, a) for a in _SPOTS for b in _SPOTS}


class Plan(NamedTuple):
    """Where one Movement would leave a ship and one enemy, and its cost in Maneuvers."""

    cost: int
    mine: Spot
    theirs: Spot
    # The posture as the steering ship sees it, and as the enemy does.
    posture: Posture
    reverse: Posture


def bands_entered(start: int, end: int) -> range:
    """Return the bands that a ship enters on its way from one band to another, in order."""
    step = 1 if end > start else -1
    return range(start + step, end + step, step)


@lru_cache(maxsize=1024)
def spots_by_cost(
    start: Spot, price: int | None, tolls: Tolls = ()
) -> tuple[tuple[int, Spot], ...]:
    """Return every spot that a ship can be put in, with its cost in Maneuvers, cheapest first."""
    if price is None:
        return ((0, start),)

    def cost(spot: Spot) -> int:
        bands = bands_entered(start[0], spot[0])
        toll = sum([tolls[band - 1] for band in bands]) if tolls else 0
        return price * (len(bands) + (spot[1] != start[1])) + toll

    return tuple(sorted((cost(spot), spot) for spot in _SPOTS))


@cache
def plan(cost: int, mine: Spot, theirs: Spot) -> Plan:
    """Return the plan that ends on these spots. There are few, so all searches share them."""
    return Plan(cost, mine, theirs, posture(mine, theirs), posture(theirs, mine))


@lru_cache(maxsize=1024)
def plans(
    mine: Spot, theirs: Spot, budget: int, own_cost: int | None, forced_cost: int | None
) -> tuple[Plan, ...]:
    """Return every plan within a budget, cheapest first. A ship whose cost is None is not moved."""
    found = [
        (cost + push, push, abs(2 * me[0] - BANDS - 1), me, them)
        for cost, me in spots_by_cost(mine, own_cost)
        if cost <= budget
        for push, them in spots_by_cost(theirs, forced_cost)
        if cost + push <= budget
    ]
    return tuple([plan(cost, me, them) for cost, _, _, me, them in sorted(found)])


@lru_cache(maxsize=4096)
def cheapest_plans(
    mine: Spot, theirs: Spot, budget: int, own_cost: int | None, forced_cost: int | None
) -> dict[Posture, Plan]:
    """Return the cheapest plan for each posture, which is all that matters in a plain duel."""
    found: dict[Posture, Plan] = {}
    for each in plans.__wrapped__(mine, theirs, budget, own_cost, forced_cost):
        found.setdefault(each.posture, each)
    return found


@cache
def _central_spots() -> dict[Posture, tuple[Spot, Spot]]:
    """Return a pair of spots for each posture, as near the middle of the map as it fits."""
    pairs = sorted(product(_SPOTS, _SPOTS), key=lambda p: -abs(p[0][0] + p[1][0] - BANDS - 1))
    return {posture(*pair): pair for pair in pairs}


# A set of postures, as a number with the bit of each one's index. Sets are compared very often.
PostureSet = int
PostureSets = dict[Posture, PostureSet]


def _set_of(members: Iterable[Posture]) -> PostureSet:
    """Return the set of these postures, none of which may come twice."""
    return sum([1 << each.index for each in members])


@lru_cache(maxsize=256)
def reachable(budget: int, own_cost: int | None, forced_cost: int | None) -> PostureSets:
    """Map each posture to those that a helm can reach from it within a budget."""
    return {
        start: _set_of(cheapest_plans(*pair, budget, own_cost, forced_cost))
        for start, pair in _central_spots().items()
    }


@lru_cache(maxsize=256)
def sources(budget: int, own_cost: int | None, forced_cost: int | None) -> PostureSets:
    """Map each posture to those from which a helm can reach it, as the other ship sees those."""
    reached, flip = reachable(budget, own_cost, forced_cost), reversed_postures()
    return {
        end: _set_of([flip[start] for start, ends in reached.items() if ends >> end.index & 1])
        for end in reached
    }


def minimax(
    ranked: list[tuple[float, Posture]], sources: PostureSets, openings: PostureSet
) -> float:
    """Return the value of the posture that is reached when two helms both steer their best.

    The first helm chooses among `openings`, and the second replies. `ranked` lists every posture
    with its value, the second helm's favourite first, and `sources` says from which openings it can
    reach each. Going down the list rules out the openings that allow each reply, and the first helm
    chooses the opening that is ruled out last.
    """
    for value, end in ranked:
        openings &= ~sources[end]
        if not openings:
            return value
    return ranked[-1][0]

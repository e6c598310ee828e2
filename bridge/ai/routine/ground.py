"""What terrain means to a helm: the cost of each way, and the fire from each pair of bands."""

from collections.abc import Iterator

from attrs import evolve

from bridge.battle.rules import marks, movement, terrain
from bridge.battle.state import Battle, Ship
from bridge.core.terms import BANDS

from . import firepower, postures, prices
from .firepower import VolleyTable
from .postures import MoveCosts, Plan, Spot, posture

_BANDS = range(1, BANDS + 1)


def is_uneven(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    """Whether it matters which bands the two are in and pass through, and not just their range."""
    return bool(battle.terrain) or any(
        terrain.harms(battle, each, "enter") or movement.toll(battle, each, each.band)
        for each in (ship, enemy)
    )


class _Going:
    """One ship's ways across the map, as the rules would have them."""

    def __init__(self, battle: Battle, ship: Ship) -> None:
        self.battle, self.ship = battle, ship
        self.tolls = tuple([movement.toll(battle, ship, band) for band in _BANDS])
        self._harmful = [band for band in _BANDS if terrain.harms(battle, ship, "enter", band)]
        self._scrapes: dict[tuple[Spot, int], float | None] = {}
        self.stays = {band: prices.turn_end(battle, ship, band) for band in _BANDS}

    def scrape(self, start: Spot, end: int) -> float | None:
        """The boxes that it loses on that way, or None if nothing strikes it."""
        if (start, end) not in self._scrapes:
            lost = None
            if struck := [
                band for band in postures.crossed(start[0], end) if band in self._harmful
            ]:
                lost = prices.entering(self.battle, self.ship, start, struck[0])
            self._scrapes[start, end] = lost
        return self._scrapes[start, end]

    def boxes_lost(self, first: Spot, last: int) -> float:
        """Return the boxes lost in going to `first`, on to band `last`, and ending the turn there.

        Terrain strikes a moving ship only once a turn.
        """
        on_the_way = self.scrape((self.ship.band, self.ship.facing), first[0])
        if on_the_way is None:
            on_the_way = self.scrape(first, last) or 0.0
        return self.stays[last] + on_the_way


class Chart:
    """The map between a ship and one enemy. Worths are the ship's, in boxes."""

    def __init__(self, battle: Battle, ship: Ship, enemy: Ship, care: float, zeal: float) -> None:
        self._battle, self._care, self._zeal = battle, care, zeal
        self._ours, self._theirs = _Going(battle, ship), _Going(battle, enemy)
        # Bands with the same terrain have the same tables.
        kinds = [[marks.in_force(battle, s, band) for s in (ship, enemy)] for band in _BANDS]
        self._like = {band: kinds.index(kinds[band - 1]) + 1 for band in _BANDS}
        self._tables: dict[tuple[int, int], tuple[VolleyTable, VolleyTable]] = {}

    def tables(self, mine: Spot, theirs: Spot) -> tuple[VolleyTable, VolleyTable]:
        """The ship's fire and the enemy's."""
        key = self._like[mine[0]], self._like[theirs[0]]
        if key not in self._tables:
            ship, enemy = (
                evolve(self._ours.ship, band=key[0]),
                evolve(self._theirs.ship, band=key[1]),
            )
            battle = self._battle
            self._tables[key] = (
                firepower.table(battle, ship, enemy),
                firepower.table(battle, enemy, ship),
            )
        return self._tables[key]

    def plans(self, mine: Spot, theirs: Spot, budget: int, costs: MoveCosts) -> list[Plan]:
        """The ship's, cheapest first."""
        tolls = self._ours.tolls, self._theirs.tolls
        return sorted(_plans(mine, theirs, budget, costs, tolls, None), key=lambda plan: plan.cost)

    def replies(
        self, plan: Plan, budget: int, costs: MoveCosts, likely: Plan | None
    ) -> Iterator[Plan]:
        """The enemy's. Those that leave it where the likely one does come first."""
        tolls = self._theirs.tolls, self._ours.tolls
        return _plans(plan.theirs, plan.mine, budget, costs, tolls, likely)

    def on_the_way(self, plan: Plan, reply: Plan) -> float:
        """What the terrain does to both as they are moved, and where the turn's end finds them."""
        theirs = self._theirs.boxes_lost(plan.theirs, reply.mine[0])
        return self._zeal * theirs - self._care * self._ours.boxes_lost(plan.mine, reply.theirs[0])


def _plans(
    mine: Spot,
    theirs: Spot,
    budget: int,
    costs: MoveCosts,
    tolls: tuple[postures.Tolls, postures.Tolls],
    likely: Plan | None,
) -> Iterator[Plan]:
    own, forced = (
        postures.spots(mine, costs[0], tolls[0]),
        postures.spots(theirs, costs[1], tolls[1]),
    )
    if likely:
        own = tuple(sorted(own, key=lambda entry: entry[1] != likely.mine))
    for cost, me in own:
        for push, them in forced:
            if cost + push > budget:
                break
            yield Plan(cost + push, me, them, posture(me, them), posture(them, me))

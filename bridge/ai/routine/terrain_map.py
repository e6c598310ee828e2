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


def terrain_matters(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    """Return whether the bands that two ships are in or cross matter, and not just their range."""
    return bool(battle.terrain) or any(
        terrain.harms(battle, each, "enter") or movement.entry_cost(battle, each, each.band)
        for each in (ship, enemy)
    )


class TerrainCosts:
    """What moving through the terrain and ending the turn in it would cost one ship."""

    def __init__(self, battle: Battle, ship: Ship) -> None:
        self.battle, self.ship = battle, ship
        self.tolls = tuple([movement.entry_cost(battle, ship, band) for band in _BANDS])
        self._harmful = [band for band in _BANDS if terrain.harms(battle, ship, "enter", band)]
        self._entry_damage: dict[tuple[Spot, int], float | None] = {}
        self.turn_end_damage = {band: prices.turn_end_cost(battle, ship, band) for band in _BANDS}

    def entry_damage(self, start: Spot, end: int) -> float | None:
        """Return the boxes lost on the way from a spot to a band, or None if nothing strikes."""
        if (start, end) not in self._entry_damage:
            lost = None
            if struck := [
                band for band in postures.bands_entered(start[0], end) if band in self._harmful
            ]:
                lost = prices.entry_cost(self.battle, self.ship, start, struck[0])
            self._entry_damage[start, end] = lost
        return self._entry_damage[start, end]

    def boxes_lost(self, first: Spot, last: int) -> float:
        """Return the boxes lost in going to `first`, on to band `last`, and ending the turn there.

        Terrain strikes a moving ship only once a turn.
        """
        on_the_way = self.entry_damage((self.ship.band, self.ship.facing), first[0])
        if on_the_way is None:
            on_the_way = self.entry_damage(first, last) or 0.0
        return self.turn_end_damage[last] + on_the_way


class TerrainMap:
    """The moves and volleys of a ship and one enemy in terrain. Values are the ship's, in boxes."""

    def __init__(
        self, battle: Battle, ship: Ship, enemy: Ship, caution: float, priority: float
    ) -> None:
        self._battle, self._caution, self._priority = battle, caution, priority
        self._ours, self._theirs = TerrainCosts(battle, ship), TerrainCosts(battle, enemy)
        # Bands with the same terrain have the same tables.
        kinds = [[marks.in_force(battle, s, band) for s in (ship, enemy)] for band in _BANDS]
        self._first_band_like = {band: kinds.index(kinds[band - 1]) + 1 for band in _BANDS}
        self._tables: dict[tuple[int, int], tuple[VolleyTable, VolleyTable]] = {}

    def tables(self, mine: Spot, theirs: Spot) -> tuple[VolleyTable, VolleyTable]:
        """Return the ship's volley table and the enemy's, for the terrain at these two spots."""
        key = self._first_band_like[mine[0]], self._first_band_like[theirs[0]]
        if key not in self._tables:
            ship, enemy = (
                evolve(self._ours.ship, band=key[0]),
                evolve(self._theirs.ship, band=key[1]),
            )
            battle = self._battle
            self._tables[key] = (
                firepower.volley_table(battle, ship, enemy),
                firepower.volley_table(battle, enemy, ship),
            )
        return self._tables[key]

    def plans(self, mine: Spot, theirs: Spot, budget: int, costs: MoveCosts) -> list[Plan]:
        """Return every plan that the ship's helm can pay for, cheapest first."""
        tolls = self._ours.tolls, self._theirs.tolls
        return sorted(_plans(mine, theirs, budget, costs, tolls, None), key=lambda plan: plan.cost)

    def replies(
        self, plan: Plan, budget: int, costs: MoveCosts, likely: Plan | None
    ) -> Iterator[Plan]:
        """Yield the enemy's replies to a plan, first those that end where the `likely` one does."""
        tolls = self._theirs.tolls, self._ours.tolls
        return _plans(plan.theirs, plan.mine, budget, costs, tolls, likely)

    def harm_value(self, plan: Plan, reply: Plan) -> float:
        """Return the terrain's harm to the enemy less that to the ship, in this turn."""
        theirs = self._theirs.boxes_lost(plan.theirs, reply.mine[0])
        return self._priority * theirs - self._caution * self._ours.boxes_lost(
            plan.mine, reply.theirs[0]
        )


def _plans(
    mine: Spot,
    theirs: Spot,
    budget: int,
    costs: MoveCosts,
    tolls: tuple[postures.Tolls, postures.Tolls],
    likely: Plan | None,
) -> Iterator[Plan]:
    """Yield every pair of spots to which a helm can move its ship and the other within a budget."""
    own, forced = (
        postures.spots_by_cost(mine, costs[0], tolls[0]),
        postures.spots_by_cost(theirs, costs[1], tolls[1]),
    )
    if likely:
        own = tuple(sorted(own, key=lambda entry: entry[1] != likely.mine))
    for cost, me in own:
        for push, them in forced:
            if cost + push > budget:
                break
            yield Plan(cost + push, me, them, posture(me, them), posture(them, me))

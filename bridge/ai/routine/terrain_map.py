"""What terrain means to a helm: the cost of each way, and the fire from each pair of bands."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from bridge.battle.effects import Terrain
from bridge.battle.rules import marks, movement, overlaps, terrain
from bridge.battle.state import Battle, Ship
from bridge.core.memo import Memo
from bridge.core.terms import BANDS

from . import firepower, postures, prices
from .firepower import VolleyTable
from .postures import MoveCosts, Plan, Spot

_BANDS = range(1, BANDS + 1)


def terrain_matters(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    """Return whether the bands that two ships are in or cross matter, and not just their range."""
    if marks.has_only_conditions(battle, ship) and marks.has_only_conditions(battle, enemy):
        return False
    return bool(battle.terrain) or any(
        terrain.harms(battle, each, "enter") or movement.entry_cost(battle, each, each.band)
        for each in (ship, enemy)
    )


class _BandCosts(NamedTuple):
    """What the bands would cost a ship, wherever it is."""

    tolls: postures.Tolls
    # The bands that hurt it as it enters, and the boxes that ending the turn in each would cost.
    harmful: list[int]
    turn_end_damage: dict[int, float]


_BAND_COSTS: Memo[_BandCosts] = Memo(256)


def _band_costs(battle: Battle, ship: Ship) -> _BandCosts:
    """Return what the bands would cost a ship, which is the same at most steps of a course."""
    key = (
        (battle.rules.fingerprint, battle.terrain, ship.spec.fingerprint, ship.side, ship.status),
        (ship.marks, ship.facing, ship.tally.scraped, *ship.boxes.items(), *ship.conditions),
    )
    if found := _BAND_COSTS.get(key):
        return found
    found = _BandCosts(
        tuple([movement.entry_cost(battle, ship, band) for band in _BANDS]),
        [band for band in _BANDS if terrain.harms(battle, ship, "enter", band)],
        {band: prices.turn_end_cost(battle, ship, band) for band in _BANDS},
    )
    return _BAND_COSTS.keep(key, found)


class TerrainCosts:
    """What moving through the terrain and ending the turn in it would cost one ship."""

    def __init__(self, battle: Battle, ship: Ship) -> None:
        self.battle, self.ship = battle, ship
        self.tolls, self._harmful, self.turn_end_damage = _band_costs(battle, ship)
        self.is_harmless = not (self._harmful or any(self.turn_end_damage.values()))
        self._entry_damage: dict[tuple[Spot, int], float | None] = {}
        self._boxes_lost: dict[tuple[Spot, int], float] = {}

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
        if not self._harmful:
            return self.turn_end_damage[last]
        if (lost := self._boxes_lost.get((first, last))) is None:
            on_the_way = self.entry_damage((self.ship.band, self.ship.facing), first[0])
            if on_the_way is None:
                on_the_way = self.entry_damage(first, last) or 0.0
            lost = self._boxes_lost[first, last] = self.turn_end_damage[last] + on_the_way
        return lost


class TerrainMap:
    """The moves and volleys of a ship and one enemy in terrain. Values are the ship's, in boxes."""

    def __init__(
        self, battle: Battle, ship: Ship, enemy: Ship, caution: float, priority: float
    ) -> None:
        self._battle, self._caution, self._priority = battle, caution, priority
        self._ours, self._theirs = TerrainCosts(battle, ship), TerrainCosts(battle, enemy)
        self.is_harmless = self._ours.is_harmless and self._theirs.is_harmless
        self._first_band_like = _first_bands_alike(battle.terrain, ship.side, enemy.side)
        self._tables: dict[tuple[int, int], tuple[VolleyTable, VolleyTable]] = {}

    def tables(self, mine: Spot, theirs: Spot) -> tuple[VolleyTable, VolleyTable]:
        """Return the ship's volley table and the enemy's, for the terrain at these two spots."""
        key = self._first_band_like[mine[0]], self._first_band_like[theirs[0]]
        if (found := self._tables.get(key)) is None:
            ship, enemy = self._ours.ship.in_band(key[0]), self._theirs.ship.in_band(key[1])
            found = self._tables[key] = (
                firepower.volley_table(self._battle, ship, enemy),
                firepower.volley_table(self._battle, enemy, ship),
            )
        return found

    def plans(self, mine: Spot, theirs: Spot, budget: int, costs: MoveCosts) -> list[Plan]:
        """Return every plan that the ship's helm can pay for, cheapest first."""
        by_spot = _plans(mine, theirs, budget, costs, self._ours.tolls, self._theirs.tolls)
        return sorted(chain(*by_spot.values()), key=attrgetter("cost"))

    def replies(
        self, plan: Plan, budget: int, costs: MoveCosts, likely: Plan | None
    ) -> Iterator[Plan]:
        """Yield the enemy's replies to a plan, first those that end where the `likely` one does."""
        by_spot = _plans(
            plan.theirs, plan.mine, budget, costs, self._theirs.tolls, self._ours.tolls
        )
        first = by_spot.get(likely.mine, ()) if likely else ()
        yield from first
        for others in by_spot.values():
            if others is not first:
                yield from others

    def harm_value(self, plan: Plan, reply: Plan) -> float:
        """Return the terrain's harm to the enemy less that to the ship, in this turn."""
        theirs = self._theirs.boxes_lost(plan.theirs, reply.mine[0])
        return self._priority * theirs - self._caution * self._ours.boxes_lost(
            plan.mine, reply.theirs[0]
        )


@lru_cache(maxsize=256)
def _first_bands_alike(pieces: tuple[Terrain, ...], *sides: str) -> dict[int, int]:
    """Map each band to the first in which these sides meet the same terrain, and share tables."""
    kinds = [[overlaps.acting_in(pieces, side, band) for side in sides] for band in _BANDS]
    return {band: kinds.index(kinds[band - 1]) + 1 for band in _BANDS}


@lru_cache(maxsize=2048)
def _plans(
    mine: Spot,
    theirs: Spot,
    budget: int,
    costs: MoveCosts,
    own_tolls: postures.Tolls,
    their_tolls: postures.Tolls,
) -> dict[Spot, tuple[Plan, ...]]:
    """Return every plan that a helm can pay for, by the spot in which it leaves its own ship."""
    forced = postures.spots_by_cost(theirs, costs[1], their_tolls)
    return {
        me: tuple(
            [postures.plan(cost + push, me, them) for push, them in forced if cost + push <= budget]
        )
        for cost, me in postures.spots_by_cost(mine, costs[0], own_tolls)
        if cost <= budget
    }

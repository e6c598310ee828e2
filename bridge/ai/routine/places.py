"""What each band is worth to a ship, apart from its enemies' guns: tasks, warnings and objects."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from itertools import product

from bridge.battle.rules import armed, marks, tasks
from bridge.battle.rules.moments import Moment, both_ways
from bridge.battle.state import Battle, Ship
from bridge.core.terms import BANDS

from . import firepower, objects, task_work, trigger_values
from .objectives import Intent
from .postures import Spot, bands_entered, posture

# A value for each band, by its number. That for band 0 is never used.
ByBand = list[float]
ALL_BANDS = range(1, BANDS + 1)
# Out of reach, a ship keeps this share of a turn's work for being near, less so much a band.
_NEARLY_THERE, _EACH_BAND_AWAY = 0.45, 0.06
_LEFT_ALONE = 0.2
_NOTHING: ByBand = [0.0] * (BANDS + 1)


def with_ship_in(battle: Battle, ship: Ship, band: int) -> Battle:
    """Return the battle with one ship in another band. It shares the rest, so is only to read."""
    there = battle.copy(())
    there.ships[ship.id] = ship.in_band(band)
    return there


@cache
def _shares(reach: tuple[int, ...]) -> ByBand:
    """Return the share of a turn's work that each band is worth, if these are in reach."""
    if not reach:
        return _NOTHING
    away = [min([abs(band - each) for each in reach]) for band in ALL_BANDS]
    return [0.0, *(_NEARLY_THERE - _EACH_BAND_AWAY * bands if bands else 1.0 for bands in away)]


@lru_cache(maxsize=64)
def _journeys(start: int, ending: tuple[float, ...], entering: tuple[float, ...]) -> list[ByBand]:
    """Return `Places.journeys` from a band, given the values of ending in and entering each."""
    found = [
        [_LEFT_ALONE * first + (1 - _LEFT_ALONE) * last for last in ending] for first in ending
    ]
    for first, last in product(range(BANDS + 1), repeat=2) if any(entering) else ():
        path = (*bands_entered(start, first), *bands_entered(first, last))
        found[first][last] += sum([entering[band] for band in path])
    return found


class Places:
    """The value to one ship's side of each ship's ending this turn's Movement in each band."""

    def __init__(self, battle: Battle, ship: Ship, intent: Intent) -> None:
        self._battle, self._ship, self._intent = battle, ship, intent
        self._timed = trigger_values.timed_triggers(battle)
        self._awaited = {each.trigger.when for each in armed.every_trigger(battle)}
        self._ending: dict[str, ByBand] = {}
        self._entering: dict[str, ByBand] = {}
        self.targets = objects.to_attack(battle, ship, intent)

    @cached_property
    def matter(self) -> bool:
        """Whether any of this makes one place better than another, for the ship or an enemy."""
        ships = (self._ship, *self._battle.enemies(self._ship))
        return bool(self.targets) or any(
            any(self.ending(each)) or any(self.entering(each)) or self.pushing(each)
            for each in ships
        )

    def _work(self, ship: Ship) -> ByBand:
        """Return what this turn's work at its best task is worth to a ship, from each band."""
        battle, values = self._battle, [0.0] * (BANDS + 1)
        idle = not self._intent.minds_tasks or marks.forbidding(battle, ship, "action")
        for task in () if idle or ship.is_object else tasks.open_for(battle, ship.side):
            dice = task_work.dice_a_turn(battle, ship, task)
            gain = task_work.roll_value(battle, ship.side, task, dice)
            reach = tasks.working_bands(battle, task)
            values = [
                max(was, gain * share)
                for was, share in zip(values, _shares(tuple(reach)), strict=True)
            ]
        return values

    def _in_each_band(self, ship: Ship, value: Callable[[Battle], float]) -> ByBand:
        """Return some value of the battle with a ship in each band."""
        there = with_ship_in(self._battle, ship, ship.band)
        values = [0.0]
        for band in ALL_BANDS:
            there.ships[ship.id].band = band
            values.append(value(there))
        return values

    def _landing(self, battle: Battle) -> float:
        """Return the value of all that lands as the turn ends, with the ships where these are."""
        return trigger_values.turn_end_value(battle, self._ship.side, self._timed)

    def as_it_stands(self) -> float:
        """Return the value of this turn's work and of all that lands, if no ship moves."""
        ship, enemies = self._ship, self._battle.enemies(self._ship)
        theirs = sum([self._work(enemy)[enemy.band] for enemy in enemies])
        return self._work(ship)[ship.band] - theirs + self._landing(self._battle)

    def ending(self, ship: Ship) -> ByBand:
        """Return the value of a ship's or an object's ending in each band, beside its own."""
        if ship.id not in self._ending:
            sign, work = 1 if ship.id == self._ship.id else -1, self._work(ship)
            lands = self._timed or self._battle.delayed
            landing = self._in_each_band(ship, self._landing) if lands else _NOTHING
            values = [sign * done + landed for done, landed in zip(work, landing, strict=True)]
            self._ending[ship.id] = [0.0, *(value - values[ship.band] for value in values[1:])]
        return self._ending[ship.id]

    def entering(self, ship: Ship) -> ByBand:
        """Return the value of what a ship would set off by entering each band."""
        if "enters" not in self._awaited:
            return _NOTHING
        if ship.id not in self._entering:
            side, moments = self._ship.side, [Moment("enters", ship.id)]
            self._entering[ship.id] = self._in_each_band(
                ship, lambda there: trigger_values.moments_value(there, side, moments)
            )
        return self._entering[ship.id]

    def pushing(self, other: Ship) -> float:
        """Return the value of what the ship would set off by moving or turning another."""
        if other.id == self._ship.id or self._awaited.isdisjoint(("pushes", "pushed")):
            return 0.0
        push = both_ways("pushes", "pushed", Moment("", self._ship.id, other.id))
        return trigger_values.moments_value(self._battle, self._ship.side, push)

    def journeys(self, ship: Ship) -> list[ByBand]:
        """Return the value of a ship's going to one band and then on to another, by those two.

        The first band counts for a little, since the enemy may have other uses for its Maneuvers.
        """
        return _journeys(ship.band, tuple(self.ending(ship)), tuple(self.entering(ship)))

    @cached_property
    def _fire(self) -> list[tuple[float, Spot, firepower.VolleyTable]]:
        """Each object to attack, as its weight, its spot and the ship's volleys at it."""
        things = [(self._battle.ships[key], weight) for key, weight in self.targets.items()]
        return [
            (weight, (it.band, it.facing), firepower.volley_table(self._battle, self._ship, it))
            for it, weight in things
        ]

    def volley(self, here: Spot, shots: int) -> float:
        """Return the value of the ship's best volley at an object from a spot."""
        volleys = [weight * fire[posture(here, at)][shots][0] for weight, at, fire in self._fire]
        return max(volleys, default=0.0)


def places_for(battle: Battle, ship: Ship, intent: Intent) -> Places | None:
    """Return what the bands are worth to a ship, or None if they are all alike."""
    places = Places(battle, ship, intent) if intent.twists else None
    return places if places and places.matter else None


def best_within(values: ByBand, band: int, steps: int) -> float:
    """Return the best of some values that lies within so many bands of one."""
    return max(values[max(1, band - steps) : band + steps + 1])


def worst_within(values: ByBand, band: int, steps: int) -> float:
    """Return the worst of some values that lies within so many bands of one."""
    return min(values[max(1, band - steps) : band + steps + 1])

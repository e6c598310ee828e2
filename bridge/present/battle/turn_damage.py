"""The damage in a playout, and the odds of its total.

A shot counts by the exact odds of its roll, whatever it happened to roll. So the playouts have
only to find which shots are fired, and with what dice, and a few of them are enough.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from bridge.battle.events import BreachBurned, Hit
from bridge.battle.orders import Fire
from bridge.battle.rules import damage, geometry, weapons
from bridge.battle.specs import Weapon
from bridge.battle.state import Battle, PendingRoll
from bridge.battle.trigger_events import Affected
from bridge.core import odds
from bridge.core.records import Event

# The chance of each amount of damage, from 0 up.
Odds = tuple[float, ...]

# The share of turns that are worse than a bad one.
_WORSE_THAN_BAD = 0.1
# A beam's highest results are taken as one, once together they are less likely than this.
_RAREST = 1e-4


class Blow(NamedTuple):
    """Damage to a ship, by its odds. `by` is the ship that did it, or "" for a hazard."""

    ship: str
    by: str
    odds: Odds
    # How much of it passes the shields, on average.
    through: float


class Damage(NamedTuple):
    """The damage of a turn: its average, and that of a bad turn, which one in ten will pass."""

    mean: float
    bad: int

    @property
    def text(self) -> str:
        """The two figures in words: "6.5, or 10 in a bad turn"."""
        if self.bad < round(self.mean, 1):
            # A few very bad turns have raised the average above the usual bad one.
            return f"{self.mean:.1f}, though seldom over {self.bad}"
        return f"{self.mean:.1f}, or {self.bad} in a bad turn"


def _certainly(amount: int) -> Odds:
    """The odds of damage that is not in doubt."""
    return (0.0,) * amount + (1.0,)


@lru_cache(maxsize=256)
def _shot_odds(weapon: Weapon, pool: int, soak: int) -> Odds:
    """The odds of a shot's damage, after soak."""
    results = odds.likely_results(pool, _RAREST)
    dealt = [max(0, weapons.damage_dealt(weapon, rolled) - soak) for rolled in range(len(results))]
    chances = [0.0] * (max(dealt) + 1)
    for amount, chance in zip(dealt, results, strict=True):
        chances[amount] += chance
    return tuple(chances)


def waiting_shot(battle: Battle) -> Blow | None:
    """The shot whose dice the battle is waiting for. None if there is none, or it is harmless."""
    roll = battle.pending[0] if battle.pending else None
    if not (isinstance(roll, PendingRoll) and isinstance(shot := roll.order, Fire)):
        return None
    ship, target, pool = battle.ships[shot.ship], battle.ships[shot.target], roll.pools[0].size
    if not weapons.odds_of(battle, shot, pool).damage:
        return None
    weapon, arc = ship.spec.weapons[shot.weapon], geometry.arc_hit(ship, target)
    soak = sum(effect.amount for _, effect in damage.soaking(battle, target, arc, weapon.kind))
    chances, boxes = (
        _shot_odds(weapon, pool, soak),
        (damage.shield(battle, target, arc), target.structure),
    )
    hits = (damage.impact(amount, *boxes, battle.rules.hits) for amount in range(len(chances)))
    through = sum(p * hit.through for p, hit in zip(chances, hits, strict=True))
    return Blow(target.id, ship.id, chances, through)


def blows_in(
    events: Iterable[Event], structure: dict[str, int], shot: Blow | None = None
) -> Iterator[Blow]:
    """Yield the blows in some events. `shot` stands for the hit or the miss that they begin with.

    `structure` has each ship's before them, and is kept up to date: a burn tells only what is left.
    """
    if shot:
        yield shot
    for event in events:
        match event:
            case Hit():
                structure[event.ship] = event.structure
                if not (shot and event.by == shot.by):
                    yield Blow(event.ship, event.by, _certainly(event.damage), event.through)
            case BreachBurned():
                burned = structure[event.ship] - event.structure
                yield Blow(event.ship, "", _certainly(burned), burned)
                structure[event.ship] = event.structure
            case Affected() if event.action.kind in ("structure", "shields"):
                change, is_structure = event.action.amount, event.action.kind == "structure"
                structure[event.ship] += change * is_structure
                if change < 0:
                    yield Blow(event.ship, "", _certainly(-change), -change * is_structure)


def _total(blows: Iterable[Blow]) -> Odds:
    """The odds of the sum of some blows."""
    total = [1.0]
    for blow in blows:
        added = [0.0] * (len(total) + len(blow.odds) - 1)
        for amount, chance in enumerate(blow.odds):
            for so_far, before in enumerate(total if chance else ()):
                added[so_far + amount] += before * chance
        total = added
    return tuple(total)


def damage_of(turns: Iterable[tuple[float, Iterable[Blow]]]) -> Damage:
    """The damage of a turn that may go in several ways, each with its chance and its blows."""
    chances = [0.0]
    for weight, blows in turns:
        total = _total(blows)
        chances += [0.0] * (len(total) - len(chances))
        for amount, chance in enumerate(total):
            chances[amount] += weight * chance
    # Damage is in whole points, so the bad turn is the one that comes nearest to one in ten.
    worse = [1 - at_most for at_most in accumulate(chances)]
    possible = (amount for amount, chance in enumerate(chances) if chance)
    bad = min(possible, key=lambda amount: abs(worse[amount] - _WORSE_THAN_BAD))
    return Damage(sum(amount * chance for amount, chance in enumerate(chances)), bad)

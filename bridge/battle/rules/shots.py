"""The exact odds of a shot."""

from functools import lru_cache
from typing import NamedTuple

from bridge.battle.specs import Weapon
from bridge.core.odds import distribution

from .damage import impact
from .weapons import damage_dealt


class ShotOdds(NamedTuple):
    """The mean damage of a shot, and the chance of each thing that it can do."""

    damage: float
    through: float
    condition: float
    rocked: float
    kill: float


@lru_cache(maxsize=4096)
def shot_odds(weapon: Weapon, pool: int, shield: int, structure: int) -> ShotOdds:
    damage = through = condition = rocked = kill = 0.0
    for successes, chance in enumerate(distribution(pool)):
        dealt = damage_dealt(weapon, successes)
        hit = impact(dealt, shield, structure, 0)
        damage += chance * dealt
        through += chance * (hit.through > 0)
        condition += chance * hit.condition
        rocked += chance * hit.rocked
        kill += chance * hit.kill
    return ShotOdds(damage, through, condition, rocked, kill)

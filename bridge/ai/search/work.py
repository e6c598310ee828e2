"""The search's budget. It is counted in work and never in time, so that a seed repeats."""

from bridge.ai.routine.ground import is_uneven
from bridge.battle.state import Battle, Ship

# The unit is one ship's share of one win chance. These are for one decision.
TRADE = 260
COURSE = 110
ORDER = 160
_HELM_IN_A_FLEET = 2
_HELM_IN_TERRAIN = 8


def of_a_chance(battle: Battle) -> int:
    return max(2, sum([ship.active for ship in battle.ships.values()]))


def of_a_helm(battle: Battle, ship: Ship) -> int:
    """For the commander to steer this ship."""
    enemies = battle.enemies(ship)
    each = _HELM_IN_A_FLEET if len(battle.ships) > 2 else 1
    return sum([_HELM_IN_TERRAIN if is_uneven(battle, ship, e) else each for e in enemies])

"""The search's budget. It is counted in work and never in time, so that a seed repeats."""

from bridge.ai.routine.terrain_map import terrain_matters
from bridge.battle.state import Battle, Ship

# The unit is one ship's share of one win chance. These are for one decision.
FOR_A_TRADE = 260
FOR_A_COURSE = 110
FOR_AN_ORDER = 260
_HELM_IN_A_FLEET = 2
_HELM_IN_TERRAIN = 8


def win_chance_cost(battle: Battle) -> int:
    """Return the work that one win chance takes in this battle."""
    return max(2, sum([ship.active for ship in battle.ships.values()]))


def steering_cost(battle: Battle, ship: Ship) -> int:
    """Return the work that it takes for the commander to steer this ship."""
    enemies = battle.enemies(ship)
    each = _HELM_IN_A_FLEET if len(battle.ships) > 2 else 1
    return sum([_HELM_IN_TERRAIN if terrain_matters(battle, ship, e) else each for e in enemies])

"""The fight on a boarded ship: what its intruders do, and when an officer defends."""

from bridge.battle import orders as o
from bridge.battle.rules import intruders
from bridge.battle.state import Battle, PendingBlow, Ship

_COURAGE_TO_SPARE = 2


def intruders_order(battle: Battle, ship: Ship) -> o.Order | None:
    """Return the next intruder's order: sabotage, or an attack on its target or the weakest."""
    index = intruders.ready(battle, ship)[0]
    intruder = ship.intruders[index]
    if intruder.goal == "sabotage":
        systems = (intruder.target, "shields", "engines", *ship.spec.systems)
        for system in systems:
            if system in ship.spec.systems and system not in ship.conditions:
                return o.Sabotage(ship.id, "", index, system)
    standing = [station for station, officer in ship.officers.items() if officer.health]
    standing = [station for station in standing if not ship.officers[station].away]
    if not standing:
        return None
    weakest = min(standing, key=lambda station: ship.officers[station].health)
    sought = ship.crew.posts.get(intruder.target, intruder.target)
    return o.Assault(ship.id, sought if sought in standing else weakest, index)


def is_worth_a_defense(ship: Ship, blow: PendingBlow) -> bool:
    """Return whether a struck officer should spend Courage on a Spirited Defense."""
    hurt = ship.officers[blow.officer]
    return hurt.courage > _COURAGE_TO_SPARE or 2 * blow.damage >= hurt.health

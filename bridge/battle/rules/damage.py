"""What a hit does to shields, Structure and systems (5.5 to 5.10)."""

from typing import NamedTuple

from bridge.battle.events import BreachBurned, Hit
from bridge.battle.state import Battle, Rolling, Ship
from bridge.core.dice import Rolled
from bridge.core.records import Event
from bridge.core.terms import Arc

from . import conditions, endings, rocked, rolls

CONDITION_THROUGH = 2
ROCKING_DAMAGE = 3
FLEET_SIZE = 3


class Impact(NamedTuple):
    absorbed: int
    through: int
    condition: bool
    rocked: bool
    scatter: bool
    kill: bool


def impact(damage: int, shield: int, structure: int, scatter_at: int) -> Impact:
    absorbed = min(damage, shield)
    through = damage - absorbed
    return Impact(
        absorbed,
        through,
        through >= CONDITION_THROUGH,
        damage >= ROCKING_DAMAGE and through > 0,
        0 < scatter_at <= through,
        through >= structure,
    )


def strike(
    battle: Battle, ship: Ship, damage: int, arc: Arc, system: str, by: str, log: list[Event]
) -> None:
    hit = impact(damage, ship.boxes[arc], ship.structure, battle.rules.scatter_at)
    ship.boxes[arc] -= hit.absorbed
    ship.boxes["structure"] = max(0, ship.structure - hit.through)
    log.append(Hit(ship.id, by, arc, system, damage, hit.through, ship.boxes[arc], ship.structure))
    if hit.kill:
        wreck(battle, ship, system, log)
        if not ship.last_action:
            return
    if hit.condition:
        conditions.inflict(ship, system, "shot", log)
    if hit.scatter:
        _scatter(battle, ship, system, log)
    if hit.rocked:
        rocked.rock(battle, ship, log)


def wreck(battle: Battle, ship: Ship, system: str, log: list[Event]) -> None:
    """Take out a ship that has no Structure left."""
    to_come = battle.phase == "action" and ship.id in battle.queue
    if battle.phase == "movement":
        to_come = any(place.ship == ship.id for place in battle.places)
    last_action = to_come and len(battle.present()) >= FLEET_SIZE
    endings.put_out(ship, "destroyed" if system == "hull" else "disabled", log, last_action)


def burn(battle: Battle, ship: Ship, log: list[Event]) -> None:
    ship.boxes["structure"] -= 1
    log.append(BreachBurned(ship.id, ship.structure))
    if not ship.structure:
        wreck(battle, ship, "hull", log)


def _scatter(battle: Battle, ship: Ship, called: str, log: list[Event]) -> None:
    spared = (*ship.conditions, called, "hull")
    options = tuple([system for system in ship.spec.systems if system not in spared])
    if len(options) == 1:
        conditions.inflict(ship, options[0], "scatter", log)
    elif options:
        die = rolls.pool(battle, ship, "", "scatter", ((f"d{len(options)}", 1),), len(options))
        battle.pending += (Rolling("scatter", (die,), options=options),)


def scattered(battle: Battle, task: Rolling, results: list[Rolled], log: list[Event]) -> None:
    ship = battle.ships[results[0].pool.owner]
    conditions.inflict(ship, task.options[results[0].faces[0] - 1], "scatter", log)

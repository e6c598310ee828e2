"""The rules of carried damage: what lasts after a battle, what a dock mends, and what adds up.

Each rule is written once, on `Wear`. A scenario's ship holds a `Wear`, and a `Party` gives and
takes one through `Party.wear` and `Party.with_wear`.
"""

from collections.abc import Iterable, Mapping

from attrs import evolve

from bridge.battle.effects import Mark
from bridge.battle.events import Repaired
from bridge.battle.scenario import Wear
from bridge.battle.specs import Crew, ShipClass
from bridge.battle.state import Ship
from bridge.battle.trigger_events import Affected
from bridge.core.records import Event
from bridge.core.terms import weapon_system


def wear_of(ship: Ship) -> Wear:
    """Return a ship's wear as it stands. A wreck gets the 1 Structure that it needs to fight."""
    boxes = ship.boxes | {"structure": max(1, ship.structure)}
    loaded = enumerate(zip(ship.spec.weapons, ship.salvos, strict=True))
    officers = ship.officers.items()
    return Wear(
        boxes={track: left for track, left in boxes.items() if left < ship.spec.boxes[track]},
        salvos={weapon_system(at): left for at, (weapon, left) in loaded if left < weapon.salvos},
        conditions=tuple(ship.conditions),
        health={at: o.health for at, o in officers if o.health < ship.crew.sheets[at].health},
        courage={at: officer.courage for at, officer in officers},
    )


def _patched(ship: Ship, event: Event) -> int:
    """Return the Structure that an event gave back to a ship, by a repair or by a trigger."""
    if isinstance(event, Repaired) and (event.ship, event.track) == (ship.id, "structure"):
        return event.boxes
    if isinstance(event, Affected) and (event.ship, event.action.kind) == (ship.id, "structure"):
        return max(0, event.action.amount)
    return 0


def wear_after_battle(ship: Ship, events: Iterable[Event]) -> Wear:
    """Return the wear that a ship takes away from a battle that had these events.

    Structure that was repaired during the battle was only patched, and is lost again.
    """
    patches = sum(_patched(ship, event) for event in events)
    return wear_of(evolve(ship, boxes=ship.boxes | {"structure": ship.structure - patches}))


def wear_after_dock(wear: Wear) -> Wear:
    """Return the wear that is left after a dock, which restores everything but Courage."""
    return Wear(courage=wear.courage)


def marks_after_dock(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    """Return the marks that are left after a dock, which ends those that can be repaired."""
    return tuple(mark for mark in marks if mark.repair is None)


def _lower_of(
    carried: Mapping[str, int], given: Mapping[str, int], most: Mapping[str, int]
) -> dict[str, int]:
    """Return the lower of the carried and given figures. Given ones that are full are ignored."""
    worn = {key: left for key, left in given.items() if left < most.get(key, left)}
    return worn | {key: min(left, worn.get(key, left)) for key, left in carried.items()}


def worse_wear(carried: Wear, given: Wear, ship_class: ShipClass, crew: Crew) -> Wear:
    """Combine the wear that a ship brings with the wear that a scenario gives its place.

    Each figure is the worse of the two. Given wear that does not fit this class is dropped.
    """
    loads = ship_class.full_salvos()
    unhurt = {station: sheet.health for station, sheet in crew.sheets.items()}
    health = _lower_of(carried.health, given.health, unhurt)
    systems = evolve(ship_class, idle=False).systems
    faults = (system for system in (*carried.conditions, *given.conditions) if system in systems)
    return Wear(
        boxes=_lower_of(carried.boxes, given.boxes, ship_class.boxes),
        salvos=_lower_of(carried.salvos, given.salvos, loads),
        conditions=tuple(dict.fromkeys(faults)),
        # A ship needs an officer.
        health=health if any((unhurt | health).values()) else dict.fromkeys(health, 1),
        courage=given.courage
        | {at: min(n, given.courage.get(at, n)) for at, n in carried.courage.items()},
    )

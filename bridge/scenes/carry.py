"""Carrying a ship and its crew out of a fight, and into whatever follows."""

from collections.abc import Iterable, Mapping

from attrs import evolve

from bridge.battle.effects import Mark
from bridge.battle.events import Repaired
from bridge.battle.specs import ShipSetup, Wear
from bridge.battle.state import Ship
from bridge.core.records import Event
from bridge.core.terms import weapon_system


def setup_of(ship: Ship) -> ShipSetup:
    """A ship's setup with all its wear. A beaten one gets the 1 box and 1 Morale that it needs."""
    hidden = ship.status == "hidden"
    return ShipSetup(
        name=ship.name,
        ship_class=ship.spec,
        crew=ship.crew,
        side=ship.side,
        band=ship.band,
        facing=ship.facing,
        stance=ship.stance,
        warm_drive=ship.warm_drive,
        withdraws_at=ship.withdraws_at,
        minor=ship.minor,
        morale=None if ship.morale is None else max(1, ship.morale),
        hidden=hidden and ship.arrives is None,
        arrives=ship.arrives if hidden else None,
        intruders=tuple(
            evolve(intruder, arrives=1)
            for intruder in ship.intruders
            if intruder.health > 0 and intruder.side != ship.side and not intruder.home
        ),
        wear=_wear(ship),
        marks=tuple(mark for mark in ship.marks if _can_be_written(mark)),
    )


def _can_be_written(mark: Mark) -> bool:
    """What an order has aimed at another ship cannot be put in a file."""
    return not mark.other and not {*mark.by_kind} & {"speech_lost", "coordinated"}


def _wear(ship: Ship) -> Wear:
    boxes = ship.boxes | {"structure": max(1, ship.structure)}
    loaded = enumerate(zip(ship.spec.weapons, ship.salvos, strict=True))
    officers = ship.officers.items()
    return Wear(
        boxes={track: left for track, left in boxes.items() if left < ship.spec.boxes[track]},
        salvos={weapon_system(at): left for at, (weapon, left) in loaded if left < weapon.salvos},
        conditions=tuple(ship.conditions),
        health={at: o.health for at, o in officers if o.health < ship.crew.sheets[at].health},
        courage={} if ship.minor else {at: officer.courage for at, officer in officers},
    )


def lasting_structure(ship: Ship, events: Iterable[Event]) -> int:
    """The Structure that a ship keeps after a battle: repairs made during it do not last."""
    patches = sum(
        event.boxes
        for event in events
        if isinstance(event, Repaired) and (event.ship, event.track) == (ship.id, "structure")
    )
    return max(1, ship.structure - patches)


def survivor(ship: Ship, events: Iterable[Event]) -> ShipSetup:
    """A ship as it leaves a fight with these events."""
    boxes = ship.boxes | {"structure": lasting_structure(ship, events)}
    lasting = tuple(mark for mark in ship.marks if mark.turns is None and not mark.once)
    return setup_of(evolve(ship, boxes=boxes, marks=lasting))


def docked(ship: ShipSetup) -> ShipSetup:
    """A dock mends the ship and cares for its wounded. Courage stays as it was."""
    marks = tuple(mark for mark in ship.marks if mark.repair is None)
    return evolve(ship, wear=Wear(courage=ship.wear.courage), intruders=(), marks=marks)


def _worse(
    carried: Mapping[str, int], given: Mapping[str, int], most: Mapping[str, int]
) -> dict[str, int]:
    """The lower of the carried and given figures. Given ones at or over `most` are ignored."""
    worn = {key: left for key, left in given.items() if left < most.get(key, left)}
    return worn | {key: min(left, worn.get(key, left)) for key, left in carried.items()}


def carry(ship: ShipSetup, place: ShipSetup) -> ShipSetup:
    """A ship in a scenario's place, with the worse of what it brings and what the place gives."""
    spec, had, given = ship.ship_class, ship.wear, place.wear
    loads = {weapon_system(at): weapon.salvos for at, weapon in enumerate(spec.weapons)}
    sound = {station: sheet.health for station, sheet in ship.crew.sheets.items()}
    health = _worse(had.health, given.health, sound)
    systems = evolve(spec, idle=False).systems
    faults = (system for system in (*had.conditions, *given.conditions) if system in systems)
    wear = Wear(
        boxes=_worse(had.boxes, given.boxes, spec.boxes),
        salvos=_worse(had.salvos, given.salvos, loads),
        conditions=tuple(dict.fromkeys(faults)),
        # A ship needs an officer.
        health=health if any((sound | health).values()) else dict.fromkeys(health, 1),
        courage=given.courage
        | {at: min(n, given.courage.get(at, n)) for at, n in had.courage.items()},
    )
    intruders = (each for each in (*ship.intruders, *place.intruders) if each.side != place.side)
    where = {name: getattr(place, name) for name in ("side", "band", "facing", "control")}
    marks = {mark.name: mark for mark in (*ship.marks, *place.marks)}.values()
    return evolve(ship, wear=wear, intruders=tuple(intruders), marks=tuple(marks), **where)

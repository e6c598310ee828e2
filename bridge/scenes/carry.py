"""Turning a battle's ship back into a scenario's entry, and placing it in another scenario."""

from collections.abc import Iterable
from typing import get_args

from attrs import evolve

from bridge.battle.effects import FullBridgeKind, Mark
from bridge.battle.scenario import ShipSetup, Wear
from bridge.battle.state import Ship
from bridge.core.records import Event

from .wear import marks_after_dock, wear_after_battle, wear_after_dock, wear_of, worse_wear


def setup_of(ship: Ship) -> ShipSetup:
    """Return a scenario's entry for a ship as it stands in a battle, with all its wear."""
    return _setup(ship, wear_of(ship))


def _setup(ship: Ship, wear: Wear) -> ShipSetup:
    """Return a scenario's entry for a ship with this wear. One that gave up gets 1 Morale back."""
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
        wear=evolve(wear, courage={}) if ship.minor else wear,
        marks=tuple(mark for mark in ship.marks if can_be_written(mark)),
    )


def can_be_written(mark: Mark) -> bool:
    """Whether a mark can be put in a file. What an order has aimed at another ship cannot."""
    return not mark.other and not {*mark.by_kind} & {*get_args(FullBridgeKind)}


def survivor(ship: Ship, events: Iterable[Event]) -> ShipSetup:
    """Return the setup with which a ship leaves a battle that had these events."""
    lasting = tuple(mark for mark in ship.marks if mark.turns is None and not mark.once)
    return _setup(evolve(ship, marks=lasting), wear_after_battle(ship, events))


def as_remembered(ship: ShipSetup) -> ShipSetup:
    """Return what a party keeps of an enemy. As with its own ship, shields and Conditions mend."""
    boxes = {track: left for track, left in ship.wear.boxes.items() if track == "structure"}
    health = ship.wear.health
    has_an_officer = any(health.get(key, 1) for key in ship.crew.sheets)
    wear = Wear(boxes, ship.wear.salvos, (), health if has_an_officer else dict.fromkeys(health, 1))
    return ShipSetup(
        ship.name,
        ship.ship_class,
        ship.crew,
        side="",
        band=1,
        facing="left",
        minor=ship.minor,
        morale=ship.morale,
        wear=wear,
        marks=ship.marks,
    )


def setup_after_dock(ship: ShipSetup) -> ShipSetup:
    """Return the setup after a dock, which also ends intruders and marks that can be repaired."""
    marks = marks_after_dock(ship.marks)
    return evolve(ship, wear=wear_after_dock(ship.wear), intruders=(), marks=marks)


def carry_into_place(ship: ShipSetup, place: ShipSetup) -> ShipSetup:
    """Put a ship in a scenario's place, with the worse of what it brings and what it is given."""
    wear = worse_wear(ship.wear, place.wear, ship.ship_class, ship.crew)
    intruders = (each for each in (*ship.intruders, *place.intruders) if each.side != place.side)
    where = {name: getattr(place, name) for name in ("side", "band", "facing", "control")}
    marks = {mark.name: mark for mark in (*ship.marks, *place.marks)}.values()
    return evolve(ship, wear=wear, intruders=tuple(intruders), marks=tuple(marks), **where)

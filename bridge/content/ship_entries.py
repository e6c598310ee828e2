"""Reading and writing the entries of a scenario's ships and objects."""

from typing import Any, Protocol

from attrs import evolve

from bridge.battle.effects import Mark
from bridge.battle.scenario import Intruder, Scenario, ShipSetup, Wear
from bridge.battle.specs import NO_CREW, Crew, ShipClass
from bridge.core import limits
from bridge.core.terms import (
    ARCS,
    BANDS,
    CONTROLLERS,
    FACINGS,
    NO_SIDE,
    STANCES,
    TRACKS,
    weapon_system,
)
from bridge.tour.specs import TourPack

from .crews import crew_data
from .effects import bundled_marks, held_scope, held_triggers_data, mark_data, read_mark
from .intruders import intruder_data, read_intruder, read_side
from .ships import read_shield, ship_data
from .table import Table, fields, without_empty
from .triggers import read_held_triggers

MOST_ENTRIES = 24
# The stand-in for a class that cannot be read.
NO_CLASS = ShipClass("", 0, 1, 0, 0)
USUAL_KIND = "Object"


class Lookup(Protocol):
    """Reads the keys that refer to other content by an id, a path or a table."""

    def ship_class(self, table: Table) -> tuple[ShipClass | None, str]:
        """Read `class`. Returns the class, or None after a complaint, and how it was named."""

    def crew(self, table: Table) -> tuple[Crew, str]:
        """Read `crew`. Returns the crew, which is `regular` by default, and how it was named."""

    def scenario(self, table: Table) -> Scenario | None:
        """Read `scenario`. Returns None after a complaint."""

    def tour_pack(self) -> TourPack:
        """Return the tour's content, whose refits a party names."""


def read_ship_entry(table: Table, lookup: Lookup) -> ShipSetup:
    """Read one ship's entry in a scenario."""
    name = table.text("name")
    found, class_ref = lookup.ship_class(table)
    crew, crew_ref = lookup.crew(table)
    side = read_side(table)
    if not found:
        # Without the class there is nothing to hold these against.
        table.has("wear")
        table.has("intruders")
    arrives, announced = _arrival(table)
    return ShipSetup(
        name=name,
        ship_class=found or NO_CLASS,
        crew=crew,
        side=side,
        band=table.number("band", 1, BANDS),
        facing=table.term("facing", FACINGS),
        control=table.term("control", (*CONTROLLERS, "gm"), "commander"),
        stance=table.term("stance", STANCES, "balanced"),
        withdraws_at=table.number("withdraws_at", 0, limits.BOXES, 0),
        warm_drive=table.flag("warm_drive"),
        minor=table.flag("minor"),
        morale=table.number_or_none("morale", 1, limits.BOXES),
        hidden=table.flag("hidden"),
        arrives=arrives,
        announced=announced,
        intruders=(
            table.read_each("intruders", MOST_ENTRIES, _intruder, found, side, crew)
            if found
            else ()
        ),
        wear=table.table("wear").read(read_wear, found, crew) if found else Wear(),
        class_ref=class_ref,
        crew_ref=crew_ref,
        marks=read_marks(table),
    )


def _arrival(table: Table) -> tuple[int | None, bool]:
    """Read the turn on which a ship arrives, if it has one, and whether that is announced."""
    arrives, announced = (
        table.number_or_none("arrives", 1, limits.LAST_TURN),
        table.flag("announced"),
    )
    if announced and not arrives:
        table.complain("announced", "needs `arrives`, the turn to announce")
    return arrives, announced


def read_object(table: Table) -> ShipSetup:
    """Read one object's entry in a scenario."""
    shields = table.table("shields")
    fore, aft = (read_shield(shields, arc) if table.has("shields") else 0 for arc in ARCS)
    shields.finish()
    spec = ShipClass(
        table.text("kind", USUAL_KIND),
        0,
        table.number("structure", 1, limits.BOXES),
        fore,
        aft,
        immobile=table.flag("immobile"),
        description=table.prose("description"),
        triggers=read_held_triggers(table, held_scope()),
        is_object=True,
    )
    arrives, announced = _arrival(table)
    return ShipSetup(
        name=table.text("name"),
        ship_class=spec,
        crew=NO_CREW,
        side=read_side(table) if table.has("side") else NO_SIDE,
        band=table.number("band", 1, BANDS),
        facing=table.term("facing", FACINGS, "right"),
        hidden=table.flag("hidden"),
        arrives=arrives,
        announced=announced,
        wear=table.table("wear").read(read_wear, spec, NO_CREW),
        marks=read_marks(table),
    )


def read_marks(table: Table) -> tuple[Mark, ...]:
    """Read a ship's marks: the bundled ones that are flags, and its own list."""
    found = [mark for key, mark in bundled_marks().items() if table.flag(key)]
    found += table.read_each("marks", limits.MARKS - len(found), read_mark)
    if len({mark.name for mark in found}) < len(found):
        table.complain("marks", "two of them have the same name")
    return tuple(found)


def _intruder(table: Table, host: ShipClass, host_side: str, crew: Crew) -> Intruder:
    """Read an intruder aboard a ship of this class, side and crew."""
    side = read_side(table)
    if side and side == host_side:
        table.complain("side", "an intruder cannot be on the same side as the ship that it boards")
    intruder = read_intruder(table, side, evolve(host, idle=False).systems, [*crew.sheets])
    return evolve(intruder, arrives=table.number("arrives", 1, limits.LAST_TURN, 1))


def read_wear(table: Table, ship: ShipClass, crew: Crew) -> Wear:
    """Read the damage with which a ship begins."""
    boxes = {
        track: table.number(track, int(track == "structure"), ship.boxes[track])
        for track in TRACKS
        if table.has(track)
    }
    salvos = {weapon_system(i): w.salvos for i, w in enumerate(ship.weapons) if w.salvos}
    wear = Wear(
        boxes=boxes,
        salvos=table.table("salvos").numbers(0, salvos),
        conditions=table.choices("conditions", evolve(ship, idle=False).systems),
        health=table.table("health").numbers(0, {k: s.health for k, s in crew.sheets.items()}),
        courage=table.table("courage").numbers(0, dict.fromkeys(crew.sheets, limits.BOXES)),
    )
    if crew.sheets and not any(wear.health.get(station, 1) for station in crew.sheets):
        table.complain("health", "leaves the ship with no officer")
    return wear


def marks_data(marks: tuple[Mark, ...]) -> dict[str, Any]:
    """Return a ship's marks as a file's data, with a flag for each bundled one."""
    own = [mark_data(mark) for mark in marks if mark not in bundled_marks().values()]
    return {key: mark in marks for key, mark in bundled_marks().items()} | {"marks": own}


def wear_data(wear: Wear) -> dict[str, Any]:
    """Return a ship's wear as a file's data."""
    worn = fields(wear, "salvos", "health", "courage") | {"conditions": list(wear.conditions)}
    return wear.boxes | without_empty(worn)


def ship_entry_data(ship: ShipSetup) -> dict[str, Any]:
    """Return one ship's entry as a file's data."""
    data = {
        "name": ship.name,
        "class": ship.class_ref or ship_data(ship.ship_class),
        **fields(ship, "side", "band", "facing", "control"),
        "crew": ship.crew_ref or crew_data(ship.crew),
        "stance": "" if ship.stance == "balanced" else ship.stance,
        **fields(ship, "withdraws_at", "warm_drive"),
        **fields(ship, "minor", "morale", "hidden", "arrives", "announced"),
        **marks_data(ship.marks),
        "intruders": [intruder_data(each) for each in ship.intruders],
        "wear": wear_data(ship.wear),
    }
    return without_empty(data)


def object_data(setup: ShipSetup) -> dict[str, Any]:
    """Return one object's entry as a file's data."""
    spec = setup.ship_class
    data = {
        "name": setup.name,
        "kind": "" if spec.name == USUAL_KIND else spec.name,
        "side": "" if setup.side == NO_SIDE else setup.side,
        **fields(setup, "band", "facing", "hidden", "arrives", "announced"),
        **fields(spec, "structure", "immobile", "description"),
        "shields": fields(spec, *ARCS) if spec.fore or spec.aft else {},
        **marks_data(setup.marks),
        "wear": setup.wear.boxes,
    }
    return without_empty(data) | held_triggers_data(spec.triggers)

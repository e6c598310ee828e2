"""Reading and writing what builds a tour's ship: refits, their families, hulls and knacks."""

from typing import Any

from attrs import asdict, evolve

from bridge.core import limits
from bridge.core.terms import ARCS, BANDS, STATIONS
from bridge.tour.specs import (
    Family,
    Gains,
    Hull,
    Knack,
    Refit,
    Tuning,
)

from .crews import STATION_ALIASES
from .effects import held_scope, held_triggers_data, read_system, system_data
from .ship_entries import NO_CLASS, Lookup
from .ships import ARC_ALIASES, WEAPON_KINDS, read_weapon, scope_of_fittings, ship_data, weapon_data
from .table import Table, fields, normalize_key, without_empty
from .triggers import read_held_triggers

_AMOUNTS = ("prize", "structure", "salvos", "courage", "health", "flagship")


def entry_id(text: str) -> str:
    """Return the id of an entry of a tour's file, in its standard spelling."""
    return normalize_key(text).replace("_", "-")


def _signed_number(table: Table, key: str, most: int = limits.BONUS) -> int:
    """Read a number that is added to something, and is 0 if it is left out."""
    return table.number(key, -most, most, 0)


def read_amounts(table: Table) -> Gains:
    """Read the six numbers of a result, such as `prize` and `structure`."""
    prize, structure, salvos, courage, health, flagship = (
        _signed_number(table, key) for key in _AMOUNTS
    )
    return Gains(prize, structure, salvos, courage, health, flagship=flagship)


def _tuning(table: Table) -> Tuning:
    """Read a refit's change to weapons."""
    return Tuning(
        table.choice("kind", WEAPON_KINDS, ""),
        table.choice("arc", ARCS, "", ARC_ALIASES),
        *(_signed_number(table, key) for key in ("power", "salvos")),
        *(_signed_number(table, key, BANDS - 1) for key in ("near", "far")),
    )


def _fittings(table: Table) -> Refit:
    """Read what a refit, a starting ship or a family's bonus does to a ship."""
    shields = table.table("shields").read_optional(ARCS, _signed_number)
    scope = scope_of_fittings(table)
    return Refit(
        table.text("name"),
        table.text("text", "", limits.BLURB),
        _signed_number(table, "structure"),
        _signed_number(table, "initiative"),
        shields.get("fore", 0),
        shields.get("aft", 0),
        table.read_each("tunings", limits.TOUR_PARTS, _tuning),
        table.read_each("weapons", limits.TOUR_PARTS, read_weapon, scope),
        table.read_each("systems", limits.SYSTEMS, read_system, scope),
        table.table("each_stop").read(read_amounts),
        read_held_triggers(table, scope),
    )


def read_refit(table: Table) -> Refit:
    """Read one refit."""
    return evolve(_fittings(table), family=entry_id(table.text("family", "")))


def read_hull(table: Table, lookup: Lookup) -> Hull:
    """Read a starting ship: a class, and a refit that must fit it."""
    ship, fitting = lookup.ship_class(table)[0] or NO_CLASS, _fittings(table)
    for key, own, added, most in (
        ("systems", ship.special, fitting.systems, limits.SYSTEMS),
        ("weapons", ship.weapons, fitting.weapons, limits.WEAPONS),
    ):
        if len(own) + len(added) > most:
            room = f"a ship has room for {most}, and its class already has {len(own)}"
            table.complain(key, f"adds {len(added)}, but {room}")
    return Hull(ship, fitting)


def read_family(table: Table) -> Family:
    """Read a family of refits, with its bonus, which must need no room aboard."""
    bonus = table.table("bonus", required=True)
    for key in ("weapons", "systems", "each_stop", "family"):
        bonus.forbid(key, "is not for a family's bonus")
    return Family(table.text("name"), bonus.read(_fittings))


def read_knack(table: Table) -> Knack:
    """Read one knack."""
    name, text = table.text("name"), table.text("text", "", limits.BLURB)
    station = table.choice("station", STATIONS, aliases=STATION_ALIASES)
    if not table.items("triggers", limits.HELD_TRIGGERS):
        table.complain("triggers", "is missing; say what the knack reacts to")
    return Knack(name, text, station, read_held_triggers(table, held_scope(())))


def refit_data(refit: Refit) -> dict[str, Any]:
    """Return a refit as a file's data."""
    return fields(refit, "name", "text", "family", "structure", "initiative") | {
        "shields": without_empty(fields(refit, *ARCS)),
        "tunings": [without_empty(asdict(each)) for each in refit.tunings],
        "weapons": [weapon_data(each) for each in refit.weapons],
        "systems": [system_data(each) for each in refit.systems],
        "each_stop": without_empty(asdict(refit.each_stop)),
        **held_triggers_data(refit.triggers),
    }


def hull_data(hull: Hull) -> dict[str, Any]:
    """Return a starting ship as a file's data."""
    return {"class": ship_data(hull.ship_class)} | refit_data(hull.fitting)


def family_data(family: Family) -> dict[str, Any]:
    """Return a family of refits as a file's data."""
    return {"name": family.name, "bonus": without_empty(refit_data(family.bonus))}


def knack_data(knack: Knack) -> dict[str, Any]:
    """Return a knack as a file's data."""
    return fields(knack, "name", "text", "station") | held_triggers_data(knack.triggers)

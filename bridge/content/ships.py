"""Reading and writing ship class files."""

from typing import Any, get_args

from bridge.battle.specs import ShipClass, Weapon, WeaponArc, WeaponKind
from bridge.core import limits
from bridge.core.terms import ARCS, BANDS, as_term

from .actions import Scope, actions_data, read_actions
from .effects import held_scope, held_triggers_data, read_system, system_data, written_mark
from .lines_and_pictures import read_art
from .table import Table, fields, without_empty
from .triggers import read_held_triggers

ARC_ALIASES = {"forward": "fore", "front": "fore", "bow": "fore", "rear": "aft", "stern": "aft"}
WEAPON_KINDS: tuple[WeaponKind, ...] = get_args(WeaponKind)
WEAPON_ARCS: tuple[WeaponArc, ...] = get_args(WeaponArc)
SILHOUETTE_ROWS, SILHOUETTE_COLUMNS = 5, 30


def scope_of_fittings(table: Table) -> Scope:
    """Return the scope for the triggers of a class or a refit, with its own fittings' names."""
    entries = [*table.tables("weapons", limits.WEAPONS), *table.tables("systems", limits.SYSTEMS)]
    names = (entry.raw("name", "") for entry in entries)
    return held_scope(tuple(name.strip() for name in names if isinstance(name, str)))


def read_ship(table: Table) -> ShipClass:
    """Read a ship class."""
    name = table.text("name")
    shields = table.table("shields", required=True)
    scope = scope_of_fittings(table)
    ship = ShipClass(
        name=name,
        description=table.prose("description"),
        advice=table.prose("advice"),
        threat=table.number_or_none("threat", 1, limits.BOXES),
        initiative=table.number("initiative", -limits.BONUS, limits.BONUS, 0),
        structure=table.number("structure", 1, limits.BOXES),
        fore=read_shield(shields, "fore"),
        aft=read_shield(shields, "aft"),
        immobile=table.flag("immobile"),
        silhouette=read_art(table, "silhouette", SILHOUETTE_ROWS, SILHOUETTE_COLUMNS),
        weapons=table.read_each("weapons", limits.WEAPONS, read_weapon, scope),
        special=table.read_each("systems", limits.SYSTEMS, read_system, scope),
        triggers=read_held_triggers(table, scope),
    )
    shields.finish()
    names = [system.name.casefold() for system in ship.special if system.name]
    if len(set(names)) < len(names):
        table.complain("systems", "two of them have the same name")
    return ship


def read_shield(shields: Table, arc: str) -> int:
    """Read the boxes of one shield, under any of its arc's spellings."""
    given = [
        key for key in (arc, *ARC_ALIASES) if ARC_ALIASES.get(key, key) == arc and shields.has(key)
    ]
    for extra in given[1:]:
        shields.complain(extra, f"gives the {arc} shield twice")
    return shields.number(given[0] if given else arc, 0, limits.BOXES)


def read_weapon(table: Table, scope: Scope | None = None) -> Weapon:
    """Read a beam or a missile."""
    name = table.text("name")
    kind = table.choice("kind", WEAPON_KINDS)
    arc = as_term(table.choice("arc", WEAPON_ARCS, aliases=ARC_ALIASES) or "fore", WEAPON_ARCS)
    near, far = table.span("range", 0, BANDS - 1, "nearer")
    bonus = damage = salvos = 0
    if kind == "beam":
        bonus = table.number("bonus", -limits.BONUS, limits.BONUS)
        table.forbid("damage", "is for missiles; a beam deals 1 damage a success")
        table.forbid("salvos", "is for missiles; a beam never runs out")
    elif kind == "missile":
        damage = table.number("damage", 1, limits.BOXES)
        salvos = table.number("salvos", 1, limits.BOXES)
        table.forbid("bonus", "is for beams; a missile adds no dice")
    else:
        for key in ("bonus", "damage", "salvos"):
            table.has(key)
    return Weapon(
        name,
        as_term(kind or "beam", WEAPON_KINDS),
        arc,
        near,
        far,
        bonus,
        damage,
        salvos,
        read_actions(table, "on_hit", scope or held_scope()),
    )


def ship_data(ship: ShipClass) -> dict[str, Any]:
    """Return a ship class as a file's data."""
    return {
        **fields(ship, "name"),
        **without_empty(fields(ship, "description", "advice", "threat", "immobile")),
        **without_empty({"silhouette": "\n".join(ship.silhouette)}),
        **fields(ship, "initiative", "structure"),
        "shields": fields(ship, *ARCS),
        "weapons": [weapon_data(weapon) for weapon in ship.weapons],
        **without_empty({"systems": [system_data(system) for system in ship.special]}),
        **held_triggers_data(ship.triggers),
    }


def weapon_data(weapon: Weapon) -> dict[str, Any]:
    """Return a weapon as a file's data."""
    data = fields(weapon, "name", "kind", "arc") | {"range": [weapon.near, weapon.far]}
    data |= without_empty({"on_hit": actions_data(weapon.on_hit, written_mark)})
    if weapon.kind == "beam":
        return data | fields(weapon, "bonus")
    return data | fields(weapon, "damage", "salvos")

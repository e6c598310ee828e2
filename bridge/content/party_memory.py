"""Reading and writing what a party remembers: notes, its recap, rules, refits and enemies."""

from typing import Any

from attrs import evolve

from bridge.battle.scenario import ShipSetup, Wear
from bridge.battle.specs import Crew, ShipClass
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.scenes.party import Memory, Party, Refitting
from bridge.tour.party_refits import refitting

from .house_rules import read_rules, rules_data
from .ship_entries import NO_CLASS, Lookup, marks_data, read_marks, read_wear, wear_data
from .table import Table, fields, quote_value, without_empty


def _lines(table: Table, key: str, limit: int) -> list[str]:
    """Read a text that may be written as one string or as a list of them, line by line."""
    lines = []
    for entry in table.items(key, limits.HISTORY):
        is_blank = isinstance(entry, str) and not entry.strip()
        lines += ("" if is_blank else table.as_text(key, entry, limit, lines=True)).split("\n")
    return lines


def _notes(table: Table) -> str:
    """Read the GM's notes."""
    notes = "\n".join(_lines(table, "notes", limits.NOTES)).strip()
    return notes and table.as_text("notes", notes, limits.NOTES, lines=True)


def _previously(table: Table) -> tuple[str, ...]:
    """Read the players' recap."""
    typed = _lines(table, "previously", limits.PREVIOUSLY * limits.LINE)
    lines = [line.expandtabs(1) for line in typed if line.strip()]
    if len(lines) > limits.PREVIOUSLY:
        table.complain("previously", f"has {len(lines)} lines; the limit is {limits.PREVIOUSLY}")
    return tuple(table.as_text("previously", line, limits.LINE) for line in lines)


def _refitting(table: Table, ship: ShipClass | None, lookup: Lookup) -> Refitting | None:
    """Read the refits, each by its id or its name, and fit them to the class."""
    if not (entries := table.items("refits", limits.REFITS)):
        return None
    pack = lookup.tour_pack()
    by_name = {refit.name.casefold(): key for key, refit in pack.refits.items()}
    keys: list[str] = []
    for entry in entries:
        meant = by_name.get(entry.strip().casefold(), entry) if isinstance(entry, str) else entry
        if (key := table.as_choice("refits", meant, pack.refits)) in keys:
            table.complain("refits", f"{quote_value(entry)} is given twice")
        elif key:
            keys.append(key)
    try:
        return refitting(ship, keys, pack) if ship else None
    except Refused as error:
        table.complain("refits", str(error))
        return None


def _without_stock_traits(crew: Crew, written: object) -> Crew:
    """Return an enemy's crew without the Values and Natures that its table gives as empty.

    In a crew file those would be the stock crew's, but a generated enemy has none.
    """
    if not isinstance(written, dict):
        return crew
    officers = written.get("officers")
    tables = [x for x in officers if isinstance(x, dict)] if isinstance(officers, list) else []
    blank = [each.get("name") for each in tables if each.get("nature") == ""]
    sheets = {k: evolve(x, nature="") if x.name in blank else x for k, x in crew.sheets.items()}
    return evolve(crew, sheets=sheets, values=() if written.get("values") == [] else crew.values)


def _enemy(table: Table, lookup: Lookup) -> ShipSetup:
    """Read one enemy who got away."""
    name, found, crew = table.text("name"), lookup.ship_class(table)[0], lookup.crew(table)[0]
    crew = _without_stock_traits(crew, table.as_dict().get("crew"))
    # Without the class there is nothing to hold its wear against.
    has_wear = table.has("wear")
    return ShipSetup(
        name,
        found or NO_CLASS,
        crew,
        side="",
        band=1,
        facing="left",
        minor=table.flag("minor"),
        morale=table.number_or_none("morale", 1, limits.BOXES),
        wear=table.table("wear").read(read_wear, found, crew) if found and has_wear else Wear(),
        marks=read_marks(table),
    )


def read_memory(table: Table, ship: ShipClass | None, lookup: Lookup) -> Memory:
    """Read these keys of `[party]`. `ship` is its class, or None if that could not be read."""
    enemies = table.read_each("enemies", limits.ENEMIES, _enemy, lookup)
    names = [enemy.name.casefold() for enemy in enemies]
    for at, enemy in enumerate(enemies):
        if enemy.name and names[at] in names[:at]:
            problem = f"there is already an enemy called {quote_value(enemy.name)}"
            table.complain(f"enemies[{at + 1}].name", problem)
    rules = table.table("rules").read(read_rules)
    return Memory(
        _notes(table), _previously(table), rules, _refitting(table, ship, lookup), enemies
    )


def enemy_data(
    enemy: ShipSetup, ship_class: str | dict[str, Any], crew: str | dict[str, Any]
) -> dict[str, Any]:
    """Return an enemy as a file's data, with its class and its crew by id or written out."""
    data = {
        "name": enemy.name,
        "class": ship_class,
        "crew": crew,
        **fields(enemy, "minor", "morale"),
    }
    return without_empty(data | marks_data(enemy.marks) | {"wear": wear_data(enemy.wear)})


def memory_data(party: Party, enemies: list[dict[str, Any]]) -> dict[str, Any]:
    """Return what a party remembers as a file's data, given that of its enemies."""
    memory = party.memory
    data = {
        "refits": list(party.refits),
        "notes": memory.notes,
        "previously": list(memory.previously),
        "rules": rules_data(memory.rules),
        "enemies": enemies,
    }
    return without_empty(data)

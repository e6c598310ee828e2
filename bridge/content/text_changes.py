"""Changing a ship or a crew in a TOML text, with as few edits as will do it."""

from collections.abc import Callable
from functools import cache
from typing import Any

from bridge.battle.specs import Crew, ShipClass
from bridge.core import limits

from . import library, source
from .crew_changes import pair_sheets
from .crews import crew_data, officer_keys, sheet_data
from .document import KeyPath, TomlDocument
from .table import Table

LIST_KEYS = ("weapons", "systems", "officers", "aspects", "values", "complications")


def _pair_entries(old: list[Any], new: list[Any]) -> dict[int, int]:
    """Return the old index of each new entry of a list, so that comments stay with their entries.

    It finds the pairing, in order, with the greatest total likeness. A shared name counts most.
    """

    def likeness(a: Any, b: Any) -> int:
        if not isinstance(a, dict):
            return 1 + 9 * int(a == b)
        return 1 + sum(9 if key in ("name", "text") else 1 for key in a if a[key] == b.get(key))

    @cache
    def best(i: int, j: int) -> tuple[int, tuple[tuple[int, int], ...]]:
        """Return the best total likeness and its pairs, for the entries from `i` and `j` on."""
        if i == len(old) or j == len(new):
            return 0, ()
        score, rest = best(i + 1, j + 1)
        paired = score + likeness(old[i], new[j]), ((j, i), *rest)
        return max(paired, best(i + 1, j), best(i, j + 1), key=lambda option: option[0])

    return dict(best(0, 0)[1])


def change_value(document: TomlDocument, place: KeyPath, old: Any, new: Any) -> None:
    """Change what is at a place from `old` to `new`, touching only the parts that differ."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in new:
            change_value(document, (*place, key), old.get(key), new[key])
        for key in old.keys() - new.keys():
            document.remove((*place, key))
    elif place[-1] in LIST_KEYS and isinstance(old, list):
        pairs = _pair_entries(old, new)
        for now, was in pairs.items():
            change_value(document, (*place, was), old[was], new[now])
        for was in sorted(set(range(len(old))) - set(pairs.values()), reverse=True):
            document.remove((*place, was))
        for now in sorted(set(range(len(new))) - set(pairs)):
            document.insert(place, now, new[now])
    else:
        document.put(place, new)


def change_ship(document: TomlDocument, place: KeyPath, old: ShipClass, new: ShipClass) -> None:
    """Change the ship class that is written at a place."""
    was, now = ({"systems": [], **library.canonical_data(each)} for each in (old, new))
    change_value(document, place, was, now)


def _written_table(document: TomlDocument, place: KeyPath) -> Table:
    """Parse the document as it stands, and return the table at a key path."""
    table = Table(source.parse(document.text, ""), "", [])
    for key in place:
        table = table.table(str(key))
    return table


def _seat_data(crew: Crew, key: str) -> dict[str, Any]:
    """Return an officer's `station` and `role` as a file's data."""
    return {k: v for k, v in sheet_data(crew.sheets[key]).items() if k in ("station", "role")}


def _change_seats(document: TomlDocument, place: KeyPath, old: Crew, new: Crew) -> None:
    """Remove, reseat and add officers' entries. A stock officer has none until it is needed."""
    officers, moves = (*place, "officers"), pair_sheets(old, new)
    listed = officer_keys(_written_table(document, place))
    for at, key in reversed(list(enumerate(listed))):
        if key in moves:
            change_value(
                document, (*officers, at), _seat_data(old, key), _seat_data(new, moves[key])
            )
        else:
            document.remove((*officers, at))
    seated = [moves[key] for key in listed if key in moves]
    has_vacancy = "stock_officers" in crew_data(new)
    if has_vacancy:
        document.put((*place, "stock_officers"), False)
    uses_stock = _written_table(document, place).flag("stock_officers", True)
    for key, sheet in new.sheets.items():
        if key not in seated and not (uses_stock and len(sheet.stations) == 1):
            document.insert(officers, len(seated), {"name": sheet.name, **_seat_data(new, key)})
            seated.append(key)


def change_crew(
    document: TomlDocument, place: KeyPath, read: Callable[[], Crew], crew: Crew
) -> None:
    """Change the crew that is written at a place. `read` reads it from the document as it stands.

    What a file leaves out depends on its stock crew and on who sits where, so those come first.
    """
    before = read()
    change_value(document, (*place, "base"), before.base, crew.base)
    _change_seats(document, place, before, crew)
    old, new = crew_data(read()), crew_data(crew)
    written = _written_table(document, place)
    if not written.items("values", limits.BOXES) and old["values"] != new["values"]:
        document.put((*place, "values"), new["values"])
        old["values"] = new["values"]
    listed = officer_keys(written)
    sheets = zip(crew.sheets, old.pop("officers"), new.pop("officers"), strict=True)
    change_value(document, place, old, new)
    for key, was, now in sheets:
        if was != now:
            if key not in listed:
                document.insert((*place, "officers"), len(listed), {"station": key})
                listed.append(key)
            change_value(document, (*place, "officers", listed.index(key)), was, now)

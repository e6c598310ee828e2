"""Reading and writing crew files. Whatever one leaves out comes from its stock crew."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bridge.battle.specs import Aspect, Crew, Sheet
from bridge.core.records import Detail
from bridge.core.terms import ATTRIBUTES, HELPED_ROLLS, HINDERED_ROLLS, SKILLS, STATIONS

from . import away, parley_traits
from .table import Table, fields, given
from .words import ON_THE_CHANNEL, lines_data, read_lines

STOCK = ("green", "regular", "veteran", "elite")
MOST_VALUES = 3
MOST_ASPECTS = 5
STATION_ALIASES = {"engineer": "engineering", "communications": "comms", "gunner": "tactical"}
ROLL_ALIASES = {"escape": "repair"}


class _Extra(NamedTuple):
    """The reader and writer of a table that belongs to another scene, such as [officers.parley]."""

    read: Callable[[Table], Detail]
    # Gives only the keys that were written.
    data: Callable[[Any], dict[str, Any]]


_EXTRAS = {
    "parley": _Extra(parley_traits.read_profile, parley_traits.profile_data),
    "away": _Extra(away.read_profile, away.profile_data),
}


def read_crew(table: Table, stock: Callable[[str], Crew]) -> Crew:
    base_id = table.choice("base", STOCK, "regular") or "regular"
    base = stock(base_id)
    name = table.text("name", base.name)
    values = tuple(table.as_text("values", item) for item in table.items("values", MOST_VALUES))
    sheets: dict[str, Sheet] = {}
    for entry in table.tables("officers", len(STATIONS)):
        station = entry.choice("station", STATIONS, aliases=STATION_ALIASES)
        if station and station in sheets:
            entry.complain("station", f"{station} already has an officer")
        sheets[station] = _sheet(entry, base.sheets[station or "captain"])
    return Crew(
        name=name,
        sheets={station: sheets.get(station, base.sheets[station]) for station in STATIONS},
        values=values or base.values,
        base=base_id,
        description=table.prose("description"),
        lines=read_lines(table, ON_THE_CHANNEL),
    )


def blank_crew() -> Crew:
    """What the stock crews themselves are built on (rule 2.4)."""
    dots = dict.fromkeys(ATTRIBUTES, 2) | dict.fromkeys(SKILLS, 0) | {"athletics": 2, "combat": 1}
    return Crew("", {station: Sheet(station.title(), station, dots) for station in STATIONS})


def _sheet(table: Table, base: Sheet) -> Sheet:
    name = table.text("name", base.name)
    attributes, skills = table.table("attributes"), table.table("skills")
    dots: dict[str, int] = {key: attributes.number(key, 1, 5, base.dots[key]) for key in ATTRIBUTES}
    dots |= {key: skills.number(key, 0, 5, base.dots[key]) for key in SKILLS}
    aspects = table.read_each("aspects", MOST_ASPECTS, _aspect)
    nature = table.text("nature", base.nature)
    extras = {}
    for key, extra in _EXTRAS.items():
        if table.has(key) and extra.data(detail := table.table(key).read(extra.read)):
            extras[key] = detail
    for done in (attributes, skills, table):
        done.finish()
    return Sheet(name, base.station, dots, aspects, nature, extras)


def _aspect(table: Table) -> Aspect:
    return Aspect(
        table.text("text"),
        table.choices("helps", HELPED_ROLLS, ROLL_ALIASES),
        table.choices("hinders", HINDERED_ROLLS, ROLL_ALIASES),
    )


def crew_data(crew: Crew) -> dict[str, Any]:
    """A crew in the canonical keys, with nothing left to its stock crew."""
    return {
        "name": crew.name,
        **given(fields(crew, "description")),
        "base": crew.base,
        "values": list(crew.values),
        **lines_data(crew.lines),
        "officers": [_sheet_data(sheet) for sheet in crew.sheets.values()],
    }


def _sheet_data(sheet: Sheet) -> dict[str, Any]:
    return {
        **fields(sheet, "name", "station", "nature"),
        "attributes": {key: sheet.dots[key] for key in ATTRIBUTES},
        "skills": {key: sheet.dots[key] for key in SKILLS},
        "aspects": [
            {"text": aspect.text, "helps": list(aspect.helps), "hinders": list(aspect.hinders)}
            for aspect in sheet.aspects
        ],
        **given({key: _EXTRAS[key].data(detail) for key, detail in sheet.extras.items()}),
    }

"""Reading and writing crew files. Whatever one leaves out comes from its stock crew."""

from collections.abc import Callable
from typing import Any

from bridge.battle.specs import Aspect, Crew, Sheet
from bridge.core.terms import ATTRIBUTES, HELPED_ROLLS, HINDERED_ROLLS, SKILLS, STATIONS

from .extras import extras_data, read_extras
from .table import Table

STOCK = ("green", "regular", "veteran", "elite")
MOST_VALUES = 3
MOST_ASPECTS = 5
STATION_ALIASES = {"engineer": "engineering", "communications": "comms", "gunner": "tactical"}
ROLL_ALIASES = {"escape": "repair"}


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
    crew = Crew(
        name=name,
        sheets={station: sheets.get(station, base.sheets[station]) for station in STATIONS},
        values=values or base.values,
        base=base_id,
        description=table.prose("description"),
    )
    table.finish()
    return crew


def blank_crew() -> Crew:
    """What the stock crews themselves are built on (rule 2.4)."""
    dots = dict.fromkeys(ATTRIBUTES, 2) | dict.fromkeys(SKILLS, 0) | {"athletics": 2, "combat": 1}
    return Crew("", {station: Sheet(station.title(), station, dots) for station in STATIONS})


def _sheet(table: Table, base: Sheet) -> Sheet:
    name = table.text("name", base.name)
    attributes, skills = table.table("attributes"), table.table("skills")
    dots: dict[str, int] = {key: attributes.number(key, 1, 5, base.dots[key]) for key in ATTRIBUTES}
    dots |= {key: skills.number(key, 0, 5, base.dots[key]) for key in SKILLS}
    aspects = tuple(map(_aspect, table.tables("aspects", MOST_ASPECTS)))
    nature = table.text("nature", base.nature)
    sheet = Sheet(name, base.station, dots, aspects, nature, read_extras(table))
    for done in (attributes, skills, table):
        done.finish()
    return sheet


def _aspect(table: Table) -> Aspect:
    aspect = Aspect(
        table.text("text"),
        table.choices("helps", HELPED_ROLLS, ROLL_ALIASES),
        table.choices("hinders", HINDERED_ROLLS, ROLL_ALIASES),
    )
    table.finish()
    return aspect


def crew_data(crew: Crew) -> dict[str, Any]:
    """A crew in the canonical keys, with nothing left to its stock crew."""
    return {
        "name": crew.name,
        **({"description": crew.description} if crew.description else {}),
        "base": crew.base,
        "values": list(crew.values),
        "officers": [sheet_data(sheet) for sheet in crew.sheets.values()],
    }


def sheet_data(sheet: Sheet) -> dict[str, Any]:
    return {
        "name": sheet.name,
        "station": sheet.station,
        "nature": sheet.nature,
        "attributes": {key: sheet.dots[key] for key in ATTRIBUTES},
        "skills": {key: sheet.dots[key] for key in SKILLS},
        "aspects": [
            {"text": aspect.text, "helps": list(aspect.helps), "hinders": list(aspect.hinders)}
            for aspect in sheet.aspects
        ],
        **extras_data(sheet.extras),
    }

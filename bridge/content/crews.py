"""Reading and writing crew files. Whatever one leaves out comes from its stock crew."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from bridge.battle.rules.advancement import (
    MOST_OTHER_SKILLS,
    MOST_SPECIALTIES,
    skill_name,
    why_not_a_skill,
)
from bridge.battle.specs import Aspect, Crew, Sheet
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.records import SceneDetail
from bridge.core.terms import (
    ATTRIBUTES,
    HELPED_ROLLS,
    HINDERED_ROLLS,
    SKILLS,
    STATION_SKILL,
    STATIONS,
    in_bridge_order,
)

from . import away, parley_traits
from .crew_changes import USUAL_ROLE, free_role
from .lines_and_pictures import ON_THE_CHANNEL, lines_data, read_lines
from .table import REQUIRED, Table, fields, normalize_key, without_empty

STOCK = ("green", "regular", "veteran", "elite")
MOST_VALUES = 3
MOST_ASPECTS = 5
STATION_ALIASES = {"engineer": "engineering", "communications": "comms", "gunner": "tactical"}
ROLL_ALIASES = {"escape": "repair"}
_LONGEST_ROLE = 16
_BLANK = dict.fromkeys(ATTRIBUTES, 2) | dict.fromkeys(SKILLS, 0) | {"athletics": 2, "combat": 1}


class _Extra(NamedTuple):
    """The reader and writer of a table that belongs to another scene, such as [officers.parley]."""

    read: Callable[[Table], SceneDetail]
    # Gives only the keys that were written.
    data: Callable[[Any], dict[str, Any]]


_EXTRAS = {
    "parley": _Extra(parley_traits.read_profile, parley_traits.profile_data),
    "away": _Extra(away.read_profile, away.profile_data),
}


def read_crew(table: Table, stock: Callable[[str], Crew]) -> Crew:
    """Read a crew. `stock` gives the stock crew, by id, that supplies whatever it leaves out."""
    base_id = table.choice("base", STOCK, "regular") or "regular"
    base = stock(base_id)
    name = table.text("name", base.name)
    values, sheets = _values(table), dict[str, Sheet]()
    for entry in table.tables("officers", limits.OFFICERS):
        stations = _stations(entry)
        for station in stations:
            if any(station in sheet.stations for sheet in sheets.values()):
                entry.complain("station", f"{station} already has an officer")
        sheet = _sheet(entry, _default_sheet(entry, stations, base, sheets))
        sheets[sheet.station] = sheet
    held = {station for sheet in sheets.values() for station in sheet.stations}
    if table.flag("stock_officers", True):
        sheets |= {station: base.sheets[station] for station in STATIONS if station not in held}
    if not sheets:
        table.complain("officers", "needs one at least, since `stock_officers` is false")
    if len(sheets) > limits.OFFICERS:
        table.complain(
            "officers",
            f"come to {len(sheets)} with stock officers at the empty stations, and the limit is"
            f" {limits.OFFICERS}; give those stations to others, or set `stock_officers = false`",
        )
    return Crew(
        name=name,
        sheets={key: sheets[key] for key in in_bridge_order(sheets)} or base.sheets,
        values=values or base.values,
        base=base_id,
        description=table.prose("description"),
        lines=read_lines(table, ON_THE_CHANNEL),
    )


def _values(table: Table) -> tuple[str, ...]:
    """Read a crew's or an officer's Values."""
    return tuple(table.as_text("values", item) for item in table.items("values", MOST_VALUES))


def _stations(table: Table) -> tuple[str, ...]:
    """Read an officer's stations: one, a list, or none. An unreadable one is returned as ""."""
    written = table.raw("station", [] if table.has("role") else REQUIRED)
    if isinstance(written, str) and len(written) < limits.NAME:
        written = [] if normalize_key(written) == "none" else re.split(r",? and |[,/&+]", written)
    named = written[: limits.OFFICERS] if isinstance(written, list) else [written]
    if written is None:
        return ("",)
    return tuple(
        dict.fromkeys(table.as_choice("station", s, STATIONS, STATION_ALIASES) for s in named)
    )


def _default_sheet(
    table: Table, stations: tuple[str, ...], base: Crew, taken: Iterable[str]
) -> Sheet:
    """Return the stock sheet for an officer's stations or role, before their own keys."""
    if not all(stations):
        table.has("role")
        return evolve(base.sheets["captain"], station="")
    if stations:
        table.forbid("role", "is only for an officer with no station")
        return new_sheet(base, stations)
    role = normalize_key(table.text("role", USUAL_ROLE, _LONGEST_ROLE))
    if STATION_ALIASES.get(role, role) in STATIONS:
        table.complain("role", f'is a station; write `station = "{role}"`')
    elif not re.fullmatch(r"\w+", role):
        table.complain("role", "must be letters, digits and spaces")
    return new_sheet(base, [free_role(role, taken)])


def new_sheet(base: Crew, seats: Sequence[str]) -> Sheet:
    """Return a stock crew's officer for these stations, or an untrained one for this role."""
    first, *further = seats
    if first not in STATIONS:
        return Sheet(first.replace("_", " ").title(), first, _BLANK)
    skills = {STATION_SKILL[at]: base.sheets[at].dots[STATION_SKILL[at]] for at in further}
    sheet = base.sheets[first]
    return evolve(sheet, dots=sheet.dots | skills, further_stations=tuple(further))


def role_key(typed: str) -> str:
    """Return the key for a typed role. Raises Refused for one that a file cannot hold."""
    role = normalize_key(typed)
    if STATION_ALIASES.get(role, role) in STATIONS:
        raise Refused(f"{typed} is a station; a role is for an officer with none, such as a doctor")
    # Room is left for the number that tells two doctors apart.
    if not re.fullmatch(rf"\w{{1,{_LONGEST_ROLE - 2}}}", role):
        raise Refused(f"a role is up to {_LONGEST_ROLE - 2} letters, digits and spaces")
    return role


def officer_keys(table: Table) -> list[str]:
    """List the keys of the officers that a valid crew file writes out, in its order."""
    keys: list[str] = []
    for entry in table.tables("officers", limits.OFFICERS):
        keys.append(_default_sheet(entry, _stations(entry), blank_crew(), keys).station)
    return keys


def blank_crew() -> Crew:
    """Return six untrained officers, on whom the stock crews themselves are built (rule 2.4)."""
    return Crew("", {station: Sheet(station.title(), station, _BLANK) for station in STATIONS})


def _sheet(table: Table, base: Sheet) -> Sheet:
    """Read an officer's sheet, taking from `base` whatever the file leaves out."""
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
    others = table.table("other_skills").read(_other_skills)
    sheet = evolve(
        base,
        name=name,
        dots=dots,
        aspects=aspects,
        nature=nature,
        extras=extras,
        other_skills=others,
        specialties=table.table("specialties").read(_specialties, (*SKILLS, *others)),
        values=_values(table),
        experience=table.number("experience", 0, limits.EXPERIENCE, 0),
    )
    for done in (attributes, skills, table):
        done.finish()
    return sheet


def _other_skills(table: Table) -> dict[str, int]:
    """Read an officer's Skills beyond the rulebook's, with their dots."""
    found = {}
    for key in table.user_named_keys(MOST_OTHER_SKILLS):
        name, dots = skill_name(key), table.number(key, 0, 5)
        if problem := why_not_a_skill(name):
            table.complain(key, problem)
        found[name] = dots
    return found


def _specialties(table: Table, skills: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """Read an officer's specialties, by Skill."""
    found = {}
    for skill in skills:
        texts = (
            table.as_text(normalize_key(skill), each)
            for each in table.items(normalize_key(skill), MOST_SPECIALTIES)
        )
        if own := tuple(dict.fromkeys(texts)):
            found[skill] = own
    return found


def _aspect(table: Table) -> Aspect:
    """Read one Aspect."""
    return Aspect(
        table.text("text"),
        table.choices("helps", HELPED_ROLLS, ROLL_ALIASES),
        table.choices("hinders", HINDERED_ROLLS, ROLL_ALIASES),
    )


def crew_data(crew: Crew) -> dict[str, Any]:
    """Return a crew as a file's data, with nothing left to its stock crew."""
    held = sum(len(sheet.stations) for sheet in crew.sheets.values())
    return {
        "name": crew.name,
        **without_empty(fields(crew, "description")),
        "base": crew.base,
        "values": list(crew.values),
        **({"stock_officers": False} if held < len(STATIONS) else {}),
        **lines_data(crew.lines),
        "officers": [sheet_data(sheet) for sheet in crew.sheets.values()],
    }


def sheet_data(sheet: Sheet) -> dict[str, Any]:
    """Return one officer as a file's data."""
    several = list(sheet.stations) if sheet.further_stations else sheet.station
    return {
        "name": sheet.name,
        **({"station": several} if sheet.stations else {"station": "none", "role": sheet.post}),
        "nature": sheet.nature,
        **without_empty({"values": list(sheet.values), "experience": sheet.experience}),
        "attributes": {key: sheet.dots[key] for key in ATTRIBUTES},
        "skills": {key: sheet.dots[key] for key in SKILLS},
        **without_empty({"other_skills": sheet.other_skills}),
        **without_empty(
            {"specialties": {key: list(own) for key, own in sheet.specialties.items()}}
        ),
        "aspects": [
            {"text": aspect.text, "helps": list(aspect.helps), "hinders": list(aspect.hinders)}
            for aspect in sheet.aspects
        ],
        **without_empty({key: _EXTRAS[key].data(detail) for key, detail in sheet.extras.items()}),
    }

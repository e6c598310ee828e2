"""Adding, removing and reseating officers, and telling who is who after such a change."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from attrs import evolve

from bridge.battle.specs import Crew, Sheet
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.terms import STATIONS, in_bridge_order

# The role of an officer who has lost their last station.
USUAL_ROLE = "crew"


class CrewChange(NamedTuple):
    """A crew after a change of seats."""

    crew: Crew
    # The new key of each officer who stays, by their old one.
    new_keys: dict[str, str]


def pair_officers(before: Mapping[str, str], after: Mapping[str, str]) -> dict[str, str]:
    """Return each officer's key after a change, by their key before, given names by key.

    An officer is known by name, and failing that by seat, which means that they were renamed.
    """
    pairs = {key: key for key, name in before.items() if after.get(key) == name}
    for key, name in before.items():
        namesakes = [k for k, other in after.items() if other == name and k not in pairs.values()]
        if key not in pairs and namesakes:
            pairs[key] = namesakes[0]
    renamed = [key for key in before if key in after and key not in (*pairs, *pairs.values())]
    return pairs | {key: key for key in renamed}


def pair_sheets(before: Crew, after: Crew) -> dict[str, str]:
    """Return each officer's key in the later crew, by their key in the earlier one."""
    was, now = ({key: sheet.name for key, sheet in c.sheets.items()} for c in (before, after))
    return pair_officers(was, now)


def free_role(role: str, taken: Iterable[str]) -> str:
    """Return an unused key for an officer with this role and no station: doctor, or doctor_2."""
    used = set(taken)
    return next(key for n in count(1) if (key := f"{role}_{n}" if n > 1 else role) not in used)


def seated_as(sheet: Sheet, seats: Sequence[str]) -> Sheet:
    """Return the sheet with these stations, or with this one role."""
    return evolve(sheet, station=seats[0], further_stations=tuple(seats[1:]))


def with_sheets(crew: Crew, sheets: Iterable[Sheet]) -> Crew:
    """Return the crew with exactly these officers, in the bridge's order."""
    by_key = {sheet.station: sheet for sheet in sheets}
    return evolve(crew, sheets={key: by_key[key] for key in in_bridge_order(by_key)})


def reseated(crew: Crew, officer: str, seats: Sequence[str]) -> CrewChange:
    """Give an officer these stations, or one role.

    Whoever loses their last station takes those that the officer has left, or else has none.
    """
    others = {key: sheet for key, sheet in crew.sheets.items() if key != officer}
    if seats[0] not in STATIONS:
        seats = [free_role(seats[0], others)]
    vacated = [station for station in crew.sheets[officer].stations if station not in seats]
    sheets = {officer: seated_as(crew.sheets[officer], seats)}
    for key, sheet in others.items():
        kept = [seat for seat in sheet.stations or [key] if seat not in seats]
        if not kept:
            taken = (*others, *(each.station for each in sheets.values()))
            kept, vacated = vacated or [free_role(USUAL_ROLE, taken)], []
        sheets[key] = seated_as(sheet, kept)
    new_keys = {key: sheet.station for key, sheet in sheets.items()}
    return CrewChange(with_sheets(crew, sheets.values()), new_keys)


def with_recruit(crew: Crew, recruit: Sheet) -> CrewChange:
    """Add an officer, who takes the sheet's stations from whoever has them."""
    if len(crew.sheets) >= limits.OFFICERS:
        raise Refused(f"a crew has at most {limits.OFFICERS} officers")
    # No role is empty, so the recruit can wait under that key without displacing anybody.
    larger = evolve(crew, sheets=crew.sheets | {"": seated_as(recruit, [""])})
    change = reseated(larger, "", recruit.stations or [recruit.station])
    return CrewChange(change.crew, {key: change.new_keys[key] for key in crew.sheets})


def without_officer(crew: Crew, officer: str) -> CrewChange:
    """Remove an officer. Each of their stations is then worked by whoever is best at it."""
    if len(crew.sheets) == 1:
        raise Refused("a crew needs at least one officer")
    staying = {key: sheet for key, sheet in crew.sheets.items() if key != officer}
    return CrewChange(with_sheets(crew, staying.values()), {key: key for key in staying})

"""Reading and writing the files of a tour's events, refits, captains and ships."""

from collections.abc import Callable
from typing import Any, TypeVar

from attrs import asdict, evolve

from bridge.core import limits
from bridge.core.errors import ContentError
from bridge.core.terms import ARCS, BANDS
from bridge.tour import specs
from bridge.tour.specs import (
    ChoiceResult,
    EventChoice,
    Gains,
    Hull,
    Refit,
    TourEvent,
    TourPack,
    Tuning,
)

from .effects import held_triggers_data, read_system, system_data
from .lines_and_pictures import read_picture
from .scene_kinds import stage_format
from .ship_entries import NO_CLASS, Lookup
from .ships import ARC_ALIASES, WEAPON_KINDS, read_weapon, scope_of_fittings, ship_data, weapon_data
from .table import Table, fields, normalize_key, without_empty
from .tour_captains import captain_data, read_captain
from .triggers import read_held_triggers

T = TypeVar("T")
MOST_ENTRIES, _MOST_CHOICES, _MOST_OF_ONE = 200, 6, 4
_SCENE_KINDS = ("check", "parley", "away")
_AMOUNTS = ("prize", "structure", "salvos", "courage", "health", "flagship")
_LINE = 3 * limits.NAME


def _signed_number(table: Table, key: str, most: int = limits.BONUS) -> int:
    """Read a number that is added to something, and is 0 if it is left out."""
    return table.number(key, -most, most, 0)


def _amounts(table: Table) -> Gains:
    """Read the six numbers of a result, such as `prize` and `structure`."""
    prize, structure, salvos, courage, health, flagship = (
        _signed_number(table, key) for key in _AMOUNTS
    )
    return Gains(prize, structure, salvos, courage, health, flagship=flagship)


def _choice_result(table: Table) -> ChoiceResult:
    """Read a result of an event's choice: its text, and its gains and losses."""
    gains = evolve(
        _amounts(table),
        wounds=table.number("wounds", 0, limits.OFFICERS, 0),
        refit=table.flag("refit"),
        promotion=table.flag("promotion"),
        fight=table.term("fight", specs.BATTLE_STARTS) if table.has("fight") else "",
    )
    return ChoiceResult(table.text("text", limit=limits.PROSE, lines=True), gains)


def _event_choice(table: Table) -> EventChoice:
    """Read one of an event's choices, with its result or its scene and two results."""
    text, cost = table.text("text", limit=2 * limits.NAME), table.number("cost", 0, limits.BOXES, 0)
    kinds = [kind for kind in _SCENE_KINDS if table.has(kind)]
    if not kinds:
        for key in ("won", "lost", "opening"):
            table.forbid(key, "needs a `check`, a `parley` or an `away`; without one, give `then`")
        return EventChoice(text, table.table("then", required=True).read(_choice_result), cost=cost)
    kind, *more = kinds
    for extra in more:
        table.complain(extra, f"cannot be given with `{kind}`")
    table.forbid("then", f"cannot be given with `{kind}`, which needs `won` and `lost`")
    won, lost = (table.table(key, required=True).read(_choice_result) for key in ("won", "lost"))
    detail = table.table(kind).read(stage_format(kind).read)
    return EventChoice(text, won, lost, cost, kind, detail, table.prose("opening"))


def _event(table: Table) -> TourEvent:
    """Read one of a tour's events."""
    approaches = table.read_each("choices", _MOST_CHOICES, _event_choice)
    if all(each.cost for each in approaches):
        table.complain("choices", "needs one with no `cost`, for a crew with no money")
    return TourEvent(
        table.text("title"),
        table.term("sign", specs.SIGNS, "unknown"),
        table.text("rumour", "Nothing is known of it.", _LINE),
        table.text("text", limit=limits.PROSE, lines=True),
        approaches,
        read_picture(table),
    )


def _tuning(table: Table) -> Tuning:
    """Read a refit's change to weapons."""
    return Tuning(
        table.choice("kind", WEAPON_KINDS, ""),
        table.choice("arc", ARCS, "", ARC_ALIASES),
        *(_signed_number(table, key) for key in ("power", "salvos")),
        *(_signed_number(table, key, BANDS - 1) for key in ("near", "far")),
    )


def _refit(table: Table) -> Refit:
    """Read one refit."""
    shields = table.table("shields").read_optional(ARCS, _signed_number)
    scope = scope_of_fittings(table)
    return Refit(
        table.text("name"),
        table.text("text", "", _LINE),
        _signed_number(table, "structure"),
        _signed_number(table, "initiative"),
        shields.get("fore", 0),
        shields.get("aft", 0),
        table.read_each("tunings", _MOST_OF_ONE, _tuning),
        table.read_each("weapons", _MOST_OF_ONE, read_weapon, scope),
        table.read_each("systems", limits.SYSTEMS, read_system, scope),
        table.table("each_stop").read(_amounts),
        read_held_triggers(table, scope),
    )


def _hull(table: Table, lookup: Lookup) -> Hull:
    """Read a starting ship: a class, and a refit that must fit it."""
    ship, fitting = lookup.ship_class(table)[0] or NO_CLASS, _refit(table)
    for key, own, added, most in (
        ("systems", ship.special, fitting.systems, limits.SYSTEMS),
        ("weapons", ship.weapons, fitting.weapons, limits.WEAPONS),
    ):
        if len(own) + len(added) > most:
            room = f"a ship has room for {most}, and its class already has {len(own)}"
            table.complain(key, f"adds {len(added)}, but {room}")
    return Hull(ship, fitting)


def _by_id(table: Table, key: str, reader: Callable[..., T], *args: Any) -> dict[str, T]:
    """Read a list of tables with the same reader, by their `id`."""
    found: dict[str, T] = {}
    for entry in table.tables(key, MOST_ENTRIES):
        own = normalize_key(entry.text("id")).replace("_", "-")
        if own and own in found:
            entry.complain("id", f'there is already one called "{own}"')
        found[own] = entry.read(reader, *args)
    return found


def read_pack(table: Table, lookup: Lookup) -> TourPack:
    """Read a tour's file, with its events, refits, captains and starting ships."""
    return TourPack(
        _by_id(table, "events", _event),
        _by_id(table, "refits", _refit),
        _by_id(table, "captains", read_captain, lookup),
        _by_id(table, "hulls", _hull, lookup),
    )


def combine_packs(pack: TourPack, more: TourPack) -> TourPack:
    """Return a pack with another's entries. Raises ContentError if no tour could be made of it."""
    both = pack.plus(more)
    if len({each.flagship for each in both.captains.values()}) < 2:
        raise ContentError("captains: a tour needs a flagship, and at least one ordinary captain")
    return both


def _choice_result_data(result: ChoiceResult) -> dict[str, Any]:
    """Return a choice's result as a file's data."""
    return {"text": result.text} | without_empty(asdict(result.gains))


def _event_choice_data(choice: EventChoice) -> dict[str, Any]:
    """Return an event's choice as a file's data."""
    data = without_empty(fields(choice, "text", "cost", "opening"))
    if choice.lost is None:
        return data | {"then": _choice_result_data(choice.won)}
    trial = {choice.kind: stage_format(choice.kind).data(choice.detail)}
    return (
        data
        | trial
        | {"won": _choice_result_data(choice.won), "lost": _choice_result_data(choice.lost)}
    )


def _event_data(event: TourEvent) -> dict[str, Any]:
    """Return a tour's event as a file's data."""
    choices = [_event_choice_data(each) for each in event.approaches]
    return fields(event, "title", "sign", "rumour", "picture", "text") | {"choices": choices}


def _refit_data(refit: Refit) -> dict[str, Any]:
    """Return a refit as a file's data."""
    return fields(refit, "name", "text", "structure", "initiative") | {
        "shields": without_empty(fields(refit, *ARCS)),
        "tunings": [without_empty(asdict(each)) for each in refit.tunings],
        "weapons": [weapon_data(each) for each in refit.weapons],
        "systems": [system_data(each) for each in refit.systems],
        "each_stop": without_empty(asdict(refit.each_stop)),
        **held_triggers_data(refit.triggers),
    }


def _hull_data(hull: Hull) -> dict[str, Any]:
    """Return a starting ship as a file's data."""
    return {"class": ship_data(hull.ship_class)} | _refit_data(hull.fitting)


def pack_data(pack: TourPack) -> dict[str, Any]:
    """Return a pack as a file's data, with each class spelled out."""

    def listed(entries: dict[str, T], data: Callable[[T], dict[str, Any]]) -> list[dict[str, Any]]:
        return [{"id": key} | without_empty(data(each)) for key, each in entries.items()]

    return without_empty(
        {
            "events": listed(pack.events, _event_data),
            "refits": listed(pack.refits, _refit_data),
            "captains": listed(pack.captains, captain_data),
            "hulls": listed(pack.hulls, _hull_data),
        }
    )

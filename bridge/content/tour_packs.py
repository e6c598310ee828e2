"""Reading and writing a tour's files, and the events and twists in them."""

from collections.abc import Callable
from typing import Any, TypeVar

from attrs import asdict, evolve

from bridge.battle.scenario import ShipSetup
from bridge.battle.specs import NO_CREW
from bridge.battle.triggers import every_action
from bridge.core import limits
from bridge.core.errors import ContentError
from bridge.core.terms import BANDS
from bridge.tour import specs
from bridge.tour.specs import (
    ChoiceResult,
    EventChoice,
    TourEvent,
    TourPack,
    Twist,
)

from .lines_and_pictures import read_picture
from .scenarios import read_scenario, scenario_data
from .scene_kinds import stage_format
from .ship_entries import NO_CLASS, Lookup
from .table import Table, fields, suggestion, without_empty
from .tour_captains import captain_data, read_captain
from .tour_refits import (
    entry_id,
    family_data,
    hull_data,
    knack_data,
    read_amounts,
    read_family,
    read_hull,
    read_knack,
    read_refit,
    refit_data,
)

T = TypeVar("T")
MOST_ENTRIES, _MOST_CHOICES, _MOST_OBJECTS = 200, 6, 6
_NOT_FOR_A_TWIST = ("ships", "rules", "turn_limit", "difficulty", "allies", "neutral", "epilogue")
_SCENE_KINDS = ("check", "parley", "away")


def _choice_result(table: Table) -> ChoiceResult:
    """Read a result of an event's choice: its text, and its gains and losses."""
    gains = evolve(
        read_amounts(table),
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
        table.text("rumour", "Nothing is known of it.", limits.BLURB),
        table.text("text", limit=limits.PROSE, lines=True),
        approaches,
        read_picture(table),
    )


def _twist(table: Table, lookup: Lookup) -> Twist:
    """Read a twist, which is part of a scenario."""
    for key in _NOT_FOR_A_TWIST:
        table.forbid(key, "is not for a twist")
    ships = (
        ShipSetup(specs.OWN_SHIP, NO_CLASS, NO_CREW, specs.PLAYERS, 1, "right", "human"),
        ShipSetup(specs.ENEMY_SHIP, NO_CLASS, NO_CREW, specs.ENEMY, BANDS, "left"),
    )
    scenario = evolve(read_scenario(table, lookup, given=ships), ships=())
    if len(scenario.objects) > _MOST_OBJECTS:
        table.complain("objects", f"has {len(scenario.objects)}; the limit is {_MOST_OBJECTS}")
    if any(each.kind == "scene" for x in scenario.triggers for each in every_action(x.do)):
        table.complain("triggers", "a `scene` is not for a twist")
    if not scenario.briefing:
        table.complain("briefing", "is missing; tell the crew what to do")
    if not table.has("reward"):
        return Twist(scenario)
    if not any(goal.optional and goal.side == specs.PLAYERS for goal in scenario.objectives):
        table.complain("reward", f"needs an `optional` objective for {specs.PLAYERS}, to earn it")
    return Twist(scenario, table.table("reward").read(_choice_result))


def _by_id(table: Table, key: str, reader: Callable[..., T], *args: Any) -> dict[str, T]:
    """Read a list of tables with the same reader, by their `id`."""
    found: dict[str, T] = {}
    for entry in table.tables(key, MOST_ENTRIES):
        own = entry_id(entry.text("id"))
        if own and own in found:
            entry.complain("id", f'there is already one called "{own}"')
        found[own] = entry.read(reader, *args)
    return found


def read_pack(table: Table, lookup: Lookup) -> TourPack:
    """Read a tour's file, with all its lists."""
    return TourPack(
        _by_id(table, "events", _event),
        _by_id(table, "refits", read_refit),
        _by_id(table, "captains", read_captain, lookup),
        _by_id(table, "hulls", read_hull, lookup),
        _by_id(table, "families", read_family),
        _by_id(table, "knacks", read_knack),
        _by_id(table, "twists", _twist, lookup),
    )


def combine_packs(pack: TourPack, more: TourPack) -> TourPack:
    """Return a pack with another's entries. Raises ContentError if no tour could be made of it."""
    both = pack.plus(more)
    if len({each.flagship for each in both.captains.values()}) < 2:
        raise ContentError("captains: a tour needs a flagship, and at least one ordinary captain")
    for key, refit in both.refits.items():
        if refit.family and refit.family not in both.families:
            hint = suggestion(refit.family, both.families)
            raise ContentError(f'refits: "{key}" has a family that no `[[families]]` gives; {hint}')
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


def _twist_data(twist: Twist) -> dict[str, Any]:
    """Return a twist as a file's data."""
    data = scenario_data(twist.scenario).items()
    reward = {"reward": _choice_result_data(twist.reward)} if twist.reward else {}
    return {key: value for key, value in data if key not in _NOT_FOR_A_TWIST} | reward


def pack_data(pack: TourPack) -> dict[str, Any]:
    """Return a pack as a file's data, with each class spelled out."""

    def listed(entries: dict[str, T], data: Callable[[T], dict[str, Any]]) -> list[dict[str, Any]]:
        return [{"id": key} | without_empty(data(each)) for key, each in entries.items()]

    return without_empty(
        {
            "events": listed(pack.events, _event_data),
            "refits": listed(pack.refits, refit_data),
            "captains": listed(pack.captains, captain_data),
            "hulls": listed(pack.hulls, hull_data),
            "families": listed(pack.families, family_data),
            "knacks": listed(pack.knacks, knack_data),
            "twists": listed(pack.twists, _twist_data),
        }
    )

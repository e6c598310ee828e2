"""Reading and writing triggers."""

from typing import Any, get_args

from attrs import evolve

from bridge.battle.rules.answers import is_halvable
from bridge.battle.rules.helm_orders import MOST_MANEUVERS
from bridge.battle.rules.moments import MOMENTS, TIMED, MomentKind
from bridge.battle.triggers import Span, Trigger, WarningAnswer, Watched
from bridge.core import limits
from bridge.core.terms import BANDS, STATIONS, as_term

from .actions import (
    MOST_DELAY,
    MarkWriter,
    Scope,
    actions_data,
    read_actions,
    read_roll,
    read_system_word,
)
from .missions import RANGES, optional_span, spans_data
from .table import Table, fields, normalize_key, without_empty

WATCHED: tuple[Watched, ...] = get_args(Watched)
_ALIASES = {
    "enter": "enters",
    "turn_start": "turn",
    "shields": "shield",
    "shield_falls": "shield",
    "task": "task_advances",
    "manual": "gm",
}
# The keys that only some moments have, by the entry in their `narrowed_by`.
_KEYS = {
    "other": ("other",),
    "weapon": ("weapon",),
    "system": ("system",),
    "task": ("task",),
    "maneuvers": ("maneuvers",),
    "level": ("at_most", "at_least"),
}
_HOW_KEYS = {kind.how_key for kind in MOMENTS.values()} - {""}
# These come with no ship, unless the trigger asks for one.
WITHOUT_A_SHIP = (*TIMED, "gm", "task_failed")


def _forbid_other_moments_keys(table: Table, when: str, kind: MomentKind) -> None:
    """Complain of each key that narrows some moments, but not this one."""
    others = [key for entry, keys in _KEYS.items() if entry not in kind.narrowed_by for key in keys]
    for key in (*others, *sorted(_HOW_KEYS - {kind.how_key})):
        table.forbid(key, f'does not go with when = "{when}", so this could never fire')


def _level(table: Table, when: str) -> Span:
    """Read the figures to which Structure, Morale or a shield must fall."""
    most = (
        table.number("at_most", 0, limits.BOXES, 0)
        if when == "shield"
        else table.number("at_most", 0, limits.BOXES)
    )
    return table.number("at_least", 0, most, 0), most


def _with_ships(table: Table, trigger: Trigger, scope: Scope, in_terrain: bool) -> Trigger:
    """Read the keys that say which ships a trigger is about."""
    if names := scope.names:
        other = (
            table.choice("other", names.ships, "")
            if "other" in MOMENTS[trigger.when].narrowed_by
            else ""
        )
        ship, side = table.choice("ship", names.ships, ""), table.choice("side", names.sides, "")
        return evolve(trigger, ship=ship, side=side, other=other)
    for key in ("side", "other", "task", *(["ship"] if in_terrain else [])):
        table.forbid(key, "is only for a scenario's own triggers")
    watches = "" if in_terrain else table.choice("ship", ("self", *WATCHED[1:]), "self")
    return evolve(trigger, watches=as_term(watches.removeprefix("self"), WATCHED))


def _with_details(table: Table, trigger: Trigger, scope: Scope) -> Trigger:
    """Read the keys that narrow a trigger to some weapon, system, task, outcome or figure."""
    kind, names = MOMENTS[trigger.when], scope.names
    has = [key for key in kind.narrowed_by if key == "level" or table.has(key)]
    return evolve(
        trigger,
        weapon=read_system_word(table, "weapon", scope, ("beam", "missile"))
        if "weapon" in has
        else "",
        system=read_system_word(table, "system", scope) if "system" in has else "",
        task=table.choice("task", [each.name for each in names.tasks])
        if names and "task" in has
        else "",
        how=table.choice(kind.how_key, kind.hows, "") if kind.how_key else "",
        level=_level(table, trigger.when) if "level" in has else None,
        maneuvers=table.number("maneuvers", 0, MOST_MANEUVERS) if "maneuvers" in has else 0,
    )


def _uses(table: Table, trigger: Trigger, scope: Scope) -> int | None:
    """Read how many times a trigger may fire: by default once for a scenario's, or every time."""
    given = [key for key in ("uses", "repeat", "once") if table.has(key)]
    for extra in given[1:]:
        table.complain(extra, f"cannot be given with `{given[0]}`")
    if "uses" in given:
        return table.number_or_none("uses", 1, limits.BOXES)
    usual = scope.names is None or trigger.once_a_turn or table.has("every")
    repeats = not table.flag("once") if "once" in given else table.flag("repeat", usual)
    return None if repeats else 1


def _answer(table: Table, trigger: Trigger, scope: Scope) -> WarningAnswer:
    """Read one answer to a trigger's warning."""
    if not table.has("station"):
        table.complain("station", f"is missing; give one of: {', '.join(STATIONS)}")
    if scope.names and not any(action.by for action in trigger.do):
        table.forbid("range", "needs an action with `by`, the ship to measure it from")
    answer = WarningAnswer(
        table.text("name"),
        read_roll(table),
        optional_span(table, ("range",), *RANGES),
        table.flag("ship_action"),
        table.flag("halves"),
    )
    if answer.halves and trigger.do and not any(map(is_halvable, trigger.do)):
        table.complain("halves", "would do nothing, since no action has a figure to halve")
    return answer


def with_warning(table: Table, trigger: Trigger, scope: Scope) -> Trigger:
    """Read a trigger's warning, for how many turns it is shown, and its answers."""
    warning = table.text("warning", "", limits.LINE)
    if not table.has("warning"):
        table.forbid("notice", "needs a `warning` to show")
        table.forbid("answers", "needs a `warning` to answer")
    answers = table.read_each("answers", limits.ANSWERS, _answer, trigger, scope) if warning else ()
    if len({each.name.casefold() for each in answers}) < len(answers):
        table.complain("answers", "two of them have the same name")
    if warning and trigger.when == "turn" and trigger.turns == (1, 1):
        table.complain("warning", "cannot be shown before turn 1, so this could never fire")
    notice = table.number("notice", 1, MOST_DELAY, 1)
    return evolve(trigger, warning=warning, notice=notice, answers=answers)


def read_trigger(table: Table, scope: Scope, in_terrain: bool = False) -> Trigger:
    """Read one trigger. After a complaint about `when`, it returns one that does nothing."""
    when = table.choice("when", MOMENTS, aliases=_ALIASES)
    if not when:
        table.accept_other_keys()
        return Trigger("gm", ())
    _forbid_other_moments_keys(table, when, MOMENTS[when])
    trigger = Trigger(
        when,
        (),
        table.text("name", ""),
        range=optional_span(table, ("range",), *RANGES),
        bands=optional_span(table, ("bands", "band"), 1, BANDS),
        turns=optional_span(table, ("turn", "turns"), 1, limits.LAST_TURN),
        structure=optional_span(table, ("structure",), 0, limits.BOXES),
        every=table.number("every", 1, limits.BOXES, 1),
        flag=normalize_key(table.text("flag", "")),
        unless=normalize_key(table.text("unless", "")),
        once_a_turn=table.flag("once_a_turn"),
        asks_gm=table.flag("asks_gm"),
        armed=table.flag("armed", True),
    )
    if trigger.flag and trigger.flag == trigger.unless:
        table.complain("unless", "is the same flag as `flag`, so this could never fire")
    if table.has("every") and trigger.turns and trigger.turns[0] == trigger.turns[1]:
        trigger = evolve(trigger, turns=(trigger.turns[0], limits.LAST_TURN))
    trigger = _with_details(table, _with_ships(table, trigger, scope, in_terrain), scope)
    about_a_ship = bool(
        trigger.ship or trigger.side or trigger.asks_how_a_ship_stands or table.has("ship")
    )
    has_own = scope.names is None or when not in WITHOUT_A_SHIP or about_a_ship
    if table.has("other") and not has_own:
        table.complain("other", "needs `ship`, the first of the two")
    if not table.items("do", limits.ACTIONS):
        table.complain("do", "is missing; give a list of actions, such as [{ damage = 2 }]")
    do = read_actions(table, "do", evolve(scope, has_own_ship=has_own))
    return with_warning(table, evolve(trigger, do=do, uses=_uses(table, trigger, scope)), scope)


def read_held_triggers(table: Table, scope: Scope, in_terrain: bool = False) -> tuple[Trigger, ...]:
    """Read the triggers that a class, a refit, a system, a mark or terrain holds."""
    return table.read_each("triggers", limits.HELD_TRIGGERS, read_trigger, scope, in_terrain)


def _answer_data(answer: WarningAnswer) -> dict[str, Any]:
    return (
        fields(answer, "name")
        | fields(answer.roll, "station", "attribute", "skill", "successes")
        | spans_data(range=answer.range)
        | without_empty(fields(answer, "ship_action", "halves"))
    )


def trigger_data(trigger: Trigger, write_mark: MarkWriter, *, held: bool) -> dict[str, Any]:
    """Return a trigger as a file's data. `held` is for one that is not a scenario's own."""
    data = without_empty(
        fields(trigger, "name", "when")
        | {"ship": trigger.ship or trigger.watches, MOMENTS[trigger.when].how_key: trigger.how}
        | fields(trigger, "side", "other", "weapon", "system", "task", "flag", "unless")
    )
    data |= spans_data(range=trigger.range, bands=trigger.bands, turn=trigger.turns)
    data |= spans_data(structure=trigger.structure)
    if trigger.level:
        data |= {"at_most": trigger.level[1]} | without_empty({"at_least": trigger.level[0]})
    data |= {key: value for key, value in fields(trigger, "every", "notice").items() if value != 1}
    data |= without_empty(fields(trigger, "maneuvers", "warning", "once_a_turn", "asks_gm"))
    repeats = held or trigger.once_a_turn or trigger.every > 1
    if trigger.uses != (None if repeats else 1):
        data |= {"uses": trigger.uses} if trigger.uses else {"repeat": True}
    data |= {} if trigger.armed else {"armed": False}
    data |= without_empty({"answers": [_answer_data(each) for each in trigger.answers]})
    return data | {"do": actions_data(trigger.do, write_mark)}

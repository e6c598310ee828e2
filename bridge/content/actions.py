"""Reading and writing the actions of triggers. The table in the rules says what keys each has."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, get_args

from attrs import evolve, frozen

from bridge.battle import edits as d
from bridge.battle.effects import Mark, Terrain
from bridge.battle.rules.action_kind import ActionKind, Detail, Form
from bridge.battle.rules.actions import ACTIONS
from bridge.battle.scenario import Task
from bridge.battle.triggers import Action, Option, OptionRoll, Role, SideScene
from bridge.core import limits
from bridge.core.terms import (
    ATTRIBUTES,
    BANDS,
    RESULTS,
    SKILLS,
    STATION_SKILL,
    STATIONS,
    SYSTEMS,
    as_term,
    weapon_system,
)

from .crews import STATION_ALIASES
from .intruders import intruder_data, read_intruder, read_side
from .missions import RANGES, objective_data, optional_span, read_objective, spans_data
from .side_scenes import SIDE_SCENES, read_side_scene, side_scene_data
from .table import Table, fields, normalize_key, without_empty

ROLES: tuple[Role, ...] = get_args(Role)[1:]
MOST_DELAY = 9
MOST_SUCCESSES = 10
_SYSTEM_ALIASES = {"shield_generator": "shields", "warp_drive": "warp", "breach": "hull"}
_NUMBERED = (
    *map(weapon_system, range(limits.WEAPONS)),
    *(f"system{n}" for n in range(1, limits.SYSTEMS + 1)),
)
# The outcomes that every battle of an episode can have.
RESERVED_OUTCOMES = (*RESULTS, "surrender", "withdrew")
# These name a scenario's ships, sides or tasks, which a class, a mark or terrain cannot know.
_SCENARIOS_FORMS: tuple[Form, ...] = ("ship", "side", "task", "objective", "scene")
_NESTING_FORMS: tuple[Form, ...] = ("question", "scene", "mark", "terrain")
# Gives a mark or terrain as a file's data.
MarkWriter = Callable[[Mark], dict[str, Any]]


@frozen
class Names:
    """What a scenario has for its triggers to name."""

    # Its ships and objects, and those of them that begin out of sight.
    ships: tuple[str, ...]
    hidden: tuple[str, ...]
    sides: tuple[str, ...]
    tasks: tuple[Task, ...]
    # Whom a choice, a clue or an ending is for, unless it says.
    players_ship: str
    players_side: str


@frozen
class Scope:
    """Where some triggers are being read. Marks hold triggers, so their readers are passed in."""

    read_mark: Callable[[Table, Scope], Mark]
    read_terrain: Callable[[Table, Scope], Terrain]
    # None for the triggers that a class, a system, a mark or terrain holds.
    names: Names | None = None
    # The names of weapons and systems, which may be given in place of their ids.
    systems: tuple[str, ...] = ()
    depth: int = 0
    # The trigger is about a ship, so an action need not say which it is for.
    has_own_ship: bool = True

    def inside_a_mark(self) -> Scope:
        """Return the scope for the triggers of a mark or terrain that an action puts in play."""
        return evolve(self, names=None, depth=self.depth + 1, has_own_ship=True)


def read_system_word(table: Table, key: str, scope: Scope, more: tuple[str, ...] = ()) -> str:
    """Read a system or a weapon, by its id or its name, or as one of some `more` words."""
    value = table.raw(key)
    if isinstance(value, str) and normalize_key(value) in _NUMBERED:
        return normalize_key(value)
    # A weapon that is simply called "Beam" must not make that word ambiguous.
    names = (name for name in scope.systems if normalize_key(name) not in (*more, *SYSTEMS))
    return table.choice(key, (*more, *SYSTEMS, *names), aliases=_SYSTEM_ALIASES)


def _word(table: Table, key: str, form: Form, options: tuple[str, ...], scope: Scope) -> str:
    """Read a key that holds a text, or the name of something."""
    names = scope.names or Names((), (), (), (), "", "")
    match form:
        case "prose":
            return table.text(key, limit=limits.LINE)
        case "name":
            return table.text(key)
        case "system" if table.raw(key) is True:
            return next(iter(options), "hull")
        case "system":
            return read_system_word(table, key, scope, options)
        case "ship" if key == "reveal":
            is_in_sight = table.raw(key) in [
                each for each in names.ships if each not in names.hidden
            ]
            if is_in_sight:
                table.complain(
                    key, f'"{table.raw(key)}" is already in sight; give it `hidden = true`'
                )
            return "" if is_in_sight else table.choice(key, names.hidden)
        case "ship":
            return table.choice(key, dict.fromkeys((*names.ships, "self", "other")))
        case "side":
            return table.choice(key, names.sides)
        case "task":
            return table.choice(key, [task.name for task in names.tasks])
    return table.choice(key, options, aliases=STATION_ALIASES)


def _detail(table: Table, detail: Detail, scope: Scope) -> str:
    """Read one of an action's further keys, or return its default."""
    if table.has(detail.key) and table.raw(detail.key) is not False:
        return _word(table, detail.key, detail.form, detail.options, scope)
    if detail.key == "result" and normalize_key(str(table.raw("end"))) in RESULTS:
        return normalize_key(table.raw("end"))
    if detail.required:
        options = f"; give one of: {', '.join(detail.options)}" if detail.options else ""
        table.complain(detail.key, f"is missing{options}")
    return scope.names.players_side if detail.key == "for" and scope.names else ""


def _part(table: Table, key: str) -> Table:
    """Return the table of a mark or terrain, for which the name of a bundled kind may stand."""
    value = table.raw(key)
    return (
        table.with_only(key, {"kind": value}).table(key)
        if isinstance(value, str)
        else table.table(key)
    )


def _edit(table: Table, key: str, form: Form, scope: Scope) -> d.Edit:
    """Read a mark, terrain, an intruder or an objective, as the edit that would put it in play."""
    if form == "mark":
        return d.PutMark("", _part(table, key).read(scope.read_mark, scope.inside_a_mark()))
    if form == "terrain":
        return d.PlaceTerrain(_part(table, key).read(scope.read_terrain, scope.inside_a_mark()))
    inner, names = table.table(key), scope.names
    if form == "intruder":
        # A ship sends its own side's boarders. Terrain has no side, so its are strangers to all.
        side = read_side(inner) if names or inner.has("side") else ""
        return d.Board("", inner.read(read_intruder, side))
    assert names is not None
    return d.AddObjective(inner.read(read_objective, names.sides, names.ships, names.tasks))


def read_roll(table: Table) -> OptionRoll:
    """Read the roll that an option or a warning's answer calls for."""
    station = table.choice("station", STATIONS, "captain", STATION_ALIASES) or "captain"
    return OptionRoll(
        station,
        table.choice("attribute", ATTRIBUTES, "wits"),
        table.choice("skill", SKILLS, STATION_SKILL[station]),
        table.number("successes", 1, MOST_SUCCESSES, 1),
    )


def _option(table: Table, scope: Scope) -> Option:
    """Read one option of a choice."""
    label, roll = (
        table.text("label"),
        table.table("roll").read(read_roll) if table.has("roll") else None,
    )
    if roll is None:
        table.forbid("fail", "needs a `roll` that can fail")
    fail = read_actions(table, "fail", scope) if roll else ()
    return Option(label, read_actions(table, "do", scope), roll, fail)


def _scene(table: Table, key: str, scope: Scope) -> Action:
    """Read a scene, and beside it the actions that follow from each of its outcomes."""
    if (scene := table.table(key).read(read_side_scene)) is None:
        table.accept_other_keys()
        return Action(key)
    keys, inner = SIDE_SCENES[scene.kind], evolve(scope, depth=scope.depth + 1)
    named = (*keys.outcomes, *filter(table.has, keys.finer))
    options = (Option(outcome, read_actions(table, outcome, inner)) for outcome in named)
    return Action(key, edit=scene, options=tuple(options))


def _value(table: Table, key: str, kind: ActionKind, scope: Scope) -> Action:
    """Read what an action's own key holds."""
    if kind.form == "number":
        amount = table.number(key, *kind.span)
        if not amount:
            table.complain(key, "is 0, which would do nothing")
        return Action(key, amount)
    if kind.form == "true":
        if table.raw(key) is False:
            table.complain(key, "can only be true; leave the action out")
        table.flag(key)
        return Action(key)
    if kind.form in ("mark", "terrain", "intruder", "objective"):
        return Action(key, edit=_edit(table, key, kind.form, scope))
    if kind.form == "scene":
        return _scene(table, key, scope)
    if kind.form == "question":
        options = table.read_each(
            "options", limits.OPTIONS, _option, evolve(scope, depth=scope.depth + 1)
        )
        if len(options) < 2:
            table.complain("options", "needs at least two, each with a `label`")
        return Action(key, text=table.text(key, limit=limits.LINE), options=options)
    text = _word(table, key, kind.form, kind.options, scope)
    return Action(key, text=normalize_key(text) if key in ("flag", "clear_flag", "end") else text)


def _with_ships(table: Table, action: Action, scope: Scope) -> Action:
    """Read the keys that say which ships an action is done to."""
    names, kind = scope.names, ACTIONS[action.kind]
    if kind.scope == "battle" and kind.form != "terrain":
        for key in ("ship", "side", "bands", "band", "range", "aimed"):
            table.forbid(key, f"does not go with `{action.kind}`, which is not done to a ship")
        return action
    ships = names.ships if names else ()
    roles = [role for role in ROLES if role not in map(str.casefold, ships)]
    who = table.choice("ship", (*ships, *roles), "")
    if names is None:
        table.forbid(
            "side", 'is only for a scenario\'s triggers; give ship = "enemies" or "allies"'
        )
    action = evolve(
        action,
        ship=who if who in ships else "",
        role="" if who in ships else as_term(who, ("", *ROLES)),
        side=table.choice("side", names.sides, "") if names else "",
        bands=optional_span(table, ("bands", "band"), 1, BANDS),
        range=optional_span(table, ("range",), *RANGES),
        aimed=table.flag("aimed"),
    )
    if isinstance(action.edit, d.PlaceTerrain) and not (action.bands or action.aimed):
        return evolve(action, bands=(action.edit.terrain.first, action.edit.terrain.last))
    if kind.scope == "crew" and names and not action.picks_ships:
        return evolve(action, ship=names.players_ship)
    return action


def needs_own_ship(action: Action) -> bool:
    """Whether an action counts on its trigger's ship, to be done to it or to pick others by it."""
    done_to_one = ACTIONS[action.kind].scope in ("ships", "side") or action.aimed
    by_own = action.role not in ("", "all") or bool(action.range and not action.by)
    return by_own or (done_to_one and not action.picks_ships)


def _check_subject(table: Table, action: Action, scope: Scope) -> None:
    """Complain if an action counts on its trigger's ship, and the trigger is about no ship."""
    misspelled = (table.has("ship") or table.has("side")) and not action.picks_ships
    if needs_own_ship(action) and not (scope.has_own_ship or misspelled):
        table.complain(
            action.kind, "has no ship to go by; name one with `ship`, or give `side` or `bands`"
        )


def _with_delay(table: Table, action: Action, scope: Scope) -> Action:
    """Read the keys that put an action off until later."""
    warning = table.text("warning", "", limits.LINE)
    if scope.names is None:
        table.forbid("by", "is only for a scenario's triggers; here it is the ship that holds them")
    by = table.choice("by", scope.names.ships, "") if scope.names else ""
    if scope.names and not table.has("by"):
        table.forbid("using", "needs `by`, the ship whose system it is")
    return evolve(
        action,
        delay=table.number("delay", int(bool(warning)), MOST_DELAY, int(bool(warning))),
        warning=warning,
        by=by,
        using=read_system_word(table, "using", scope) if table.has("using") else "",
        secret=table.flag("secret"),
    )


def is_for_scenarios_only(key: str) -> bool:
    """Whether a kind of action needs a scenario's names, so that only a scenario can have it."""
    kind = ACTIONS[key]
    named = (detail.form for detail in kind.details if detail.form != "ship")
    return kind.scope == "side" or bool({kind.form, *named} & {*_SCENARIOS_FORMS})


def _why_unreadable(named: list[str], scope: Scope) -> tuple[str, str] | None:
    """Return the key and the complaint for an action that cannot be read at all, or None."""
    if named[1:]:
        return "", f"has both `{'` and `'.join(named)}`; write each as an action of its own"
    if scope.names is None and is_for_scenarios_only(named[0]):
        return named[0], "is only for a scenario's own triggers"
    if scope.depth >= limits.NESTING and ACTIONS[named[0]].form in _NESTING_FORMS:
        return named[
            0
        ], f"is too deep; choices, scenes and marks can lie {limits.NESTING} within each other"
    return None


def read_action(table: Table, scope: Scope) -> Action | None:
    """Read one action. Returns None, after a complaint, if its kind cannot be told."""
    named = [key for key in ACTIONS if table.has(key)]
    if not named:
        first = next(iter(table.as_dict()), "")
        table.as_choice("", first, ACTIONS) if first else table.complain("", "is empty")
    elif problem := _why_unreadable(named, scope):
        table.complain(*problem)
    else:
        key, kind = named[0], ACTIONS[named[0]]
        details = ((detail.key, _detail(table, detail, scope)) for detail in kind.details)
        action = evolve(
            _value(table, key, kind, scope), details=tuple(each for each in details if each[1])
        )
        if (
            key == "end"
            and action.text in RESERVED_OUTCOMES
            and action.text != action.detail("result")
        ):
            table.complain(
                key,
                f'"{action.text}" already means another ending; give this one a name of its own',
            )
        action = _with_delay(table, _with_ships(table, action, scope), scope)
        _check_subject(table, action, scope)
        return action
    table.accept_other_keys()
    return None


def read_actions(table: Table, key: str, scope: Scope) -> tuple[Action, ...]:
    """Read a list of actions."""
    return tuple(filter(None, table.read_each(key, limits.ACTIONS, read_action, scope)))


def _value_data(action: Action, write_mark: MarkWriter) -> Any:
    """Return what an action's own key holds, as a file's data."""
    match action.edit:
        case d.PutMark(mark=mark) | d.PlaceTerrain(terrain=mark):
            return write_mark(mark)
        case d.Board(intruder=intruder):
            return {
                key: value for key, value in intruder_data(intruder).items() if key != "arrives"
            }
        case d.AddObjective(objective=goal):
            return objective_data(goal)
        case SideScene():
            return side_scene_data(action.edit)
    return action.amount or action.text or True


def _option_data(option: Option, write_mark: MarkWriter) -> dict[str, Any]:
    roll = option.roll and fields(option.roll, "station", "attribute", "skill", "successes")
    do, fail = (actions_data(each, write_mark) for each in (option.do, option.fail))
    return without_empty({"label": option.label, "roll": roll, "do": do, "fail": fail})


def _options_data(action: Action, write_mark: MarkWriter) -> dict[str, Any]:
    """Return a choice's options, or what follows from each outcome of a scene, as a file's data."""
    if isinstance(action.edit, SideScene):
        return {each.label: actions_data(each.do, write_mark) for each in action.options}
    return without_empty({"options": [_option_data(each, write_mark) for each in action.options]})


def actions_data(actions: tuple[Action, ...], write_mark: MarkWriter) -> list[dict[str, Any]]:
    """Return some actions as a file's data."""
    return [
        {action.kind: _value_data(action, write_mark), **dict(action.details)}
        | without_empty({"ship": action.ship or action.role, "side": action.side})
        | spans_data(bands=action.bands, range=action.range)
        | without_empty(fields(action, "aimed", "delay", "warning", "by", "using", "secret"))
        | _options_data(action, write_mark)
        for action in actions
    ]

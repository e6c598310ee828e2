"""Reading and writing scenario files."""

from collections.abc import Sequence
from typing import Any

from attrs import asdict, evolve

from bridge.battle.edits import PlaceTerrain
from bridge.battle.effects import Terrain
from bridge.battle.scenario import Clue, EpilogueSpec, Scenario, ShipSetup, Task
from bridge.battle.state import Battle
from bridge.battle.triggers import Action, Trigger
from bridge.core import limits
from bridge.core.terms import DIFFICULTIES, NO_SIDE

from .actions import Names, Scope
from .effects import held_scope, read_terrain, terrain_data, written_mark
from .house_rules import read_rules, rules_data
from .lines_and_pictures import read_epilogue
from .missions import objective_data, read_objective, read_task, task_data
from .ship_entries import (
    MOST_ENTRIES,
    Lookup,
    object_data,
    read_object,
    read_ship_entry,
    ship_entry_data,
)
from .table import REQUIRED, Table, fields, normalize_key, without_empty
from .trigger_checks import TriggerChecker, flags_never_set, outcome_names
from .triggers import read_trigger, trigger_data


def read_scenario(
    table: Table, lookup: Lookup, title: str = REQUIRED, given: tuple[ShipSetup, ...] = ()
) -> Scenario:
    """Read a scenario. `title` is used if it gives none. Any `given` ships are its only ones."""
    problems_before = len(table.problems)
    title = table.text("title", title)
    rules = table.table("rules").read(read_rules)
    ships, objects = _ships_and_objects(table, lookup, given)
    setups = (*ships, *objects)
    names = [setup.name for setup in setups]
    sides = list(dict.fromkeys(each.side for each in setups if each.side not in ("", NO_SIDE)))
    allies, neutrals = _allies(table, sides), table.choices("neutral", sides)
    if any(side in pact for side in neutrals for pact in allies):
        table.complain("neutral", "a neutral side cannot be in an alliance")
    tasks = _tasks(table, list(dict.fromkeys(ship.side for ship in ships)), names)
    scope = scope_for(setups, tasks)
    entries = table.tables("triggers", limits.TRIGGERS)
    triggers = tuple(entry.read(read_trigger, scope) for entry in entries)
    terrain, arrivals = _terrain(table, sides)
    if len(triggers) + len(arrivals) > limits.TRIGGERS:
        table.complain(
            "terrain", f"what arrives counts as a trigger, and the limit is {limits.TRIGGERS}"
        )
    hidden = [setup.name for setup in setups if setup.hidden or setup.arrives]
    flags = _flags(table.table("flags"))
    scenario = Scenario(
        title=title,
        briefing=table.prose("briefing"),
        ships=ships,
        rules=rules,
        turn_limit=table.number("turn_limit", 1, limits.LAST_TURN, 20),
        allies=allies,
        objectives=table.read_each(
            "objectives", limits.OBJECTIVES, read_objective, sides, names, tasks
        ),
        clues=table.read_each("clues", MOST_ENTRIES, _clue, hidden),
        difficulty=table.choice("difficulty", tuple(DIFFICULTIES), ""),
        terrain=terrain,
        objects=objects,
        neutrals=neutrals,
        feuds=_feuds(table, neutrals, sides),
        tasks=tasks,
        triggers=(*triggers, *arrivals),
        flags=tuple(flag for flag, is_set in flags.items() if is_set),
    )
    texts = read_epilogue(table, outcome_names(scenario))
    # After a mistake, what seems to be missing may only have been misspelled.
    if len(table.problems) == problems_before:
        checker = TriggerChecker(scenario, [*flags])
        for entry, trigger in zip(entries, triggers, strict=True):
            for key, problem in checker.problems(trigger):
                entry.complain(key, problem)
    if len(sides) > limits.SIDES:
        table.complain("ships", f"has {len(sides)} sides; the limit is {limits.SIDES}")
    elif all(ship.side for ship in ships) and not has_something_to_do(scenario):
        need = "two opposing sides with a ship that is there or arrives"
        table.complain(
            "ships", f"needs {need}" + (", or an objective to do a task" if tasks else "")
        )
    return evolve(
        scenario, epilogue=EpilogueSpec(_players_ship(ships)[1], texts) if texts else None
    )


def _ships_and_objects(
    table: Table, lookup: Lookup, given: tuple[ShipSetup, ...]
) -> tuple[tuple[ShipSetup, ...], tuple[ShipSetup, ...]]:
    """Read the ships and the objects, no two of which may share a name."""
    ship_entries = [] if given else table.tables("ships", limits.SHIPS)
    object_entries = table.tables("objects", limits.SHIPS)
    ships = given or tuple(entry.read(read_ship_entry, lookup) for entry in ship_entries)
    objects = tuple(entry.read(read_object) for entry in object_entries)
    names = [setup.name for setup in (*ships, *objects)]
    for at, entry in enumerate((*ship_entries, *object_entries), len(given)):
        if (name := names[at]) and name.casefold() in map(str.casefold, names[:at]):
            entry.complain("name", f'there is already a ship called "{name}"')
    if objects and len(names) > limits.SHIPS:
        table.complain("objects", f"make {len(names)} with the ships; the limit is {limits.SHIPS}")
    return ships, objects


def _players_ship(setups: Sequence[ShipSetup]) -> tuple[str, str]:
    """Return the name and the side of the first `human` ship, or else of the first ship."""
    ranked = sorted(setups, key=lambda setup: setup.control != "human")
    return next(
        ((each.name, each.side) for each in ranked if not each.ship_class.is_object), ("", "")
    )


def scope_for(setups: Sequence[ShipSetup], tasks: tuple[Task, ...]) -> Scope:
    """Return the scope for the triggers of a scenario with these ships, objects and tasks."""
    classes = [setup.ship_class for setup in setups]
    weapons = [weapon.name for each in classes for weapon in each.weapons]
    names = Names(
        tuple(setup.name for setup in setups),
        tuple(setup.name for setup in setups if setup.hidden or setup.arrives),
        tuple(dict.fromkeys(setup.side for setup in setups if setup.side != NO_SIDE)),
        tasks,
        *_players_ship(setups),
    )
    systems = (*weapons, *(system.name for each in classes for system in each.special))
    # Names that differ only in case are one word to a trigger.
    return evolve(
        held_scope(tuple({name.casefold(): name for name in systems}.values())), names=names
    )


def has_something_to_do(scenario: Scenario) -> bool:
    """Whether a scenario has two opposed sides that are in sight or arrive, or else a mission."""
    sides = {ship.side for ship in scenario.ships if ship.arrives or not ship.hidden}
    relations = Battle(
        "",
        "",
        scenario.rules,
        {},
        None,
        scenario.allies,
        neutrals=scenario.neutrals,
        feuds=scenario.feuds,
    )
    if any(relations.opposed(one, other) for one in sides for other in sides):
        return True
    unseen = {
        each.name for each in (*scenario.ships, *scenario.objects) if each.hidden or each.arrives
    }
    tasks = {
        task.name for task in scenario.tasks if task.state == "open" and task.near not in unseen
    }
    objects = {each.name for each in scenario.objects}
    required = (goal for goal in scenario.objectives if goal.side in sides and not goal.optional)
    return any(
        goal.task in tasks or (goal.kind == "defeat" and objects & {*goal.ships})
        for goal in required
    )


def _allies(table: Table, sides: list[str]) -> tuple[tuple[str, ...], ...]:
    """Read the alliances, each a list of sides."""
    pacts = table.items("allies", limits.SIDES)
    if pacts and not any(isinstance(pact, list) for pact in pacts):
        pacts = [pacts]
    found = []
    for pact in pacts:
        members = pact[: limits.SIDES + 1] if isinstance(pact, list) else [pact]
        found.append(tuple(table.as_choice("allies", side, sides) for side in members))
    listed = [side for pact in found for side in pact if side]
    if len(set(listed)) < len(listed):
        table.complain("allies", "a side can be in only one alliance")
    return tuple(found)


def _feuds(
    table: Table, neutrals: Sequence[str], sides: Sequence[str]
) -> tuple[tuple[str, str], ...]:
    """Read the enemies that each neutral side already has."""
    enemies = table.table("feuds").read_optional(
        map(normalize_key, neutrals), lambda own, key: own.choices(key, sides)
    )
    return tuple(
        (side, enemy)
        for side in neutrals
        for enemy in enemies.get(normalize_key(side), ())
        if enemy != side
    )


def _tasks(table: Table, sides: Sequence[str], names: Sequence[str]) -> tuple[Task, ...]:
    """Read the tasks, no two of which may share a name."""
    tasks = table.read_each("tasks", limits.TASKS, read_task, sides, names)
    for at, task in enumerate(tasks):
        if task.name and task.name.casefold() in (each.name.casefold() for each in tasks[:at]):
            table.complain(f"tasks[{at + 1}].name", f'there is already a task called "{task.name}"')
    return tasks


def _flags(table: Table) -> dict[str, bool]:
    """Read the flags that are set from the start, and those that only the GM will set."""
    return table.read_optional(table.user_named_keys(2 * limits.TRIGGERS), Table.flag)


def _terrain(table: Table, sides: list[str]) -> tuple[tuple[Terrain, ...], tuple[Trigger, ...]]:
    """Read the terrain that is there at first, and a trigger for each piece that arrives later."""
    there, arrivals = [], []
    for entry in table.tables("terrain", limits.MARKS):
        turn = entry.number_or_none("arrives", 2, limits.LAST_TURN)
        warning = entry.text("warning", "", limits.LINE)
        if warning and not entry.has("arrives"):
            entry.complain("warning", "needs `arrives`, the turn to warn of")
        piece = entry.read(read_terrain)
        if piece.spares:
            entry.as_choice("spares", piece.spares, sides)
        if turn:
            place = Action("terrain", edit=PlaceTerrain(piece), bands=(piece.first, piece.last))
            arrivals.append(
                Trigger("turn", (place,), piece.name, turns=(turn, turn), warning=warning, uses=1)
            )
        else:
            there.append(piece)
    return tuple(there), tuple(arrivals)


def _clue(table: Table, hidden: list[str]) -> Clue:
    """Read one clue, which may reveal one of these hidden ships."""
    text = table.text("text", limit=limits.PROSE, lines=True)
    return Clue(text, table.choice("reveals", hidden, ""))


def scenario_data(scenario: Scenario) -> dict[str, Any]:
    """Return a scenario as a file's data."""
    feuds = {side: [b for a, b in scenario.feuds if a == side] for side in scenario.neutrals}
    data = {
        **fields(scenario, "title", "briefing", "difficulty", "turn_limit"),
        "allies": [list(pact) for pact in scenario.allies],
        "neutral": list(scenario.neutrals),
        "feuds": without_empty(feuds),
        "flags": dict.fromkeys(scenario.flags, True)
        | dict.fromkeys(flags_never_set(scenario), False),
        "rules": rules_data(scenario.rules),
        "terrain": [terrain_data(terrain) for terrain in scenario.terrain],
        "ships": [ship_entry_data(ship) for ship in scenario.ships],
        "objects": [object_data(each) for each in scenario.objects],
        "tasks": [task_data(task) for task in scenario.tasks],
        "objectives": [objective_data(goal) for goal in scenario.objectives],
        "triggers": [trigger_data(t, written_mark, held=False) for t in scenario.triggers if t.do],
        "epilogue": scenario.epilogue and scenario.epilogue.texts,
        "clues": [without_empty(asdict(clue)) for clue in scenario.clues],
    }
    return without_empty(data)

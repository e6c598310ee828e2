"""Mending every reference to a ship, when ships are renamed, given ids or taken away."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from attrs import evolve

from bridge.battle.edits import AddObjective
from bridge.battle.scenario import Clue, Objective, Scenario, Task
from bridge.battle.state import Battle
from bridge.battle.triggers import Action, Trigger

from .actions import ACTIONS

# Gives what a ship is called from now on, or "" if it is gone.
Rename = Callable[[str], str]
Holder = TypeVar("Holder", Scenario, Battle)
_ROLES = ("self", "other")


def _objective(goal: Objective, rename: Rename) -> Objective | None:
    """Return an objective about those of its ships that are left, or None if none is."""
    left = tuple(filter(None, map(rename, goal.ships)))
    return evolve(goal, ships=left) if left or not goal.ships else None


def mended_actions(actions: tuple[Action, ...], rename: Rename) -> tuple[Action, ...]:
    """Return some actions with their ships renamed, less any that needs a ship that is gone."""
    return tuple(filter(None, (_action(action, rename) for action in actions)))


def _action(action: Action, rename: Rename) -> Action | None:
    kind, lost = ACTIONS[action.kind], []

    def renamed(ship: str) -> str:
        if ship and not rename(ship):
            lost.append(ship)
        return ship and rename(ship)

    ship_keys = {detail.key for detail in kind.details if detail.form == "ship"}
    edit = action.edit
    if isinstance(edit, AddObjective):
        if (goal := _objective(edit.objective, rename)) is None:
            return None
        edit = AddObjective(goal)
    mended = evolve(
        action,
        text=renamed(action.text) if kind.form == "ship" else action.text,
        ship=renamed(action.ship),
        by=renamed(action.by),
        edit=edit,
        details=tuple(
            (key, renamed(value) if key in ship_keys and value not in _ROLES else value)
            for key, value in action.details
        ),
        options=tuple(
            evolve(each, do=mended_actions(each.do, rename), fail=mended_actions(each.fail, rename))
            for each in action.options
        ),
    )
    return None if lost else mended


def _trigger(trigger: Trigger, rename: Rename) -> Trigger:
    """Return a trigger with its ships renamed. One that waits for a lost ship is left empty."""
    ship, other = (name and rename(name) for name in (trigger.ship, trigger.other))
    do = mended_actions(trigger.do, rename)
    if (bool(ship), bool(other)) != (bool(trigger.ship), bool(trigger.other)) or not do:
        return Trigger(trigger.when, (), armed=False)
    return evolve(trigger, ship=ship, other=other, do=do)


def _tasks(tasks: tuple[Task, ...], rename: Rename) -> Iterator[Task]:
    for task in tasks:
        if not task.near or rename(task.near):
            yield evolve(task, near=task.near and rename(task.near))


def with_ships_renamed(holder: Holder, rename: Rename) -> Holder:
    """Return a scenario or a battle whose objectives, clues, tasks and triggers use new names.

    What is only about ships that are gone goes too. The ships themselves are left as they are.
    """
    tasks: tuple[Task, ...] = tuple(_tasks(holder.tasks, rename))
    goals = filter(None, (_objective(goal, rename) for goal in holder.objectives))
    return evolve(
        holder,
        objectives=tuple(goal for goal in goals if goal.task in ("", *(t.name for t in tasks))),
        clues=tuple(
            Clue(clue.text, clue.reveals and rename(clue.reveals)) for clue in holder.clues
        ),
        tasks=tasks,
        triggers=tuple(_trigger(trigger, rename) for trigger in holder.triggers),
    )


def scenario_with_names(scenario: Scenario, names: Mapping[str, str]) -> Scenario:
    """Return a scenario in which some ships and objects have new names, or for "" are left out."""

    def rename(name: str) -> str:
        return names.get(name, name)

    ships, objects = (
        tuple(evolve(each, name=rename(each.name)) for each in setups if rename(each.name))
        for setups in (scenario.ships, scenario.objects)
    )
    return evolve(with_ships_renamed(scenario, rename), ships=ships, objects=objects)


def copy_references(source: Scenario | Battle, battle: Battle) -> None:
    """Give a battle the objectives, clues, tasks and triggers that have just been mended."""
    battle.objectives, battle.clues = source.objectives, source.clues
    battle.tasks, battle.triggers = source.tasks, source.triggers

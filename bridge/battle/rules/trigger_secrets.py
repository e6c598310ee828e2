"""What the sides may know of triggers, delayed actions, choices and tasks (18.6).

A scenario's trigger is unknown until it has warned or fired. Even then, what it will say, reveal or
set stays unknown until that happens, as does whatever it would do to a ship that is hidden.
"""

from collections.abc import Container, Iterator
from typing import Any

from attrs import evolve

from bridge.battle.edits import AddObjective, Board, PlaceTerrain
from bridge.battle.state import (
    Battle,
    Pending,
    PendingActions,
    PendingChoice,
    PendingFiring,
    PendingScene,
)
from bridge.battle.triggers import Action, Delayed, Firing, Trigger

from . import armed, marks, references, shared_edits, tasks
from .actions import ACTIONS

_FOR_THE_GM_ALONE = ("remind", "flag", "clear_flag")


def if_seen(battle: Battle, key: str) -> str:
    """Return a ship's id if the sides know of that ship, or else ""."""
    ship = battle.ships.get(key)
    return key if ship and ship.status != "hidden" else ""


def _is_known_task(battle: Battle, name: str) -> bool:
    task = battle.task(name)
    return not name or (task is not None and not tasks.is_secret(battle, task))


def _is_foreseen(battle: Battle, action: Action) -> bool:
    """Whether the sides may be told of an action that names no hidden ship, before it is done."""
    kind, edit = ACTIONS[action.kind], action.edit
    sides = [action.side, action.text if kind.form == "side" else "", action.detail("for")]
    sides += [edit.intruder.side] if isinstance(edit, Board) else []
    sides += [edit.terrain.spares] if isinstance(edit, PlaceTerrain) else []
    if isinstance(edit, AddObjective) and shared_edits.is_objective_secret(battle, edit.objective):
        return False
    known = marks.known_sides(battle) >= {*filter(None, sides)}
    return (
        kind.foreseen
        and not action.secret
        and known
        and _is_known_task(battle, action.detail("task"))
    )


def foreseen(battle: Battle, actions: tuple[Action, ...]) -> tuple[Action, ...]:
    """Return those of some actions that the sides may know will follow."""
    told = tuple(action for action in actions if _is_foreseen(battle, action))
    return references.mended_actions(told, lambda key: if_seen(battle, key))


def is_noticed(trigger: Trigger, firing: Firing) -> bool:
    """Whether the sides are told of a firing: a ship holds it, or it does something that shows."""
    shows = (
        a for a in trigger.do if a.kind not in _FOR_THE_GM_ALONE and (a.warning or not a.delay)
    )
    return bool(firing.holder) or any(shows)


def cause_of(battle: Battle, trigger: Trigger) -> Trigger:
    """Return only what a trigger waits for, without its actions, its limits or its flags."""
    return Trigger(
        trigger.when,
        (),
        watches=trigger.watches,
        other=if_seen(battle, trigger.other),
        weapon=trigger.weapon,
        system=trigger.system,
        task=trigger.task if _is_known_task(battle, trigger.task) else "",
        how=trigger.how,
        level=trigger.level,
    )


def _known_firing(battle: Battle, firing: Firing) -> Firing:
    own, other = if_seen(battle, firing.own), if_seen(battle, firing.other)
    return Firing(
        firing.name, own, other, if_seen(battle, firing.holder), firing.system, source=firing.source
    )


def _known_triggers(battle: Battle) -> Iterator[armed.Armed]:
    """Yield the scenario's triggers that have shown themselves and could fire again."""
    for index, trigger in enumerate(battle.triggers):
        own = armed.Armed(trigger, armed.scenario_key(index), trigger.name)
        spent = armed.uses_left(battle, own) == 0 or not armed.use_of(battle, own).times
        ships_seen = all(if_seen(battle, key) for key in (trigger.ship, trigger.other) if key)
        # One that asks may have been held back every time, so that nobody has seen it.
        able = trigger.armed and armed.flags_allow(battle, trigger) and not trigger.asks_gm
        if spent or not (ships_seen and able and _is_known_task(battle, trigger.task)):
            continue
        do = foreseen(battle, trigger.do)
        if do and (trigger.warning or is_noticed(evolve(trigger, do=do), Firing())):
            yield own._replace(trigger=evolve(trigger, do=do, flag="", unless=""))


def _known_delayed(battle: Battle, delayed: Delayed) -> Delayed:
    by = if_seen(battle, delayed.by)
    do = delayed.do if delayed.firing.holder else foreseen(battle, delayed.do)
    firing = _known_firing(battle, delayed.firing)
    return evolve(delayed, do=do, firing=firing, unless="", by=by, using=by and delayed.using)


def known_work(battle: Battle, work: Pending) -> Pending | None:
    """Return half-finished work as the sides may know it, or None if they may not."""
    if isinstance(work, PendingFiring | PendingScene) and work is battle.pending[0]:
        # They can see that the game waits for the GM, but not why.
        return PendingFiring(Trigger("gm", ()), Firing())
    if isinstance(work, PendingActions | PendingFiring | PendingScene):
        return None
    if not isinstance(work, PendingChoice):
        return work
    options = (
        evolve(each, do=foreseen(battle, each.do), fail=foreseen(battle, each.fail))
        for each in work.ask.options
    )
    ask = Action("ask", text=work.ask.text, options=tuple(options))
    return PendingChoice(work.ship, ask, _known_firing(battle, work.firing))


def known_fields(battle: Battle, exact: Container[str]) -> dict[str, Any]:
    """Return a battle's fields about triggers and tasks, as the sides may know them.

    `exact` has the ids of the ships whose figures the viewer sees.
    """
    if not (battle.turn and armed.are_any(battle)):
        return {}
    known, sides = list(_known_triggers(battle)), marks.known_sides(battle)
    held = [each for each in armed.every_trigger(battle) if each.holder or each.mark]
    # The known ones are numbered anew, or their keys would count the others.
    keys = {each.key: armed.scenario_key(at) for at, each in enumerate(known)}
    keys |= {each.key: each.key for each in held if not each.holder or each.holder.id in exact}
    uses = {
        new: battle.trigger_uses[old] for old, new in keys.items() if old in battle.trigger_uses
    }
    watched = {flag for each in held for flag in (each.trigger.flag, each.trigger.unless)}
    return {
        "triggers": tuple(each.trigger for each in known),
        "trigger_uses": {
            key: evolve(use, fallen=tuple(ship for ship in use.fallen if ship in exact))
            for key, use in uses.items()
        },
        "flags": tuple(flag for flag in battle.flags if flag in watched),
        "delayed": tuple(_known_delayed(battle, each) for each in battle.delayed if each.warning),
        "tasks": tuple(
            evolve(task, sides=tuple(side for side in task.sides if side in sides))
            for task in battle.tasks
            if not tasks.is_hidden(battle, task) and sides & {*task.sides}
        ),
    }

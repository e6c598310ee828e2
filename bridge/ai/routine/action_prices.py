"""What the actions of a trigger or a choice are worth to a side, in Structure boxes.

Most have their price in the rules' table. The rest are priced from what they hold.
"""

from collections.abc import Iterable

from attrs import evolve

from bridge.battle.edits import Board, PlaceTerrain, PutMark
from bridge.battle.effects import Mark, Terrain
from bridge.battle.rules import damage
from bridge.battle.rules.action_kind import subjects
from bridge.battle.rules.actions import ACTIONS, do_now
from bridge.battle.state import Battle, Ship
from bridge.battle.triggers import Action, Firing
from bridge.core.terms import ARCS, as_term

from . import prices, task_work
from .firepower import KILL_VALUE
from .task_work import VICTORY_VALUE

# How much an object counts beside a ship: one that an objective is about, and any other.
_VITAL_OBJECT, _OTHER_OBJECT = 1.5, 0.2
# Enough to keep a ship from harming a bystander for nothing.
_BYSTANDER = 0.3
# The share of an action that is expected to land after a delay, and if it can also be dodged.
_DELAYED, _DODGED = 0.8, 0.4
_INTRUDER_DIE_VALUE = 0.8
# The times that a trigger in a new mark is expected to fire.
_FIRINGS_OF_A_MARK = 1.0
# The chance of winning a fight goes with this power of each side's boxes.
_STRENGTH_POWER = 3
_FRESH = prices.RestOfTurn()


def _regard_for_object(battle: Battle, side: str, thing: Ship) -> float:
    """Return `regard` for an object, from the objectives and tasks that are about it."""
    for goal in battle.objectives:
        ours = battle.allied(goal.side, side)
        if thing.id in goal.ships and (ours or battle.opposed(goal.side, side)):
            must_go = goal.kind in ("defeat", "disable")
            return _VITAL_OBJECT if ours != must_go else -_VITAL_OBJECT
    for task in battle.tasks:
        if task.near == thing.id and task.state == "open" and side in task.sides:
            return _OTHER_OBJECT if battle.opposed(side, thing.side) else 1.0
    return _OTHER_OBJECT * (battle.allied(side, thing.side) - battle.opposed(side, thing.side))


def regard(battle: Battle, side: str, other: Ship) -> float:
    """Return what a box of another ship or object is worth to a side: 1 a friend's, -1 a foe's."""
    if other.is_object:
        return _regard_for_object(battle, side, other)
    if battle.allied(side, other.side):
        return 1.0
    return -1.0 if battle.opposed(side, other.side) else _BYSTANDER


def _mark_value(battle: Battle, ship: Ship, mark: Mark) -> float:
    """Return a mark's value to its ship, with that of the triggers in it."""
    if ship.is_object:
        return 0.0
    firing = Firing(own=ship.id, other=next((each.id for each in battle.enemies(ship)), ""))
    # Only those that change a figure, since a mark may put or lift itself.
    plain = [a for trigger in mark.triggers for a in trigger.do if ACTIONS[a.kind].price]
    held = _FIRINGS_OF_A_MARK * worth(battle, ship.side, plain, firing)
    return prices.mark_value(battle, ship, mark, _FRESH) + held


def _is_fatal(battle: Battle, ship: Ship, action: Action) -> bool:
    """Return whether an action would take the last of a ship's Structure."""
    if action.kind != "damage":
        return action.kind == "structure" and -action.amount >= ship.structure
    arc = as_term(action.detail("arc") or damage.weaker_arc(ship), ARCS)
    return action.amount >= ship.structure + damage.shield(battle, ship, arc)


def value_to_ship(battle: Battle, ship: Ship, action: Action) -> float:
    """Return what an action is worth to the ship that it is done to."""
    kind, edit = ACTIONS[action.kind], action.edit
    if isinstance(edit, PutMark):
        return _mark_value(battle, ship, edit.mark)
    if isinstance(edit, Board):
        return -_INTRUDER_DIE_VALUE * edit.intruder.pool * (not ship.is_object)
    if action.kind == "lift":
        named = (mark for mark in ship.marks if mark.name.casefold() == action.text.casefold())
        return -sum([_mark_value(battle, ship, mark) for mark in named])
    if _is_fatal(battle, ship, action):
        return -prices.boxes_value(ship) - KILL_VALUE
    if kind.change:
        return kind.price * kind.change(battle, ship, action)
    return kind.price * (action.amount if kind.form == "number" else 1)


def _terrain_worth(battle: Battle, side: str, piece: Terrain) -> float:
    """Return what it is worth to a side that a piece of terrain is on the map."""
    ships = (ship for ship in battle.present() if ship.active and ship.side != piece.spares)
    return sum(
        [
            regard(battle, side, ship) * prices.terrain_value(battle, ship, piece, _FRESH)
            for ship in ships
        ]
    )


def _strengths(battle: Battle, side: str) -> tuple[float, float]:
    """Return the boxes of a side and its allies, and those of its enemies."""
    ships = [(ship.side, prices.boxes_value(ship)) for ship in battle.present() if ship.active]
    return (
        sum([boxes for other, boxes in ships if battle.allied(side, other)]),
        sum([boxes for other, boxes in ships if battle.opposed(side, other)]),
    )


def _worth_of_new_sides(battle: Battle, side: str, action: Action, firing: Firing) -> float:
    """Return how far a change of sides or alliances would tip the boxes toward a side."""
    do_now(trial := battle.copy(), action, firing, [])
    (ours, theirs), (ours_then, theirs_then) = _strengths(battle, side), _strengths(trial, side)
    return (ours_then - theirs_then) - (ours - theirs)


def _worth_of_ending(battle: Battle, side: str, action: Action, firing: Firing) -> float:
    """Return what an ending is worth beside fighting on, with a draw as half a win."""
    do_now(trial := battle.copy(), action, firing, [])
    if trial.outcome is None:
        return 0.0
    ours, theirs = (boxes**_STRENGTH_POWER for boxes in _strengths(battle, side))
    expected = ours / (ours + theirs) if ours and theirs else 0.5
    return VICTORY_VALUE * (share_of_win(trial, side) - expected)


def share_of_win(battle: Battle, side: str) -> float:
    """Return a side's share of a battle that is over: 1 for a win, and a half for a draw."""
    assert battle.outcome is not None
    winners = battle.outcome.winners
    return float(any(battle.allied(side, won) for won in winners)) if winners else 0.5


def _worth_of_progress(battle: Battle, side: str, action: Action) -> float:
    """Return what it is worth to a side that some side gains or loses successes at a task."""
    task, worker = battle.task(action.detail("task")), action.detail("for")
    if task is None or task.state != "open" or worker not in task.sides:
        return 0.0
    sign = battle.allied(side, worker) - battle.opposed(side, worker)
    return sign * task_work.progress_value(battle, worker, task, action.amount)


def _worth_now(battle: Battle, side: str, action: Action, firing: Firing) -> float:
    """Return what one action would be worth to a side if it were done at once."""
    kind, edit = ACTIONS[action.kind], action.edit
    if isinstance(edit, PlaceTerrain):
        first, last = action.bands or (edit.terrain.first, edit.terrain.last)
        return _terrain_worth(battle, side, evolve(edit.terrain, first=first, last=last))
    if action.kind == "clear_terrain":
        named = (each for each in battle.terrain if each.name.casefold() == action.text.casefold())
        return -sum([_terrain_worth(battle, side, piece) for piece in named])
    if action.kind == "end":
        return _worth_of_ending(battle, side, action, firing)
    if action.kind == "progress":
        return _worth_of_progress(battle, side, action)
    if kind.scope == "side" or kind.form == "side":
        return _worth_of_new_sides(battle, side, action, firing)
    ships = filter(None, subjects(battle, action, firing, kind.scope))
    return sum([regard(battle, side, s) * value_to_ship(battle, s, action) for s in ships])


def worth(battle: Battle, side: str, actions: Iterable[Action], firing: Firing) -> float:
    """Return what these actions would be worth to a side, if they were set off now."""
    total = 0.0
    for action in actions:
        fixed = action.aimed or action.bands
        share = 1.0 if not action.delay else _DODGED if fixed else _DELAYED
        total += share * _worth_now(battle, side, action, firing)
    return total

"""The GM's edits that triggers make too. Each has a check and an effect, gathered in `EDITS`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bridge.battle import edit_events
from bridge.battle import edits as d
from bridge.battle.effects import Mark
from bridge.battle.scenario import Objective
from bridge.battle.state import Battle, Ship
from bridge.battle.trigger_events import ObjectiveChanged
from bridge.core import limits
from bridge.core.records import GM, Event
from bridge.core.terms import BANDS, NO_SIDE

from . import arrivals, intruders, marks, stats, tasks


class EditRule(NamedTuple):
    """One kind of edit's check and effect, as a `Rule` is for a kind of order."""

    why_not: Callable[[Battle, Any], str | None]
    carry_out: Callable[[Battle, Any, list[Event]], None]


def unremoved_ships(battle: Battle) -> list[Ship]:
    """List every ship that the GM has not removed, even if it is hidden or out."""
    return [ship for ship in battle.ships.values() if ship.status != "removed"]


def sides(battle: Battle) -> list[str]:
    """List the sides of the ships and objects that the GM has not removed."""
    return list(
        dict.fromkeys(ship.side for ship in unremoved_ships(battle) if ship.side != NO_SIDE)
    )


def why_not_side(side: str) -> str | None:
    """Return why a side cannot have this name, or None."""
    return (
        f'a side cannot be "{side}"'
        if side in (GM, NO_SIDE)
        else limits.text_problem(side, "the side")
    )


def show(battle: Battle, ship: Ship, log: list[Event]) -> None:
    """Bring a hidden ship into the battle, renaming any other hidden ship of the same name."""
    arrivals.enter(battle, ship, log if battle.turn else [])
    ship.withheld = False
    # A hidden ship gives way, or its name would show in the label that this one got.
    for other in battle.ships.values():
        if other.status == "hidden" and other.name.casefold() == ship.name.casefold():
            other.name = arrivals.free_name(other, list(battle.ships.values()))
            log.append(edit_events.Renamed(other.id, other.name, secret=True))


def _why_no_mark(mark: Mark, others: int) -> str | None:
    """Return why a mark or terrain cannot be added to so many `others`, or None."""
    if others >= limits.MARKS:
        return f"the limit is {limits.MARKS}; remove one first"
    if (
        not (mark.effects or mark.triggers)
        or len(mark.effects) > limits.EFFECTS
        or (mark.turns or 1) < 1
    ):
        return f"it needs 1 to {limits.EFFECTS} effects, and must last for at least a turn"
    return limits.text_problem(mark.name, "the name")


def _why_not_place_terrain(battle: Battle, edit: d.PlaceTerrain) -> str | None:
    if not 1 <= edit.terrain.first <= edit.terrain.last <= BANDS:
        return "that is off the map"
    return _why_no_mark(edit.terrain, len(battle.terrain))


def _place_terrain(battle: Battle, edit: d.PlaceTerrain, log: list[Event]) -> None:
    marks.place(battle, edit.terrain, log)


def _why_not_remove_terrain(battle: Battle, edit: d.RemoveTerrain) -> str | None:
    return None if 0 <= edit.index < len(battle.terrain) else "there is no such terrain"


def _remove_terrain(battle: Battle, edit: d.RemoveTerrain, log: list[Event]) -> None:
    marks.remove(battle, edit.index, log)


def _why_not_put_mark(battle: Battle, ship: Ship, edit: d.PutMark) -> str | None:
    return _why_no_mark(edit.mark, len(ship.marks))


def _put_mark(battle: Battle, ship: Ship, edit: d.PutMark, log: list[Event]) -> None:
    """Put a mark on a ship. Only the GM is told if the players have yet to see that ship."""
    secret = stats.is_unseen(battle, ship)
    marks.put(ship, edit.mark, [] if secret else log)
    if secret:
        log.append(edit_events.MarkPlanted(ship.id, edit.mark.name))


def _why_not_lift_mark(battle: Battle, ship: Ship, edit: d.LiftMark) -> str | None:
    return None if marks.named(ship, edit.name) else f"{ship.name} has no such effect"


def _lift_mark(battle: Battle, ship: Ship, edit: d.LiftMark, log: list[Event]) -> None:
    """Take a mark off a ship. Only the GM is told if the players have yet to see that ship."""
    secret = stats.is_unseen(battle, ship)
    marks.lift(ship, edit.name, [] if secret else log)
    if secret:
        log.append(edit_events.MarkPlanted(ship.id, edit.name, lifted=True))


def _why_not_board(battle: Battle, ship: Ship, edit: d.Board) -> str | None:
    intruder = edit.intruder
    if ship.status not in ("active", "hidden"):
        return f"{ship.name} is out of the fight"
    if ship.is_object:
        return f"{ship.name} has no crew to fight"
    if not battle.opposed(ship.side, intruder.side):
        return "an intruder cannot be on the same side as the ship that it boards"
    figures = intruder.pool, intruder.defence, intruder.health - 1
    if not all(0 <= figure <= limits.POOL for figure in figures):
        return (
            f"an intruder's pool and Defence must be 0 to {limits.POOL}, and it needs some Health"
        )
    return limits.text_problem(intruder.name, "the name") or why_not_side(intruder.side)


def _board(battle: Battle, ship: Ship, edit: d.Board, log: list[Event]) -> None:
    """Put an intruder aboard: at once, or when the ship appears if it is still unseen."""
    if stats.is_unseen(battle, ship):
        ship.boarders_due += (edit.intruder,)
        log.append(edit_events.BoarderPlanted(ship.id, edit.intruder.name))
    else:
        intruders.board(ship, edit.intruder, log)


def _why_not_change_side(battle: Battle, ship: Ship, edit: d.ChangeSide) -> str | None:
    others = {other.side for other in unremoved_ships(battle) if other is not ship}
    if len({*others, edit.side} - {NO_SIDE}) > limits.SIDES:
        return f"a battle has at most {limits.SIDES} sides"
    if edit.side == ship.side:
        return f"it is already on {edit.side}"
    return None if ship.is_object and edit.side == NO_SIDE else why_not_side(edit.side)


def _change_side(battle: Battle, ship: Ship, edit: d.ChangeSide, log: list[Event]) -> None:
    """Move a ship to another side, where its old allies' signals no longer count."""
    ship.side, ship.quarry, ship.recalled = edit.side, "", False
    log.append(edit_events.SideChanged(ship.id, edit.side, secret=stats.is_unseen(battle, ship)))


def is_objective_secret(battle: Battle, goal: Objective) -> bool:
    """Whether telling of an objective would tell of a hidden side, ship or task."""
    task = battle.task(goal.task)
    hidden = any(
        key not in battle.ships or battle.ships[key].status == "hidden" for key in goal.ships
    )
    unknown = goal.side not in marks.known_sides(battle)
    return hidden or unknown or (task is not None and tasks.is_secret(battle, task))


def _why_not_add_objective(battle: Battle, edit: d.AddObjective) -> str | None:
    goal, task = edit.objective, battle.task(edit.objective.task)
    if len(battle.objectives) >= limits.OBJECTIVES:
        return f"the limit is {limits.OBJECTIVES} objectives; drop one first"
    if goal.side not in sides(battle) or not {*goal.ships} <= {*battle.ships}:
        return "there is no such side or ship"
    if goal.kind == "task" and not (task and goal.side in task.sides):
        return f"{goal.side} has no such task"
    if goal.kind == "survive" and not 1 <= (goal.turn or 0) <= limits.LAST_TURN:
        return f"the turn must be from 1 to {limits.LAST_TURN}"
    return f"{goal.side} already has that objective" if goal in battle.objectives else None


def _add_objective(battle: Battle, edit: d.AddObjective, log: list[Event]) -> None:
    battle.objectives += (edit.objective,)
    log.append(ObjectiveChanged(edit.objective, secret=is_objective_secret(battle, edit.objective)))


def _why_not_drop_objective(battle: Battle, edit: d.DropObjective) -> str | None:
    return None if 0 <= edit.index < len(battle.objectives) else "there is no such objective"


def _drop_objective(battle: Battle, edit: d.DropObjective, log: list[Event]) -> None:
    goal = battle.objectives[edit.index]
    battle.objectives = (*battle.objectives[: edit.index], *battle.objectives[edit.index + 1 :])
    log.append(ObjectiveChanged(goal, dropped=True, secret=is_objective_secret(battle, goal)))


def ship_rule(
    why_not_ship: Callable[[Battle, Ship, Any], str | None],
    edit_ship: Callable[[Battle, Ship, Any, list[Event]], None],
) -> EditRule:
    """Make the rule for an edit of one ship, from a check and an effect that take that ship."""

    def check(battle: Battle, edit: d.ShipEdit) -> str | None:
        ship = battle.ships.get(edit.ship)
        if ship is None or ship.status == "removed":
            return "there is no such ship"
        return why_not_ship(battle, ship, edit)

    return EditRule(
        check, lambda battle, edit, log: edit_ship(battle, battle.ships[edit.ship], edit, log)
    )


EDITS: dict[type, EditRule] = {
    d.PlaceTerrain: EditRule(_why_not_place_terrain, _place_terrain),
    d.RemoveTerrain: EditRule(_why_not_remove_terrain, _remove_terrain),
    d.AddObjective: EditRule(_why_not_add_objective, _add_objective),
    d.DropObjective: EditRule(_why_not_drop_objective, _drop_objective),
    d.PutMark: ship_rule(_why_not_put_mark, _put_mark),
    d.LiftMark: ship_rule(_why_not_lift_mark, _lift_mark),
    d.Board: ship_rule(_why_not_board, _board),
    d.ChangeSide: ship_rule(_why_not_change_side, _change_side),
}


def make_if_allowed(battle: Battle, edit: d.Edit, log: list[Event]) -> None:
    """Make one of these edits for a trigger, which simply does without one that is refused."""
    rule = EDITS[type(edit)]
    if rule.why_not(battle, edit) is None:
        rule.carry_out(battle, edit, log)

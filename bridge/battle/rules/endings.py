"""Ships going out, objectives, and who wins (section 11)."""

from collections.abc import Iterator
from typing import Literal

from attrs import evolve

from bridge.battle.events import BattleEnded, ShipOut
from bridge.battle.orders import Surrender
from bridge.battle.scenario import Objective
from bridge.battle.state import Battle, Ship
from bridge.core.records import Event
from bridge.core.terms import NO_SIDE, Fate

from . import crew, sides, tasks
from .rule import IN_ACTION, Rule

ObjectiveState = Literal["met", "failed", "open", "held"]
LOST = ("destroyed", "disabled", "surrendered", "captured")
# `Battle.ending` counts these: effects and triggers, jumps, and then what expires and arrives.
STEPS_OF_A_TURNS_END = 3
_TAKEN_WHOLE = ("disabled", "surrendered", "captured")


def put_out(ship: Ship, status: Fate, log: list[Event], last_action: bool = False) -> None:
    """Take a ship out of the fight with this fate, and log it."""
    ship.status, ship.last_action = status, last_action
    log.append(ShipOut(ship.id, status, last_action))


def why_not_surrender(battle: Battle, ship: Ship, order: Surrender) -> str | None:
    if order.officer != crew.holder(ship, "captain"):
        return "only the captain may surrender"
    return crew.why_down(ship, order.officer) if ship.active else "the ship is already out"


def surrender(battle: Battle, ship: Ship, order: Surrender, log: list[Event]) -> None:
    put_out(ship, "surrendered", log)


def _is_in_the_fight(ship: Ship) -> bool:
    """Whether a ship keeps its side in the fight: it is active, or hidden and due to appear."""
    if ship.status == "hidden":
        return (ship.arrives is not None or ship.withheld) and not ship.spec.is_object
    return ship.status == "active" and not ship.spec.is_object


def has_enemies(battle: Battle) -> bool:
    """Whether any two ships that are in the fight, or are due to join it, are opposed."""
    standing = {ship.side for ship in battle.ships.values() if _is_in_the_fight(ship)}
    return any(battle.opposed(one, other) for one in standing for other in standing)


def subjects(battle: Battle, objective: Objective) -> list[Ship]:
    """List the ships that an objective is about: those it names, or else a whole side's."""
    if objective.ships:
        return [
            s for s in battle.ships.values() if s.id in objective.ships and s.status != "removed"
        ]
    present = {ship.id for ship in battle.present()}
    known = [ship for ship in battle.ships.values() if _is_in_the_fight(ship) or ship.id in present]
    if objective.kind in ("defeat", "disable"):
        return [ship for ship in known if battle.opposed(objective.side, ship.side)]
    return [ship for ship in known if ship.side == objective.side]


def _task_progress(battle: Battle, objective: Objective) -> ObjectiveState:
    """Return how an objective to do a task stands. A hidden task counts for nothing."""
    task = battle.task(objective.task)
    if task is None or tasks.is_hidden(battle, task):
        return "held"
    able = [side for side in task.sides if battle.allied(side, objective.side)]
    if task.state == "done" and any(task.made_by(side) >= task.successes for side in able):
        return "met"
    anyone_left = any(
        ship.side in able and _is_in_the_fight(ship) for ship in battle.ships.values()
    )
    return "open" if task.state == "open" and anyone_left else "failed"


def progress(battle: Battle, objective: Objective, turns_done: int) -> ObjectiveState:
    """Return how an objective stands. It is "held" if it only has to stay as it is."""
    if objective.kind == "task":
        return _task_progress(battle, objective)
    fates = [ship.status for ship in subjects(battle, objective)]
    lost = [fate in LOST for fate in fates]
    if objective.kind == "defeat":
        # Driving a named ship off is not defeating it; driving a whole side off is.
        failed = bool(objective.ships) and "withdrawn" in fates
        met = all(fate in LOST or fate == "withdrawn" for fate in fates)
    elif objective.kind == "disable":
        failed = "destroyed" in fates or "withdrawn" in fates
        met = all(fate in _TAKEN_WHOLE for fate in fates)
    elif objective.kind == "escape":
        failed, met = any(lost), all(fate == "withdrawn" for fate in fates)
    elif objective.kind == "survive":
        gone = [fate in LOST or fate == "withdrawn" for fate in fates]
        failed = any(gone) if objective.ships else all(gone)
        met = turns_done >= (objective.turn or 0)
    else:
        return "failed" if any(lost) else "held"
    return "failed" if failed else "met" if met and fates else "open"


def with_allies(battle: Battle, some: list[str]) -> tuple[str, ...]:
    """Return these sides together with their allies."""
    everyone = dict.fromkeys(ship.side for ship in battle.present())
    return tuple(s for s in everyone if any(battle.allied(s, side) for side in some))


def _without_hidden_ships(battle: Battle, goal: Objective) -> Objective | None:
    """Return a failed objective as everyone hears of it, which names no hidden ship or side."""
    seen = [ship for ship in battle.ships.values() if ship.status != "hidden"]
    if all(ship.side != goal.side for ship in seen):
        return None
    ids = {ship.id for ship in seen}
    return evolve(goal, ships=tuple([key if key in ids else "" for key in goal.ships]))


def _may_win(battle: Battle, side: str, beaten: tuple[str, ...] = ()) -> bool:
    """Whether a side can be a winner: it has not failed, and has not kept out of the fight."""
    return side not in beaten and not (battle.neutrals and sides.is_at_peace(battle, side))


def _is_a_mission(battle: Battle, goal: Objective) -> bool:
    """Whether an objective is one that is not settled by beating the enemy's ships."""
    if goal.kind == "survive":
        hazards = (s for s in battle.ships.values() if s.is_object and s.active)
        warned = any(each.warning for each in battle.delayed)
        return warned or any(battle.opposed(goal.side, each.side) for each in hazards)
    return goal.kind == "task" or any(ship.is_object for ship in subjects(battle, goal))


def has_work_left(battle: Battle, some: tuple[str, ...], turns_done: int) -> bool:
    """Whether any of these sides has yet to finish a mission that it must."""
    own = (goal for goal in battle.objectives if goal.side in some and not goal.optional)
    return any(
        _is_a_mission(battle, goal) and progress(battle, goal, turns_done) == "open" for goal in own
    )


def _ending_by_objectives(
    battle: Battle, turns_done: int, standing: list[str]
) -> BattleEnded | None:
    """Return the ending that met or failed objectives bring about, or None."""
    states = [
        (goal, progress(battle, goal, turns_done))
        for goal in battle.objectives
        if not goal.optional
    ]
    failed = [goal for goal, state in states if state == "failed"]
    beaten = with_allies(battle, [goal.side for goal in failed])
    unfinished = {goal.side for goal, state in states if state == "open"}
    done = [
        g.side for g, state in states if state == "met" and g.side not in (*unfinished, *beaten)
    ]
    if done and not any(battle.opposed(a, b) for a in done for b in done):
        return BattleEnded(with_allies(battle, done), "objectives")
    if done:
        return BattleEnded((), "objectives")
    if failed:
        # A side that has failed cannot win, though it may be the last one standing.
        everyone = [ship.side for ship in battle.present() if _may_win(battle, ship.side, beaten)]
        rest = [side for side in standing if _may_win(battle, side, beaten)] or everyone
        if not rest and (mission := next((g for g in failed if _is_a_mission(battle, g)), None)):
            return BattleEnded((NO_SIDE,), "failed", _without_hidden_ships(battle, mission))
        if not any(battle.opposed(a, b) for a in rest for b in rest):
            return BattleEnded(
                with_allies(battle, rest), "failed", _without_hidden_ships(battle, failed[0])
            )
        if all(side in beaten for side in standing):
            return BattleEnded((), "failed", _without_hidden_ships(battle, failed[0]))
    return None


def verdict(battle: Battle, turns_done: int) -> BattleEnded | None:
    """Return how the battle ends if it is decided now, or else None."""
    standing = []
    for ship in battle.ships.values():
        if ship.last_action:
            return None
        if _is_in_the_fight(ship):
            standing.append(ship.side)
    ending = _ending_by_objectives(battle, turns_done, standing) if battle.objectives else None
    if ending is None:
        if battle.desk and all(ship.active for ship in battle.present()):
            # A GM may run one side alone, against a minefield or an enemy yet to appear.
            return None
        ending = _ending_by_last_side(battle, standing)
    if ending and not has_work_left(battle, tuple({*ending.winners} & {*standing}), turns_done):
        return ending
    out_of_time = battle.turn_limit is not None and turns_done >= battle.turn_limit
    return BattleEnded((), "turn_limit") if out_of_time else None


def _ending_by_last_side(battle: Battle, standing: list[str]) -> BattleEnded | None:
    """Return the ending in which no enemies are left to fight each other, or None if some are."""
    for one in standing:
        for other in standing:
            if one != other and battle.opposed(one, other):
                return None
    if not (left := [side for side in standing if _may_win(battle, side)]):
        return BattleEnded((), "none_left")
    return BattleEnded(with_allies(battle, left) or (left[0],), "last_side")


def _surrenders(battle: Battle, ship: Ship, officer: str) -> Iterator[Surrender]:
    """Yield the order to surrender, if this officer is the captain."""
    if officer == crew.holder(ship, "captain"):
        yield Surrender(ship.id, officer)


RULES = {Surrender: Rule(IN_ACTION, _surrenders, why_not_surrender, surrender)}

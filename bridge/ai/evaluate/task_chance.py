"""How required tasks change the win chance. The network was fitted without any."""

from bridge.ai.routine import task_work
from bridge.battle.rules import tasks
from bridge.battle.scenario import Task
from bridge.battle.state import Battle
from bridge.core import limits, odds

# The turns that a fight takes to be decided. A task that is done sooner runs only part of its risk.
_TURNS_OF_A_FIGHT = 3.0


def _chance_in_time(battle: Battle, side: str, task: Task) -> float:
    """Return the chance that a side's dice finish a task before its clock or a rival does."""
    dice = task_work.later_dice(battle, side, task)
    for ship in battle.present():
        acts = battle.phase != "action" or ship.id == battle.up or ship.id in battle.queue
        if ship.side == side and ship.active and acts:
            worked = not {*ship.tally.acted}.isdisjoint(task_work.workers(ship, task))
            stuck = battle.phase == "action" and tasks.why_not_from_here(battle, ship, task)
            dice += 0 if worked or stuck else task_work.dice_a_turn(battle, ship, task)
    return odds.at_least(min(limits.POOL, dice), task_work.still_needed(side, task))


def _chance_by_tasks(battle: Battle, side: str, in_the_fight: float) -> float | None:
    """Return a side's chance to finish its required tasks and live, or None if it has none."""
    required = [t for t in tasks.open_for(battle, side) if task_work.is_required(battle, side, t)]
    if not required:
        return None
    turns = sum([task_work.turns_to_finish(battle, side, task) for task in required])
    chance = 1 - min(1.0, turns / _TURNS_OF_A_FIGHT) * (1 - in_the_fight)
    for task in required:
        chance *= _chance_in_time(battle, side, task)
    return chance


def with_tasks(battle: Battle, side: str, in_the_fight: float) -> float:
    """Return a side's win chance, from that in the fight alone and the tasks that decide it."""
    ours, theirs = [], []
    for other in dict.fromkeys(ship.side for ship in battle.present()):
        if battle.allied(side, other):
            ours.append(_chance_by_tasks(battle, other, in_the_fight))
        elif battle.opposed(side, other):
            theirs.append(_chance_by_tasks(battle, other, 1 - in_the_fight))
    found = [chance for chance in ours if chance is not None]
    found += [1 - chance for chance in theirs if chance is not None]
    return sum(found) / len(found) if found else in_the_fight

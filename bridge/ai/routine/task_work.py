"""What work at a task is worth, in Structure boxes, with the urgency of its clock."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from bridge.battle.orders import Work
from bridge.battle.rules import courage, crew, rolls, tasks
from bridge.battle.rules.boosts import INSIGHT_DICE
from bridge.battle.scenario import Task
from bridge.battle.state import Battle, Ship
from bridge.core import limits, odds

# What it is worth to win the battle and not lose it, and to finish a task that decides nothing.
VICTORY_VALUE = 40.0
_OPTIONAL_VALUE = 16.0
# The share of a task's value that lies in beating its clock. The rest is spread over its successes.
_CLOCK_SHARE = 0.5
# The share of later turns in which a ship can expect to be in reach and able to work.
_TURNS_WORKED = 0.6
_MOST_TURNS = 8


def is_required(battle: Battle, side: str, task: Task) -> bool:
    """Return whether a side or its allies must finish a task in order to win."""
    return any(
        goal.task == task.name and not goal.optional and battle.allied(goal.side, side)
        for goal in battle.objectives
    )


def stake(battle: Battle, side: str, task: Task) -> float:
    """Return what finishing a task is worth to a side."""
    return VICTORY_VALUE if is_required(battle, side, task) else _OPTIONAL_VALUE


def still_needed(side: str, task: Task) -> int:
    """Return the successes that a side has yet to make."""
    return task.successes - task.made_by(side)


def workers(ship: Ship, task: Task) -> list[str]:
    """List the officers whose work a task is: its station's, or else everybody who is aboard."""
    able = [crew.holder(ship, task.station)] if task.station else ship.officers
    return [key for key in able if ship.officers[key].health and not ship.officers[key].away]


def dice_a_turn(battle: Battle, ship: Ship, task: Task) -> int:
    """Return the dice that a ship's crew would put into a task in one Action, with Courage."""

    def dice(officer: str) -> int:
        pool = rolls.size(tasks.parts(battle, ship, Work(ship.id, officer, task.name)))
        return max(0, pool + INSIGHT_DICE * (not courage.why_no_courage(ship, officer)))

    return sum(sorted(map(dice, workers(ship, task)))[-crew.CREW_ACTIONS :])


def _sides_dice(battle: Battle, side: str, task: Task) -> int:
    """Return the dice that all of a side's ships would put into a task in one turn."""
    own = (s for s in battle.ships.values() if s.side == side and s.active and not s.is_object)
    return sum([dice_a_turn(battle, ship, task) for ship in own])


def turns_to_finish(battle: Battle, side: str, task: Task) -> float:
    """Return the turns of work that a side still needs, on average."""
    return still_needed(side, task) / odds.mean(_sides_dice(battle, side, task))


def later_dice(battle: Battle, side: str, task: Task) -> int:
    """Return the dice that a side can expect to roll after this turn, while there is still time."""
    ends = [turn - battle.turn for turn in (task.turn, battle.turn_limit) if turn is not None]
    rivals = (other for other in task.sides if not battle.allied(side, other))
    ends += [ceil(turns_to_finish(battle, other, task)) - 1 for other in rivals]
    turns = max(0, min([_MOST_TURNS, *ends]))
    return min(limits.POOL, round(turns * _TURNS_WORKED * _sides_dice(battle, side, task)))


def _share_won(needed: int, whole: int, later: int) -> float:
    """Return how much of a task's value a side holds while it needs so many more successes."""
    if needed <= 0:
        return 1.0
    in_time = odds.at_least(later, needed) if later else 0.0
    return _CLOCK_SHARE * in_time + (1 - _CLOCK_SHARE) * (1 - needed / whole)


@lru_cache(maxsize=4096)
def _share_gained(dice: int, needed: int, whole: int, later: int) -> float:
    """Return how much of a task's value a roll of these dice gains, on average."""
    chances = enumerate(odds.distribution(dice, needed))
    after = sum([chance * _share_won(needed - made, whole, later) for made, chance in chances])
    return after - _share_won(needed, whole, later)


def roll_value(battle: Battle, side: str, task: Task, dice: int) -> float:
    """Return what it is worth to a side to roll these dice at a task in this turn."""
    figures = still_needed(side, task), task.successes, later_dice(battle, side, task)
    return stake(battle, side, task) * _share_gained(min(limits.POOL, dice), *figures)


def progress_value(battle: Battle, side: str, task: Task, change: int) -> float:
    """Return what it is worth to a side to gain or lose so many successes at a task."""
    needed, rest = still_needed(side, task), (task.successes, later_dice(battle, side, task))
    after = _share_won(min(task.successes, needed - change), *rest)
    return stake(battle, side, task) * (after - _share_won(needed, *rest))


def allowed_work(battle: Battle, ship: Ship, officers: list[str]) -> Iterator[Work]:
    """Yield the work that these officers could do now."""
    for task in tasks.open_for(battle, ship.side):
        for officer in officers:
            if not tasks.why_not(battle, ship, order := Work(ship.id, officer, task.name)):
                yield order

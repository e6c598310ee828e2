"""How a battle's objectives stand, in a few words each."""

from typing import NamedTuple

from bridge.battle.rules import endings, movement
from bridge.battle.scenario import Objective
from bridge.battle.state import Battle, ExpectedShip, Ship
from bridge.present.narration.line import count, listed
from bridge.present.narration.names import objective_sentence
from bridge.present.narration.outcome import ship_names

# Each kind of objective's task, for the ships that it names and for all that it could name.
_TASKS = {
    "defeat": ("Defeat {ships}", "Defeat every enemy"),
    "disable": ("Defeat {ships} without destroying {them}", "Defeat every enemy, but destroy none"),
    "escape": ("Withdraw {ships} by warp", "Withdraw every ship by warp"),
    "protect": ("Protect {ships}", "Protect every ship"),
    "survive": ("Keep {ships} fighting until turn {turn} ends", "Survive until turn {turn} ends"),
    "task": ("{task}", "{task}"),
}


class GoalView(NamedTuple):
    """One objective in a few words, with how far its side has come."""

    side: str
    task: str
    progress: str
    # "open", "held", "met" or "failed".
    state: str
    optional: bool = False
    # For an open task that must be done: the turn after which the battle is lost without it.
    last_turn: int | None = None

    @property
    def text(self) -> str:
        """The objective in words."""
        task = f"{self.task} (optional)" if self.optional else self.task
        return f"{task}: {self.progress}" if self.progress else task


def _withdrawal_text(battle: Battle, ship: Ship) -> str:
    """How near a ship is to withdrawing by warp drive, in words."""
    if not ship.active:
        return ship.status
    if movement.is_fully_spooled(battle, ship):
        return "ready to jump"
    to_go = movement.turns_to_spool(ship) - movement.is_spooling(battle, ship)
    return f"{count(to_go, 'turn')} to spool"


def _progress_text(battle: Battle, goal: Objective, ships: list[Ship]) -> str:
    """How far an open objective has come, in words, or "" if there is nothing to count."""
    if task := battle.task(goal.task):
        made = (task.made_by(side) for side in task.sides if battle.allied(side, goal.side))
        return f"{max(made, default=0)} of {task.successes}"
    if goal.kind == "survive":
        return f"{count(max(1, (goal.turn or 0) - max(1, battle.turn) + 1), 'turn')} to go"
    coming = [e for e in battle.expected if battle.opposed(goal.side, e.side) and not goal.ships]
    if goal.kind in ("defeat", "disable") and (coming or len(ships) != 1):
        return f"{sum(not ship.active for ship in ships)} of {len(ships) + len(coming)} so far"
    if goal.kind == "escape":
        return ", ".join(dict.fromkeys(_withdrawal_text(battle, ship) for ship in ships))
    return ""


def goal_view(battle: Battle, goal: Objective) -> GoalView:
    """An objective as it stands now. Only a task is shown as met before the battle ends.

    A hidden ship may be among its subjects, and an early "done" would give that away.
    """
    ships = [ship for ship in endings.subjects(battle, goal) if ship.status != "hidden"]
    names = [ship.name for ship in ships] if goal.ships else []
    them = "them" if names[1:] else "it"
    words = _TASKS[goal.kind][not names]
    task = words.format(ships=listed(names), them=them, turn=goal.turn, task=goal.task)
    state: str = endings.progress(battle, goal, battle.turn - (battle.outcome is None))
    if goal.kind == "task":
        met = state == "met"
    elif goal.optional:
        met = battle.outcome is not None and _was_met(battle, goal)
    else:
        met = state != "failed" and bool(battle.outcome and goal.side in battle.outcome.winners)
    if met or state == "failed":
        return GoalView(
            goal.side, task, *(("done", "met") if met else (state, state)), goal.optional
        )
    progress = "" if battle.outcome else _progress_text(battle, goal, ships)
    state = "held" if state == "held" else "open"
    return GoalView(goal.side, task, progress, state, goal.optional, _last_turn(battle, goal))


def _last_turn(battle: Battle, goal: Objective) -> int | None:
    """The turn by whose end an objective's task must be done, if it is required and has one."""
    task = battle.task(goal.task)
    return task.turn if task and not goal.optional else None


def goal_sentence(battle: Battle, goal: Objective) -> str:
    """An objective as a sentence. That of a required task says what missing its deadline costs."""
    sentence, turn = objective_sentence(goal, ship_names(battle)), _last_turn(battle, goal)
    if turn is None:
        return sentence
    return f"{sentence.removesuffix('.')} by the end of turn {turn}, or lose the battle."


def _was_met(battle: Battle, goal: Objective) -> bool:
    """Whether an objective is met in a battle that is over. Surviving to that end counts."""
    return endings.progress(battle, goal, max(battle.turn, goal.turn or 0)) in ("met", "held")


def expected_text(ship: ExpectedShip) -> str:
    """A sentence on where and when an announced ship will arrive."""
    what = f"{ship.name} ({ship.side}, {ship.class_name})"
    return f"{what} arrives in band {ship.band} on turn {ship.turn}."

"""How a battle's objectives stand, in a few words each."""

from typing import NamedTuple

from bridge.battle.rules import endings, movement
from bridge.battle.specs import Objective
from bridge.battle.state import Battle, ExpectedShip, Ship
from bridge.present.narration.line import count, listed

_VERBS = {"defeat": "Defeat", "disable": "Take", "escape": "Get", "protect": "Protect"}


class GoalView(NamedTuple):
    side: str
    task: str
    progress: str
    # "open", "held", "met" or "failed".
    state: str

    @property
    def text(self) -> str:
        return f"{self.task}: {self.progress}" if self.progress else self.task


def _spooled(battle: Battle, ship: Ship) -> str:
    if not ship.active:
        return ship.status
    if movement.is_fully_spooled(battle, ship):
        return "ready to jump"
    return f"spooled {int(movement.is_spooling(battle, ship))} of {movement.turns_to_spool(ship)}"


def _progress(battle: Battle, goal: Objective, ships: list[Ship]) -> str:
    if goal.kind == "survive":
        return f"{count(max(1, (goal.turn or 0) - max(1, battle.turn) + 1), 'turn')} to go"
    coming = [e for e in battle.expected if battle.opposed(goal.side, e.side) and not goal.ships]
    if goal.kind in ("defeat", "disable") and (coming or len(ships) != 1):
        return f"{sum(not ship.active for ship in ships)} of {len(ships) + len(coming)}"
    if goal.kind == "escape":
        return ", ".join(dict.fromkeys(_spooled(battle, ship) for ship in ships))
    return ""


def goal_view(battle: Battle, goal: Objective) -> GoalView:
    """A ship that is hidden may be among its subjects, so nothing is met until the battle ends."""
    ships = [ship for ship in endings.subjects(battle, goal) if ship.status != "hidden"]
    names = listed([ship.name for ship in ships]) if goal.ships else ""
    if goal.kind == "survive":
        task = f"{f'Keep {names}' if names else 'Hold'} through turn {goal.turn}"
    else:
        whom = names or ("every enemy" if goal.kind in ("defeat", "disable") else "every ship")
        how = {"disable": " whole", "escape": " away"}.get(goal.kind, "")
        task = f"{_VERBS[goal.kind]} {whom}{how}"
    state: str = endings.progress(battle, goal, battle.turn - (battle.outcome is None))
    if battle.outcome and state != "failed" and goal.side in battle.outcome.winners:
        return GoalView(goal.side, task, "done", "met")
    if state == "failed":
        return GoalView(goal.side, task, "failed", state)
    progress = "" if battle.outcome else _progress(battle, goal, ships)
    return GoalView(goal.side, task, progress, "held" if state == "held" else "open")


def expected_text(ship: ExpectedShip) -> str:
    what = f"{ship.name} ({ship.side}, {ship.class_name})"
    return f"{what} arrives in band {ship.band} on turn {ship.turn}."

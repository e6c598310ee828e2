"""How a battle stands or ended, in a line."""

from collections.abc import Mapping

from bridge.battle.events import BattleEnded
from bridge.battle.state import Battle, PendingFiring
from bridge.core.terms import NO_SIDE, RESULTS

from .line import listed
from .names import objective_text, upper_first

_REASONS = {
    "last_side": "as the last side in the fight",
    "objectives": "with every objective met",
    "failed": "as the other side has failed",
    "turn_limit": "at the turn limit",
    "none_left": "with no ship left in the fight",
    "gm": "by the GM's ruling",
}


def result_text(ending: BattleEnded, turn: int, names: Mapping[str, str]) -> str:
    """Return a sentence on who won a battle, on which turn, and why."""
    verb = "wins" if len(ending.winners) == 1 else "win"
    who = (
        f"{listed([upper_first(s) for s in ending.winners])} {verb}" if ending.winners else "A draw"
    )
    if ending.winners == (NO_SIDE,):
        who = "The battle is lost"
    if goal := ending.objective:
        return f"{who} on turn {turn}: {goal.side} failed to {objective_text(goal, names)}."
    if ending.reason == "trigger":
        named = ending.name not in RESULTS
        return f"{who} on turn {turn}" + (f": {ending.name.replace('_', ' ')}." if named else ".")
    return f"{who} on turn {turn}, {_REASONS[ending.reason]}."


def ship_names(battle: Battle) -> dict[str, str]:
    """Return the name of each ship that is not hidden, by its id."""
    return {ship.id: ship.name for ship in battle.ships.values() if ship.status != "hidden"}


def waits_for_gm(battle: Battle) -> bool:
    """Whether a trigger is asking the GM for leave to fire."""
    return bool(battle.pending) and isinstance(battle.pending[0], PendingFiring)


def status_line(battle: Battle) -> str:
    """Return a battle's turn and phase, or its result if it is over."""
    if battle.outcome:
        return result_text(battle.outcome, battle.turn, ship_names(battle))
    if battle.phase == "muster":
        return "Placing ships"
    now = "waiting for the GM" if waits_for_gm(battle) else battle.phase.title()
    return f"Turn {battle.turn}, {now}"

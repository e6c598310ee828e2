"""How a battle stands or ended, in a line."""

from collections.abc import Mapping, Sequence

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


# The side and the status of each ship that has been in sight, objects aside.
Fates = Sequence[tuple[str, str]]


def _departure_text(ending: BattleEnded, fates: Fates) -> str:
    """Return how the losers left the fight, if that says more than the ending's own reason."""
    goal = ending.objective
    if goal and goal.kind == "task":
        losers = [goal.side]
    elif ending.reason == "last_side":
        losers = [*dict.fromkeys(side for side, _ in fates if side not in ending.winners)]
    else:
        return ""
    statuses = {status for side, status in fates if side in losers}
    if statuses == {"withdrawn"}:
        return f"{listed(losers)} {'have' if losers[1:] else 'has'} withdrawn"
    is_gone = goal and statuses and "active" not in statuses
    return f"{losers[0]} has no ship left in the fight" if is_gone else ""


def result_text(ending: BattleEnded, turn: int, names: Mapping[str, str], fates: Fates) -> str:
    """Return a sentence on who won a battle, on which turn, and why."""
    verb = "wins" if len(ending.winners) == 1 else "win"
    who = (
        f"{listed([upper_first(s) for s in ending.winners])} {verb}" if ending.winners else "A draw"
    )
    if ending.winners == (NO_SIDE,):
        who = "The battle is lost"
    if departure := _departure_text(ending, fates):
        return f"{who} on turn {turn}: {departure}."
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
        fates = [(ship.side, ship.status) for ship in battle.present() if not ship.is_object]
        return result_text(battle.outcome, battle.turn, ship_names(battle), fates)
    if battle.phase == "muster":
        return "Placing ships"
    now = "waiting for the GM" if waits_for_gm(battle) else battle.phase.title()
    return f"Turn {battle.turn}, {now}"

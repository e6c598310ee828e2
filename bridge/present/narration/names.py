"""What systems, tracks and objectives are called."""

from collections.abc import Mapping

from bridge.battle.effects import CONDITIONS
from bridge.battle.rules.conditions import LOST_SPEECH_DICE, LOST_TRACK_DICE
from bridge.battle.scenario import Objective
from bridge.battle.specs import Weapon
from bridge.battle.state import Ship
from bridge.core.terms import weapon_index

from .effects import effect_phrase
from .line import listed

_AT_ONCE = {
    "sensors": f"loses {LOST_TRACK_DICE} dice from a shot",
    "comms": f"loses up to {LOST_SPEECH_DICE} Speech dice",
}
TRACK_NAMES = {"fore": "fore shield", "aft": "aft shield", "structure": "Structure"}


def ships_system_name(ship: Ship, system: str) -> str:
    """Return the name that is shown for one of a ship's systems, given its key."""
    return ship.spec.system_name(system)


def arc_name(weapon: Weapon) -> str:
    """Return the arcs that a weapon fires from: "fore", "aft" or "fore and aft"."""
    return "fore and aft" if weapon.arc == "both" else weapon.arc


def condition_effect(system: str, *, full_bridge: bool = False) -> str:
    """Return what it does to a ship to have this system knocked out, in a few words.

    With `full_bridge`, it begins with what the ship loses at once under that rule.
    """
    if system in CONDITIONS:
        at_once = [_AT_ONCE[system]] if full_bridge and system in _AT_ONCE else []
        return ", ".join([*at_once, *map(effect_phrase, CONDITIONS[system].effects)])
    return "it does not work" if weapon_index(system) is None else "it cannot fire"


def upper_first(text: str) -> str:
    """Return a text with a capital first letter, and the rest as it was."""
    return text[:1].upper() + text[1:]


def objective_sentence(goal: Objective, names: Mapping[str, str]) -> str:
    """Return a sentence on what a side must do, or may do if the objective is optional."""
    side, what = upper_first(goal.side), objective_text(goal, names)
    return f"Optional: {goal.side} may {what}." if goal.optional else f"{side} must {what}."


def objective_text(goal: Objective, names: Mapping[str, str]) -> str:
    """Return an objective as a command, such as "defeat Harrow". `names` are by ship id."""
    ships = listed([names.get(ship, "an unseen ship") for ship in goal.ships])
    if goal.kind == "task":
        return f'finish the task "{goal.task}"'
    if goal.kind == "defeat":
        return f"defeat {ships or 'every enemy'}"
    if goal.kind == "disable":
        pronoun = "them" if goal.ships[1:] else "it"
        return f"defeat {ships or 'every enemy'} without destroying {pronoun}"
    if goal.kind == "escape":
        return f"get {ships or 'every ship'} away at warp"
    if goal.kind == "survive":
        return f"keep {ships or 'a ship'} in the fight to the end of turn {goal.turn}"
    return f"keep {ships or 'every ship'} alive"

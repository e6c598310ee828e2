"""What systems, tracks and objectives are called."""

from collections.abc import Mapping, Sequence

from bridge.battle.specs import Objective
from bridge.battle.state import Ship
from bridge.core.terms import weapon_index

from .line import listed

_SYSTEMS = {"shields": "shield generator", "warp": "warp drive"}
TRACK_NAMES = {"fore": "fore shield", "aft": "aft shield", "structure": "Structure"}
CONDITION_EFFECTS = {
    "weapon": "it cannot fire",
    "engines": "1 Maneuver in Movement, 2 fewer Initiative dice",
    "shields": "no shield recharge or repair",
    "sensors": "2 fewer attack dice, no Scan",
    "comms": "no Hail, no Speech",
    "warp": "no withdrawal",
    "hull": "loses 1 Structure each turn",
}


def system_name(system: str, weapons: Sequence[str]) -> str:
    index = weapon_index(system)
    return _SYSTEMS.get(system, system) if index is None else weapons[index]


def system_of(ship: Ship, system: str) -> str:
    return system_name(system, [weapon.name for weapon in ship.spec.weapons])


def condition_effect(system: str) -> str:
    return CONDITION_EFFECTS[system.rstrip("0123456789")]


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def objective_text(goal: Objective, names: Mapping[str, str]) -> str:
    """An objective as a command: "disable Harrow without destroying it"."""
    ships = listed([names.get(ship, "an unseen ship") for ship in goal.ships])
    if goal.kind == "defeat":
        return f"defeat {ships or 'every enemy'}"
    if goal.kind == "disable":
        return f"disable {ships or 'every enemy'}, not destroy"
    if goal.kind == "escape":
        return f"get {ships or 'every ship'} away at warp"
    if goal.kind == "survive":
        return f"keep {ships or 'a ship'} in the fight to the end of turn {goal.turn}"
    return f"keep {ships or 'every ship'} alive"

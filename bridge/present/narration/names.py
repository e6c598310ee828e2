"""What systems, tracks and objectives are called."""

from collections.abc import Mapping, Sequence

from bridge.battle.effects import CONDITIONS
from bridge.battle.specs import Objective
from bridge.battle.state import Ship
from bridge.core.terms import weapon_index

from .effects import effects_text
from .line import listed

_SYSTEMS = {"shields": "shield generator", "warp": "warp drive"}
TRACK_NAMES = {"fore": "fore shield", "aft": "aft shield", "structure": "Structure"}


def system_name(system: str, weapons: Sequence[str], own: Sequence[str]) -> str:
    """`own` are the names of the class's own systems."""
    if system.startswith("system"):
        return own[int(system.removeprefix("system")) - 1]
    index = weapon_index(system)
    return _SYSTEMS.get(system, system) if index is None else weapons[index]


def system_of(ship: Ship, system: str) -> str:
    weapons, own = (
        [each.name for each in parts] for parts in (ship.spec.weapons, ship.spec.special)
    )
    return system_name(system, weapons, own)


def condition_effect(system: str) -> str:
    if system in CONDITIONS:
        return effects_text(CONDITIONS[system].effects)
    return "it does not work" if weapon_index(system) is None else "it cannot fire"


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

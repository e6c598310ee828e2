"""House rules, from a scenario's [rules] table or from NAME=VALUE (section 12)."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from attrs import asdict

from bridge.battle.specs import ActionOrder, ForcedMoves, HouseRules
from bridge.core.errors import ContentError

from .table import Table, quote_value, read_data

NUMBERS = {
    "action_limit": (1, 20),
    "forced_move_cost": (1, 20),
    "range_penalty": (0, 20),
    "recharge_limit": (0, 99),
    "repair_rolls": (0, 3),
    "escape_successes": (1, 20),
    "scatter_at": (0, 99),
    "crowded_fire": (0, 20),
    "courage": (0, 20),
}
CHOICES = {"action_order": get_args(ActionOrder), "forced_moves": get_args(ForcedMoves)}
# Each rule in words, when it is not at its default. After a bar comes the plural.
_PHRASES = {
    "action_limit": "{} ship action a turn|{} ship actions a turn",
    "action_order": "the highest Initiative acts first",
    "forced_move_cost": "moving an enemy costs {} Maneuvers",
    "forced_moves": "only an enemy with lower Initiative can be moved",
    "range_penalty": "{} die lost for each band off range|{} dice lost for each band off range",
    "weapon_fires_once": "each weapon fires once a turn",
    "paid_speeches": "a ship action buys another Speech",
    "recharge_limit": "at most {} box recharged a turn|at most {} boxes recharged a turn",
    "repair_rolls": "{} repair roll a turn|{} repair rolls a turn",
    "escape_successes": "{} success clears a Condition|{} successes clear a Condition",
    "scatter_at": "hits scatter at {} damage through",
    "crowded_fire": "crowded fire costs {} die|crowded fire costs {} dice",
    "courage": "officers have {} Courage",
    "systems": "classes have their own systems",
    "full_bridge": "the full bridge",
    "aspects_repeat": "Aspects can be used again",
    "courage_repeats": "no limit on Courage spent in a turn",
    "escape_any_condition": "Courage clears any Condition",
    "anyone_hails": "any officer can Hail",
    "blind_fire": "a cloaked ship can be fired at blind",
}


def read_rules(table: Table, base: HouseRules) -> HouseRules:
    """Read house rules, taking from `base` any that the table leaves out."""
    values: dict[str, Any] = {}
    for name, current in asdict(base).items():
        if name == "recharge_limit":
            values[name] = table.number_or_none(name, *NUMBERS[name], current)
        elif name in NUMBERS:
            values[name] = table.number(name, *NUMBERS[name], current)
        elif name in CHOICES:
            values[name] = table.choice(name, CHOICES[name], current)
        else:
            values[name] = table.flag(name, current)
    return HouseRules(**values)


def with_rules(base: HouseRules, changes: Mapping[str, Any], label: str = "") -> HouseRules:
    """Return house rules with these changes by name. Raises ContentError for a bad one."""
    return read_data(changes, label, lambda table: read_rules(table, base))


def assignments(texts: Iterable[str], option: str, form: str) -> dict[str, str]:
    """Parse repeated options such as --rule NAME=VALUE. The last for a name wins."""
    found = {}
    for text in texts:
        name, equals, value = text.rpartition("=")
        if not equals or not name.strip():
            raise ContentError(f"{option}: {quote_value(text)} is not of the form {form}")
        found[name.strip().lower()] = value
    return found


def rules_data(rules: HouseRules) -> dict[str, Any]:
    """Return the house rules that differ from the defaults, as a file's data."""
    defaults = asdict(HouseRules())
    return {name: value for name, value in asdict(rules).items() if value != defaults[name]}


def rule_text(name: str, value: object) -> str:
    """Say what a house rule means when it is changed to this value, as a short phrase."""
    if (name, value) == ("scatter_at", 0):
        return "hits never scatter"
    singular, _, plural = _PHRASES[name].partition("|")
    return (plural if plural and value != 1 else singular).format(value)


def rules_summary(rules: HouseRules) -> str:
    """List in words the house rules that differ from the rulebook's."""
    return ", ".join(rule_text(*changed) for changed in rules_data(rules).items()) or "none"

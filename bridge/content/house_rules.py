"""House rules, from a file's [rules] table or from NAME=VALUE (section 12).

Several sources may each name some rules. They are combined name by name, and only then does
`as_written` set those that nobody has named.
"""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from attrs import evolve, fields_dict

from bridge.battle.specs import ActionOrder, ForcedMoves, HouseRules
from bridge.core.errors import ContentError

from .table import Table, fields, quote_value, read_data

NAMES = tuple(name for name in fields_dict(HouseRules) if name != "named")
_AS_WRITTEN = HouseRules(
    as_written=True,
    repair_rolls=1,
    aspects_repeat=True,
    courage_repeats=True,
    escape_any_condition=True,
    anyone_hails=True,
    condition_needs_shield_down=True,
)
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
    "as_written": "the rules as written",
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
    "condition_needs_shield_down": "a Condition needs that shield to be down already",
}
# The rules in words, at the values that their phrases above do not fit.
_EXCEPTIONS: dict[tuple[str, object], str] = {
    ("scatter_at", 0): "hits never scatter",
    ("recharge_limit", None): "no limit on boxes recharged",
    ("aspects_repeat", False): "an Aspect works once a battle",
    ("courage_repeats", False): "an officer spends 1 Courage a turn",
    ("escape_any_condition", False): "Courage clears only being prone",
    ("anyone_hails", False): "only the captain or comms can Hail",
    ("condition_needs_shield_down", False): "a hit that breaks a shield can inflict a Condition",
}


def _unnamed(as_written: bool) -> HouseRules:
    """Return the values that rules have when nobody names them."""
    return _AS_WRITTEN if as_written else HouseRules()


def _changed(rules: HouseRules) -> dict[str, Any]:
    """Return `as_written` if it is on, and the rules that are not as it would leave them."""
    usual = evolve(_unnamed(rules.as_written), as_written=False)
    return {k: value for k, value in fields(rules, *NAMES).items() if value != getattr(usual, k)}


def named_rules(rules: HouseRules) -> dict[str, Any]:
    """Return the rules that were given by name or have been changed, with their values."""
    given = {*rules.named, *_changed(rules)}
    return fields(rules, *(name for name in NAMES if name in given))


def rules_from(named: Mapping[str, Any]) -> HouseRules:
    """Return the house rules that follow from naming just these."""
    names = tuple(name for name in NAMES if name in named)
    return evolve(_unnamed(named.get("as_written", False)), **named, named=names)


def layered(*sources: HouseRules) -> HouseRules:
    """Combine several sources' house rules. Of two that name a rule, the later counts."""
    return rules_from({k: value for each in sources for k, value in named_rules(each).items()})


def with_rule(rules: HouseRules, name: str, value: object) -> HouseRules:
    """Return house rules with one more of them named, or named anew."""
    return rules_from(named_rules(rules) | {name: value})


def _read_rule(table: Table, name: str) -> Any:
    """Read one house rule's value."""
    if name == "recharge_limit":
        return table.number_or_none(name, *NUMBERS[name])
    if name in NUMBERS:
        return table.number(name, *NUMBERS[name])
    return table.choice(name, CHOICES[name]) if name in CHOICES else table.flag(name)


def read_rules(table: Table) -> HouseRules:
    """Read a table of house rules."""
    return rules_from({name: _read_rule(table, name) for name in NAMES if table.has(name)})


def with_rules(base: HouseRules, changes: Mapping[str, Any], label: str = "") -> HouseRules:
    """Return house rules with these changes by name. Raises ContentError for a bad one."""
    return layered(base, read_data(changes, label, read_rules))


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
    """Return the named house rules as a file's data."""
    return {name: "none" if value is None else value for name, value in named_rules(rules).items()}


def rule_text(name: str, value: object) -> str:
    """Say what a house rule means when it is changed to this value, as a short phrase."""
    if (name, value) in _EXCEPTIONS:
        return _EXCEPTIONS[name, value]
    singular, _, plural = _PHRASES[name].partition("|")
    return (plural if plural and value != 1 else singular).format(value)


def rules_summary(rules: HouseRules) -> str:
    """List in words the house rules that differ from the rulebook's."""
    return ", ".join(rule_text(*changed) for changed in _changed(rules).items()) or "none"

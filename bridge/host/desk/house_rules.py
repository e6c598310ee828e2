"""The questions that change a house rule, at the desk or between games."""

from typing import Any

from bridge.battle.specs import HouseRules
from bridge.content.house_rules import CHOICES, NAMES, NUMBERS, rule_text, with_rule
from bridge.present.narration.names import upper_first
from bridge.present.questions import QuestionSequence, ask_number, ask_which


def _rule_label(name: str, value: Any) -> str:
    """A house rule as it stands, or for a switch what choosing it would do."""
    if name in NUMBERS:
        return upper_first(rule_text(name, value))
    is_on = value == CHOICES[name][1] if name in CHOICES else value
    return f"Turn {'off' if is_on else 'on'}: {rule_text(name, True)}"


def ask_for_a_change(rules: HouseRules) -> QuestionSequence[HouseRules]:
    """Ask which house rule to change, and for a number its new value. Returns the new rules."""
    labels = {name: _rule_label(name, getattr(rules, name)) for name in NAMES}
    name = yield ask_which("Change which house rule?", labels)
    now = getattr(rules, name)
    value: Any = not now
    if name in CHOICES:
        value = next(each for each in CHOICES[name] if each != now)
    elif (
        name == "recharge_limit"
        and now is not None
        and (yield ask_which("The recharge limit", {False: "Change it", True: "Lift it"}))
    ):
        value = None
    elif name in NUMBERS:
        value = yield ask_number(f"{labels[name]}. Change the figure to", *NUMBERS[name], now)
    return with_rule(rules, name, value)

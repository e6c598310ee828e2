"""The house rules, as a form."""

from functools import partial
from typing import Any

from bridge.battle.specs import HouseRules
from bridge.content.house_rules import CHOICES, NAMES, NUMBERS, with_rule

from ..kit.fields import Field, button, choice, flag, number
from ..kit.part_form import PartForm

# Each rule's label, and what it means.
_RULES = {
    "as_written": (
        "The rules as written",
        "The original design's Courage, Hails, repairs and Conditions, but for rules that you set.",
    ),
    "action_limit": ("Ship actions a turn", "A shot is a ship action, and costs a Maneuver."),
    "action_order": ("Who acts first", "Which end of the Initiative order takes its Action first."),
    "forced_move_cost": ("Cost of moving an enemy", "Maneuvers to move or turn an enemy's ship."),
    "forced_moves": ("Enemies that can be moved", "Which enemy ships a helm can move or turn."),
    "range_penalty": ("Dice lost for range", "For each band outside a weapon's ideal range."),
    "weapon_fires_once": ("Each weapon fires once", "No weapon takes a second shot in a turn."),
    "paid_speeches": (
        "Extra Speeches",
        "Tactical or the engineer may make a further Speech as a ship action.",
    ),
    "recharge_limit": ("Recharge limit", "The most shield boxes a turn from Speech dice."),
    "repair_rolls": ("Repair rolls a turn", "The most repairs that a ship can roll in a turn."),
    "escape_successes": ("Successes to clear a Condition", "They add up over rolls and turns."),
    "scatter_at": (
        "Damage that scatters",
        "So much damage through also knocks out a random system. At 0, hits never scatter.",
    ),
    "crowded_fire": (
        "Dice lost to crowded fire",
        "For each other ship that has fired on the target this turn.",
    ),
    "courage": (
        "Courage for each officer",
        "What officers start with, and the most that they can have.",
    ),
    "systems": (
        "Classes' own systems",
        "The bundled classes have their own systems, such as the prowler's cloak.",
    ),
    "full_bridge": (
        "Full bridge",
        "More orders for helm, engineering, science and comms, and the classes' own systems.",
    ),
    "aspects_repeat": ("Aspects can be used again", "An Aspect works more than once a battle."),
    "courage_repeats": ("No limit on spending Courage", "An officer can spend more than 1 a turn."),
    "escape_any_condition": (
        "Courage clears any Condition",
        "1 Courage clears any of the ship's Conditions, and not only being prone.",
    ),
    "anyone_hails": ("Anyone can Hail", "Any officer can rattle an enemy or demand its surrender."),
    "blind_fire": ("Blind fire", "A cloaked ship can be fired at by guessing its band."),
    "condition_needs_shield_down": (
        "Conditions need the shield down",
        "A hit inflicts a Condition only if that shield was down before it.",
    ),
}
_OPTIONS = {
    "low_first": "the lowest Initiative",
    "high_first": "the highest Initiative",
    "any": "any",
    "beaten": "only those with lower Initiative",
}


class HouseRulesForm(PartForm[HouseRules]):
    """The form with a row for each house rule."""

    def fields(self) -> list[Field]:
        return [
            *(self._field(name, getattr(self.part, name)) for name in NAMES),
            button("Reset all the house rules", partial(self.replace, HouseRules())),
            button("Done", self.leave),
        ]

    def _set(self, name: str, value: Any) -> None:
        """Give one rule a value, which `as_written` then leaves alone."""
        self.replace(with_rule(self.part, name, value))

    def _field(self, name: str, value: Any) -> Field:
        """One rule's row: a number, a choice or a tick box."""
        (label, meaning), put = _RULES[name], partial(self._set, name)
        help = f"{meaning} In a file it is {name}."
        if name == "recharge_limit":
            limits = {
                n: "no limit" if n is None else str(n) for n in (None, *range(NUMBERS[name][1] + 1))
            }
            return choice(label, limits, value, put, help)
        if name in NUMBERS:
            return number(label, NUMBERS[name], value, put, help)
        if name in CHOICES:
            return choice(label, {key: _OPTIONS[key] for key in CHOICES[name]}, value, put, help)
        return flag(label, value, put, help)

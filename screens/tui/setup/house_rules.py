"""The house rules, as a form."""

from functools import partial
from typing import Any

from attrs import asdict

from bridge.battle.specs import HouseRules
from bridge.content.house_rules import CHOICES, NUMBERS

from ..kit.fields import Field, button, choice, flag, number
from ..kit.part_form import PartForm

_MEANINGS = {
    "action_limit": "Ship actions a turn.",
    "action_order": "Whether the lowest or the highest Initiative takes its Action first.",
    "forced_move_cost": "Maneuvers to move or turn an opposing ship.",
    "forced_moves": "With `beaten`, only ships of lower Initiative can be moved.",
    "range_penalty": "Dice lost for each band outside a weapon's ideal range.",
    "weapon_fires_once": "Each weapon fires at most once a turn.",
    "paid_speeches": "Tactical or the engineer may buy a further Speech as a ship action.",
    "recharge_limit": "Shield boxes a turn from Speech dice.",
    "repair_rolls": "Repair rolls a ship a turn.",
    "escape_successes": "Successes to clear a Condition.",
    "scatter_at": "Damage through that also knocks out a random system. 0 turns scatter off.",
    "crowded_fire": "Dice lost for each other ship that has fired on the target this turn.",
    "courage": "The Courage that officers start with, and the most they can have.",
    "systems": "The bundled classes have their own systems, such as the prowler's cloak.",
    "full_bridge": "More orders for engineering, science and comms. It brings `systems` with it.",
    "aspects_repeat": "An Aspect can be used more than once a battle.",
    "courage_repeats": "An officer can spend more than 1 Courage a turn.",
    "escape_any_condition": "1 Courage clears any of the ship's Conditions, and not only prone.",
    "anyone_hails": "Any officer can rattle an enemy or demand its surrender.",
}


class HouseRulesForm(PartForm[HouseRules]):
    def fields(self) -> list[Field]:
        return [
            *(self._field(name, value) for name, value in asdict(self.part).items()),
            button("As in the book", partial(self.replace, HouseRules())),
            button("Done", self.leave),
        ]

    def _field(self, name: str, value: Any) -> Field:
        put = self.setter(name)
        if name == "recharge_limit":
            limits = {n: str(n).lower() for n in (None, *range(NUMBERS[name][1] + 1))}
            return choice(name, limits, value, put, _MEANINGS[name])
        if name in NUMBERS:
            return number(name, NUMBERS[name], value, put, _MEANINGS[name])
        if name in CHOICES:
            return choice(name, {c: c for c in CHOICES[name]}, value, put, _MEANINGS[name])
        return flag(name, value, put, _MEANINGS[name])

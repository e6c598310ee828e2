"""The form for one Aspect: its words, and the rolls that it helps and hinders."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve

from bridge.battle.specs import Aspect
from bridge.core.terms import HELPED_ROLLS, HINDERED_ROLLS

from ..kit.fields import Field, button, choice, heading
from ..kit.form import FormPage
from .editor import name_field

_EFFECTS = {
    (False, False): "-",
    (True, False): "helps",
    (False, True): "hinders",
    (True, True): "helps and hinders",
}
_HELP = "Once a battle each: it helps by 5 dice for 1 Courage, and hinders by 2 dice to earn 1."


def _with(rolls: tuple[str, ...], roll: str, wanted: bool) -> tuple[str, ...]:
    return tuple(each for each in dict.fromkeys((*rolls, roll)) if wanted or each != roll)


class AspectForm(FormPage):
    def __init__(
        self, aspect: Aspect, put: Callable[[Aspect], object], remove: Callable[[], object]
    ) -> None:
        super().__init__("Aspect")
        self.aspect, self.put, self.discard = aspect, put, remove

    def change(self, **changes: Any) -> None:
        self.aspect = evolve(self.aspect, **changes)
        self.put(self.aspect)

    def fields(self) -> list[Field]:
        example = 'A phrase that cuts both ways, such as "Never wastes a shot".'
        return [
            name_field("Text", self.aspect.text, lambda t: self.change(text=t), example),
            heading("Rolls"),
            *map(self._roll, HINDERED_ROLLS),
            button("Done", self.action_close),
            button("Remove this Aspect", self._remove),
        ]

    def _roll(self, roll: str) -> Field:
        effects = {
            key: name for key, name in _EFFECTS.items() if roll in HELPED_ROLLS or not key[0]
        }
        now = roll in self.aspect.helps, roll in self.aspect.hinders
        return choice(f"  {roll.title()}", effects, now, partial(self._set, roll), _HELP)

    def _set(self, roll: str, effect: tuple[bool, bool]) -> None:
        helps, hinders = self.aspect.helps, self.aspect.hinders
        self.change(helps=_with(helps, roll, effect[0]), hinders=_with(hinders, roll, effect[1]))

    def _remove(self) -> None:
        self.discard()
        self.action_close()

"""The form for one Aspect: its words, and the rolls that it helps and hinders."""

from functools import partial

from bridge.battle.specs import Aspect
from bridge.core.terms import HELPED_ROLLS, HINDERED_ROLLS

from ..kit.fields import Field, choice, heading
from ..kit.part_form import PartForm
from .editor import name_field
from .reference import roll_name

_EFFECTS = {
    (False, False): "no effect",
    (True, False): "helps",
    (False, True): "hinders",
    (True, True): "helps and hinders",
}
_HELP = "Helping adds 5 dice for 1 Courage. Hindering takes 2 and earns 1. Each is once a battle."


def _with(rolls: tuple[str, ...], roll: str, wanted: bool) -> tuple[str, ...]:
    """Some kinds of roll, with one added if it is `wanted` and else taken out."""
    return tuple(each for each in dict.fromkeys((*rolls, roll)) if wanted or each != roll)


class AspectForm(PartForm[Aspect]):
    """The form for an Aspect's words, and for the rolls that it helps and hinders."""

    def fields(self) -> list[Field]:
        example = 'A phrase that cuts both ways, such as "Never wastes a shot".'
        return [
            name_field("Text", self.part.text, self.setter("text"), example),
            heading("What it does to each kind of roll"),
            *map(self._roll, HINDERED_ROLLS),
            *self.done_or_remove("Aspect"),
        ]

    def _roll(self, roll: str) -> Field:
        """The row for what the Aspect does to one kind of roll."""
        effects = {
            key: name for key, name in _EFFECTS.items() if roll in HELPED_ROLLS or not key[0]
        }
        now = roll in self.part.helps, roll in self.part.hinders
        return choice(f"  {roll_name(roll)}", effects, now, partial(self._set, roll), _HELP)

    def _set(self, roll: str, effect: tuple[bool, bool]) -> None:
        """Set whether the Aspect helps and whether it hinders one kind of roll."""
        helps, hinders = self.part.helps, self.part.hinders
        self.change(helps=_with(helps, roll, effect[0]), hinders=_with(hinders, roll, effect[1]))

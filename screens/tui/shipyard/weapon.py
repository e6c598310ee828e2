"""The form for one weapon."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from bridge.battle.specs import Weapon
from bridge.content.ships import MOST_BONUS
from bridge.core import limits
from bridge.core.terms import ARCS, BANDS

from ..kit.fields import Field, button, choice, number
from ..kit.form import FormPage
from ..kit.rows import Row
from .editor import name_field

_POWER = {"beam": {"bonus": 4}, "missile": {"damage": 4, "salvos": 3}}
_RANGE_HELP = "Each band outside the ideal range costs 2 dice."


class WeaponForm(FormPage):
    """`effect` draws what the weapon does for its ship."""

    HELP_ROWS = 2

    def __init__(
        self,
        weapon: Weapon,
        put: Callable[[Weapon], object],
        remove: Callable[[], object],
        effect: Callable[[int, int], list[Row]],
    ) -> None:
        super().__init__("Weapon")
        self.weapon, self.put, self.discard, self.effect = weapon, put, remove, effect
        # Each kind keeps its figures while the other is looked at.
        self.power = dict(_POWER)

    def change(self, **changes: Any) -> None:
        self.weapon = evolve(self.weapon, **changes)
        self.put(self.weapon)

    def _rebuild(self, kind: str) -> None:
        old = self.weapon
        self.power[old.kind] = {key: getattr(old, key) for key in _POWER[old.kind]}
        self.change(kind=kind, **dict.fromkeys(_POWER[old.kind], 0) | self.power[kind])

    def fields(self) -> list[Field]:
        weapon, bands = self.weapon, (0, BANDS - 1)

        def figure(label: str, key: str, span: tuple[int, int], help: str) -> Field:
            now = getattr(weapon, key)
            return number(label, span, now, lambda n: self.change(**{key: n}), help)

        power = [figure("Bonus dice", "bonus", (-MOST_BONUS, MOST_BONUS), "4-6 for a main beam.")]
        if weapon.kind == "missile":
            power = [
                figure("Damage", "damage", (1, limits.BOXES), "Dealt whole on one success."),
                figure("Salvos", "salvos", (1, limits.BOXES), "A shot uses one, hit or miss."),
            ]
        return [
            name_field("Name", weapon.name, lambda n: self.change(name=n), "As in the log."),
            choice(
                "Kind",
                {kind: kind for kind in _POWER},
                weapon.kind,
                self._rebuild,
                "A beam deals 1 damage a success. A missile deals a flat sum, and runs out.",
            ),
            choice("Arc", {a: a for a in ARCS}, weapon.arc, lambda a: self.change(arc=a)),
            number(
                "Ideal range from",
                bands,
                weapon.near,
                lambda near: self.change(near=near, far=max(near, weapon.far)),
                _RANGE_HELP,
            ),
            number(
                "Ideal range to",
                bands,
                weapon.far,
                lambda far: self.change(far=far, near=min(far, weapon.near)),
                _RANGE_HELP,
            ),
            *power,
            button("Done", self.action_close),
            button("Remove this weapon", self._remove),
        ]

    def below(self, cells: int, spare: int) -> list[Row]:
        return self.effect(cells, spare)

    def _remove(self) -> None:
        self.discard()
        self.action_close()

"""The form for one weapon."""

from collections.abc import Callable

from bridge.battle.specs import Weapon
from bridge.content.ships import WEAPON_ARCS
from bridge.core import limits
from bridge.core.terms import BANDS

from ..kit.fields import Field, choice, number
from ..kit.part_form import PartForm
from ..kit.rows import Row
from .editor import name_field

_POWER = {"beam": {"bonus": 4}, "missile": {"damage": 4, "salvos": 3}}
_RANGE_HELP = "Each band outside the ideal range costs 2 dice."


class WeaponForm(PartForm[Weapon]):
    """The form for one weapon. `effect` draws what the weapon does for its ship."""

    HELP_ROWS = 2

    def __init__(
        self, weapon: Weapon, put: Callable[..., object], effect: Callable[[int, int], list[Row]]
    ) -> None:
        super().__init__("Weapon", weapon, put)
        self.effect = effect
        # Each kind keeps its figures while the other is looked at.
        self.power = dict(_POWER)

    def _rebuild(self, kind: str) -> None:
        """Change between beam and missile, remembering each one's figures."""
        old = self.part
        self.power[old.kind] = {key: getattr(old, key) for key in _POWER[old.kind]}
        self.change(kind=kind, **dict.fromkeys(_POWER[old.kind], 0) | self.power[kind])

    def fields(self) -> list[Field]:
        weapon, bands = self.part, (0, BANDS - 1)

        def figure(label: str, key: str, span: tuple[int, int], help: str) -> Field:
            return number(label, span, getattr(weapon, key), self.setter(key), help)

        power = [
            figure("Bonus dice", "bonus", (-limits.BONUS, limits.BONUS), "4-6 for a main beam.")
        ]
        if weapon.kind == "missile":
            power = [
                figure("Damage", "damage", (1, limits.BOXES), "All of it is dealt on any success."),
                figure("Salvos", "salvos", (1, limits.BOXES), "A shot uses one, hit or miss."),
            ]
        return [
            name_field("Name", weapon.name, self.setter("name"), "What the log calls it."),
            choice(
                "Kind",
                {kind: kind for kind in _POWER},
                weapon.kind,
                self._rebuild,
                "A beam deals 1 damage a success. A missile deals a fixed amount, and runs out.",
            ),
            choice("Arc", {a: a for a in WEAPON_ARCS}, weapon.arc, self.setter("arc")),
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
            *self.done_or_remove("weapon"),
        ]

    def below(self, cells: int, spare: int) -> list[Row]:
        return self.effect(cells, spare)

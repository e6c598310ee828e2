"""The form for a ship class, with its warnings kept up to date."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from attrs import evolve

from bridge.battle.effects import System
from bridge.battle.specs import ShipClass, Weapon
from bridge.content.drafts import Draft, with_valid_threat
from bridge.content.effects import bundled_systems
from bridge.core import limits
from bridge.present.battle.sentences import weapon_text
from bridge.present.narration.effects import use_text
from bridge.present.narration.line import Span, count

from ..kit.fields import Field, button, choice, flag, heading, number
from ..kit.rows import Row, block, row
from . import reference
from .editor import Editor, name_field
from .system import SystemForm
from .weapon import WeaponForm

_CAUTION_ROWS = 2


class ShipForm(Editor[ShipClass]):
    """The form for a ship class's file, over its warnings and its damage table."""

    HELP_ROWS = 2

    def __init__(self, draft: Draft[ShipClass], others: Mapping[str, ShipClass]) -> None:
        super().__init__(draft)
        self.measured = draft.spec
        drawn = {ship.silhouette: f"as {ship.name}" for ship in reversed([*others.values()])}
        self.silhouettes = {**dict(reversed(drawn.items())), (): "none"}

    def change(self, **changes: Any) -> None:
        """Change the draft, dropping its measured threat if its figures no longer match that."""
        self.draft.spec = with_valid_threat(evolve(self.draft.spec, **changes), self.measured)

    def fields(self) -> list[Field]:
        ship = self.draft.spec

        def figure(label: str, key: str, low: int, high: int, help: str) -> Field:
            now = getattr(ship, key)
            return number(label, (low, high), now, lambda n: self.change(**{key: n}), help)

        shield = "Boxes. Keep to 3-5: big shields and small guns never finish a fight."
        threat = str(ship.threat) if ship.threat else "not measured"
        if self.measured.threat and not ship.threat:
            threat += f"; it was {self.measured.threat} before its figures changed"
        fields = [
            name_field("Name", ship.name, lambda n: self.change(name=n), "The class's name."),
            self.prose("Description", "description", "What it is, in a line."),
            self.prose("Advice", "advice", "How to fight it, in a line."),
            choice(
                "Silhouette",
                {ship.silhouette: "its own"} | self.silhouettes,
                ship.silhouette,
                lambda art: self.change(silhouette=art),
                "Borrow one here, or draw your own in the file.",
            ),
            figure(
                "Initiative", "initiative", -limits.BONUS, limits.BONUS, "Dice; -2 to 2 is usual."
            ),
            figure("Structure", "structure", 1, limits.BOXES, "Boxes; 12 to 17 is usual."),
            figure("Fore shield", "fore", 0, limits.BOXES, shield),
            figure("Aft shield", "aft", 0, limits.BOXES, shield),
            flag(
                "Immobile",
                ship.immobile,
                lambda fixed: self.change(immobile=fixed),
                "A starbase is never moved or turned, by itself or by others.",
            ),
            heading("Threat", Span(threat, "dim")),
            heading("Weapons"),
        ]
        for at, weapon in enumerate(ship.weapons):
            salvos = f", {count(weapon.salvos, 'salvo')}" if weapon.salvos else ""
            about = weapon_text(weapon) + salvos
            edit = partial(self._edit, at)
            fields.append(button(f"  {weapon.name}", edit, about, "Change or remove it."))
        if len(ship.weapons) < limits.WEAPONS:
            fields.append(button("  Add a weapon", self._add))
        fields.append(heading("Systems"))
        for at, system in enumerate(ship.special):
            edit = partial(self._edit_system, at)
            fields.append(
                button(f"  {system.name}", edit, use_text(system), "Change or remove it.")
            )
        if len(ship.special) < limits.SYSTEMS:
            fields.append(
                button("  Add a system", self._add_system, help="A cloak, a tractor beam…")
            )
        return [*fields, *self.buttons()]

    def below(self, cells: int, spare: int) -> list[Row]:
        # The warnings keep their rows when there are none, so that nothing moves under the mouse.
        ship = self.draft.spec
        rows = block(reference.warning_rows(ship, cells, _CAUTION_ROWS), cells, _CAUTION_ROWS)
        table = reference.damage_table(ship, cells)
        if len(rows) + len(table) >= spare:
            table = reference.damage_table(ship, cells, brief=True)
        for part in (table, reference.picture_and_figures(ship, cells)):
            if len(rows) + len(part) < spare:
                rows += [row(""), *part]
        return rows

    def _add(self) -> None:
        """Add a weapon, and open its form."""
        weapons = self.draft.spec.weapons
        bare = weapons and all(weapon.arc == "fore" for weapon in weapons)
        self.change(
            weapons=(*weapons, Weapon("New beam", "beam", "aft" if bare else "fore", 1, 3, 4))
        )
        self.app.push_screen(self._weapon_form(len(weapons)).as_new())

    def _edit(self, at: int) -> None:
        """Open a weapon's form."""
        self.app.push_screen(self._weapon_form(at))

    def _weapon_form(self, at: int) -> WeaponForm:
        """The form for the weapon at this place."""

        def put(*weapon: Weapon) -> None:
            weapons = self.draft.spec.weapons
            self.change(weapons=(*weapons[:at], *weapon, *weapons[at + 1 :]))

        return WeaponForm(self.draft.spec.weapons[at], put, self.below)

    def _add_system(self) -> None:
        """Add the first bundled system that the class lacks, and open its form."""
        special = self.draft.spec.special
        taken = [system.name for system in special]
        new = next(each for each in bundled_systems().values() if each.name not in taken)
        self.change(special=(*special, new))
        self.app.push_screen(self._system_form(len(special)).as_new())

    def _edit_system(self, at: int) -> None:
        """Open a system's form."""
        self.app.push_screen(self._system_form(at))

    def _system_form(self, at: int) -> SystemForm:
        """The form for the system at this place."""

        def put(*system: System) -> None:
            special = self.draft.spec.special
            self.change(special=(*special[:at], *system, *special[at + 1 :]))

        return SystemForm("System", self.draft.spec.special[at], put)

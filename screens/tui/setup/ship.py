"""One ship's entry in a skirmish."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve

from bridge.battle.specs import ShipSetup, Wear
from bridge.content import library
from bridge.content.catalogue import Catalogue, unused_name
from bridge.core.errors import GameError
from bridge.core.limits import checked_text
from bridge.core.terms import BANDS, FACINGS, USUAL_SIDES, Facing

from ..kit.fields import Field, button, choice, flag, number, text
from ..kit.form import FormPage


def fresh_ship(taken: Sequence[str], side: str, ship_class: str = "cruiser") -> ShipSetup:
    name = unused_name(taken)
    facing: Facing
    band, facing = (3, "right") if side == "blue" else (7, "left")
    spec, crew = library.load_ship(ship_class), library.load_crew("regular")
    return ShipSetup(name, spec, crew, side, band, facing, class_ref=ship_class, crew_ref="regular")


class ShipEntry(FormPage):
    def __init__(
        self,
        heading: str,
        ship: ShipSetup,
        catalogue: Catalogue,
        put: Callable[[ShipSetup], object],
        buttons: Callable[["ShipEntry"], list[Field]],
        taken: Sequence[str] = (),
        sides: Sequence[str] = USUAL_SIDES,
    ) -> None:
        super().__init__(heading)
        self.ship, self.catalogue, self.put, self.buttons = ship, catalogue, put, buttons
        self.taken, self.sides = taken, sides

    def change(self, **changes: Any) -> None:
        self.ship = evolve(self.ship, **changes)
        self.put(self.ship)

    def _rename(self, name: str) -> None:
        if name.casefold() in map(str.casefold, self.taken):
            raise GameError(f"there is already a ship called {name}")
        self.change(name=checked_text(name, "the name"))

    def fields(self) -> list[Field]:
        ship, ships, crews = self.ship, self.catalogue.ships, self.catalogue.crews
        return [
            choice(
                "Class",
                {key: spec.name for key, spec in ships.items()},
                ship.class_ref,
                lambda key: self.change(ship_class=ships[key], class_ref=key, wear=Wear()),
                ship.ship_class.description,
            ),
            choice(
                "Side", {s: s for s in self.sides}, ship.side, lambda side: self.change(side=side)
            ),
            text("Name", ship.name, self._rename),
            choice(
                "Crew",
                {key: crew.name for key, crew in crews.items()},
                ship.crew_ref,
                lambda key: self.change(crew=crews[key], crew_ref=key, wear=Wear()),
                ship.crew.description,
            ),
            number("Band", (1, BANDS), ship.band, lambda band: self.change(band=band)),
            choice("Facing", {f: f for f in FACINGS}, ship.facing, lambda f: self.change(facing=f)),
            flag(
                "Minor",
                ship.minor,
                lambda minor: self.change(minor=minor),
                "A minor ship has no Courage and makes no Speeches. Outnumber the players"
                " only with these.",
            ),
            *self.buttons(self),
        ]


def done_or_remove(remove: Callable[[], object]) -> Callable[[ShipEntry], list[Field]]:
    def buttons(form: ShipEntry) -> list[Field]:
        def removed() -> None:
            remove()
            form.action_close()

        return [button("Done", form.action_close), button("Remove this ship", removed)]

    return buttons

"""One ship's entry in a skirmish."""

from collections.abc import Callable, Sequence

from bridge.battle.scenario import ShipSetup, Wear
from bridge.content import library
from bridge.content.catalogue import Catalogue, unused_name
from bridge.core.errors import GameError
from bridge.core.limits import checked_text
from bridge.core.terms import BANDS, FACINGS, USUAL_SIDES, Facing

from ..kit.fields import Field, choice, flag, number, text
from ..kit.part_form import PartForm


def default_ship(taken: Sequence[str], side: str, ship_class: str = "cruiser") -> ShipSetup:
    """A new ship for a skirmish, with a regular crew, its side's usual place and an unused name."""
    name = unused_name(taken)
    facing: Facing
    band, facing = (3, "right") if side == "blue" else (7, "left")
    spec, crew = library.load_ship(ship_class), library.load_crew("regular")
    return ShipSetup(name, spec, crew, side, band, facing, class_ref=ship_class, crew_ref="regular")


class SkirmishShipForm(PartForm[ShipSetup]):
    """The form for one ship of a skirmish: its class, side, name, crew and place."""

    def __init__(
        self, ship: ShipSetup, put: Callable[..., object], catalogue: Catalogue, taken: list[str]
    ) -> None:
        super().__init__("Ship", ship, put)
        self.catalogue, self.taken = catalogue, taken

    def _rename(self, name: str) -> None:
        """Give the ship a name that no other in the skirmish has."""
        if name.casefold() in map(str.casefold, self.taken):
            raise GameError(f"there is already a ship called {name}")
        self.change(name=checked_text(name, "the name"))

    def fields(self) -> list[Field]:
        ship, ships, crews = self.part, self.catalogue.ships, self.catalogue.crews
        return [
            choice(
                "Class",
                {key: spec.name for key, spec in ships.items()},
                ship.class_ref,
                lambda key: self.change(ship_class=ships[key], class_ref=key, wear=Wear()),
                ship.ship_class.description,
            ),
            choice("Side", {s: s for s in USUAL_SIDES}, ship.side, self.setter("side")),
            text("Name", ship.name, self._rename),
            choice(
                "Crew",
                {key: crew.name for key, crew in crews.items()},
                ship.crew_ref,
                lambda key: self.change(crew=crews[key], crew_ref=key, wear=Wear()),
                ship.crew.description,
            ),
            number("Band", (1, BANDS), ship.band, self.setter("band")),
            choice("Facing", {f: f for f in FACINGS}, ship.facing, self.setter("facing")),
            flag(
                "Minor",
                ship.minor,
                self.setter("minor"),
                "A minor ship has no Courage and makes no Speeches. Outnumber the players"
                " only with these.",
            ),
            *self.done_or_remove("ship"),
        ]

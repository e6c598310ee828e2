"""The set-up screen: a scenario or a skirmish, who commands what, and the house rules."""

from functools import partial
from typing import Any

from attrs import evolve

from bridge.battle.scenario import Scenario, ShipSetup
from bridge.battle.specs import HouseRules
from bridge.content.catalogue import Catalogue
from bridge.content.control import with_control
from bridge.content.house_rules import rules_summary
from bridge.content.library import load_crew
from bridge.core import limits
from bridge.core.errors import GameError
from bridge.core.seating import Seat
from bridge.core.terms import AI_LEVELS, DIFFICULTIES, Control
from bridge.host.launch import NewGame
from bridge.present.battle.view import BattleView
from bridge.present.narration.line import Span
from bridge.present.presenter import SceneView
from bridge.storage.settings import Settings

from ..kit.fields import Field, button, choice, heading
from ..kit.form import FormPage
from ..kit.rows import Row, row
from .house_rules import HouseRulesForm
from .left_out import left_out_label, left_out_names, left_out_reader
from .preview import preview_rows
from .rating import EncounterRating
from .ship import SkirmishShipForm, default_ship
from .stations import FullBridgeSwitch, RememberedSeats, dice_field

# No file can have this id.
SKIRMISH = "/skirmish"
_LEAST_PREVIEW = 9
COMMANDERS: dict[Control, str] = {
    "human": "players",
    **{level: f"AI: {level}" for level in AI_LEVELS},
}


def _skirmish() -> Scenario:
    """The skirmish as it starts: the players' cruiser against the AI's raider."""
    first = evolve(default_ship([], "blue"), control="human")
    return Scenario("Skirmish", (first, default_ship([first.name], "red", "raider")))


class BattleSetUp(FormPage):
    """The form for a new battle, over a preview of its map and briefing."""

    HELP_ROWS, WIDEST = 1, 160

    def __init__(self, settings: Settings) -> None:
        super().__init__("New battle")
        self.catalogue = Catalogue()
        # Each keeps its changes while another is looked at.
        grades = [*DIFFICULTIES, ""]
        easiest_first = sorted(
            self.catalogue.scenarios.items(), key=lambda item: grades.index(item[1].difficulty)
        )
        found = {key: with_control(scenario, {}) for key, scenario in easiest_first}
        self.scenarios = {"duel": found["duel"], **found, SKIRMISH: _skirmish()}
        self.chosen = "duel"
        self.remembered = RememberedSeats(self, settings)
        self.real_dice = False
        self.full_bridge = {key: FullBridgeSwitch() for key in self.scenarios}
        self.rating = EncounterRating(self)
        self._previewed: tuple[Scenario, SceneView] | None = None

    @property
    def scenario(self) -> Scenario:
        """The chosen scenario with the user's changes, and the full bridge as its switch has it."""
        written = self.scenarios[self.chosen]
        rules = self.full_bridge[self.chosen].applied(written.rules, self._seats(written))
        return evolve(written, rules=rules)

    def _seats(self, scenario: Scenario) -> list[Seat]:
        """The remembered seats for a scenario's ships that people play."""
        crews = sum(ship.control == "human" for ship in scenario.ships)
        return [self.remembered.seat(number) for number in range(crews)]

    def fields(self) -> list[Field]:
        scenario = self.scenario
        titles = {
            key: f"{each.title} ({each.difficulty})" if each.difficulty else each.title
            for key, each in self.scenarios.items()
        }
        about = "Any ships, on up to four sides." if self.chosen == SKIRMISH else ""
        fields = [
            choice(
                "Battle", titles | {SKIRMISH: "Quick skirmish"}, self.chosen, self._choose, about
            ),
            button("Start", self.start, help=about),
        ]
        if self.catalogue.left_out:
            names = Span(left_out_names(self.catalogue), "warn")
            fields.append(button(left_out_label(self.catalogue), self._why, names, "See why."))
        for at, ship in enumerate(scenario.ships):
            if not ship.hidden and not ship.arrives:
                fields += self._ship_fields(at, ship)
        if self.chosen == SKIRMISH and len(scenario.ships) < limits.SHIPS:
            fields.append(button("Add a ship", self._add))
        levels = {ship.control for ship in scenario.ships} - {"human"}
        if sum(ship.control != "human" for ship in scenario.ships) > 1:
            level: Any = levels.pop() if len(levels) == 1 else "mixed"
            fields.append(choice("Every AI ship", {n: n for n in AI_LEVELS}, level, self._level))
        return [
            *fields,
            self.full_bridge[self.chosen].field(scenario.rules.full_bridge),
            dice_field(self.real_dice, partial(setattr, self, "real_dice")),
            button("House rules", self._house_rules, rules_summary(scenario.rules)),
        ]

    def _ship_fields(self, at: int, ship: ShipSetup) -> list[Field]:
        """One ship's rows: its name, who commands it, and its stations if people do."""
        about = row(Span(f"{ship.side} · {ship.ship_class.name} · {ship.crew.name}", "dim"))
        name = heading(ship.name, about)
        if self.chosen == SKIRMISH:
            name = button(ship.name, partial(self._edit, at), about, "Class, crew, side and place.")

        def command(who: Control) -> None:
            self._put(at, evolve(ship, control=who))

        fields = [name, choice("  Commanded by", COMMANDERS, ship.control, command)]
        if ship.control == "human":
            number, help = self._crew_number(at), "Players' names."
            fields.append(self.remembered.field("  Stations", ship.name, ship.crew, number, help))
        return fields

    def skirmish_with(self, kind: str, key: str) -> None:
        """Set up a skirmish in which the players have this "ship" or "crew", against a cruiser."""
        ours = evolve(
            default_ship([], "blue", key if kind == "ship" else "cruiser"), control="human"
        )
        if kind == "crew":
            ours = evolve(ours, crew=load_crew(key), crew_ref=key)
        self.chosen, self.at = SKIRMISH, 1
        self._ships([ours, default_ship([ours.name], "red")])

    def _why(self) -> None:
        """Show why some of the user's files were left out."""
        self.app.push_screen(left_out_reader(self.catalogue))

    def _choose(self, key: str) -> None:
        """Show the scenario with this id."""
        self.chosen = key

    def _ships(self, ships: list[ShipSetup]) -> None:
        """Replace the chosen scenario's ships."""
        self.scenarios[self.chosen] = evolve(self.scenarios[self.chosen], ships=tuple(ships))

    def _put(self, at: int, *ship: ShipSetup) -> None:
        """Replace the ship at this place, or remove it if none is given."""
        self._ships([*self.scenario.ships[:at], *ship, *self.scenario.ships[at + 1 :]])

    def _level(self, level: Control) -> None:
        """Give every AI ship this level."""
        ships = self.scenario.ships
        self._ships([s if s.control == "human" else evolve(s, control=level) for s in ships])

    def _house_rules(self) -> None:
        """Open the form for the house rules."""

        def put(rules: HouseRules) -> None:
            if rules.full_bridge != self.scenario.rules.full_bridge:
                self.full_bridge[self.chosen].chosen = rules.full_bridge
            written = self.scenarios[self.chosen]
            kept = evolve(rules, full_bridge=written.rules.full_bridge)
            self.scenarios[self.chosen] = evolve(written, rules=kept)

        self.app.push_screen(HouseRulesForm("House rules", self.scenario.rules, put))

    def _add(self) -> None:
        """Add a ship to the skirmish, and open its form."""
        ships = self.scenario.ships
        self._ships([*ships, default_ship([ship.name for ship in ships], "red", "raider")])
        self.app.push_screen(self._ship_form(len(ships)).as_new())

    def _edit(self, at: int) -> None:
        """Open the form for the skirmish's ship at this place."""
        self.app.push_screen(self._ship_form(at))

    def _ship_form(self, at: int) -> SkirmishShipForm:
        """The form for the skirmish's ship at this place."""
        ships = self.scenario.ships
        taken = [ship.name for ship in (*ships[:at], *ships[at + 1 :])]
        return SkirmishShipForm(ships[at], partial(self._put, at), self.catalogue, taken)

    def _crew_number(self, at: int) -> int:
        """How many ships before this one people play. Players' names are remembered by that
        number.
        """
        return sum(ship.control == "human" for ship in self.scenario.ships[:at])

    def _game(self) -> NewGame:
        """The game that the form now describes."""
        return NewGame(self.scenario, typed=self.real_dice, crews=self._seats(self.scenario))

    def below(self, cells: int, spare: int) -> list[Row]:
        """The preview of the battle. It keeps its least height even if the fields then scroll."""
        if self._previewed is None or self._previewed[0] != self.scenario:
            self._previewed = self.scenario, self._game().preview()
        battle = self._previewed[1]
        assert isinstance(battle, BattleView)
        return preview_rows(battle, cells, max(_LEAST_PREVIEW, spare))

    def status(self) -> Span:
        """How often the players would win this battle."""
        return Span(self.rating.of(self.scenario, lambda: self._game().ratings()), "good")

    def start(self) -> None:
        """Start the battle."""
        if len(self.scenario.sides) < 2:
            raise GameError("a battle needs ships on two sides")
        self.shell.play(self._game().start())

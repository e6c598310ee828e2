"""Setting up a tour of duty. Its ship is chosen afterwards, with the chart in view."""

from functools import partial

from bridge.content import tours
from bridge.content.catalogue import Catalogue
from bridge.content.lines_and_pictures import PICTURE_ROWS, picture_rows
from bridge.core import days
from bridge.core.limits import SEED, checked_text, whole_number
from bridge.core.terms import TOUR_DIFFICULTIES, TourDifficulty
from bridge.host.launch import NewGame
from bridge.present.narration.line import Span
from bridge.storage.settings import Settings

from ..boards.prose import illustrated
from ..kit.fields import Field, button, choice, text
from ..kit.form import FormPage
from ..kit.rows import Row, Text, block
from .left_out import left_out_label, left_out_names, left_out_reader
from .stations import RememberedSeats, dice_field

_ABOUT = (
    "One ship, nine stops and a flagship at the end, in about an hour. Damage lasts, each battle"
    " that you win brings a refit, and a lost ship is lost for good."
)
_DIFFICULTY = "How strong the enemy is, and how much prize money you begin with."
_CHARTS = {"new": "a new one", "daily": "the daily chart", "seed": "from a seed"}
_CHART = "The daily chart is the same for everyone. A date or a seed replays a shared tour."


class TourSetUp(FormPage):
    """The form for a new tour of duty: its difficulty, crew, chart and players."""

    def __init__(self, settings: Settings) -> None:
        super().__init__("Tour of duty")
        self.catalogue, self.remembered = Catalogue(), RememberedSeats(self, settings)
        self.pack, left_out = tours.pack_with_user_files()
        self.catalogue.left_out |= left_out
        self.difficulty: TourDifficulty = "normal"
        self.crew, self.named, self.real_dice = tours.USUAL_CREW, "", False
        self.chart, self.day, self.seed = "new", days.today(), 1

    @property
    def ship_name(self) -> str:
        """The name that was typed, or else the one that goes with the crew."""
        return self.named or tours.ship_name_for(self.crew)

    def _set_name(self, typed: str) -> None:
        """Take the ship's typed name."""
        self.named = typed and checked_text(typed, "the name")

    def _set_day(self, typed: str) -> None:
        self.day = days.parse_day(typed)

    def _set_seed(self, typed: str) -> None:
        self.seed = whole_number(typed, 0, SEED)

    def _chart_fields(self) -> list[Field]:
        """The row for the day or the seed, if the chosen kind of chart has one."""
        if self.chart == "daily":
            return [
                text("  Day", str(self.day), self._set_day, f"In UTC, today is {days.today()}.")
            ]
        if self.chart == "seed":
            return [
                text(
                    "  Seed",
                    str(self.seed),
                    self._set_seed,
                    "It is in the line that a tour gives to share.",
                )
            ]
        return []

    def fields(self) -> list[Field]:
        crews = self.catalogue.crews
        levels = {level: str(level) for level in TOUR_DIFFICULTIES}
        fields = [
            button("Start", self.start),
            choice(
                "Difficulty",
                levels,
                self.difficulty,
                partial(setattr, self, "difficulty"),
                _DIFFICULTY,
            ),
            choice(
                "Crew",
                {key: each.name for key, each in crews.items()},
                self.crew,
                partial(setattr, self, "crew"),
            ),
            text("The ship's name", self.ship_name, self._set_name),
            choice("Chart", _CHARTS, self.chart, partial(setattr, self, "chart"), _CHART),
            *self._chart_fields(),
            self.remembered.field("Stations", self.ship_name, crews[self.crew]),
            dice_field(self.real_dice, partial(setattr, self, "real_dice")),
        ]
        if self.catalogue.left_out:
            why = partial(self.app.push_screen, left_out_reader(self.catalogue))
            fields.append(
                button(left_out_label(self.catalogue), why, left_out_names(self.catalogue))
            )
        return fields

    def below(self, cells: int, spare: int) -> list[Row]:
        crew = self.catalogue.crews[self.crew]
        texts: list[Text] = [_ABOUT, Span(f"{crew.name}. {crew.description}".strip(), "dim")]
        room = min(spare, PICTURE_ROWS + 1)
        return block(illustrated(picture_rows("ship"), texts, cells, room), cells, room)

    def start(self) -> None:
        """Start the tour."""
        crew, seed = self.catalogue.crews[self.crew], self.seed if self.chart == "seed" else None
        tour = tours.new_tour(self.pack, self.difficulty, "", crew, self.ship_name)
        if self.chart == "daily":
            tour, seed = tours.daily_tour(tour, self.day)
        crews = [self.remembered.seat(0)]
        self.shell.play(NewGame(tour, seed, typed=self.real_dice, crews=crews).start())

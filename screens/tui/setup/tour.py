"""Setting up a tour of duty. Its ship is chosen afterwards, with the chart in view."""

from datetime import date
from functools import partial

from bridge.content import tours
from bridge.content.catalogue import Catalogue
from bridge.content.words import PICTURE_ROWS, picture_rows
from bridge.core.limits import checked_text
from bridge.core.terms import TOUR_DIFFICULTIES, TourDifficulty
from bridge.host.opening import NewGame
from bridge.present.narration.line import Span
from bridge.storage.settings import Settings

from ..boards.prose import illustrated
from ..kit.fields import Field, button, choice, text
from ..kit.form import FormPage
from ..kit.rows import Row, Text, block
from .left_out import left_out_label, left_out_names, left_out_reader
from .stations import Remembered, dice_field

_ABOUT = (
    "One ship, nine stops and a flagship at the end, in about an hour. Damage lasts, each battle"
    " that you win brings a refit, and a lost ship is lost for good."
)
_DIFFICULTY = "How strong the enemy is, and how much prize money you begin with."
_CHART = "Today's chart is the same for everyone, and ends with a line to share."


class TourSetUp(FormPage):
    def __init__(self, settings: Settings) -> None:
        super().__init__("Tour of duty")
        self.catalogue, self.remembered = Catalogue(), Remembered(self, settings)
        self.pack, left_out = tours.whole_pack()
        self.catalogue.left_out |= left_out
        self.difficulty: TourDifficulty = "normal"
        self.crew, self.named, self.daily, self.real_dice = tours.USUAL_CREW, "", False, False

    @property
    def ship_name(self) -> str:
        return self.named or tours.ship_name_for(self.crew)

    def _christen(self, typed: str) -> None:
        self.named = typed and checked_text(typed, "the name")

    def fields(self) -> list[Field]:
        crews = self.catalogue.crews
        levels = {level: str(level) for level in TOUR_DIFFICULTIES}
        charts = {False: "a new one", True: f"today's, {date.today()}"}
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
            text("The ship's name", self.ship_name, self._christen),
            choice("Chart", charts, self.daily, partial(setattr, self, "daily"), _CHART),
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
        crew, seed = self.catalogue.crews[self.crew], None
        tour = tours.new_tour(self.pack, self.difficulty, "", crew, self.ship_name)
        if self.daily:
            tour, seed = tours.of_the_day(tour, date.today())
        crews = [self.remembered.seat(0)]
        self.bells.play(NewGame(tour, seed, typed=self.real_dice, crews=crews).start())

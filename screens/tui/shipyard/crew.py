"""The form for a crew: its name, its Values and the way to each officer."""

from functools import partial

from attrs import evolve

from bridge.battle.specs import Crew, Sheet
from bridge.content.crews import MOST_VALUES, STOCK
from bridge.content.library import stock_crew
from bridge.core.errors import GameError
from bridge.core.terms import VALUE_DEEDS

from ..kit.fields import Field, button, choice, heading
from ..kit.rows import fit, row
from . import plates
from .editor import Editor, name_field
from .ideals import ideal_field
from .officer import OfficerForm


def retrained(crew: Crew, base: str) -> Crew:
    """Dots that were the old stock crew's become the new one's; the rest were chosen, and stay."""
    old, new = stock_crew(crew.base).sheets, stock_crew(base).sheets

    def trained(sheet: Sheet) -> Sheet:
        if not sheet.stations:
            return sheet
        was, now = old[sheet.station].dots, new[sheet.station].dots
        return evolve(sheet, dots={k: now[k] if n == was[k] else n for k, n in sheet.dots.items()})

    return evolve(crew, base=base, sheets={at: trained(s) for at, s in crew.sheets.items()})


class CrewForm(Editor[Crew]):
    # The crew before and after a run of changes to its grade, so that looking through the grades
    # does not sweep up the dots that happen to match one of them.
    _graded: tuple[Crew, Crew] | None = None

    def fields(self) -> list[Field]:
        crew = self.draft.spec
        fields = [
            name_field("Name", crew.name, lambda n: self.change(name=n), "The crew's name."),
            self.prose("Description", "description", "Who they are, in a line."),
            choice(
                "Stock crew",
                {grade: grade for grade in STOCK},
                crew.base,
                self._grade,
                "Station skills of 2, 3, 4 or 5, for the officers whose dots you have not changed.",
            ),
        ]
        for at, value in enumerate((*crew.values, "")[:MOST_VALUES]):
            put = partial(self._value, at)
            fields.append(ideal_field(self, f"Value {at + 1}", value, VALUE_DEEDS, put, True))
        fields.append(heading("Officers"))
        for station, sheet in crew.sheets.items():
            about = row(fit(sheet.name, 22), " ", plates.calling(sheet))
            edit = partial(self._edit, station)
            fields.append(
                button(f"  {sheet.post.capitalize()}", edit, about, "Name, dots and Aspects.")
            )
        return [*fields, *self.buttons()]

    def _grade(self, base: str) -> None:
        crew = self.draft.spec
        start = self._graded[0] if self._graded and self._graded[1] == crew else crew
        self.draft.spec = retrained(start, base)
        self._graded = start, self.draft.spec

    def _value(self, at: int, value: str) -> None:
        old = self.draft.spec.values
        others = (*old[:at], *old[at + 1 :])
        if value.casefold() in map(str.casefold, others):
            raise GameError(f"the crew already has the Value {value}")
        if not value and not others:
            raise GameError("a crew needs at least one Value")
        self.change(values=(*old[:at], value, *old[at + 1 :]) if value else others)

    def _edit(self, station: str) -> None:
        def put(sheet: Sheet) -> None:
            self.change(sheets=self.draft.spec.sheets | {station: sheet})

        self.app.push_screen(OfficerForm(self.draft.spec.sheets[station], put))

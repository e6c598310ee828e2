"""The form for a crew: its name, its Values and the way to each officer."""

from functools import partial

from attrs import evolve

from bridge.battle.specs import Crew, Sheet
from bridge.content.crew_changes import (
    USUAL_ROLE,
    free_role,
    reseated,
    with_recruit,
    without_officer,
)
from bridge.content.crews import MOST_VALUES, STOCK, new_sheet, role_key
from bridge.content.library import stock_crew
from bridge.core import limits
from bridge.core.errors import GameError
from bridge.core.terms import STATIONS, VALUE_DEEDS

from ..kit.fields import Field, button, choice, heading, text
from ..kit.rows import fit, row
from . import reference
from .editor import Editor, name_field
from .officer import OfficerForm
from .values import value_or_nature_field

_SEAT_HELP = (
    "Whoever has that station now takes the one that this officer leaves."
    " An empty station is worked by whoever is best at it."
)
_ROLE_HELP = "What an officer with no station is, such as doctor."


def with_stock_grade(crew: Crew, base: str) -> Crew:
    """A crew moved to another stock grade, such as veteran.

    Dots that were the old grade's become the new one's. The rest were chosen, and stay.
    """
    old, new = stock_crew(crew.base).sheets, stock_crew(base).sheets

    def trained(sheet: Sheet) -> Sheet:
        if not sheet.stations:
            return sheet
        was, now = old[sheet.station].dots, new[sheet.station].dots
        return evolve(sheet, dots={k: now[k] if n == was[k] else n for k, n in sheet.dots.items()})

    return evolve(crew, base=base, sheets={at: trained(s) for at, s in crew.sheets.items()})


class CrewForm(Editor[Crew]):
    """The form for a crew's file: its name, grade and Values, and a button for each officer."""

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
            fields.append(
                value_or_nature_field(self, f"Value {at + 1}", value, VALUE_DEEDS, put, True)
            )
        fields.append(heading("Officers"))
        for station, sheet in crew.sheets.items():
            about = row(fit(sheet.name, 22), " ", reference.skill_and_nature(sheet))
            edit = partial(self._edit, station)
            fields.append(
                button(f"  {sheet.post.capitalize()}", edit, about, "Name, dots and Aspects.")
            )
        if len(crew.sheets) < limits.OFFICERS:
            fields.append(button("  Add an officer", self._add, help="At a station, or with none."))
        return [*fields, *self.buttons()]

    def _grade(self, base: str) -> None:
        """Change the crew's stock grade."""
        crew = self.draft.spec
        start = self._graded[0] if self._graded and self._graded[1] == crew else crew
        self.draft.spec = with_stock_grade(start, base)
        self._graded = start, self.draft.spec

    def _value(self, at: int, value: str) -> None:
        """Set one of the crew's Values, or remove it if it is empty."""
        old = self.draft.spec.values
        others = (*old[:at], *old[at + 1 :])
        if value.casefold() in map(str.casefold, others):
            raise GameError(f"the crew already has the Value {value}")
        if not value and not others:
            raise GameError("a crew needs at least one Value")
        self.change(values=(*old[:at], value, *old[at + 1 :]) if value else others)

    def _add(self) -> None:
        """Add an officer, at an empty station if there is one, and open their form."""
        before = self.draft.spec
        held = {station for sheet in before.sheets.values() for station in sheet.stations}
        empty = [station for station in STATIONS if station not in held]
        seat = empty[0] if empty else free_role(USUAL_ROLE, before.sheets)
        recruit = evolve(new_sheet(stock_crew(before.base), [seat]), name="New officer")
        self.draft.spec = with_recruit(before, recruit).crew
        take_back = partial(setattr, self.draft, "spec", before)
        self.app.push_screen(self._officer_form(seat).as_new(take_back))

    def _edit(self, key: str) -> None:
        """Open an officer's form."""
        self.app.push_screen(self._officer_form(key))

    def _officer_form(self, key: str) -> OfficerForm:
        """The form for the officer with this key."""

        def put(sheet: Sheet | None = None) -> None:
            crew = self.draft.spec
            removed = partial(without_officer, crew, form.part.station)
            self.draft.spec = crew.with_sheet(sheet) if sheet else removed().crew

        form = OfficerForm(self.draft.spec.sheets[key], put, self._seat_fields)
        return form

    def _seat_fields(self, form: OfficerForm) -> list[Field]:
        """The rows for an officer's stations and for one more, and their role if they have none."""
        own = form.part.stations

        def reseat(seats: list[str]) -> None:
            key = form.part.station
            change = reseated(self.draft.spec, key, list(dict.fromkeys(seats)) or [USUAL_ROLE])
            self.draft.spec = change.crew
            form.reseated(change.crew.sheets[change.new_keys[key]])

        def put(at: int, station: str) -> None:
            reseat([each for each in (*own[:at], station, *own[at + 1 :]) if each])

        names = {"": "none"} | {station: station for station in STATIONS}
        fields = [
            # Stepping through the stations would unseat each officer on the way.
            choice(
                "  and also" if at else "Station", names, now, partial(put, at), _SEAT_HELP
            )._replace(step=None)
            for at, now in enumerate((*own, "")[: len(STATIONS)])
        ]
        if not own:
            role = form.part.post
            fields.append(text("Role", role, lambda typed: reseat([role_key(typed)]), _ROLE_HELP))
        return fields

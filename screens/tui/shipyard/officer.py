"""The form for one officer's character sheet."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from bridge.battle.specs import Aspect, Sheet
from bridge.content.crews import MOST_ASPECTS
from bridge.core.terms import ATTRIBUTES, NATURE_DEEDS, SKILLS, TRAIT_NAMES
from bridge.present.narration.line import Span

from ..kit.fields import Field, button, heading, number
from ..kit.part_form import PartForm
from . import reference
from .aspect import AspectForm
from .editor import name_field
from .lifepath import build_by_lifepath
from .values import value_or_nature_field

_USES = {
    "intelligence": "Attacks, Scans and treating the hurt.",
    "wits": "Repairs and escape rolls. Defence is the lower of Wits and Dexterity.",
    "resolve": "A captain resists a Hail with Resolve + Composure.",
    "dexterity": "Keeping one's feet when Rocked, and fighting intruders.",
    "stamina": "Health is Stamina + 5.",
    "presence": "Hails and Quick Speeches.",
    "composure": "A captain resists a Hail with Resolve + Composure.",
    "leadership": "The captain's Leadership adds to Initiative.",
    "helm_control": "The helm's Helm Control adds to Initiative.",
    "tactics": "Attacks.",
    "engineering": "Repairs, which need at least one dot.",
    "science": "Scans.",
    "persuasion": "Hails.",
    "athletics": "Keeping one's feet when Rocked.",
    "combat": "Fighting intruders.",
    "medicine": "Treating the hurt.",
}


class OfficerForm(PartForm[Sheet]):
    """The form for one officer's sheet. `seat_fields` makes the rows for their stations."""

    def __init__(
        self,
        sheet: Sheet,
        put: Callable[..., object],
        seat_fields: Callable[["OfficerForm"], list[Field]],
    ) -> None:
        super().__init__(f"Officer: {sheet.post}", sheet, put)
        self._seat_fields = seat_fields

    def reseated(self, sheet: Sheet) -> None:
        """Show the officer's sheet again after the crew's form has moved them to other stations."""
        self.part, self.heading = sheet, f"Officer: {sheet.post}"

    def replace_sheet(self, sheet: Sheet) -> None:
        """Take a whole new sheet. The officer keeps their stations."""
        was = self.part
        self.replace(evolve(sheet, station=was.station, further_stations=was.further_stations))

    def fields(self) -> list[Field]:
        sheet = self.part
        fields = [
            name_field(
                "Name", sheet.name, self.setter("name"), "With their rank, if they have one."
            ),
            *self._seat_fields(self),
            value_or_nature_field(
                self, "Nature", sheet.nature, NATURE_DEEDS, self.setter("nature")
            ),
            button(
                "Build by lifepath",
                lambda: build_by_lifepath(self.shell, sheet, self.replace_sheet),
                help="An Origin and three career stages make a whole new sheet.",
            ),
            heading("Aspects"),
        ]
        for at, aspect in enumerate(sheet.aspects):
            edit = partial(self._edit, at)
            fields.append(button(f"  Aspect {at + 1}", edit, aspect.text, "Change or remove it."))
        if len(sheet.aspects) < MOST_ASPECTS:
            fields.append(button("  Add an Aspect", self._add, help="Worth 5 dice, once a battle."))
        return [
            *fields,
            heading("Attributes"),
            *(self._trait(key, 1) for key in ATTRIBUTES),
            heading("Skills"),
            *(self._trait(key, 0) for key in SKILLS),
            *self.done_or_remove("officer"),
        ]

    def status(self) -> Span:
        return Span(f"Health {self.part.health} · Defence {self.part.defence}", "dim")

    def _trait(self, key: str, least: int) -> Field:
        """The row for the dots of one Attribute or Skill."""

        def put(dots: int) -> None:
            self.change(dots=self.part.dots | {key: dots})

        now, use = self.part.dots[key], _USES.get(key, "For rolls that the table calls for.")
        field = number(f"  {TRAIT_NAMES[key]}", (least, 5), now, put, use)
        return field._replace(note=reference.dots(now))

    def _add(self) -> None:
        """Add an Aspect, and open its form."""
        aspects = self.part.aspects
        self.change(aspects=(*aspects, Aspect("New Aspect")))
        self.app.push_screen(self._aspect_form(len(aspects)).as_new())

    def _edit(self, at: int) -> None:
        """Open an Aspect's form."""
        self.app.push_screen(self._aspect_form(at))

    def _aspect_form(self, at: int) -> AspectForm:
        """The form for the Aspect at this place."""

        def put(*aspect: Aspect) -> None:
            aspects = self.part.aspects
            self.change(aspects=(*aspects[:at], *aspect, *aspects[at + 1 :]))

        return AspectForm("Aspect", self.part.aspects[at], put)

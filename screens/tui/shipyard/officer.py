"""The form for one officer's character sheet."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve

from bridge.battle.specs import Aspect, Sheet
from bridge.content.crews import MOST_ASPECTS
from bridge.core.terms import ATTRIBUTES, NATURE_DEEDS, SKILLS, TRAIT_NAMES
from bridge.present.narration.line import Span

from ..kit.fields import Field, button, heading, number
from ..kit.form import FormPage
from . import plates
from .aspect import AspectForm
from .editor import name_field
from .ideals import ideal_field
from .lifepath import build_by_lifepath

_USES = {
    "intelligence": "Attacks, Scans and treating the hurt.",
    "wits": "Repairs and escape rolls. Defence is the lower of Wits and Dexterity.",
    "resolve": "A captain resists a Hail with Resolve + Composure.",
    "dexterity": "Keeping one's feet when Rocked, and fighting intruders.",
    "stamina": "Health is Stamina + 5.",
    "presence": "Hails and Quick Speeches.",
    "composure": "A captain resists a Hail with Resolve + Composure.",
    "leadership": "The captain's adds to Initiative.",
    "helm_control": "The helm's adds to Initiative.",
    "tactics": "Attacks.",
    "engineering": "Repairs, which need at least one dot.",
    "science": "Scans.",
    "persuasion": "Hails.",
    "athletics": "Keeping one's feet when Rocked.",
    "combat": "Fighting intruders.",
    "medicine": "Treating the hurt.",
}


class OfficerForm(FormPage):
    def __init__(self, sheet: Sheet, put: Callable[[Sheet], object]) -> None:
        super().__init__(f"Officer: {sheet.station}")
        self.sheet, self.put = sheet, put

    def replace_sheet(self, sheet: Sheet) -> None:
        """Take a whole new sheet. The officer stays at this station."""
        self.sheet = evolve(sheet, station=self.sheet.station)
        self.put(self.sheet)

    def change(self, **changes: Any) -> None:
        self.replace_sheet(evolve(self.sheet, **changes))

    def fields(self) -> list[Field]:
        sheet = self.sheet
        fields = [
            name_field("Name", sheet.name, lambda n: self.change(name=n), "With the rank."),
            ideal_field(
                self, "Nature", sheet.nature, NATURE_DEEDS, lambda n: self.change(nature=n)
            ),
            button(
                "Build by lifepath",
                lambda: build_by_lifepath(self.bells, sheet, self.replace_sheet),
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
            button("Done", self.action_close),
        ]

    def status(self) -> Span:
        return Span(f"Health {self.sheet.health} · Defence {self.sheet.defence}", "dim")

    def _trait(self, key: str, least: int) -> Field:
        def put(dots: int) -> None:
            self.change(dots=self.sheet.dots | {key: dots})

        now, use = self.sheet.dots[key], _USES.get(key, "For rolls that the table calls for.")
        field = number(f"  {TRAIT_NAMES[key]}", (least, 5), now, put, use)
        return field._replace(note=plates.dots(now))

    def _add(self) -> None:
        aspects = self.sheet.aspects
        self.change(aspects=(*aspects, Aspect("New Aspect")))
        self._edit(len(aspects))

    def _edit(self, at: int) -> None:
        def put(*aspect: Aspect) -> None:
            aspects = self.sheet.aspects
            self.change(aspects=(*aspects[:at], *aspect, *aspects[at + 1 :]))

        self.app.push_screen(AspectForm(self.sheet.aspects[at], put, put))

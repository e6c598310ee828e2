"""The forms for one of a class's own systems, and for each of its effects."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve

from bridge.battle.effects import Effect, EffectKind, Mark, System, SystemTarget
from bridge.content.actions import MOST_SUCCESSES
from bridge.content.effect_kinds import KINDS, MOST_TURNS, Place, default_effect, kinds_for, moments
from bridge.content.effects import bundled_systems
from bridge.core import limits
from bridge.core.errors import GameError
from bridge.core.terms import BANDS, STATIONS
from bridge.present.narration.descriptions import system_text
from bridge.present.narration.effects import effect_text
from bridge.present.narration.line import Span
from bridge.present.narration.names import upper_first

from ..kit.fields import Field, button, choice, flag, heading, number
from ..kit.part_form import PartForm
from ..kit.rows import Row, wrap
from .editor import name_field

_TARGETS: dict[SystemTarget, str] = {
    "": "nothing: it is always on",
    "self": "its own ship",
    "enemy": "an enemy",
    "band": "its own band",
}
_MOMENTS = {"use": "when it is used", "enter": "on entering a band", "turn_end": "each turn's end"}


class SystemForm(PartForm[System]):
    """The form for one of a ship class's own systems, over a sentence on what it does."""

    HELP_ROWS = 2

    @property
    def place(self) -> Place:
        """What the system's effects fall on, which limits the kinds that it can have."""
        return self.part.target or "ship"

    def _mark(self, **changes: Any) -> None:
        """Change the system's name, effects or duration, which its mark holds."""
        self.change(mark=evolve(self.part.mark, **changes))

    def _retarget(self, target: SystemTarget) -> None:
        """Change what the system is used on, keeping only the effects that still make sense."""
        old, place = self.part, target or "ship"
        kept = [
            e
            for e in old.mark.effects
            if e.kind in kinds_for(place) and e.when in moments(e.kind, place)
        ]
        has_triggers = old.triggers or old.mark.triggers
        effects = tuple(kept if kept or has_triggers else [default_effect("dice", place)])
        mark = Mark(old.name, effects, 2 if target else None, triggers=old.mark.triggers)
        self.replace(System(mark, old.station, target, triggers=old.triggers))

    def fields(self) -> list[Field]:
        system, kinds = self.part, bundled_systems()
        fields = [
            choice(
                "Kind",
                {"": "your own"} | {key: each.name for key, each in kinds.items()},
                system.kind,
                lambda key: self.replace(kinds[key]) if key else self.change(kind=""),
                "Choosing a bundled kind sets everything below.",
            ),
            name_field(
                "Name", system.name, lambda name: self._mark(name=name), "What the log calls it."
            ),
            choice("Station", {s: s for s in STATIONS}, system.station, self.setter("station")),
            choice(
                "Used on", _TARGETS, system.target, self._retarget, "Using it is a crew action."
            ),
            *(self._terms() if system.target else ()),
            heading("Effects"),
        ]
        for at, effect in enumerate(system.mark.effects):
            edit = partial(self._edit, at)
            fields.append(button(f"  Effect {at + 1}", edit, effect_text(effect), "Change it."))
        if len(system.mark.effects) < limits.EFFECTS:
            fields.append(button("  Add an effect", self._add))
        return [*fields, *self.done_or_remove("system")]

    def _terms(self) -> list[Field]:
        """The rows for a system that must be used: its range, roll, uses and duration."""
        system, bands = self.part, (0, BANDS - 1)
        reach = [
            number(
                "Range from",
                bands,
                system.near,
                lambda n: self.change(near=n, far=max(n, system.far)),
            ),
            number(
                "Range to",
                bands,
                system.far,
                lambda n: self.change(far=n, near=min(n, system.near)),
            ),
        ]
        spares = flag("Spares its own side", system.spares_own, self.setter("spares_own"))
        turns, needed = system.mark.turns or 0, (1, MOST_SUCCESSES)
        return [
            *(reach if system.target == "enemy" else ()),
            *([spares] if system.target == "band" else ()),
            number(
                "Successes needed",
                needed,
                system.successes,
                self.setter("successes"),
                "On Wits + the station's skill.",
            ),
            flag("Costs a ship action too", system.ship_action, self.setter("ship_action")),
            number(
                "Uses (0 is no limit)",
                (0, limits.BOXES),
                system.uses or 0,
                lambda n: self.change(uses=n or None),
                "In one battle. 0 means no limit.",
            ),
            number(
                "Turns of rest",
                (0, MOST_TURNS),
                system.rest,
                self.setter("rest"),
                "Turns after a use in which it cannot be used.",
            ),
            number(
                "Turns it lasts",
                (0, MOST_TURNS),
                turns,
                lambda n: self._mark(turns=n or None),
                "Counting the turn of its use. 0 means for good.",
            ),
            flag("Ends once it has worked", system.mark.once, lambda once: self._mark(once=once)),
        ]

    def _add(self) -> None:
        """Add an effect, and open its form."""
        effects = self.part.mark.effects
        self._mark(effects=(*effects, default_effect("dice", self.place)))
        self.app.push_screen(self._effect_form(len(effects)).as_new())

    def _edit(self, at: int) -> None:
        """Open an effect's form."""
        self.app.push_screen(self._effect_form(at))

    def _effect_form(self, at: int) -> "EffectForm":
        """The form for the effect at this place."""

        def put(*effect: Effect) -> None:
            effects = self.part.mark.effects
            if not effect and len(effects) == 1 and not self.part.triggers:
                raise GameError("a system needs an effect")
            self._mark(effects=(*effects[:at], *effect, *effects[at + 1 :]))

        return EffectForm(self.part.mark.effects[at], self.place, put)

    def below(self, cells: int, spare: int) -> list[Row]:
        return wrap(Span(f"{upper_first(system_text(self.part))}.", "accent"), cells)[:3]


class EffectForm(PartForm[Effect]):
    """The form for one effect of a system, over a sentence on what it does."""

    def __init__(self, effect: Effect, place: Place, put: Callable[..., object]) -> None:
        super().__init__("Effect", effect, put)
        self.place: Place = place

    def _start(self, kind: EffectKind) -> None:
        """Change to another kind of effect, with that kind's defaults."""
        self.replace(default_effect(kind, self.place))

    def _include(self, what: str, wanted: bool) -> None:
        """Tick or untick one of the rolls or orders that the effect applies to."""
        words = KINDS[self.part.kind]
        on = tuple(each for each in words.on if (wanted if each == what else each in self.part.on))
        if not on and not words.optional:
            raise GameError(f"it needs one of the {words.of}; choose another first")
        self.change(on=on)

    def fields(self) -> list[Field]:
        effect, words = self.part, KINDS[self.part.kind]
        labels = {kind: KINDS[kind].label for kind in kinds_for(self.place)}
        fields = [choice("It does", labels, effect.kind, self._start)]
        if words.span:
            fields.append(number("How many", words.span, effect.amount, self.setter("amount")))
        if (possible := moments(effect.kind, self.place))[1:]:
            fields.append(
                choice("When", {m: _MOMENTS[m] for m in possible}, effect.when, self.setter("when"))
            )
        if words.on:
            fields.append(
                heading(f"Which {words.of}", "all, if none is ticked" if words.optional else "")
            )
        fields += [
            flag(f"  {each}", each in effect.on, partial(self._include, each)) for each in words.on
        ]
        return [*fields, *self.done_or_remove("effect")]

    def below(self, cells: int, spare: int) -> list[Row]:
        return wrap(Span(f"{upper_first(effect_text(self.part))}.", "accent"), cells)[:2]

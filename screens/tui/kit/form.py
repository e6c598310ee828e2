"""A page of settings, one to a row, changed with the arrows, Enter or the mouse."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

from textual import events

from bridge.core import limits
from bridge.present.narration.line import Span

from . import keys
from .dialogs import Ask, Pick
from .listing import Item
from .page import Page
from .rows import (
    Row,
    Text,
    block,
    box,
    clip,
    fit,
    more_marks,
    paragraphs,
    picked,
    row,
    width,
    window,
)

T = TypeVar("T")
_WIDEST = 100
_SHORT_LIST = 6


class Field(NamedTuple):
    """A field with neither `step` nor `enter` is a heading."""

    label: str
    value: Text = ""
    help: str = ""
    step: Callable[[int], object] | None = None
    enter: Callable[[], object] | None = None
    # Opens the field's editor with the first character already typed.
    typed: Callable[[str], object] | None = None


def button(label: str, then: Callable[[], object], value: Text = "", help: str = "") -> Field:
    return Field(label, value, help, enter=then)


class Form(Page):
    BINDINGS = keys.FORM
    HELP_ROWS = 3

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading, self.at, self.room = heading, 0, 1

    def fields(self) -> list[Field]:
        """Made anew for each look, so that they show the values as they are."""
        raise NotImplementedError

    def status(self) -> Text:
        return ""

    def below(self, cells: int, spare: int) -> list[Row]:
        """Rows that stay in sight under the fields. Fields scroll if these exceed `spare`."""
        return []

    def _current(self) -> tuple[list[Field], Field]:
        fields = self.fields()
        usable = [at for at, field in enumerate(fields) if field.step or field.enter]
        self.at = next((at for at in usable if at >= self.at), usable[-1])
        return fields, fields[self.at]

    def labels(self) -> dict[str, str]:
        field = self._current()[1]
        return {
            "form.more": "Change" if field.step else "",
            "list.choose": "Type" if field.typed else "Choose",
        }

    def on_key(self, event: events.Key) -> None:  # type: ignore[override]
        typed = self._current()[1].typed
        if event.is_printable and event.character and event.character.strip() and typed:
            event.stop()
            event.prevent_default()
            typed(event.character)

    def paint(self, cells: int, height: int) -> list[Row]:
        wide = min(cells, _WIDEST)
        fields, current = self._current()
        free = height - self.HELP_ROWS - 3
        below = self.below(wide - 4, free - len(fields))
        self.room = min(len(fields), free - len(below))
        shown = window(len(fields), self.at, self.room)
        labels = min(30, max((width(f.label) for f in fields if width(f.value)), default=0))
        rows = [self._row(fields[at], at, labels, wide - 4) for at in shown]
        help = paragraphs([Span(current.help, "dim")], wide - 4)
        rows += [row(""), *block(help, wide - 4, self.HELP_ROWS), *below]
        tall = len(rows) + 2
        more = more_marks(shown, len(fields), "leap(-1)", "leap(1)")
        framed = box(rows, wide, tall, Span(self.heading, "title"), right=more, foot=self.status())
        return [row("")] * ((height - tall) // 2) + [fit(r, cells, "centre") for r in framed]

    def _row(self, field: Field, at: int, labels: int, cells: int) -> Row:
        if not field.step and not field.enter:
            return row(Span(field.label, "accent"), "  ", field.value)
        value = clip(field.value, cells - labels - 8)
        if field.step:
            value = row(Span("‹ ", "key", f"step(-1, {at})"), value)
            value.append(Span(" ›", "key", f"step(1, {at})"))
        label = fit(field.label, labels) if width(field.value) else Span(field.label, "strong")
        return picked(row(label, "  ", value), cells, at == self.at, f"choose({at})")

    def action_move(self, step: int) -> None:
        usable = [at for at, field in enumerate(self._current()[0]) if field.step or field.enter]
        self.at = usable[(usable.index(self.at) + step) % len(usable)]

    def action_leap(self, step: int) -> None:
        self.at = max(0, self.at + step * self.room)

    def action_step(self, step: int, at: int | None = None) -> None:
        self.at = self.at if at is None else at
        if change := self._current()[1].step:
            change(step)

    def action_choose(self, at: int | None = None) -> None:
        self.at = self.at if at is None else at
        enter = self._current()[1].enter
        enter() if enter else self.action_step(1)

    def _ask(self, label: str, question: str, put: Callable[[str], object], start: str) -> None:
        ask = Ask(label.strip(), question, put, lambda _: None, start)
        ask.line.select_on_focus = len(start) > 1
        self.app.push_screen(ask)

    def choice(
        self, label: str, names: Mapping[T, str], now: T, put: Callable[[T], object], help: str = ""
    ) -> Field:
        keys = list(names)
        at = keys.index(now) if now in keys else 0

        def pick() -> None:
            choices = [Item(name, partial(put, key)) for key, name in names.items()]
            self.app.push_screen(
                Pick(label.strip(), choices, at=at, search=len(keys) > _SHORT_LIST)
            )

        def step(by: int) -> None:
            put(keys[(at + by) % len(keys)])

        return Field(label, names.get(now, str(now)), help, step, pick if len(keys) > 2 else None)

    def flag(self, label: str, now: bool, put: Callable[[bool], object], help: str = "") -> Field:
        return self.choice(label, {False: "no", True: "yes"}, now, put, help)

    def number(
        self,
        label: str,
        span: tuple[int, int],
        now: int,
        put: Callable[[int], object],
        help: str = "",
    ) -> Field:
        low, high = span

        def ask(start: str = "") -> None:
            def accept(text: str) -> None:
                put(limits.whole_number(text, low, high) if text else now)

            self._ask(label, f"From {low} to {high}; now {now}.", accept, start)

        def step(by: int) -> None:
            if low <= now + by <= high:
                put(now + by)

        return Field(label, str(now), help, step, ask, ask)

    def text(
        self, label: str, now: str, put: Callable[[str], object], help: str = "", empty: str = "-"
    ) -> Field:
        def ask(start: str = now) -> None:
            self._ask(label, help, put, start)

        return Field(label, " ".join(now.split()) or Span(empty, "dim"), help, None, ask, ask)

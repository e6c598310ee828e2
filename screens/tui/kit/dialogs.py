"""Small windows over a page: pick one of several, type a line, or read a text."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.widgets import Input

from bridge.core import limits
from bridge.core.errors import GameError
from bridge.present.narration.line import Line, Span

from .log import log_row
from .page import Key, Page, key_row
from .rows import (
    Row,
    Text,
    box,
    clip,
    joined,
    more_marks,
    paragraphs,
    picked,
    row,
    spread,
    width,
    window,
    wrap,
)


class Dialog(Page):
    DEFAULT_CSS = "Dialog { background: $background 55%; }"

    def __init__(self, heading: str, cells: int = 64) -> None:
        super().__init__()
        self.heading, self.cells = heading, cells
        self.corner: Row = []

    def draw(self, cells: int, height: int) -> None:
        """`paint` gives the inside, and the window shrinks to it."""
        wide = min(self.cells, cells - 2)
        warning = wrap(self.notice, wide - 4)[:6] if self.notice.text else []
        rows = self.paint(wide - 4, height - 4 - len(warning)) + warning
        foot = joined(key_row(key) for key in self.keys() if key.label)
        title, tall = Span(self.heading, "title"), min(height, len(rows) + 2)
        framed = box(rows, wide, tall, title, right=self.corner, foot=foot, tone="accent")
        self.place(Region((cells - wide) // 2, (height - tall) // 2, wide, tall), framed)

    def finish(self, then: Callable[[], object]) -> None:
        """Close first, since what follows may open another window."""
        self.action_close()
        try:
            then()
        except GameError as error:
            self.bells.page.refuse(str(error))


class Choice(NamedTuple):
    label: Text
    then: Callable[[], object]
    note: Text = ""
    why_not: str | None = None


class Pick(Dialog):
    """With `search`, typing narrows the list."""

    def __init__(
        self,
        heading: str,
        choices: Sequence[Choice],
        text: Sequence[Text] = (),
        *,
        at: int = 0,
        search: bool = False,
        cells: int = 64,
    ) -> None:
        super().__init__(heading, cells)
        self.all, self.choices, self.text, self.at = choices, choices, text, at
        self.sought = "" if search else None
        self.room = 1

    def keys(self) -> list[Key]:
        return [
            Key("enter", "choose", "Choose"),
            Key("escape", "close", "Cancel"),
            Key("up shift+tab", "move(-1)"),
            Key("down tab", "move(1)"),
            Key("pageup", "leap(-1)"),
            Key("pagedown", "leap(1)"),
            Key("backspace", "seek('')"),
        ]

    def action_for(self, key: str, character: str | None) -> str | None:
        if self.sought is not None and character and character.isprintable():
            return f"seek({character!r})"
        return super().action_for(key, character)

    def paint(self, cells: int, height: int) -> list[Row]:
        rows = [*paragraphs(self.text, cells)[: height - 4], row("")] if self.text else []
        if self.sought is not None:
            rows.append(row(Span("Type to find: ", "dim"), Span(f"{self.sought}_", "strong")))
        self.room = min(len(self.all), height - len(rows))
        shown = window(len(self.choices), self.at, self.room)
        self.corner = more_marks(shown, len(self.choices), "leap(-1)", "leap(1)")
        for index in shown:
            label, _, note, why_not = self.choices[index]
            if why_not:
                label, note = [s._replace(tone="dim") for s in row(label)], why_not
            note = Span(note, "dim") if isinstance(note, str) else note
            line = spread(label, clip(note, max(cells // 3, cells - 4 - width(label))), cells - 2)
            rows.append(picked(line, cells, index == self.at, f"choose({index})"))
        return rows + [row("")] * (self.room - len(shown))

    def action_move(self, step: int) -> None:
        self.at = (self.at + step) % max(1, len(self.choices))

    def action_leap(self, step: int) -> None:
        self.at = max(0, min(len(self.choices) - 1, self.at + step * self.room))

    def action_seek(self, character: str) -> None:
        if self.sought is None:
            return
        self.sought = (self.sought + character)[: limits.NAME] if character else self.sought[:-1]
        words, self.at = self.sought.casefold().split(), 0

        def said(*texts: Text) -> str:
            return " ".join(span.text for span in row(*texts)).casefold()

        found = [c for c in self.all if all(word in said(c.label, c.note) for word in words)]
        self.choices = sorted(found, key=lambda c: not all(w in said(c.label) for w in words))

    def action_choose(self, index: int | None = None) -> None:
        self.at = self.at if index is None else index
        if self.at < len(self.choices):
            choice = self.choices[self.at]
            self.refuse(choice.why_not) if choice.why_not else self.finish(choice.then)


class Confirm(Pick):
    def __init__(self, question: str, yes: str, then: Callable[[], object]) -> None:
        choices = [Choice("No, go back", lambda: None, "n"), Choice(yes, then, "y")]
        super().__init__("Are you sure?", choices, [question])

    def keys(self) -> list[Key]:
        return [*super().keys(), Key("n", "choose(0)"), Key("y", "choose(1)")]


class _Line(Input):
    DEFAULT_CSS = """
    _Line, _Line:focus { position: absolute; height: 1; border: none; padding: 0; }
    """

    def _on_paste(self, event: events.Paste) -> None:
        # Input would keep only the first line.
        event.text = " / ".join(filter(None, map(str.strip, event.text.splitlines())))

    def replace(self, text: str, start: int, end: int) -> None:
        kept = "".join(c for c in text.replace("\t", " ") if not limits.is_unsafe(c))
        super().replace(kept, start, end)


class Ask(Dialog):
    """`accept` may refuse the text with a GameError, which leaves it there to be mended."""

    def __init__(
        self, heading: str, question: Text, accept: Callable[[str], object], value: str = ""
    ) -> None:
        super().__init__(heading)
        self.question, self.accept = question, accept
        self.line = _Line(value, select_on_focus=len(value) > 1)
        self.line.cursor_blink = False
        self._line_at = 0

    def compose(self) -> ComposeResult:
        yield self.canvas
        yield self.line

    def on_mount(self) -> None:
        self.set_focus(self.line)

    def keys(self) -> list[Key]:
        return [Key("enter", "submit", "OK"), Key("escape", "close", "Cancel")]

    def feedback(self, cells: int) -> list[Row]:
        return []

    def paint(self, cells: int, height: int) -> list[Row]:
        above = wrap(self.question, cells)[: height // 2]
        self._line_at = len(above) + 1
        return [*above, row(""), row(Span("›", "key")), row(""), *self.feedback(cells)][:height]

    def place(self, area: Region, rows: list[Row]) -> None:
        super().place(area, rows)
        self.line.styles.offset = (area.x + 4, -1 if self.too_small else area.y + 1 + self._line_at)
        self.line.styles.width = max(1, area.width - 6)

    def on_input_changed(self) -> None:
        self.notice = Span("")
        self.repaint()

    def action_submit(self) -> None:
        self.accept(self.line.value.strip())
        self.action_close()


class Reader(Dialog):
    def __init__(
        self,
        heading: str,
        texts: Sequence[Text],
        *,
        from_end: bool = False,
        cells: int = 90,
        closing: str = "Close",
    ) -> None:
        super().__init__(heading, cells)
        self.closing = closing
        self.texts, self.top, self.room = texts, 10**9 * from_end, 1
        self._wrapped: tuple[int, list[Row]] = 0, []

    def keys(self) -> list[Key]:
        return [
            Key("up", "scroll(-1)"),
            Key("down", "scroll(1)"),
            Key("pageup", "leap(-1)"),
            Key("pagedown space", "leap(1)"),
            Key("home", "leap(-1000000)"),
            Key("end", "leap(1000000)"),
            Key("enter escape q", "close", self.closing),
        ]

    def lines(self, cells: int) -> list[Row]:
        if self._wrapped[0] != cells:
            self._wrapped = cells, paragraphs(self.texts, cells)
        return self._wrapped[1]

    def paint(self, cells: int, height: int) -> list[Row]:
        lines, self.room = self.lines(cells), height
        self.top = max(0, min(self.top, len(lines) - height))
        shown = range(self.top, min(len(lines), self.top + height))
        self.corner = more_marks(shown, len(lines), "leap(-1)", "leap(1)")
        return lines[shown.start : shown.stop]

    def action_scroll(self, step: int) -> None:
        self.top += step

    def action_leap(self, step: int) -> None:
        self.top += step * (self.room - 1)


def message(heading: str, text: str) -> Reader:
    return Reader(heading, limits.printable(text).splitlines())


def whole_log(story: Sequence[Line]) -> Reader:
    return Reader("Log", [log_row(line, 60) for line in story], from_end=True)

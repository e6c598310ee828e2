"""Small windows over a page: pick one of several, type a line, or read a text."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import OptionList

from bridge.core import limits
from bridge.present.narration.line import Line, Span

from . import keys
from .canvas import Canvas, Scroll, content
from .keymap import key_name, key_row
from .listing import Item, Listing, matching, option
from .log import log_row
from .page import Page
from .rows import Row, Text, joined, paragraphs, row, wrap
from .text_line import TextLine

T = TypeVar("T")
NO_MATCH = "Nothing matches."


class Dialog(Page, ModalScreen[Any]):
    """The base of the framed windows: a canvas, any widgets, and rows of feedback under them."""

    def __init__(self, heading: str, cells: int = 64, **options: Any) -> None:
        super().__init__(**options)
        self.heading, self.cells = heading, cells
        self.remarks = Canvas()
        self.window = Vertical(id="window")
        # In a series of questions, this opens the one before.
        self.go_back: Callable[[], object] | None = None
        # With no question before it, this opens the menu that it took the place of.
        self.if_closed: Callable[[], object] = lambda: None

    def labels(self) -> Mapping[str, str]:
        return {"page.back": "Previous question"} if self.go_back else {}

    def action_close(self) -> None:
        """Close the window, and go back to the question or the menu before it."""
        self.finish(self.go_back or self.if_closed)

    def compose(self) -> ComposeResult:
        with self.window:
            yield self.canvas
            yield from self.parts()
            yield self.remarks
        yield self.bar

    def feedback(self, cells: int) -> list[Row]:
        """The rows that go under the window's widgets, such as a comment on what is typed."""
        return []

    def fit_parts(self, cells: int, height: int) -> None:
        """Size the window's widgets to this much room."""

    def draw(self, cells: int, height: int) -> None:
        wide = self.window.styles.width = min(self.cells, cells - 2)
        notice = self.shown_notice
        warning = wrap(notice, wide - 4)[:6] if notice.text else []
        below = self.feedback(wide - 4) + warning
        above = self.paint(wide - 4, height - 8 - len(below))
        self.fit_parts(wide - 4, height - 4 - len(above) - len(below))
        self.canvas.show(above)
        self.remarks.show(below)
        self.bar.show([])
        label_frame(self.window, self.heading, joined(map(key_row, self.listed_keys())))

    def finish(self, then: Callable[[], object]) -> None:
        """Close the window and then call `then`, which may open another, or be refused."""
        self.dismiss()
        with self.shell.refusals():
            then()


def label_frame(frame: Widget, heading: str, foot: Text) -> None:
    """Set a frame's title and footer.

    That repaints the whole widget, so it is done only on a change.
    """
    title, subtitle = content(Span(heading, "title")), content(foot)
    if (frame.border_title, frame.border_subtitle) != (title.markup, subtitle.markup):
        frame.border_title, frame.border_subtitle = title, subtitle


class Pick(Dialog):
    """A window for choosing from a list, which typing narrows.

    `search` shows the line from the start.
    """

    BINDINGS = keys.PICK

    def __init__(
        self,
        heading: str,
        items: Sequence[Item],
        text: Sequence[Text] = (),
        *,
        at: int = 0,
        search: bool = False,
        cells: int = 64,
    ) -> None:
        super().__init__(heading, cells)
        self.items, self.found, self.text, self.at = items, items, text, at
        self.line = TextLine(placeholder="Type to find", select_on_focus=False)
        self.line.display = search
        self.listing = Listing()
        self._filled_for: object = None

    def parts(self) -> ComposeResult:
        return [self.line, self.listing]

    def on_mount(self) -> None:
        """Put the cursor in the search line, if that is shown."""
        self.set_focus(self.line if self.line.display else None)

    def unbound_key(self, event: events.Key) -> None:
        """Start a search with a letter that has been typed."""
        if event.is_printable and not self.line.display:
            event.stop()
            self._start_search(event.character or "")

    def on_paste(self, event: events.Paste) -> None:
        """Start a search with the pasted text."""
        if not self.line.display:
            self._start_search(" ".join(event.text.split()))

    def _start_search(self, text: str) -> None:
        """Show the search line, with this text in it."""
        if text.strip():
            self.line.display = True
            self.set_focus(self.line)
            self.line.insert_text_at_cursor(text)

    def paint(self, cells: int, height: int) -> list[Row]:
        return [*paragraphs(self.text, cells)[:height], row("")] if self.text else []

    def fit_parts(self, cells: int, height: int) -> None:
        self.listing.styles.height = min(len(self.items) or 1, height - self.line.display)
        if self._filled_for != (cells, self.found):
            self._filled_for = cells, self.found
            self.listing.set_options(option(item.label, item.note, cells) for item in self.found)
            self.listing.highlighted = self.at
            if not self.found:
                self.listing.add_option(content(Span(f"  {NO_MATCH}", "dim")))

    def on_input_changed(self, event: TextLine.Changed) -> None:
        """Narrow the list to the items that match the search."""
        self.found, self.at, self._filled_for = matching(self.items, event.value), 0, None

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.at = event.option_index

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_choose(event.option_index)

    def action_move(self, step: int) -> None:
        """Move the highlight up or down."""
        self.listing.move(step)

    def action_leap(self, pages: int) -> None:
        """Move the highlight by whole pages."""
        self.listing.leap(pages)

    def action_choose(self, at: int | None = None) -> None:
        """Close the window, and run the highlighted item or the one at this position."""
        if self.found:
            self.finish(self.found[self.at if at is None else at].then)


class Confirm(Pick):
    """An "Are you sure?" window, which calls `then` on a yes."""

    BINDINGS = keys.CONFIRM

    def __init__(self, question: str, yes: str, then: Callable[[], object]) -> None:
        no = Item("No, go back", lambda: (self.go_back or self.if_closed)(), key_name("confirm.no"))
        super().__init__(
            "Are you sure?", [no, Item(yes, then, key_name("confirm.yes"))], [question]
        )

    def _start_search(self, text: str) -> None:
        """Do nothing, so that a stray letter cannot take the keys of its two answers away."""

    def unbound_key(self, event: events.Key) -> None:
        """Start no search, but warn of a key from another script as any page does."""
        Dialog.unbound_key(self, event)


class Ask(Dialog):
    """A window for typing one line. `read` parses it, or raises a GameError to have it mended."""

    BINDINGS = keys.ASK

    def __init__(
        self,
        heading: str,
        question: Text,
        read: Callable[[str], T],
        then: Callable[[T], object],
        value: str = "",
    ) -> None:
        super().__init__(heading)
        self.question, self.line = question, TextLine(value)
        self.read: Callable[[str], Any] = read
        self.then: Callable[[Any], object] = then

    def parts(self) -> ComposeResult:
        yield self.line

    def on_mount(self) -> None:
        """Put the cursor in the text box."""
        self.set_focus(self.line)

    def paint(self, cells: int, height: int) -> list[Row]:
        return wrap(self.question, cells)[:height]

    def action_choose(self) -> None:
        """Read the typed text, and close the window unless it is refused."""
        self.finish(partial(self.then, self.read(self.line.value.strip())))


_LINES_WRAPPED_AT_ONCE = 500


class Reader(Dialog):
    """A window with a text to scroll through. `closing` is the label of the key that closes it."""

    BINDINGS = keys.READER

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
        self.texts, self.from_end, self.closing = texts, from_end, closing
        self.body: Widget = Scroll()
        # A long log is wrapped from its end, and no further back than it is read.
        self._wrapped_to = self._unwrapped = 0

    def parts(self) -> ComposeResult:
        yield self.body

    def on_mount(self) -> None:
        """Have earlier text wrapped whenever the reader scrolls back to it."""
        self.watch(
            self.body, "scroll_y", lambda y: self._wrap_earlier_lines(int(y) - 1), init=False
        )

    def labels(self) -> Mapping[str, str]:
        return {"list.choose": self.closing}

    def fit_parts(self, cells: int, height: int) -> None:
        assert isinstance(self.body, Scroll)
        if cells != self._wrapped_to:
            self._wrapped_to = cells
            self._unwrapped = (
                max(0, len(self.texts) - _LINES_WRAPPED_AT_ONCE) if self.from_end else 0
            )
            self.body.show(paragraphs(self.texts[self._unwrapped :], cells))
            self.body.anchor(self.from_end)
        self.body.styles.height = min(height, len(self.body.rows))

    def _wrap_earlier_lines(self, y: int) -> None:
        """Wrap more of a long text's earlier lines, if row `y` is above those that are wrapped."""
        if y < 0 and self._unwrapped and isinstance(self.body, Scroll):
            last, self._unwrapped = (
                self._unwrapped,
                max(0, self._unwrapped + y - _LINES_WRAPPED_AT_ONCE),
            )
            earlier = paragraphs(self.texts[self._unwrapped : last], self._wrapped_to)
            self.body.show(earlier + self.body.rows)
            self.body.scroll_to(y=self.body.scroll_y + len(earlier), immediate=True, animate=False)

    def action_move(self, step: int) -> None:
        """Scroll by so many lines."""
        self._wrap_earlier_lines(int(self.body.scroll_y) + step)
        self.body.scroll_to(y=self.body.scroll_y + step, immediate=True, animate=False)

    def action_leap(self, pages: int) -> None:
        """Scroll by whole pages."""
        self.action_move(pages * (self.body.size.height - 1))


def message(heading: str, text: str) -> Reader:
    """A window that shows a plain message."""
    return Reader(heading, limits.printable(text).splitlines())


class WholeLog(Reader):
    """A window with the whole log. The dice are left out until they are asked for."""

    BINDINGS = keys.WHOLE_LOG

    def __init__(self, story: Sequence[Line]) -> None:
        self.story, self.dice = story, False
        super().__init__("Log", self._lines(), from_end=True)

    def _lines(self) -> list[Text]:
        """The log's lines, with or without the dice."""
        return [log_row(line, 60) for line in self.story if self.dice or line.level != "dice"]

    def labels(self) -> Mapping[str, str]:
        return {**super().labels(), "log.dice": "Hide the dice" if self.dice else "Show the dice"}

    def action_dice(self) -> None:
        """Show or hide the dice."""
        self.dice = not self.dice
        self.texts, self._wrapped_to = self._lines(), 0

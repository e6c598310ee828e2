"""Rows of spans on screen. They never meet a markup parser, so users' text stays text."""

from itertools import groupby
from operator import attrgetter

from rich.segment import Segment
from textual.content import Content
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from . import themes
from .rows import Row, Text, row, split, width


def content(text: Text) -> Content:
    """Spans as Textual's `Content`, for its own widgets. A span's action goes in its style's
    meta.
    """
    parts = []
    for words, tone, action in row(text):
        part = Content.styled(words, themes.themed(tone))
        parts.append(part.stylize(Style.from_meta({"action": action})) if action else part)
    return Content("").join(parts)


def _strip(rows: list[Row], y: int, widget: Widget) -> Strip:
    """One row of a drawing as a line for Textual to show, in the current theme."""
    theme, line = widget.app.theme, rows[y] if y < len(rows) else []
    runs = groupby((span for span in line if span.text), attrgetter("tone"))
    strip = Strip(
        Segment("".join([span.text for span in run]), themes.style(theme, tone))
        for tone, run in runs
    )
    return strip.adjust_cell_length(widget.size.width, themes.style(theme, ""))


class Canvas(Widget):
    """A widget that shows rows of spans, and is as tall as they are."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.rows: list[Row] = []

    def show(self, rows: list[Row]) -> None:
        """Replace the drawing. Only the lines that changed are sent to the terminal."""
        old, self.rows = self.rows, rows
        if len(old) != len(rows):
            self.styles.height = len(rows)
            return
        for y, line in enumerate(rows):
            if line != old[y]:
                self.refresh(Region(0, y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        return _strip(self.rows, y, self)

    def action_at(self, x: int, y: int) -> str:
        """The action that a click on this cell runs, or ""."""
        if x < 0 or not 0 <= y < len(self.rows):
            return ""
        return next((span.action for span in split(self.rows[y], x)[1] if span.text), "")

    def hold(self, widget: Widget, tone: str) -> None:
        """Lay a widget over the spans of this tone, or hide it if there are none."""
        found = [
            Region(width(line[:at]), y, width(span), 1)
            for y, line in enumerate(self.rows)
            for at, span in enumerate(line)
            if span.tone.startswith(tone)
        ]
        widget.display = bool(found)
        if found:
            area, styles = Region.from_union(found), widget.styles
            styles.offset, styles.width, styles.height = area.offset, area.width, area.height


class Scroll(ScrollView, can_focus=False):
    """A scrolling widget for a long drawing, which renders only the lines in sight."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []

    def show(self, rows: list[Row]) -> None:
        """Replace the drawing."""
        self.rows, self.virtual_size = rows, Size(1, len(rows))
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return _strip(self.rows, y + self.scroll_offset.y, self)

"""The one widget that screens draw on. It takes spans, never markup, so users' text stays text."""

from itertools import groupby
from operator import attrgetter

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from . import palette
from .rows import Row, split


class Canvas(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Canvas { position: absolute; }"

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._look: object = None

    def show(self, rows: list[Row], look: object) -> None:
        """Only the lines that changed are sent to the terminal, unless `look` has changed."""
        old, self.rows = self.rows, rows
        if look != self._look or len(old) != len(rows):
            self._look = look
            self.refresh()
            return
        for y, line in enumerate(rows):
            if line != old[y]:
                self.refresh(Region(0, y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        theme = self.app.theme
        line = self.rows[y] if y < len(self.rows) else []
        runs = groupby((span for span in line if span.text), attrgetter("tone"))
        strip = Strip(
            Segment("".join([span.text for span in run]), palette.style(theme, tone))
            for tone, run in runs
        )
        return strip.adjust_cell_length(self.size.width, palette.style(theme, ""))

    def action_at(self, x: int, y: int) -> str:
        if x < 0 or not 0 <= y < len(self.rows):
            return ""
        return next((span.action for span in split(self.rows[y], x)[1] if span.text), "")

    @property
    def text(self) -> str:
        return "\n".join("".join(span.text for span in line) for line in self.rows)

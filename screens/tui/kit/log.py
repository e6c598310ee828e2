"""The end of the log, as much as fits."""

from collections.abc import Sequence
from functools import lru_cache

from bridge.present.narration.line import Line, Span

from .keymap import key_name
from .rows import Row, box, clickable, row, width, wrap

# A narrower log leaves the details to the full one.
_ROOM_FOR_DETAIL = 40
# Lines, to fill the tallest panel even when the details are left out.
_ENOUGH = 400
_FOLDED = ("dice", "story")


def log_row(line: Line, cells: int) -> Row:
    """A line of the log as a row. A turn's heading becomes a rule across the panel."""
    if line.level != "turn":
        return row(line.spans)
    rule = "─" * max(0, cells - width(line.spans) - 4)
    return row(Span("── ", "frame"), line.spans, Span(f" {rule}", "frame"))


def last_rows(lines: Sequence[Line], cells: int, height: int) -> list[Row]:
    """The last rows of the log that fit, without dice, and in a narrow panel without details."""
    rows: list[Row] = []
    for line in reversed(lines):
        if len(rows) >= height:
            break
        if line.level not in _FOLDED and (line.level != "detail" or cells >= _ROOM_FOR_DETAIL):
            rows[:0] = wrap(log_row(line, cells), cells, 1)
    return rows[-height:]


def log_panel(lines: Sequence[Line], cells: int, height: int) -> list[Row]:
    """The end of the log in a box, which opens the whole log when it is clicked."""
    return _panel(tuple(lines[-_ENOUGH:]), cells, height, key_name("page.log"))


@lru_cache(maxsize=2)
def _panel(lines: tuple[Line, ...], cells: int, height: int, key: str) -> list[Row]:
    """Draw the log's box. It is cached, since most keys leave the log as it was."""
    more = row(Span(key, "key"), Span(" whole log", "dim"))
    framed = box(last_rows(lines, cells - 4, height - 2), cells, height, "Log", right=more)
    return [clickable(line, "log") for line in framed]

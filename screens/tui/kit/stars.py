"""The stars behind the title and other quiet screens, which are the same every time."""

from functools import lru_cache
from zlib import crc32

from bridge.present.narration.line import Span

from .rows import Row, overlay, row, width

_ONE_IN = 41


@lru_cache(maxsize=256)
def _stars(cells: int, y: int) -> str:
    """One line of stars, scattered by a hash of each cell's place."""
    marks = (crc32(f"{x * x}/{y}".encode()) // 7 for x in range(cells))
    return "".join(" " if mark % _ONE_IN else "+" if mark % 9 == 0 else "." for mark in marks)


def starfield(cells: int, height: int) -> list[Row]:
    """A background of stars of this size."""
    return [[Span(_stars(cells, y), "star")] for y in range(height)]


def among_stars(lines: list[Row], cells: int, height: int) -> list[Row]:
    """Lines centred on a background of stars. If there are too many, the first are left out."""
    rows = starfield(cells, height)
    for y, line in enumerate(lines[-height:], max(0, (height - len(lines)) // 2)):
        if line:
            left = max(0, (cells - width(line)) // 2)
            margin = " " * min(2, left)
            rows[y] = overlay(rows[y], left - len(margin), row(margin, line, margin))
    return rows

"""Pictures for a page: the game's block art and a QR code, as SVG."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import segno

# A character's place in this is its quarters as bits: upper left 1, upper right 2, lower 4 and 8.
_QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_SHADES = "░▒▓"
_SIMILAR_BLOCKS = {"▶": "▌", "◀": "▐", "━": "▄", "═": "▄", "─": "▄", "■": "█", "●": "█"}


class Drawing(NamedTuple):
    """A picture as two SVG paths, one solid and one faint, in a box of this size."""

    width: int
    height: int
    solid: str
    faint: str


def _rectangles(grid: list[list[bool]], tall: int) -> Iterator[str]:
    """Yield an SVG rectangle for each run of filled cells in a grid, whose rows are `tall` units
    high.
    """
    for y, line in enumerate(grid):
        x = 0
        for filled, run in groupby(line):
            size = len([*run])
            if filled:
                yield f"M{x} {y * tall}h{size}v{tall}h-{size}z"
            x += size


def _quarters(char: str, *, faint: bool) -> int:
    """The quarters of a character's cell that are solid, or faint, as bits.

    Any character that is not a block is a faint speck.
    """
    if (at := _QUARTERS.find(_SIMILAR_BLOCKS.get(char, char))) >= 0:
        return 0 if faint else at
    return 0 if not faint else 15 if char in _SHADES else 4


@lru_cache(maxsize=128)
def drawn(rows: tuple[str, ...]) -> Drawing:
    """The drawing of some rows of block art."""

    def path(*, faint: bool) -> str:
        grid = [
            [bool(_quarters(char, faint=faint) & bit) for char in line for bit in bits]
            for line in rows
            for bits in ((1, 2), (4, 8))
        ]
        return "".join(_rectangles(grid, 2))

    return Drawing(
        2 * max(map(len, rows), default=0), 4 * len(rows), path(faint=False), path(faint=True)
    )


@lru_cache(maxsize=8)
def qr_modules(url: str) -> list[list[bool]]:
    """The dark and light squares of an address's QR code, with the border that a camera needs."""
    return [[*map(bool, line)] for line in segno.make_qr(url, error="l").matrix_iter(border=4)]


def qr_code(url: str) -> Drawing:
    """The drawing of an address's QR code."""
    modules = qr_modules(url)
    return Drawing(len(modules), len(modules), "".join(_rectangles(modules, 1)), "")

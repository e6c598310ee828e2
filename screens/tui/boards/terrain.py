"""Terrain on the map: a texture of its sign, which also tells it apart without colour."""

from collections.abc import Sequence
from zlib import crc32

from bridge.core.terms import BANDS
from bridge.present.battle.view import TerrainView
from bridge.present.narration.line import Span

from ..kit.rows import Row, clip, overlay, row, width

_TONES = {
    "grey": "dim",
    "violet": "courage",
    "red": "bad",
    "orange": "accent",
    "yellow": "warn",
    "green": "good",
}
# One cell in so many has the sign. What covers the whole map is thinner, to leave it readable.
_PATCH, _EVERYWHERE = 5, 14


def _everywhere(piece: TerrainView) -> bool:
    return (piece.first, piece.last) == (1, BANDS)


def _in_band(terrain: Sequence[TerrainView], band: int) -> list[TerrainView]:
    return [piece for piece in terrain if piece.first <= band <= piece.last]


def texture(terrain: Sequence[TerrainView], band: int, cells: int, y: int) -> Row | None:
    """One line of a band's sky, or None in open space."""
    if not (here := _in_band(terrain, band)):
        return None
    line: Row = []
    for x in range(cells):
        scatter = crc32(f"{x * x}/{band}/{y}".encode()) // 7
        piece = here[scatter // 97 % len(here)]
        if scatter % (_EVERYWHERE if _everywhere(piece) else _PATCH) == 0:
            line.append(Span(piece.sign, _TONES[piece.colour]))
        elif line and line[-1].text.isspace():
            line[-1] = Span(line[-1].text + " ")
        else:
            line.append(Span(" "))
    return line


def on_the_frame(top: Row, terrain: Sequence[TerrainView], left: int, cells: int) -> Row:
    """The signs again along the map's top edge, where no ship can cover them."""
    for band in range(1, BANDS + 1):
        here = [piece for piece in _in_band(terrain, band) if not _everywhere(piece)]
        signs = [Span(piece.sign, _TONES[piece.colour]) for piece in here * cells][:cells]
        top = overlay(top, left + (band - 1) * cells, signs)
    return top


def named(line: Row, terrain: Sequence[TerrainView], left: int, cells: int) -> Row:
    """The names, each in the widest stretch of its bands that has none yet."""
    free = set(range(1, BANDS + 1))
    for piece in sorted(terrain, key=lambda each: each.last - each.first):
        runs: list[list[int]] = []
        for band in sorted(free.intersection(range(piece.first, piece.last + 1))):
            runs[-1].append(band) if runs and runs[-1][-1] == band - 1 else runs.append([band])
        if runs:
            run = max(runs, key=len)
            room = cells * len(run)
            fits = width(piece.name) <= room
            name = clip(
                Span(piece.name if fits else piece.name.split()[0], _TONES[piece.colour]), room
            )
            name = row(" ", name, " ") if width(name) + 2 <= room else name
            x = (run[0] - 1) * cells + (room - width(name)) // 2
            line = overlay(line, left + x, name)
            free -= set(range(x // cells + 1, (x + width(name) - 1) // cells + 2))
    return line

"""Terrain on the map: a texture of its sign, which also tells it apart without colour."""

from collections.abc import Sequence
from zlib import crc32

from bridge.core.terms import BANDS
from bridge.present.battle.view import TerrainView
from bridge.present.narration.line import Span

from ..kit.rows import Row, overlay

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


def _covers_the_map(piece: TerrainView) -> bool:
    """Whether a piece of terrain covers the whole map."""
    return (piece.first, piece.last) == (1, BANDS)


def in_band(terrain: Sequence[TerrainView], band: int) -> list[TerrainView]:
    """The pieces of terrain that cover a band."""
    return [piece for piece in terrain if piece.first <= band <= piece.last]


def texture(terrain: Sequence[TerrainView], band: int, cells: int, y: int) -> Row | None:
    """One row of a band's background, scattered with its terrain's signs. None in open space."""
    if not (here := in_band(terrain, band)):
        return None
    line: Row = []
    for x in range(cells):
        scatter = crc32(f"{x * x}/{band}/{y}".encode()) // 7
        piece = here[scatter // 97 % len(here)]
        if scatter % (_EVERYWHERE if _covers_the_map(piece) else _PATCH) == 0:
            line.append(Span(piece.sign, _TONES[piece.colour]))
        elif line and line[-1].text.isspace():
            line[-1] = Span(line[-1].text + " ")
        else:
            line.append(Span(" "))
    return line


def with_signs(top: Row, terrain: Sequence[TerrainView], left: int, cells: int) -> Row:
    """The map's top edge with the terrain's signs on it, where no ship can cover them."""
    for band in range(1, BANDS + 1):
        here = [piece for piece in in_band(terrain, band) if not _covers_the_map(piece)]
        signs = [Span(piece.sign, _TONES[piece.colour]) for piece in here * cells][:cells]
        top = overlay(top, left + (band - 1) * cells, signs)
    return top


def name_forms(piece: TerrainView) -> list[Span]:
    """The labels for a piece of terrain, in full and then in shorter forms."""
    first = piece.name.split()[0]
    return [Span(text, _TONES[piece.colour]) for text in (f" {piece.name} ", piece.name, first)]

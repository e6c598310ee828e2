"""Where on the map each ship is drawn: always within its band, with its name beside it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bridge.core.terms import BANDS
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.narration.line import Span

from ..kit.rows import Row, Text, clip, row, width, with_tone
from . import hulls, labels

WIDE_BAND = 14
_TINY, _LONGEST_NAME, _SHORTEST_NAME = 3, 24, 4


class PlacedText(NamedTuple):
    """A text to draw on the map, with the cell at which it starts."""

    x: int
    y: int
    text: Row


class ShipPlacement(NamedTuple):
    """Where one ship is drawn: the pieces of its hull and its name, and its middle."""

    pieces: list[PlacedText]
    # The middle of the hull, where shots come from and go to.
    x: int
    y: int


class MapPlacer:
    """Finds places on the map that do not overlap: for the ships first, and then for labels."""

    def __init__(
        self, battle: BattleView, cells: int, room: int, marked: str, flare: Callable[[str], str]
    ) -> None:
        self.battle, self.cells, self.room, self.marked = battle, cells, room, marked
        self.flare, self.band_width = flare, cells // BANDS
        self.margin = (cells - BANDS * self.band_width) // 2
        self.ships = list(battle.ships.values())
        self.most_in_a_band = max(Counter(ship.band for ship in self.ships).values(), default=1)
        self._taken: set[tuple[int, int]] = set()

    def centre(self, band: int) -> int:
        """The column at the middle of a band."""
        return self.margin + (band - 1) * self.band_width + self.band_width // 2

    def _centred(self, band: int, y: int, text: Text) -> PlacedText:
        """A text centred on a band in this row, as far as the map's edges allow."""
        x = max(0, min(self.cells - width(text), self.centre(band) - (width(text) - 1) // 2))
        return PlacedText(x, y, row(text))

    def _is_free(self, piece: PlacedText, gap: int = 1) -> bool:
        """Whether a piece is on the map, and at least `gap` cells from all that is placed."""
        end = piece.x + width(piece.text)
        inside = piece.x >= 0 and end <= self.cells
        cells = ((x, piece.y) for x in range(piece.x - gap, end + gap))
        return inside and self._taken.isdisjoint(cells)

    def _occupy(self, pieces: Iterable[PlacedText]) -> None:
        """Mark these pieces' cells as used."""
        self._taken.update((p.x + x, p.y) for p in pieces for x in range(width(p.text)))

    def _name(self, ship: ShipView, text: str, cells: int = _LONGEST_NAME) -> Row:
        """A ship's label in its side's colour, reversed if it is the marked ship."""
        label = clip(Span(text, labels.name(self.battle, ship).tone), cells)
        return with_tone(label, "reverse") if ship.id == self.marked else label

    def _place_with_pictures(
        self, art: Callable[[ShipView], list[Row]], tall: int
    ) -> dict[str, ShipPlacement] | None:
        """Place each ship's picture under its name. None if they do not all fit."""
        self._taken, placements = set(), {}
        top = max(0, (self.room - self.most_in_a_band * (tall + 1)) // 2)
        tops = sorted(range(self.room - tall), key=lambda y: (y < top, y))
        for ship in self.ships:
            lines = [self._name(ship, labels.name_with_letter(self.battle, ship)), *art(ship)]
            for y in tops:
                name, *hull = (self._centred(ship.band, y + n, x) for n, x in enumerate(lines))
                if self._is_free(name) and all(self._is_free(piece, 0) for piece in hull):
                    self._occupy([name, *hull])
                    placements[ship.id] = ShipPlacement(
                        [name, *hull], self.centre(ship.band), y + 1 + tall // 2
                    )
                    break
            else:
                return None
        return placements

    def _name_places(self, ship: ShipView, hull: PlacedText) -> Iterator[PlacedText]:
        """Yield the places for a tiny ship's name: behind it before ahead, and whole before cut."""
        for cells in range(min(_LONGEST_NAME, max(_SHORTEST_NAME, width(ship.name))), 3, -1):
            name = row(" ", self._name(ship, ship.name, cells), " ")
            sides = hull.x - width(name), hull.x + _TINY
            for x in sides if ship.facing == "right" else sides[::-1]:
                yield PlacedText(x, hull.y, name)

    def _place_tiny(self) -> dict[str, ShipPlacement]:
        """Place each ship as three cells, with its name beside it where there is room."""
        self._taken, placements = set(), dict[str, ShipPlacement]()
        across = -(-self.most_in_a_band // self.room)
        for ship in self.ships:
            hull = hulls.tiny_ship(self.battle, ship, self.flare(ship.id))
            left = self.centre(ship.band) - across * _TINY // 2
            places = [
                PlacedText(left + n * _TINY, y, hull)
                for n in range(across)
                for y in range(self.room)
            ]

            def crowding(piece: PlacedText) -> int:
                near = (b for b in placements.values() if b.y == piece.y)
                return piece.y + sum(max(0, 2 * self.band_width - abs(b.x - piece.x)) for b in near)

            piece = min((p for p in places if self._is_free(p, 0)), key=crowding, default=places[0])
            piece = (
                piece._replace(text=with_tone(hull, "reverse")) if ship.id == self.marked else piece
            )
            self._occupy([piece])
            placements[ship.id] = ShipPlacement([piece], piece.x + 1, piece.y)
        for ship in self.ships:
            pieces = placements[ship.id].pieces
            pieces += islice(
                (p for p in self._name_places(ship, pieces[0]) if self._is_free(p, 0)), 1
            )
            self._occupy(pieces)
        return placements

    def place_ships(self) -> dict[str, ShipPlacement]:
        """Place every ship, in the largest size at which all of them fit."""

        def large(ship: ShipView) -> list[Row]:
            return hulls.large_ship(self.battle, ship, self.flare(ship.id), self.band_width - 1)

        def small(ship: ShipView) -> list[Row]:
            return [hulls.small_ship(self.battle, ship, self.flare(ship.id))]

        found = (
            self._place_with_pictures(large, hulls.TALL) if self.band_width >= WIDE_BAND else None
        )
        return found or self._place_with_pictures(small, 1) or self._place_tiny()

    def place_label(
        self, bands: range, rows: Sequence[int], *forms: Text, gap: int = 0
    ) -> list[PlacedText]:
        """Place the first form of a label that fits these bands, trying `rows` in turn.

        Returns its piece in a list, which is empty if none fits.
        """
        left, right = (
            self.margin + (band - 1) * self.band_width for band in (bands[0], bands.stop)
        )
        for text in map(row, forms):
            spare = right - left - width(text)
            for y in rows:
                for x in sorted(range(spare + 1), key=lambda x: abs(2 * x - spare - 1)):
                    if self._is_free(piece := PlacedText(left + x, y, text), gap):
                        self._occupy([piece])
                        return [piece]
        return []

"""Where on the map each ship is drawn: always within its band, with its name beside it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bridge.core.terms import BANDS
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.narration.line import Span

from ..kit.rows import Row, Text, clip, row, toned, width
from . import hulls, labels

WIDE_BAND = 14
_TINY, _LONGEST_NAME, _SHORTEST_NAME = 3, 24, 4


class Piece(NamedTuple):
    x: int
    y: int
    text: Row


class Berth(NamedTuple):
    pieces: list[Piece]
    # The middle of the hull, where shots come from and go to.
    x: int
    y: int


class Berths:
    """The sky's cells, given out to ships first and then to whatever else has a band."""

    def __init__(
        self, battle: BattleView, cells: int, room: int, marked: str, flare: Callable[[str], str]
    ) -> None:
        self.battle, self.cells, self.room, self.marked = battle, cells, room, marked
        self.flare, self.band_width = flare, cells // BANDS
        self.margin = (cells - BANDS * self.band_width) // 2
        self.ships = list(battle.ships.values())
        self.crowd = max(Counter(ship.band for ship in self.ships).values(), default=1)
        self._taken: set[tuple[int, int]] = set()

    def centre(self, band: int) -> int:
        return self.margin + (band - 1) * self.band_width + self.band_width // 2

    def _centred(self, band: int, y: int, text: Text) -> Piece:
        x = max(0, min(self.cells - width(text), self.centre(band) - (width(text) - 1) // 2))
        return Piece(x, y, row(text))

    def _is_free(self, piece: Piece, gap: int = 1) -> bool:
        end = piece.x + width(piece.text)
        inside = piece.x >= 0 and end <= self.cells
        cells = ((x, piece.y) for x in range(piece.x - gap, end + gap))
        return inside and self._taken.isdisjoint(cells)

    def _take(self, pieces: Iterable[Piece]) -> None:
        self._taken.update((p.x + x, p.y) for p in pieces for x in range(width(p.text)))

    def _name(self, ship: ShipView, text: str, cells: int = _LONGEST_NAME) -> Row:
        label = clip(Span(text, labels.name(self.battle, ship).tone), cells)
        return toned(label, "reverse") if ship.id == self.marked else label

    def _stacked(self, art: Callable[[ShipView], list[Row]], tall: int) -> dict[str, Berth] | None:
        """Each under its name. None if there is no room for that."""
        self._taken, berths = set(), {}
        top = max(0, (self.room - self.crowd * (tall + 1)) // 2)
        tops = sorted(range(self.room - tall), key=lambda y: (y < top, y))
        for ship in self.ships:
            lines = [self._name(ship, labels.lettered(self.battle, ship)), *art(ship)]
            for y in tops:
                name, *hull = (self._centred(ship.band, y + n, x) for n, x in enumerate(lines))
                if self._is_free(name) and all(self._is_free(piece, 0) for piece in hull):
                    self._take([name, *hull])
                    berths[ship.id] = Berth(
                        [name, *hull], self.centre(ship.band), y + 1 + tall // 2
                    )
                    break
            else:
                return None
        return berths

    def _beside(self, ship: ShipView, hull: Piece) -> Iterator[Piece]:
        """The places for its name, astern before ahead and whole before cut."""
        for cells in range(min(_LONGEST_NAME, max(_SHORTEST_NAME, width(ship.name))), 3, -1):
            name = row(" ", self._name(ship, ship.name, cells), " ")
            sides = hull.x - width(name), hull.x + _TINY
            for x in sides if ship.facing == "right" else sides[::-1]:
                yield Piece(x, hull.y, name)

    def _in_lines(self) -> dict[str, Berth]:
        self._taken, berths = set(), dict[str, Berth]()
        across = -(-self.crowd // self.room)
        for ship in self.ships:
            hull = hulls.tiny(self.battle, ship, self.flare(ship.id))
            left = self.centre(ship.band) - across * _TINY // 2
            places = [
                Piece(left + n * _TINY, y, hull) for n in range(across) for y in range(self.room)
            ]

            def crowding(piece: Piece) -> int:
                near = (b for b in berths.values() if b.y == piece.y)
                return piece.y + sum(max(0, 2 * self.band_width - abs(b.x - piece.x)) for b in near)

            piece = min((p for p in places if self._is_free(p, 0)), key=crowding, default=places[0])
            piece = piece._replace(text=toned(hull, "reverse")) if ship.id == self.marked else piece
            self._take([piece])
            berths[ship.id] = Berth([piece], piece.x + 1, piece.y)
        for ship in self.ships:
            pieces = berths[ship.id].pieces
            pieces += islice((p for p in self._beside(ship, pieces[0]) if self._is_free(p, 0)), 1)
            self._take(pieces)
        return berths

    def of_ships(self) -> dict[str, Berth]:
        """In the largest size at which all of them fit."""

        def large(ship: ShipView) -> list[Row]:
            return hulls.large(self.battle, ship, self.flare(ship.id), self.band_width - 1)

        def small(ship: ShipView) -> list[Row]:
            return [hulls.small(self.battle, ship, self.flare(ship.id))]

        found = self._stacked(large, hulls.TALL) if self.band_width >= WIDE_BAND else None
        return found or self._stacked(small, 1) or self._in_lines()

    def squeeze_in(
        self, bands: range, rows: Sequence[int], *forms: Text, gap: int = 0
    ) -> list[Piece]:
        """The first form with room: in the first of these rows, near the middle of the bands."""
        left, right = (
            self.margin + (band - 1) * self.band_width for band in (bands[0], bands.stop)
        )
        for text in map(row, forms):
            spare = right - left - width(text)
            for y in rows:
                for x in sorted(range(spare + 1), key=lambda x: abs(2 * x - spare - 1)):
                    if self._is_free(piece := Piece(left + x, y, text), gap):
                        self._take([piece])
                        return [piece]
        return []

"""Where things stand on the viewscreen's map. No two ships or captions are given the same room."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from bridge.core.terms import BANDS
from bridge.present.battle.mission import WarningView
from bridge.present.battle.view import BattleView, ShipView, TerrainView
from bridge.present.narration.line import as_sentence
from bridge.present.narration.names import upper_first

_ALL_BANDS = range(1, BANDS + 1)
# Heights, in hundredths of the map's: the bands' numbers, the room under them for damage to rise
# into, a row of captions, all of those rows together, and the most that a row of ships takes.
_NUMBERS, _HEADROOM, _CAPTION_ROW, _CAPTIONS, _TALLEST_ROW = 7.0, 9.0, 11.0, 27.0, 66.0
# The margin at each side, in hundredths of the map's width.
_EDGE = 3.0
# A band with more ships than this is widened, and empty ones shrink to no less than this share.
_MOST_IN_A_COLUMN, _NARROWEST_BAND = 3, 0.3
# The rows of a crowded map, on which ships and captions say less.
_CROWDED = 3
# How many columns wide a ship's label and its hull may be, if no ship is beside it.
_WIDEST_LABEL, _WIDEST_HULL = 1.7, 1.3
# The share of a row's height that a hull takes.
_HULL_HEIGHT = 0.5
# A caption is widened to this many bands, and has room for this many characters a band in a line.
_LEAST_CAPTION_BANDS, _CHARACTERS_A_BAND = 2, 28
_PATTERNS = {"○": "rocks", "%": "debris", "✶": "mines", "@": "rings", "~": "waves"}


class Box(NamedTuple):
    """A rectangle, in hundredths of the width and the height of whatever holds it."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        """Where its right edge is."""
        return self.left + self.width

    def __str__(self) -> str:
        return " ".join(f"{each:.2f}" for each in self)


class Slot(NamedTuple):
    """A ship's room on the map, with its hull's place in that. Its label has the rest."""

    ship: ShipView
    box: Box
    hull: Box


class Zone(NamedTuple):
    """Some bands that terrain covers or a warning is for, with the classes that draw them."""

    look: str
    box: Box


class Caption(NamedTuple):
    """The words under some bands: a name, and more about it."""

    first: int
    last: int
    look: str
    name: str
    more: str


class MapLayout(NamedTuple):
    """All that is on the map, each with its place. Ships stand in this many `rows`."""

    rows: int
    bands: list[Box]
    zones: list[Zone]
    slots: list[Slot]
    captions: list[tuple[Caption, Box]]

    @property
    def is_crowded(self) -> bool:
        """Whether ships have room only for what matters most."""
        return self.rows >= _CROWDED


def _widths(crowds: Counter[int], rows: int) -> list[float]:
    """Each band's width in columns, if its ships stand in this many rows."""
    columns = [ceil(crowds[band] / rows) for band in _ALL_BANDS]
    spare = (BANDS - sum(columns)) / max(1, columns.count(0)) / max(1, *columns)
    return [each or min(1, max(_NARROWEST_BAND, spare)) for each in columns]


def _rows_for(crowds: Counter[int]) -> int:
    """The number of rows for these ships. Bands keep their width unless one is very crowded."""
    ships, most = crowds.total(), max(crowds.values(), default=1)
    usual = 1 if ships <= 2 else 2 if ships <= 6 else _CROWDED
    return max(usual, most) if most <= _MOST_IN_A_COLUMN else usual


def _cells(ships: Sequence[ShipView], rows: int, widths: list[float]) -> Iterator[tuple[int, int]]:
    """Yield each ship's column in its band, and its row. It keeps to one row if it can."""
    taken: set[tuple[int, int, int]] = set()
    seen: Counter[str] = Counter()
    for ship in ships:
        own_row = rows - 1 if ship.is_object else seen[ship.side] % rows
        seen[ship.side] += not ship.is_object
        # Ships that face each other in one band do so on the screen too.
        columns = [*range(int(widths[ship.band - 1]))][:: 1 if ship.facing == "right" else -1]
        by_nearness = sorted(range(rows), key=lambda row: abs(row - own_row))
        cells = ((ship.band, column, row) for row in by_nearness for column in columns)
        taken.add(cell := next(each for each in cells if each not in taken))
        yield cell[1:]


def _slots(
    ships: Sequence[ShipView], rows: int, widths: list[float], bottom: float
) -> Iterator[Slot]:
    """Yield each ship's slot above `bottom`. It spreads sideways and down into any free room."""
    column_width = (100 - 2 * _EDGE) / sum(widths)
    first_top = _NUMBERS + (_HEADROOM if rows < _CROWDED else 0)
    row_height = min(_TALLEST_ROW, (bottom - first_top) / rows)
    first_top += (bottom - first_top - rows * row_height) / 2
    places = [
        (_EDGE + (sum(widths[: ship.band - 1]) + column + 0.5) * column_width, row)
        for ship, (column, row) in zip(ships, _cells(ships, rows, widths), strict=True)
    ]

    def width_at(centre: float, row: int) -> float:
        gaps = [abs(x - centre) for x, its_row in places if its_row == row and x != centre]
        # With two rows, a label gains more by reaching down past its neighbour than by spreading.
        gaps += [abs(x - centre) for x, _ in places if rows == 2 and x != centre]
        return min(_WIDEST_LABEL * column_width, 2 * min(centre, 100 - centre) - _EDGE, *gaps)

    spreads = [(centre, row, width_at(centre, row)) for centre, row in places]
    hull_width = min([_WIDEST_HULL * column_width, *(width for *_, width in spreads)])
    for ship, (centre, row, width) in zip(ships, spreads, strict=True):
        in_line = (r for x, r, w in spreads if abs(x - centre) < (w + width) / 2 - 1e-6)
        next_row = min((each for each in in_line if each > row), default=None)
        top = first_top + row * row_height
        height = bottom - top if next_row is None else (next_row - row) * row_height
        across, down = 100 * hull_width / width, 100 * _HULL_HEIGHT * row_height / height
        hull = Box((100 - across) / 2, 0, across, down)
        yield Slot(ship, Box(centre - width / 2, top, width, height), hull)


def _runs(bands: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Yield the first and the last of each unbroken run among these bands."""
    firsts = sorted(band for band in {*bands} if band - 1 not in bands)
    lasts = sorted(band for band in {*bands} if band + 1 not in bands)
    return zip(firsts, lasts, strict=True)


def _caption(bands: Sequence[int], look: str, name: str, *wordings: str, lines: int) -> Caption:
    """A caption with the first of these wordings that it has room for, or else with the last."""
    first, last = min(bands), max(bands)
    if last - first + 1 < _LEAST_CAPTION_BANDS:
        first, last = (first, last + 1) if last < BANDS else (first - 1, last)
    room = lines * _CHARACTERS_A_BAND * (last - first + 1) - len(name)
    more = next((each for each in wordings if len(each) <= room), wordings[-1])
    return Caption(first, last, look, name, more)


def _terrain_caption(piece: TerrainView, lines: int) -> Caption:
    """The name of a piece of terrain, with what it does if there is room."""
    does = piece.text.removeprefix(piece.name).partition(": ")[2].removesuffix(".")
    name = f"{piece.name}, band {piece.first}" if piece.first == piece.last else piece.name
    return _caption((piece.first, piece.last), piece.colour, name, does, "", lines=lines)


def _warning_caption(warning: WarningView, lines: int) -> Caption:
    """A warning's words, with when it lands and, if there is room, what it will do."""
    when = f"{'Start' if warning.at_start else 'End'} of turn {warning.turn}"
    words = as_sentence(warning.words)
    effects, clear = as_sentence(upper_first(warning.effects)), warning.clear_text
    forms = (words, effects, clear), (words, clear), (words,)
    texts = dict.fromkeys(" ".join(filter(None, form)) for form in forms)
    return _caption(warning.bands or _ALL_BANDS, "danger", when, *texts, lines=lines)


def _answers_caption(warning: WarningView) -> Caption:
    """A warning's answers with their stations, across the whole map."""
    brief = " · ".join(each.brief for each in warning.answers)
    shortest = " · ".join(each.shortest for each in warning.answers)
    return _caption(_ALL_BANDS, "green", "Answers", brief, shortest, lines=2)


def _arrival_captions(battle: BattleView) -> Iterator[Caption]:
    """Yield when and where each announced ship will arrive."""
    for ship in () if battle.over else battle.expected:
        arrives = f"{ship.name} arrives in band {ship.band}"
        yield _caption([ship.band], "dim", f"Turn {ship.turn}", arrives, lines=1)


def _caption_rows(battle: BattleView, lines: int) -> list[list[Caption]]:
    """The captions of terrain, warnings and arrivals, in as few rows as keep them apart."""
    captions = (
        *(_terrain_caption(piece, lines) for piece in battle.terrain),
        *(_warning_caption(warning, lines) for warning in battle.warnings),
        *(_answers_caption(warning) for warning in battle.warnings if warning.answers),
        *_arrival_captions(battle),
    )
    rows: list[list[Caption]] = []
    for caption in sorted(dict.fromkeys(captions), key=lambda each: each.first):
        if free := next((row for row in rows if row[-1].last < caption.first), None):
            free.append(caption)
        else:
            rows.append([caption])
    return rows


def _spread(row: list[tuple[Caption, Box]]) -> Iterator[tuple[Caption, Box]]:
    """Yield a row's captions, each widened by up to a band on either side if there is room.

    One at the map's edge spreads only inwards, and its words keep to that edge.
    """
    for at, (caption, box) in enumerate(row):
        before = (box.left - row[at - 1][1].right) / 2 if at else box.left - _EDGE
        after = (row[at + 1][1].left - box.right) / 2 if row[at + 1 :] else 100 - _EDGE - box.right
        before, after = min(before, 100 / BANDS), min(after, 100 / BANDS)
        if (caption.first == 1) != (caption.last == BANDS) and caption.more:
            edge = "at-left" if caption.first == 1 else "at-right"
            caption = caption._replace(look=f"{caption.look} {edge}")
        else:
            before = after = min(before, after)
        yield caption, box._replace(left=box.left - before, width=box.width + before + after)


def map_layout(battle: BattleView) -> MapLayout:
    """Lay out a battle's map."""
    crowds = Counter(ship.band for ship in battle.present)
    widths = _widths(crowds, rows := _rows_for(crowds))
    edges = [_EDGE + (100 - 2 * _EDGE) * x / sum(widths) for x in accumulate(widths, initial=0)]

    def across(first: int, last: int, top: float = 0, height: float = 100) -> Box:
        return Box(edges[first - 1], top, edges[last] - edges[first - 1], height)

    def zone(look: str, first: int, last: int) -> Zone:
        return Zone(look, across(first, last, _NUMBERS, 100 - _NUMBERS))

    zones = [
        zone(f"{piece.colour} {_PATTERNS.get(piece.sign, 'cloud')}", piece.first, piece.last)
        for piece in battle.terrain
    ]
    zones += [zone("danger", *run) for run in _runs([*battle.warned_bands])]
    lines = 2 if rows < _CROWDED and len(_caption_rows(battle, 2)) <= 2 else 1
    caption_rows = _caption_rows(battle, lines)
    height = min(_CAPTION_ROW * (1 + lines) / 3, _CAPTIONS / max(1, len(caption_rows)))
    captions = [
        placed
        for at, row in enumerate(caption_rows, 1)
        for placed in _spread(
            [(c, across(c.first, c.last, 100 - at * height, height)) for c in row]
        )
    ]
    slots = [*_slots(battle.present, rows, widths, 100 - len(caption_rows) * height)]
    return MapLayout(rows, [across(band, band) for band in _ALL_BANDS], zones, slots, captions)

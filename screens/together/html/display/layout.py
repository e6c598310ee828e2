"""Where things stand on the viewscreen's map. No two ships or captions are given the same room."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from bridge.battle.state import ExpectedShip
from bridge.core.terms import BANDS
from bridge.present.battle.mission import WarningView
from bridge.present.battle.view import BattleView, ShipView, TerrainView
from bridge.present.narration.line import as_sentence
from bridge.present.narration.names import upper_first

_ALL_BANDS = range(1, BANDS + 1)
# Heights, in hundredths of the map's: the bands' numbers, a row of captions, all of those rows
# together, and the most that one ship takes.
_NUMBERS, _CAPTION_ROW, _CAPTIONS, _TALLEST_SHIP = 8.0, 9.0, 27.0, 62.0
# A band with more ships than this is widened, and empty ones shrink to no less than this share.
_MOST_IN_A_COLUMN, _NARROWEST_BAND = 3, 0.4
# How many columns wide a ship's name and boxes may be, if nothing is beside it.
_WIDEST_LABEL = 1.6
# A caption is widened to this many bands, and has room for this many characters in each.
_LEAST_CAPTION_BANDS, _CHARACTERS_A_BAND = 2, 42
_PATTERNS = {"○": "rocks", "%": "debris", "✶": "mines", "@": "rings", "~": "waves"}


class Box(NamedTuple):
    """A rectangle, in hundredths of the width and the height of whatever holds it."""

    left: float
    top: float
    width: float
    height: float

    def __str__(self) -> str:
        return " ".join(f"{each:.2f}" for each in self)


class Slot(NamedTuple):
    """A ship's room on the map, and the share of its width that the hull takes."""

    ship: ShipView
    box: Box
    hull_width: float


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


def _widths(crowds: Counter[int], rows: int) -> list[float]:
    """Each band's width in columns, if its ships stand in this many rows."""
    columns = [ceil(crowds[band] / rows) for band in _ALL_BANDS]
    spare = (BANDS - sum(columns)) / max(1, columns.count(0))
    return [each or min(1, max(_NARROWEST_BAND, spare)) for each in columns]


def _rows_for(crowds: Counter[int]) -> int:
    """The number of rows for these ships. Bands keep their width unless one is very crowded."""
    ships, most = crowds.total(), max(crowds.values(), default=1)
    usual = 1 if ships <= 2 else 2 if ships <= 6 else 3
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
    """Yield each ship's slot, between the bands' numbers and `bottom`."""
    column_width, row_height = 100 / sum(widths), (bottom - _NUMBERS) / rows
    height = min(row_height, _TALLEST_SHIP)
    places = [
        ((sum(widths[: ship.band - 1]) + column + 0.5) * column_width, row)
        for ship, (column, row) in zip(ships, _cells(ships, rows, widths), strict=True)
    ]
    for ship, (centre, row) in zip(ships, places, strict=True):
        gaps = (abs(x - centre) for x, its_row in places if its_row == row and x != centre)
        width = min(_WIDEST_LABEL * column_width, 2 * centre, 2 * (100 - centre), *gaps)
        top = _NUMBERS + row * row_height + (row_height - height) / 2
        yield Slot(ship, Box(centre - width / 2, top, width, height), 100 * column_width / width)


def _runs(bands: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Yield the first and the last of each unbroken run among these bands."""
    firsts = sorted(band for band in {*bands} if band - 1 not in bands)
    lasts = sorted(band for band in {*bands} if band + 1 not in bands)
    return zip(firsts, lasts, strict=True)


def _caption(first: int, last: int, look: str, name: str, *wordings: str) -> Caption:
    """A caption with the first of these wordings that it has room for, or else with the last."""
    if last - first + 1 < _LEAST_CAPTION_BANDS:
        first, last = (first, last + 1) if last < BANDS else (first - 1, last)
    room = _CHARACTERS_A_BAND * (last - first + 1) - len(name)
    more = next((each for each in wordings if len(each) <= room), wordings[-1])
    return Caption(first, last, look, name, more)


def _terrain_caption(piece: TerrainView) -> Caption:
    """The name of a piece of terrain, with as much of what it does as there is room for."""
    does = piece.text.removeprefix(piece.name).partition(": ")[2].removesuffix(".")
    name = f"{piece.name}, band {piece.first}" if piece.first == piece.last else piece.name
    return _caption(piece.first, piece.last, piece.colour, name, does, "")


def _warning_caption(warning: WarningView) -> Caption:
    """A warning's words, with when it lands and, if there is room, what it will do."""
    first, last = min(warning.bands, default=1), max(warning.bands, default=BANDS)
    when = f"{'Start' if warning.at_start else 'End'} of turn {warning.turn}"
    words = as_sentence(warning.words)
    whole = f"{words} {as_sentence(upper_first(warning.effects))}".strip()
    return _caption(first, last, "danger", when, whole, words)


def _arrival_caption(ship: ExpectedShip) -> Caption:
    """When and where an announced ship will arrive."""
    arrives = f"{ship.name} arrives in band {ship.band}"
    return _caption(ship.band, ship.band, "dim", f"Turn {ship.turn}", arrives)


def _caption_rows(battle: BattleView) -> list[list[Caption]]:
    """The captions of terrain, warnings and arrivals, in as few rows as keep them apart."""
    captions = (
        *map(_terrain_caption, battle.terrain),
        *map(_warning_caption, battle.warnings),
        *map(_arrival_caption, () if battle.over else battle.expected),
    )
    rows: list[list[Caption]] = []
    for caption in sorted(dict.fromkeys(captions), key=lambda each: each.first):
        if free := next((row for row in rows if row[-1].last < caption.first), None):
            free.append(caption)
        else:
            rows.append([caption])
    return rows


def map_layout(battle: BattleView) -> MapLayout:
    """Lay out a battle's map."""
    crowds = Counter(ship.band for ship in battle.present)
    widths = _widths(crowds, rows := _rows_for(crowds))
    edges = [100 * each / sum(widths) for each in accumulate(widths, initial=0)]

    def across(first: int, last: int, top: float = 0, height: float = 100) -> Box:
        return Box(edges[first - 1], top, edges[last] - edges[first - 1], height)

    def zone(look: str, first: int, last: int) -> Zone:
        return Zone(look, across(first, last, _NUMBERS, 100 - _NUMBERS))

    zones = [
        zone(f"{piece.colour} {_PATTERNS.get(piece.sign, 'cloud')}", piece.first, piece.last)
        for piece in battle.terrain
    ]
    zones += [zone("danger", *run) for run in _runs([*battle.warned_bands])]
    caption_rows = _caption_rows(battle)
    height = min(_CAPTION_ROW, _CAPTIONS / max(1, len(caption_rows)))
    captions = [
        (caption, across(caption.first, caption.last, 100 - at * height, height))
        for at, row in enumerate(caption_rows, 1)
        for caption in row
    ]
    slots = [*_slots(battle.present, rows, widths, 100 - len(caption_rows) * height)]
    return MapLayout(rows, [across(band, band) for band in _ALL_BANDS], zones, slots, captions)

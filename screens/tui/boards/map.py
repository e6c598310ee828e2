"""The eight-band map: terrain, ranges and ships, and what is expected to happen on it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from bridge.battle.specs import Weapon
from bridge.core.terms import ARCS, BANDS, Arc
from bridge.present.battle.view import BattleView, ShipView, TerrainView
from bridge.present.narration.line import Span
from bridge.present.presenter import MapAnimation

from ..kit.rows import Row, Text, box_edge, clickable, fit, overlay, row, split, width
from ..kit.stars import starfield
from . import hulls, labels, mission, terrain
from .map_placer import WIDE_BAND, MapPlacer, PlacedText, ShipPlacement


class MapFocus(NamedTuple):
    """What the map singles out: whose ideal ranges it draws, the target, and any animation."""

    ship: str = ""
    target: str = ""
    weapon: int | None = None
    # The ship that is marked as picked.
    marked: str = ""
    animation: MapAnimation | None = None
    # Whether the target's ideal ranges are drawn too.
    shows_their_ranges: bool = False
    # The battle as the helms that are still to move would leave it.
    then: BattleView | None = None
    # The band that a blind shot is aimed at.
    aimed_band: int = 0


def onlookers_focus(battle: BattleView) -> MapFocus:
    """The focus for a viewer with no orders: the ship that is up, and its first enemy."""
    up = battle.ships.get(battle.up)
    return MapFocus(battle.up, next(iter(up.enemies), "") if up else "")


@lru_cache(maxsize=4)
def _background(
    cells: int, height: int, margin: int, terrain_pieces: tuple[TerrainView, ...]
) -> tuple[Row, ...]:
    """The map's background of stars and terrain, in which each band can be clicked."""
    rows, band_width = [], cells // BANDS
    for y, stars in enumerate(starfield(cells, height)):
        line = row(split(stars, margin)[0])
        for band in range(1, BANDS + 1):
            piece = split(split(stars, margin + (band - 1) * band_width)[1], band_width)[0]
            piece = terrain.texture(terrain_pieces, band, band_width, y) or piece
            if band_width >= WIDE_BAND and band > 1:
                piece = overlay(piece, 0, Span("┊", "star"))
            line += clickable(piece, f"band({band})")
        rows.append(fit(line, cells))
    return tuple(rows)


def _ground(battle: BattleView, focus: MapFocus) -> tuple[TerrainView, ...]:
    """All that is drawn under the ships: a blind shot's band, the warned bands, and the terrain."""
    band = focus.aimed_band
    aimed = [TerrainView("AIMED here", band, band, "+", "yellow", "")] if band else []
    return *aimed, *mission.warned_ground(battle), *battle.terrain


def _ideal_bands(ship: ShipView, weapon: Weapon, arc: str) -> list[int]:
    """The bands in a weapon's ideal range in an arc, from where its ship is and faces."""
    way = 1 if (ship.facing == "right") == (arc == "fore") else -1
    bands = (ship.band + way * far for far in range(weapon.near, weapon.far + 1))
    return [band for band in bands if 1 <= band <= BANDS]


def _ready_weapons(ship: ShipView, arc: Arc, first: int | None = None) -> list[Weapon]:
    """A ship's weapons in one arc that could fire, with the one at position `first` leading."""
    if not ship.active or ship.exact is None:
        return []
    weapons, ready = ship.exact.spec.weapons, sorted(ship.exact.ready, key=lambda at: at != first)
    return [weapons[at] for at in ready if weapons[at].bears((arc,))]


def _draw_pieces(rows: list[Row], pieces: Iterable[PlacedText]) -> None:
    """Draw these pieces over the rows, in place."""
    for x, y, text in pieces:
        rows[y] = overlay(rows[y], x, text)


class _Map:
    """One drawing of the inside of the map's frame."""

    def __init__(self, battle: BattleView, cells: int, height: int, focus: MapFocus) -> None:
        self.battle, self.focus, self.cells, self.height = battle, focus, cells, height
        self.strips = 2 if height > 6 else 1
        self.placer = MapPlacer(battle, cells, height - self.strips, focus.marked, self._flare)
        if self.placer.most_in_a_band > self.placer.room:
            self.strips, self.placer.room = 0, height
        self.band_width, self.margin = self.placer.band_width, self.placer.margin

    def _flare(self, ship: str) -> str:
        """Which part of a ship is flaring from a hit in this frame, or ""."""
        flash = self.focus.animation
        return flash.flare if flash and flash.ship == ship else ""

    def _draw_range_bar(
        self, rows: list[Row], y: int, ship: ShipView, bands: list[int], rule: str, *names: str
    ) -> None:
        """Draw a bar across these bands, labelled with the first of the names that fits."""
        if not bands:
            return
        span, tone = range(min(bands), max(bands) + 1), labels.tone(self.battle, ship)
        x, cells = self.margin + (span[0] - 1) * self.band_width + 1, len(span) * self.band_width
        rows[y] = overlay(rows[y], x, Span(rule * (cells - 1), tone))
        texts = (*(f" {name} " for name in names), names[-1])
        fitting = (Span(text, tone) for text in texts if width(text) + 2 < cells)
        _draw_pieces(rows, self.placer.place_label(span, [y], *fitting))

    def _draw_own_ranges(self, rows: list[Row], ship: ShipView) -> None:
        """Draw a bar for the ideal range of each of a ship's leading weapons."""
        for arc in ARCS:
            guns = _ready_weapons(ship, arc, self.focus.weapon)
            for y, gun in zip(range(self.height - self.strips, self.height), guns, strict=False):
                self._draw_range_bar(
                    rows,
                    y,
                    ship,
                    _ideal_bands(ship, gun, arc),
                    "━",
                    f"{gun.name}: ideal range",
                    gun.name,
                    gun.kind,
                )

    def _draw_their_ranges(self, rows: list[Row], enemy: ShipView) -> None:
        """Draw one row of bars over the bands in which some weapon of an enemy is at its best."""
        guns = [
            (gun, _ideal_bands(enemy, gun, arc))
            for arc in ARCS
            for gun in _ready_weapons(enemy, arc)
        ]
        covered, y = {band for _, bands in guns for band in bands}, self.height - self.strips - 1
        for inside, run in groupby(range(1, BANDS + 1), covered.__contains__):
            bands = list(run)
            there = [gun for gun, own in guns if {*own} & {*bands}]
            names = ", ".join(dict.fromkeys(gun.name for gun in there))
            kinds = ", ".join(dict.fromkeys(gun.kind for gun in there))
            if inside:
                self._draw_range_bar(
                    rows,
                    y,
                    enemy,
                    bands,
                    "╍",
                    f"ideal for their {names}",
                    f"their {names}",
                    f"their {kinds}",
                    "danger",
                )

    def _draw_shot(
        self, rows: list[Row], source: ShipPlacement, target: ShipPlacement, flash: MapAnimation
    ) -> None:
        """Draw a beam or a missile as far as it has come between two ships."""
        steps = max(abs(target.x - source.x), 1)
        reached, way = round(steps * flash.progress), 1 if target.x >= source.x else -1
        for step in range(0 if flash.weapon == "beam" else max(0, reached - 4), reached + 1):
            y = source.y + round((target.y - source.y) * step / steps)
            mark = "═" if flash.weapon == "beam" else "●" if step == reached else "·"
            rows[y] = overlay(rows[y], source.x + way * step, Span(mark, "warn strong"))

    def _place_near(self, band: int, y: int, *forms: Text) -> list[PlacedText]:
        """Place a label in a band, as near to row `y` as there is room."""
        rows = sorted(range(self.height), key=lambda other: abs(other - y))
        place = partial(self.placer.place_label, range(band, band + 1), rows, *forms)
        return place(gap=1) or place()

    def _expected_marks(self, spots: dict[str, ShipPlacement]) -> Iterator[PlacedText]:
        """Yield the marks for where a forecast would leave ships, and for announced arrivals."""
        battle, then = self.battle, self.focus.then
        for key, ship in then.ships.items() if then else ():
            now = battle.ships.get(key)
            if now and (now.band, now.facing) != (ship.band, ship.facing):
                yield from self._place_near(
                    ship.band, spots[key].y, hulls.expected_position(battle, ship)
                )
        for due in battle.expected:
            tone = battle.side_tone(due.side)
            forms = f"{due.name}, turn {due.turn}", f"due turn {due.turn}", f"turn {due.turn}"
            yield from self._place_near(
                due.band, self.placer.room // 2, *(Span(f, tone) for f in forms)
            )

    def rows(self) -> list[Row]:
        """Draw the background, the ranges, any shot, and the ships over them."""
        terrain_pieces, flash = _ground(self.battle, self.focus), self.focus.animation
        rows = list(_background(self.cells, self.height, self.margin, terrain_pieces))
        spots = self.placer.place_ships()
        to_come, upward = (
            list(self._expected_marks(spots)),
            range(self.placer.room - self.focus.shows_their_ranges)[::-1],
        )
        for piece in sorted(terrain_pieces, key=lambda each: each.last - each.first):
            bands = range(piece.first, piece.last + 1)
            _draw_pieces(rows, self.placer.place_label(bands, upward, *terrain.name_forms(piece)))
        if ship := self.battle.ships.get(self.focus.ship):
            self._draw_own_ranges(rows, ship)
        if self.focus.shows_their_ranges and (enemy := self.battle.ships.get(self.focus.target)):
            self._draw_their_ranges(rows, enemy)
        if flash and flash.source in spots and flash.ship in spots:
            self._draw_shot(rows, spots[flash.source], spots[flash.ship], flash)
        _draw_pieces(rows, to_come)
        for key, spot in spots.items():
            struck = flash if flash and flash.ship == key else MapAnimation(key)
            for x, y, text in spot.pieces:
                rows[y] = overlay(rows[y], x + struck.shake, clickable(text, f"ship({key!r})"))
            below = max(piece.y for piece in spot.pieces) + 1
            if struck.caption and below < self.height:
                x = spot.x - len(struck.caption) // 2
                rows[below] = overlay(rows[below], x, Span(struck.caption, "alarm"))
        return rows


def _range_footer(battle: BattleView, focus: MapFocus) -> Text:
    """The map's footer: the range to the target, and which weapons face which shield."""
    ship, target = battle.ships.get(focus.ship), battle.ships.get(focus.target)
    if ship is None or target is None or target.id not in ship.bearings:
        return ""
    far, arcs, shield = ship.bearings[target.id]
    if target.unseen:
        return row(
            Span(f"Range {far}?", "strong"), Span(f" · where {target.name} was last seen", "dim")
        )
    if target.is_object:
        return row(Span(f"Range {far}", "strong"), Span(f" · to {target.name}", "dim"))
    ends = f"{ship.name}'s {' and '.join(arcs)} weapons face {target.name}'s {shield} shield"
    return row(Span(f"Range {far}", "strong"), Span(f" · {ends}", "dim"))


def _bottom_edge(battle: BattleView, focus: MapFocus, cells: int, with_tasks: bool) -> Row:
    """The map's bottom edge, with the range and, if they have no rows of their own, the tasks."""
    footer = row(_range_footer(battle, focus))
    if not (with_tasks and battle.open_tasks):
        return box_edge("╰╯", cells, footer)
    clocks = mission.tasks_in_a_row(battle, cells - width(footer[:1]) - 9)
    return box_edge("╰╯", cells, clocks, footer[:1])


def range_map(
    battle: BattleView, cells: int, height: int, focus: MapFocus, *, with_tasks: bool = False
) -> list[Row]:
    """The whole map in its frame, with the bands' numbers along the top.

    A number is in brackets if a task can be worked from that band, and not from every band. It is
    between arrowheads if a blind shot is aimed there.
    """
    drawn = _Map(battle, cells - 2, height - 2, focus)
    left, wide = drawn.margin + 1, drawn.band_width
    top = terrain.with_signs(box_edge("╭╮", cells), _ground(battle, focus), left, wide)
    held = {ship.band for ship in battle.ships.values() if ship.active}
    for band in range(1, BANDS + 1):
        number = Span(f" {band} ", "strong" if band in held else "dim", f"band({band})")
        if band in battle.task_bands:
            number = number._replace(text=f"[{band}]", tone="good strong")
        if band == focus.aimed_band:
            number = number._replace(text=f">{band}<", tone="warn strong")
        top = overlay(top, drawn.placer.centre(band), number)
        if band > 1:
            top = overlay(top, left + (band - 1) * wide, Span("┬", "frame"))
    side = Span("│", "frame")
    sky = [row(side, line, side) for line in drawn.rows()]
    return [top, *sky, _bottom_edge(battle, focus, cells, with_tasks)]

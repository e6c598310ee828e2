"""The eight-band map: terrain, ranges and ships, and what is expected to happen on it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from bridge.battle.specs import Weapon
from bridge.core.terms import ARCS, BANDS
from bridge.present.battle.view import BattleView, ShipView, TerrainView
from bridge.present.narration.line import Span
from bridge.present.presenter import Flash

from ..kit.rows import Row, Text, clickable, edge, fit, overlay, row, split, width
from ..kit.stars import starfield
from . import hulls, labels, terrain
from .berths import WIDE_BAND, Berth, Berths, Piece


class Focus(NamedTuple):
    """Whose ranges are drawn, and whom they are measured to."""

    ship: str = ""
    target: str = ""
    weapon: int | None = None
    # The ship that is marked as picked.
    marked: str = ""
    flash: Flash | None = None
    # The target's ranges are drawn too.
    wary: bool = False
    # The battle as the helms that are still to move would leave it.
    then: BattleView | None = None


def onlookers_focus(battle: BattleView) -> Focus:
    """The ship that is up, against its first enemy."""
    up = battle.ships.get(battle.up)
    return Focus(battle.up, next(iter(up.bearings), "") if up else "")


@lru_cache(maxsize=4)
def _sky(cells: int, height: int, margin: int, ground: tuple[TerrainView, ...]) -> tuple[Row, ...]:
    rows, band_width = [], cells // BANDS
    for y, stars in enumerate(starfield(cells, height)):
        line = row(split(stars, margin)[0])
        for band in range(1, BANDS + 1):
            piece = split(split(stars, margin + (band - 1) * band_width)[1], band_width)[0]
            piece = terrain.texture(ground, band, band_width, y) or piece
            if band_width >= WIDE_BAND and band > 1:
                piece = overlay(piece, 0, Span("┊", "star"))
            line += clickable(piece, f"band({band})")
        rows.append(fit(line, cells))
    return tuple(rows)


def _ideal_bands(ship: ShipView, weapon: Weapon) -> list[int]:
    way = 1 if (ship.facing == "right") == (weapon.arc == "fore") else -1
    bands = (ship.band + way * far for far in range(weapon.near, weapon.far + 1))
    return [band for band in bands if 1 <= band <= BANDS]


def _ready(ship: ShipView, arc: str, first: int | None = None) -> list[Weapon]:
    if not ship.active or ship.exact is None:
        return []
    weapons, ready = ship.exact.spec.weapons, sorted(ship.exact.ready, key=lambda at: at != first)
    return [weapons[at] for at in ready if weapons[at].arc == arc]


def _lay(rows: list[Row], pieces: Iterable[Piece]) -> None:
    for x, y, text in pieces:
        rows[y] = overlay(rows[y], x, text)


class _Map:
    def __init__(self, battle: BattleView, cells: int, height: int, focus: Focus) -> None:
        self.battle, self.focus, self.cells, self.height = battle, focus, cells, height
        self.strips = 2 if height > 6 else 1
        self.berths = Berths(battle, cells, height - self.strips, focus.marked, self._flare)
        if self.berths.crowd > self.berths.room:
            self.strips, self.berths.room = 0, height
        self.band_width, self.margin = self.berths.band_width, self.berths.margin

    def _flare(self, ship: str) -> str:
        flash = self.focus.flash
        return flash.flare if flash and flash.ship == ship else ""

    def _strip(
        self, rows: list[Row], y: int, ship: ShipView, bands: list[int], rule: str, *names: str
    ) -> None:
        if not bands:
            return
        span, tone = range(min(bands), max(bands) + 1), labels.tone(self.battle, ship)
        x, cells = self.margin + (span[0] - 1) * self.band_width + 1, len(span) * self.band_width
        rows[y] = overlay(rows[y], x, Span(rule * (cells - 1), tone))
        fitting = (Span(f" {name} ", tone) for name in names if width(name) + 4 < cells)
        _lay(rows, self.berths.squeeze_in(span, [y], *fitting))

    def _own_ranges(self, rows: list[Row], ship: ShipView) -> None:
        for arc in ARCS:
            guns = _ready(ship, arc, self.focus.weapon)
            for y, gun in zip(range(self.height - self.strips, self.height), guns, strict=False):
                self._strip(rows, y, ship, _ideal_bands(ship, gun), "━", gun.name, gun.kind)

    def _their_ranges(self, rows: list[Row], enemy: ShipView) -> None:
        """One line, with a stretch for each run of bands in which some weapon is at its best."""
        guns = [(gun, _ideal_bands(enemy, gun)) for arc in ARCS for gun in _ready(enemy, arc)]
        covered, y = {band for _, bands in guns for band in bands}, self.height - self.strips - 1
        for inside, run in groupby(range(1, BANDS + 1), covered.__contains__):
            bands = list(run)
            there = [gun for gun, own in guns if {*own} & {*bands}]
            names = ", ".join(dict.fromkeys(gun.name for gun in there))
            kinds = ", ".join(dict.fromkeys(gun.kind for gun in there))
            if inside:
                self._strip(rows, y, enemy, bands, "╍", f"their {names}", f"their {kinds}", "guns")

    def _shot(self, rows: list[Row], source: Berth, target: Berth, flash: Flash) -> None:
        steps = max(abs(target.x - source.x), 1)
        reached, way = round(steps * flash.progress), 1 if target.x >= source.x else -1
        for step in range(0 if flash.weapon == "beam" else max(0, reached - 4), reached + 1):
            y = source.y + round((target.y - source.y) * step / steps)
            mark = "═" if flash.weapon == "beam" else "●" if step == reached else "·"
            rows[y] = overlay(rows[y], source.x + way * step, Span(mark, "warn strong"))

    def _near(self, band: int, y: int, *forms: Text) -> list[Piece]:
        rows = sorted(range(self.height), key=lambda other: abs(other - y))
        place = partial(self.berths.squeeze_in, range(band, band + 1), rows, *forms)
        return place(gap=1) or place()

    def _to_come(self, spots: dict[str, Berth]) -> Iterator[Piece]:
        """Ships where the helms' replies would leave them, and those that are announced."""
        battle, then = self.battle, self.focus.then
        for key, ship in then.ships.items() if then else ():
            now = battle.ships.get(key)
            if now and (now.band, now.facing) != (ship.band, ship.facing):
                yield from self._near(ship.band, spots[key].y, hulls.ghost(battle, ship))
        for due in battle.expected:
            tone = battle.side_tone(due.side)
            forms = f"{due.name}, turn {due.turn}", f"+ turn {due.turn}", f"+{due.turn}"
            yield from self._near(due.band, self.berths.room // 2, *(Span(f, tone) for f in forms))

    def rows(self) -> list[Row]:
        ground, flash = self.battle.terrain, self.focus.flash
        rows = list(_sky(self.cells, self.height, self.margin, ground))
        spots = self.berths.of_ships()
        to_come, upward = (
            list(self._to_come(spots)),
            range(self.berths.room - self.focus.wary)[::-1],
        )
        for piece in sorted(ground, key=lambda each: each.last - each.first):
            bands = range(piece.first, piece.last + 1)
            _lay(rows, self.berths.squeeze_in(bands, upward, *terrain.names(piece)))
        if ship := self.battle.ships.get(self.focus.ship):
            self._own_ranges(rows, ship)
        if self.focus.wary and (enemy := self.battle.ships.get(self.focus.target)):
            self._their_ranges(rows, enemy)
        if flash and flash.source in spots and flash.ship in spots:
            self._shot(rows, spots[flash.source], spots[flash.ship], flash)
        _lay(rows, to_come)
        for key, spot in spots.items():
            struck = flash if flash and flash.ship == key else Flash(key)
            for x, y, text in spot.pieces:
                rows[y] = overlay(rows[y], x + struck.shake, clickable(text, f"ship({key!r})"))
            below = max(piece.y for piece in spot.pieces) + 1
            if struck.caption and below < self.height:
                x = spot.x - len(struck.caption) // 2
                rows[below] = overlay(rows[below], x, Span(struck.caption, "alarm"))
        return rows


def _bearing(battle: BattleView, focus: Focus) -> Text:
    ship, target = battle.ships.get(focus.ship), battle.ships.get(focus.target)
    if ship is None or target is None or target.id not in ship.bearings:
        return ""
    far, arcs, shield = ship.bearings[target.id]
    if target.unseen:
        return row(
            Span(f"Range {far}?", "strong"), Span(f" · where {target.name} was last seen", "dim")
        )
    ends = f"{ship.name}'s {' and '.join(arcs)} weapons face {target.name}'s {shield} shield"
    return row(Span(f"Range {far}", "strong"), Span(f" · {ends}", "dim"))


def range_map(battle: BattleView, cells: int, height: int, focus: Focus) -> list[Row]:
    drawn = _Map(battle, cells - 2, height - 2, focus)
    left, wide = drawn.margin + 1, drawn.band_width
    top = terrain.on_the_frame(edge("╭╮", cells), battle.terrain, left, wide)
    held = {ship.band for ship in battle.ships.values() if ship.active}
    for band in range(1, BANDS + 1):
        number = Span(f" {band} ", "strong" if band in held else "dim", f"band({band})")
        top = overlay(top, drawn.berths.centre(band), number)
        if band > 1:
            top = overlay(top, left + (band - 1) * wide, Span("┬", "frame"))
    side = Span("│", "frame")
    sky = [row(side, line, side) for line in drawn.rows()]
    return [top, *sky, edge("╰╯", cells, _bearing(battle, focus))]

"""The eight-band map, with as large a picture of each ship as there is room for."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from bridge.battle.specs import Weapon
from bridge.core.terms import ARCS, BANDS
from bridge.present.battle.view import BattleView, ShipView, TerrainView
from bridge.present.narration.line import Span
from bridge.present.presenter import Flash

from ..kit.rows import (
    Row,
    Text,
    clickable,
    clip,
    edge,
    first_that_fits,
    fit,
    overlay,
    row,
    split,
    toned,
    width,
)
from ..kit.stars import starfield
from . import labels, terrain

_PAIRS = ("▶◀", "><", "()", "[]", "{}", "/\\", "▖▗", "▘▝", "▙▟", "▛▜", "▚▞", "▌▐")
_MIRROR = str.maketrans("".join(_PAIRS), "".join(pair[::-1] for pair in _PAIRS))
_PLAIN_HULL = ("  ▄▄▄▄▖", "░▒██████▙▄▖", "░▒█████████▶", "░▒██████▛▀▘", "  ▀▀▀▀▘")
_TALL = 5
_LANE = _TALL + 1
_WIDE_BAND = 14


def _facing(spans: Row, ship: ShipView) -> Row:
    """Everything is drawn with the bow to the right."""
    if ship.facing == "right":
        return spans
    return [span._replace(text=span.text[::-1].translate(_MIRROR)) for span in reversed(spans)]


def _shield(ship: ShipView, arc: str, flare: str) -> Span:
    """Brackets at bow and stern show what is left of the shields."""
    left, mark = (
        ship.boxes[arc] if ship.active and not ship.shields_down else 0,
        ")" if arc == "fore" else "(",
    )
    if flare == arc:
        return Span("✶✶", "warn strong")
    marks = mark * (0 if not left else 2 if 2 * left > ship.most[arc] else 1)
    return Span(marks.ljust(2) if arc == "fore" else marks.rjust(2), "accent")


def _hull_tone(battle: BattleView, ship: ShipView, flare: str) -> str:
    return "alarm" if flare == "hull" else labels.tone(battle, ship)


def _small(battle: BattleView, ship: ShipView, flare: str) -> Row:
    """`flare` is the arc that is being hit, or "hull"."""
    hull = {"destroyed": "·✗:✗·", "withdrawn": "····»"}.get(ship.status, "≡███▶")
    if ship.cloaked:
        hull = "· ? ·" if ship.unseen else "≡░░░▶"
    body = Span(hull, _hull_tone(battle, ship, flare))
    return _facing(row(_shield(ship, "aft", flare), body, _shield(ship, "fore", flare)), ship)


def _one_line(battle: BattleView, ship: ShipView, cells: int, flare: str) -> Row:
    tone = _hull_tone(battle, ship, flare and "hull")
    bow = "✗" if ship.status not in ("active", "hidden") else "▶" if ship.facing == "right" else "◀"
    bow = "?" if ship.unseen else bow
    lettered = labels.lettered(battle, ship)
    label = split(Span(lettered, tone), cells - 1 if cells > 3 else 1)[0]
    return row(label, Span(bow, tone)) if ship.facing == "right" else row(Span(bow, tone), label)


def _large(battle: BattleView, ship: ShipView, flare: str) -> list[Row]:
    art = list(ship.silhouette or _PLAIN_HULL)[:_TALL]
    art = [*[""] * ((_TALL - len(art)) // 2), *art, *[""] * _TALL][:_TALL]
    if ship.status in ("destroyed", "withdrawn") or ship.unseen:
        dot = "?" if ship.unseen else "·"
        art = ["".join(" " if c == " " or x % 2 else dot for x, c in enumerate(r)) for r in art]
    elif ship.cloaked:
        art = ["".join(c if c in " ▶" else "░" for c in line) for line in art]
    wide, tone = max(map(width, art)), _hull_tone(battle, ship, flare)
    rows = []
    for y, line in enumerate(art):
        aft, fore = (_shield(ship, arc, flare) for arc in ("aft", "fore"))
        ends = (aft, fore) if 0 < y < _TALL - 1 else (Span("  "), Span("  "))
        rows.append(_facing(row(ends[0], " ", fit(Span(line, tone), wide), " ", ends[1]), ship))
    return rows


class Focus(NamedTuple):
    """Whose ranges are drawn, and whom they are measured to."""

    ship: str = ""
    target: str = ""
    weapon: int | None = None
    # The ship that is marked as picked.
    marked: str = ""
    flash: Flash | None = None


def onlookers_focus(battle: BattleView) -> Focus:
    """The ship that is up, against its first enemy."""
    up = battle.ships.get(battle.up)
    return Focus(battle.up, next(iter(up.bearings), "") if up else "")


class _Spot(NamedTuple):
    x: int
    y: int
    art: list[Row]
    # The line of the picture that shots come from and go to.
    keel: int


@lru_cache(maxsize=4)
def _sky(cells: int, height: int, margin: int, ground: tuple[TerrainView, ...]) -> tuple[Row, ...]:
    rows, band_width = [], cells // BANDS
    for y, stars in enumerate(starfield(cells, height)):
        line = row(split(stars, margin)[0])
        for band in range(1, BANDS + 1):
            piece = split(split(stars, margin + (band - 1) * band_width)[1], band_width)[0]
            piece = terrain.texture(ground, band, band_width, y) or piece
            if band_width >= _WIDE_BAND and band > 1:
                piece = overlay(piece, 0, Span("┊", "star"))
            line += clickable(piece, f"band({band})")
        rows.append(fit(line, cells))
    return tuple(rows)


class _Map:
    def __init__(self, battle: BattleView, cells: int, height: int, focus: Focus) -> None:
        self.battle, self.focus, self.cells, self.height = battle, focus, cells, height
        self.band_width = cells // BANDS
        self.margin = (cells - BANDS * self.band_width) // 2
        self.strips = 2 if height > 6 else 1
        self.ships = list(battle.ships.values())

    def centre(self, band: int) -> int:
        return self.margin + (band - 1) * self.band_width + self.band_width // 2

    def _flare(self, ship: ShipView) -> str:
        flash = self.focus.flash
        return flash.flare if flash and flash.ship == ship.id else ""

    def _label(self, ship: ShipView, cells: int) -> Row:
        label = clip(
            Span(labels.lettered(self.battle, ship), labels.name(self.battle, ship).tone), cells
        )
        return self._marked(ship, label)

    def _marked(self, ship: ShipView, label: Row) -> Row:
        return toned(label, "reverse") if ship.id == self.focus.marked else label

    def _silhouettes(self) -> dict[str, _Spot] | None:
        """None if they cannot all be drawn without overlapping."""
        room = self.height - self.strips
        lanes: list[list[range]] = [[] for _ in range(room // _LANE)]
        spots = {}
        for ship in self.ships if self.band_width >= _WIDE_BAND else ():
            art = _large(self.battle, ship, self._flare(ship))
            wide = width(art[0])
            x = max(0, min(self.cells - wide, self.centre(ship.band) - wide // 2))
            free = (n for n, lane in enumerate(lanes) if not any(_meet(r, x, wide) for r in lane))
            if (lane := next(free, None)) is None:
                return None
            lanes[lane].append(range(x, x + wide))
            label = fit(self._label(ship, wide), wide, "centre")
            spots[ship.id] = _Spot(x, lane * _LANE, [label, *art], 3)
        top = (room - _LANE * sum(map(bool, lanes))) // 2
        return {key: spot._replace(y=spot.y + top) for key, spot in spots.items()} or None

    def _sprites(self) -> dict[str, _Spot]:
        spots = {}
        crowd = max(Counter(ship.band for ship in self.ships).values(), default=0)
        if crowd > self.height - self.strips:
            self.strips = 0
        room = self.height - self.strips
        roomy = self.band_width >= _WIDE_BAND or not labels.is_fleet(self.battle)
        tall = 2 if 2 * crowd <= room and roomy else 1
        for band in range(1, BANDS + 1):
            here = [ship for ship in self.ships if ship.band == band]
            across = max(1, -(-len(here) // room))
            top = (room - tall * -(-len(here) // across)) // 2
            cells = self.band_width // across
            for at, ship in enumerate(here):
                flare = self._flare(ship)
                if tall == 2:
                    pieces = [self._label(ship, cells), _small(self.battle, ship, flare)]
                else:
                    tag = _one_line(self.battle, ship, cells - 1, flare)
                    pieces = [self._marked(ship, tag)]
                x = self.margin + (band - 1) * self.band_width + at % across * cells
                art = [fit(piece, cells, "centre") for piece in pieces]
                spots[ship.id] = _Spot(x, top + at // across * tall, art, tall - 1)
        return spots

    def _strip(self, line: Row, ship: ShipView, weapon: Weapon) -> Row:
        way = 1 if (ship.facing == "right") == (weapon.arc == "fore") else -1
        reach = range(weapon.near, weapon.far + 1)
        bands = [ship.band + way * far for far in reach if 1 <= ship.band + way * far <= BANDS]
        if not bands:
            return line
        cells = len(bands) * self.band_width - 1
        label = first_that_fits(cells - 2, f" {weapon.name} ", f" {weapon.kind} ")[0].text
        left = (cells - width(label)) // 2
        text = "━" * left + label + "━" * (cells - left - width(label))
        x = self.margin + (min(bands) - 1) * self.band_width + 1
        return overlay(line, x, Span(text, labels.tone(self.battle, ship)))

    def _ranges(self, rows: list[Row]) -> None:
        ship = self.battle.ships.get(self.focus.ship)
        if ship is None or not ship.active or ship.exact is None:
            return
        weapons = ship.exact.spec.weapons
        ready = sorted(ship.exact.ready, key=lambda at: at != self.focus.weapon)
        for arc in ARCS:
            on_arc = [weapons[at] for at in ready if weapons[at].arc == arc]
            for y, weapon in zip(range(-self.strips, 0), on_arc, strict=False):
                rows[y] = self._strip(rows[y], ship, weapon)

    def _shot(self, rows: list[Row], source: _Spot, target: _Spot, flash: Flash) -> None:
        start, end = (spot.x + width(spot.art[0]) // 2 for spot in (source, target))
        steps = max(abs(end - start), 1)
        reached = round(steps * flash.progress)
        way = 1 if end >= start else -1
        for step in range(0 if flash.weapon == "beam" else max(0, reached - 4), reached + 1):
            rise = target.y + target.keel - source.y - source.keel
            y = source.y + source.keel + round(rise * step / steps)
            mark = "═" if flash.weapon == "beam" else "●" if step == reached else "·"
            rows[y] = overlay(rows[y], start + way * step, Span(mark, "warn strong"))

    def rows(self) -> list[Row]:
        ground = self.battle.terrain
        rows, flash = list(_sky(self.cells, self.height, self.margin, ground)), self.focus.flash
        spots = self._silhouettes() or self._sprites()
        if ground:
            y = self.height - self.strips - 1
            rows[y] = terrain.named(rows[y], ground, self.margin, self.band_width)
        self._ranges(rows)
        if flash and flash.source in spots and flash.ship in spots:
            self._shot(rows, spots[flash.source], spots[flash.ship], flash)
        for key, spot in spots.items():
            struck = flash if flash and flash.ship == key else Flash(key)
            for y, line in enumerate(spot.art, spot.y):
                rows[y] = overlay(rows[y], spot.x + struck.shake, clickable(line, f"ship({key!r})"))
            below = spot.y + len(spot.art)
            if struck.caption and spot.keel and below < self.height:
                x = spot.x + (width(spot.art[0]) - len(struck.caption)) // 2
                rows[below] = overlay(rows[below], x, Span(struck.caption, "alarm"))
        return rows


def _meet(taken: range, x: int, wide: int) -> bool:
    return x < taken.stop and taken.start < x + wide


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
    top = terrain.on_the_frame(
        edge("╭╮", cells), battle.terrain, drawn.margin + 1, drawn.band_width
    )
    for band in range(1, BANDS + 1):
        top = overlay(top, drawn.centre(band), Span(f" {band} ", "dim", f"band({band})"))
    side = Span("│", "frame")
    sky = [row(side, line, side) for line in drawn.rows()]
    return [top, *sky, edge("╰╯", cells, _bearing(battle, focus))]

"""A ship's picture in three sizes, none wider than its band, with its damage on it."""

from functools import lru_cache
from itertools import groupby
from math import ceil
from zlib import crc32

from rich.cells import cell_len

from bridge.present.battle.view import BattleView, ShipView
from bridge.present.narration.line import Span

from ..kit.rows import Row, fit, row
from . import labels

TALL = 5
_PAIRS = ("▶◀", "▷◁", "><", "()", "[]", "{}", "/\\", "▖▗", "▘▝", "▙▟", "▛▜", "▚▞", "▌▐")
_MIRROR = str.maketrans("".join(_PAIRS), "".join(pair[::-1] for pair in _PAIRS))
_PLAIN_HULL = ("  ▄▄▄▄▖", "░▒██████▙▄▖", "░▒█████████▶", "░▒██████▛▀▘", "  ▀▀▀▀▘")
_PLAIN_OBJECT = ("  ▗▄▄▖", "◇▐▓▓▓▓▌◇", "  ▝▀▀▘")
_PLATING, _EXHAUST = "█▓▄▀▙▟▛▜#=", "≡░▒"
_SCAR, _BREACH = "╳", "✶"
# The share of its plating that a ship has lost when its Structure is all but gone.
_MOST_SCARRED = 0.6


def _mirrored_to_face(spans: Row, facing: str) -> Row:
    """A row of a ship's picture, mirrored if the ship faces left."""
    if facing == "right":
        return spans
    return [span._replace(text=span.text[::-1].translate(_MIRROR)) for span in reversed(spans)]


def _shield_brackets(ship: ShipView, arc: str) -> int:
    """How many brackets show a shield: 2 if it is over half, 1 if it is lower, 0 if it is down."""
    left = ship.boxes[arc] if ship.active and not ship.shields_down else 0
    return 0 if not left else 2 if 2 * left > ship.most[arc] else 1


def _shield(arc: str, flare: str, marks: int, cells: int) -> Span:
    """The brackets of one shield, or its flare if it is the one that is being hit."""
    if flare == arc:
        return Span("✶" * cells, "warn strong")
    text = (")" * marks).ljust(cells) if arc == "fore" else ("(" * marks).rjust(cells)
    return Span(text, "accent")


def _with_damage(battle: BattleView, ship: ShipView, art: list[str], flare: str) -> list[Row]:
    """A ship's picture with its damage: scars for lost Structure, and no exhaust from dead engines.

    The scars fall on the same cells every time.
    """
    tone = "alarm" if flare == "hull" else labels.tone(battle, ship)
    cells = [(x, y) for y, line in enumerate(art) for x, c in enumerate(line) if c in _PLATING]
    cells.sort(key=lambda cell: crc32(f"{ship.id}{cell}".encode()))
    lost = 1 - ship.structure / ship.most["structure"]
    scars = dict.fromkeys(cells[: ceil(lost * _MOST_SCARRED * len(cells))], _SCAR)
    if cells and "hull" in ship.out:
        scars[cells[0]] = _BREACH

    def cell(x: int, y: int, c: str) -> tuple[str, str]:
        if (x, y) in scars:
            return scars[x, y], "warn"
        return " " if "engines" in ship.out and c in _EXHAUST and not ship.cloaked else c, tone

    lines = ([cell(x, y, c) for x, c in enumerate(line)] for y, line in enumerate(art))
    runs = (groupby(line, lambda each: each[1]) for line in lines)
    return [[Span("".join(c for c, _ in run), ink) for ink, run in line] for line in runs]


def _small_hull(ship: ShipView) -> str:
    """The five characters of a small ship, which show if it is cloaked, destroyed or gone."""
    if ship.cloaked:
        return "· ? ·" if ship.unseen else "≡░░░▶"
    whole = "◇▓▓▓◇" if ship.is_object else "≡███▶"
    return {"destroyed": "·✗:✗·", "withdrawn": "····»"}.get(ship.status, whole)


def small_ship(battle: BattleView, ship: ShipView, flare: str) -> Row:
    """A ship on one row, between its shields' brackets. `flare` is the arc that is hit, or
    "hull".
    """
    aft, fore = (_shield(arc, flare, _shield_brackets(ship, arc), 2) for arc in ("aft", "fore"))
    [body] = _with_damage(battle, ship, [_small_hull(ship)], flare)
    return _mirrored_to_face(row(aft, body, fore), ship.facing)


def tiny_ship(battle: BattleView, ship: ShipView, flare: str) -> Row:
    """A ship in three cells: its letter, its hull and its bow."""
    tone = "alarm" if flare else labels.tone(battle, ship)
    hull, whole = _small_hull(ship)[2], "◇" if ship.is_object else "▶"
    bow = whole if ship.status in ("active", "hidden") else "✗"
    scarred = hull == "█" and 2 * ship.structure <= ship.most["structure"]
    body = Span(_SCAR, "warn") if scarred else Span(hull, tone)
    parts = row(Span(battle.letter(ship), f"{tone} strong"), body, Span(bow, tone))
    return _mirrored_to_face(parts, ship.facing)


def expected_position(battle: BattleView, ship: ShipView) -> Row:
    """The outline that marks where a forecast expects a ship to be."""
    name = battle.letter(ship) if labels.is_fleet(battle) else "likely"
    text = f"┄{name}┄▷" if ship.facing == "right" else f"◁┄{name}┄"
    return row(Span(text, labels.tone(battle, ship)))


@lru_cache(maxsize=64)
def _narrowed(art: tuple[str, ...], cells: int) -> tuple[str, ...]:
    """A picture narrowed to fit, by dropping the columns that differ least from their
    neighbours.
    """
    wide = max(map(len, art))
    columns = list(zip(*(line.ljust(wide) for line in art), strict=True))

    def sameness(x: int) -> int:
        return sum(a == b for a, b in zip(columns[x], columns[x - 1], strict=True))

    def drawn() -> tuple[str, ...]:
        return tuple("".join(line) for line in zip(*columns, strict=True))

    while len(columns) > 2 and max(map(cell_len, drawn())) > cells:
        del columns[max(range(1, len(columns) - 1), key=sameness)]
    return drawn()


def large_ship(battle: BattleView, ship: ShipView, flare: str, cells: int) -> list[Row]:
    """A ship's full picture, five rows tall, with its damage and its shields."""
    plain = _PLAIN_OBJECT if ship.is_object else _PLAIN_HULL
    art = list(_narrowed((ship.silhouette or plain)[:TALL], cells - 2))
    art = [*[""] * ((TALL - len(art)) // 2), *art, *[""] * TALL][:TALL]
    if ship.status in ("destroyed", "withdrawn") or ship.unseen:
        dot = "?" if ship.unseen else "·"
        art = ["".join(" " if c == " " or x % 2 else dot for x, c in enumerate(r)) for r in art]
    elif ship.cloaked:
        art = ["".join(c if c in " ▶" else "░" for c in line) for line in art]
    wide, rows = max(map(cell_len, art)), []
    for y, line in enumerate(_with_damage(battle, ship, art, flare)):
        from_middle = abs(y - TALL // 2)
        aft, fore = (
            _shield(
                arc, flare if from_middle < 2 else "", from_middle < _shield_brackets(ship, arc), 1
            )
            for arc in ("aft", "fore")
        )
        rows.append(_mirrored_to_face(row(aft, fit(line, wide), fore), ship.facing))
    return rows

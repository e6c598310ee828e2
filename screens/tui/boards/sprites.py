"""A ship's picture at each size. Brackets at bow and stern show what is left of the shields."""

from bridge.present.battle.view import BattleView, ShipView
from bridge.present.narration.line import Span

from ..kit.rows import Row, fit, row, split, width
from . import labels

_PAIRS = ("▶◀", "><", "()", "[]", "{}", "/\\", "▖▗", "▘▝", "▙▟", "▛▜", "▚▞", "▌▐")
_MIRROR = str.maketrans("".join(_PAIRS), "".join(pair[::-1] for pair in _PAIRS))
_PLAIN_HULL = ("  ▄▄▄▄▖", "░▒██████▙▄▖", "░▒█████████▶", "░▒██████▛▀▘", "  ▀▀▀▀▘")
TALL = 5


def _facing(spans: Row, ship: ShipView) -> Row:
    """Everything is drawn with the bow to the right."""
    if ship.facing == "right":
        return spans
    return [span._replace(text=span.text[::-1].translate(_MIRROR)) for span in reversed(spans)]


def _shield(ship: ShipView, arc: str, flare: str, most: int = 2, mark: str = "") -> Span:
    left, mark = ship.boxes[arc] * ship.active, mark or (")" if arc == "fore" else "(")
    if flare == arc:
        return Span("✶" * most, "warn strong")
    marks = mark * (0 if not left else most if 2 * left > ship.most[arc] else 1)
    return Span(marks.ljust(most) if arc == "fore" else marks.rjust(most), "accent")


def _hull_tone(battle: BattleView, ship: ShipView, flare: str) -> str:
    return "alarm" if flare == "hull" else labels.tone(battle, ship)


def small(battle: BattleView, ship: ShipView, flare: str = "") -> Row:
    """`flare` is the arc that is being hit, or "hull"."""
    hull = {"destroyed": "·✗:✗·", "withdrawn": "····»"}.get(ship.status, "≡███▶")
    body = Span(hull, _hull_tone(battle, ship, flare))
    return _facing(row(_shield(ship, "aft", flare), body, _shield(ship, "fore", flare)), ship)


def one_line(battle: BattleView, ship: ShipView, cells: int, flare: str = "") -> Row:
    tone = _hull_tone(battle, ship, flare and "hull")
    bow = "✗" if ship.status not in ("active", "hidden") else "▶" if ship.facing == "right" else "◀"
    lettered = labels.lettered(battle, ship)
    label = split(Span(lettered, tone), cells - 1 if cells > 3 else 1)[0]
    return row(label, Span(bow, tone)) if ship.facing == "right" else row(Span(bow, tone), label)


def large(battle: BattleView, ship: ShipView, flare: str = "") -> list[Row]:
    art = list(ship.silhouette or _PLAIN_HULL)[:TALL]
    art = [*[""] * ((TALL - len(art)) // 2), *art, *[""] * TALL][:TALL]
    if ship.status in ("destroyed", "withdrawn"):
        art = ["".join(" " if c == " " or x % 2 else "·" for x, c in enumerate(r)) for r in art]
    wide, tone = max(map(width, art)), _hull_tone(battle, ship, flare)
    rows = []
    for y, line in enumerate(art):
        aft, fore = (_shield(ship, arc, flare) for arc in ("aft", "fore"))
        ends = (aft, fore) if 0 < y < TALL - 1 else (Span("  "), Span("  "))
        rows.append(_facing(row(ends[0], " ", fit(Span(line, tone), wide), " ", ends[1]), ship))
    return rows

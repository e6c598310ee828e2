"""A tour's chart: three lanes of stops from left to right, and the ways between them."""

from bridge.present.board import TourChart, reachable_lanes
from bridge.present.narration.line import Span

from ..kit.rows import Row, fit, overlay

ROWS = 5
_LABEL, _START = 6, 2
_LEAST_STEP, _MOST_STEP = 8, 11
_TONES = {"fight": "side1", "peril": "alarm", "dock": "good", "flagship": "alarm"}
_SLANTS = {(True, False): "╲", (False, True): "╱", (True, True): "╳"}
_MIDDLE = 1


def _label(sign: str, is_picked: bool) -> str:
    """A stop's label. That of the selected one stands out without its colour."""
    if sign == "unknown":
        return "[?]" if is_picked else "?"
    return sign.upper() if is_picked else sign


def _indent(label: str) -> int:
    """The cells before a label that is centred in its stop's place."""
    return label.center(_LABEL).index(label)


def chart_rows(board: TourChart, cells: int, through: int | None = None) -> list[Row]:
    """Draw a tour's chart, with the route so far and the stops that can still be reached lit.

    `through` is a lane of the next leg. Its stop is then in capitals, and only what follows it is
    lit.
    """
    plot, legs = board.plot, board.plot.legs
    step = max(_LEAST_STEP, min(_MOST_STEP, (cells - _START) // len(legs)))
    # The last stop is the flagship, whose label is the only one that is longer.
    gap, wide = step - _LABEL, _START + step * len(legs) + len("flagship") - _LABEL
    rows = [fit("", wide) for _ in range(ROWS)]
    ahead = board.ahead if through is None else reachable_lanes(plot, through)

    def put(x: int, y: int, text: str, tone: str) -> None:
        rows[y] = overlay(rows[y], x, Span(text, tone))

    def lane_at(leg: int, lane: int) -> int:
        return lane if leg >= 0 and len(legs[leg]) > 1 else _MIDDLE

    def is_taken(leg: int, lane: int) -> bool:
        return leg < 0 or plot.route[leg : leg + 1] == (lane,)

    def is_open(leg: int, lane: int) -> bool:
        return lane in ahead.get(leg, ()) or (leg == len(plot.route) - 1 and is_taken(leg, lane))

    def label(leg: int, lane: int) -> str:
        is_picked = (leg, lane) == (len(plot.route), through)
        return _label(legs[leg][lane].sign, is_picked) if leg >= 0 else "≡▶".rjust(_LABEL)

    for leg, stops in enumerate(legs):
        x = _START + step * leg + gap
        onward = [each.onward for each in legs[leg - 1]] if leg else [tuple(range(len(stops)))]
        slants: dict[int, dict[bool, str]] = {}
        for start, end in ((at, to) for at, ends in enumerate(onward) for to in ends):
            sailed = is_taken(leg - 1, start) and is_taken(leg, end)
            lit = is_open(leg - 1, start) and end in ahead.get(leg, ())
            tone = "accent" if sailed else "strong" if lit else "frame"
            here, there = lane_at(leg - 1, start), lane_at(leg, end)
            if here != there:
                slants.setdefault(here + there, {})[there > here] = tone
                continue
            left = x - step + len(label(leg - 1, start).center(_LABEL).rstrip())
            right = x + _indent(label(leg, end))
            put(left, 2 * here, "─" * (right - left), tone)
        for y, tones in slants.items():
            # Of two ways that cross, only the one that matters is drawn.
            tones = {down: tone for down, tone in tones.items() if tone != "frame"} or tones
            put(x - (gap + 1) // 2, y, _SLANTS[True in tones, False in tones], max(tones.values()))
        for lane, stop in enumerate(stops):
            text, tone = label(leg, lane), "frame"
            if is_taken(leg, lane):
                tone = "accent reverse" if leg == len(plot.route) - 1 else "accent"
            elif lane in ahead.get(leg, ()):
                tone = _TONES.get(stop.sign, "side0")
            elif lane in board.ahead.get(leg, ()):
                tone = "dim"
            if (leg, lane) == (len(plot.route), through):
                tone = f"{tone} picked"
            put(x + _indent(text), 2 * lane_at(leg, lane), text, tone)
    put(0, 2 * _MIDDLE, "≡▶", "accent")
    return [fit(line, cells, "centre") for line in rows]

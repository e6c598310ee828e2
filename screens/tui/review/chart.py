"""The win chance over a fight, as columns, with dots where it would be without the dice."""

from itertools import accumulate

from bridge.analysis.debrief import Moment
from bridge.present.narration.line import Span

from ..kit.rows import Row, fit, overlay, row

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS = 5


def chart(moments: list[Moment], cells: int, height: int, marked: int | None = None) -> list[Row]:
    """The last row numbers the turns, and marks one step."""
    wide, tall = cells - _AXIS, height - 1
    luck = list(accumulate(m.change * (m.cause == "dice") for m in moments))
    steps = [x * (len(moments) - 1) // max(1, wide - 1) for x in range(wide)]
    labels = {0: "100%", tall // 2: "50%" if tall % 2 else "", tall - 1: "0%"}
    rows = []
    for y in range(tall):
        line, floor = fit(Span(f"{labels.get(y, '')} ", "dim"), _AXIS, "right"), tall - 1 - y
        for step in steps:
            chance = moments[step].chance
            eighths = max(0, min(8, round((chance * tall - floor) * 8)))
            unlucky = max(0, min(tall - 1, int((chance - luck[step]) * tall)))
            tone = "good" if chance >= 0.5 else "bad"
            dot = Span("•", f"{tone} reverse" if eighths > 4 else "strong")
            line.append(dot if unlucky == floor else Span(_EIGHTHS[eighths], tone))
        rows.append(line)
    axis, free = fit(Span("turn", "dim"), cells), 0
    for x, step in enumerate(steps):
        turn = moments[step].turn
        if x >= free and (not x or turn != moments[steps[x - 1]].turn):
            axis, free = overlay(axis, _AXIS + x, Span(str(turn), "dim")), x + len(str(turn)) + 1
    if marked is not None:
        marked = sum(moment.at < marked for moment in moments)
        axis = overlay(
            axis, _AXIS + marked * (wide - 1) // max(1, len(moments) - 1), Span("▲", "key")
        )
    return [*rows, row(axis)]

"""The captain's table of every possible trade."""

from bridge.present.narration.line import Span

from ..kit.rows import Row, clickable, fit, row, spinner, toned, window, wrap
from .console import Console

_HEADING, _COLUMN = 11, 5
_WHY = "The higher Initiative moves last, and so has the last word on range and facing."


def trade_rows(console: Console, boosts: Row, cells: int, height: int) -> list[Row]:
    offers = console.offers
    names = {"Maneuvers": "Maneuvers", "dice": "Dice left", "moves last": "Move last"}
    table = [fit(Span("Trade dice", "strong"), _HEADING)]
    table += [fit(Span(name, "dim"), _HEADING) for name in names.values()]
    column = _COLUMN + 2 if cells >= _HEADING + len(offers) * (_COLUMN + 2) else _COLUMN
    for at in window(len(offers), console.row, (cells - _HEADING) // column):
        odds = console.tuned(offers[at]).figures
        selected = at == console.row
        values = [f"▸{at}" if selected else str(at), *(odds[name] for name in names)]
        for line, value in zip(table, values, strict=True):
            cell = row(fit(value.replace("chance", "0"), column - 1, "right"), " ")
            line += clickable(toned(cell, "picked") if selected else cell, f"pick({at})")
    rival = spinner(Span(console.offer.choices[-1].picked, "strong"), "row(1)", "row(-1)")
    rows = [*table, row(Span("  if the enemy rolls ", "dim"), rival, Span(" dice", "dim")), boosts]
    advice = f"Tip: 2-4 dice{'' if console.ship.minor else ', with Courage,'} is usually right."
    tip = wrap(Span(f"{advice} {_WHY}", "dim"), cells)
    if len(tip) > height - len(rows):
        tip = wrap(Span(advice, "dim"), cells)
    return [*rows, *[row("")] * (height - len(rows) - len(tip)), *tip]

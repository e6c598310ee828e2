"""The captain's table of every possible trade."""

from bridge.present.narration.line import Span

from ..kit.rows import Row, clickable, fit, row, spinner, toned, window, wrap
from ..menus.console import Console
from ..menus.figures import figures

_HEADING, _COLUMN = 11, 5
_WHY = "The higher Initiative moves last, and so has the last word on range and facing."


def trade_rows(console: Console, boosts: Row, cells: int, height: int) -> list[Row]:
    options = console.options
    names = {"Maneuvers": "Maneuvers", "dice": "Dice left", "moves last": "Move last"}
    table = [fit(Span("Trade dice", "strong"), _HEADING)]
    table += [fit(Span(name, "dim"), _HEADING) for name in names.values()]
    column = _COLUMN + 2 * (cells >= _HEADING + len(options) * (_COLUMN + 2))
    for at in window(len(options), console.row, (cells - _HEADING) // column):
        odds = figures(console.battle, console.tuned(options[at]), console.rival)
        selected = at == console.row
        values = [f"▸{at}" if selected else str(at), *(odds[name] for name in names)]
        for line, value in zip(table, values, strict=True):
            cell = row(fit(value.replace("chance", "0"), column - 1, "right"), " ")
            line += clickable(toned(cell, "picked") if selected else cell, f"pick({at})")
    rival = spinner(Span(str(console.rival), "strong"), "row(1)", "row(-1)")
    rows = [*table, row(Span("  if the enemy rolls ", "dim"), rival, Span(" dice", "dim")), boosts]
    advice = f"Tip: 2-4 dice{', with Courage,' * (not console.ship.minor)} is usually right."
    tip = wrap(Span(f"{advice} {_WHY}", "dim"), cells)
    if len(tip) > height - len(rows):
        tip = wrap(Span(advice, "dim"), cells)
    return [*rows, *[row("")] * (height - len(rows) - len(tip)), *tip]

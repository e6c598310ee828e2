"""The box in which a choice is made: its question, and each option with its odds and results."""

from collections.abc import Sequence

from bridge.present.narration.line import Line, Span

from ..boards import cards, labels
from ..kit.rows import (
    Row,
    box,
    entry_rows,
    list_row,
    more_marks,
    paragraphs,
    row,
    selected_rows,
    spread,
    visible_range,
    wrap,
)
from .extra_dice import extra_dice_rows
from .order_panel import OrderPanel


def _option_rows(panel: OrderPanel, at: int, cells: int, *, explained: bool) -> list[Row]:
    """One option with its odds, and under it what follows if it is `explained` or selected."""
    offer, action = panel.offers[at], f"pick({at})"
    if at == panel.row:
        rows = selected_rows(entry_rows(offer.label, offer.odds, cells - 2), cells, action)
    else:
        rows = [list_row(spread(offer.label, offer.odds, cells - 2), cells, False, action)]
    if offer.note and (explained or at == panel.row):
        rows += [row("    ", line) for line in wrap(Span(offer.note, "dim"), cells - 4)]
    return rows


def choice_box(panel: OrderPanel, story: Sequence[Line], cells: int, heights: range) -> list[Row]:
    """The choice in a box with one of these heights. What led up to it is told if there is room."""
    inner, room, count = cells - 4, heights[-1] - 2, len(panel.offers)
    question = paragraphs((Span(x, "speech") for x in panel.decision.question.splitlines()), inner)
    extra = extra_dice_rows(panel, inner, 1) if panel.offer.choices else []
    shown = range(count)
    for explained in (True, False):
        options = [
            line for at in shown for line in _option_rows(panel, at, inner, explained=explained)
        ]
        if (spare := room - len(question) - len(options) - len(extra) - 1) >= 0:
            break
    else:
        shown = visible_range(count, panel.row, max(1, count + spare))
        options = [line for at in shown for line in _option_rows(panel, at, inner, explained=False)]
        question = question[: max(2, room - len(options) - len(extra) - 1)]
    told = paragraphs((line.spans for line in story), inner, 1)[-spare:] if spare > 0 else []
    rows = [*told, *question, row(""), *options]
    height = min(heights[-1], max(heights[0], len(rows) + len(extra) + 2))
    rows = [*rows, *[row("")] * height][: height - 2 - len(extra)] + extra
    ship, officer = panel.ship, panel.offer.officer
    courage = row(
        Span(f"{ship.names[officer]}, Courage ", "dim"), cards.courage_pips(ship, officer)
    )
    return box(
        rows,
        cells,
        height,
        row(labels.name(panel.battle, ship), Span(" must choose", "title")),
        right=courage if extra and not ship.minor else "",
        foot=more_marks(shown, count, "row(-1)", "row(1)"),
        foot_right=Span(f"costs {panel.offer.cost}" if panel.offer.cost else "", "accent"),
        tone="accent",
    )

"""The inside of the captain's panel at Initiative: a table of trades, and the forecast of one."""

from collections.abc import Sequence

from bridge.present.battle.forecasts import Forecast
from bridge.present.battle.initiative_places import InitiativePlace
from bridge.present.narration.line import Span

from ..kit.rows import Row, clickable, fit, row, spinner, visible_range, with_tone
from .extra_dice import extra_dice_rows
from .forecast_rows import FIGURES_CELLS, exchange_row, through_row
from .order_panel import OrderPanel

_HEADING_CELLS, _COLUMN_CELLS = 13, 5
# The rows that the outcomes need in full, with a gap above and the added dice below.
_ROOM_FOR_ALL = 8
# The table's rows below the first, by the figure that each shows.
_HEADINGS = {"Maneuvers": "Maneuvers", "dice": "Dice to roll", "moves last": "To move last"}


def _openings(place: InitiativePlace) -> list[str]:
    """When the ship would move and shoot, in ever fewer words."""
    moves, shoots = place
    if moves == shoots:
        return [f"If you move and shoot {moves}: ", f"Move, shoot {moves} "]
    return [f"Move {moves}, shoot {shoots}: ", f"{moves.title()}, shoot {shoots} "]


def _outcome_rows(
    places: Sequence[InitiativePlace], forecast: Forecast | None, cells: int, *, in_full: bool
) -> list[Row]:
    """The damage with the higher Initiative and with the lower, or the room for it."""
    forms = list(zip(*map(_openings, places), strict=True))
    fitting = (form for form in forms if max(map(len, form)) + FIGURES_CELLS <= cells)
    openings = next(fitting, forms[-1])
    rows, wide = [], max(map(len, openings))
    for at, opening in enumerate(openings):
        exchange = forecast.sides[at].exchange if forecast else None
        rows.append(exchange_row(exchange, cells, opening.ljust(wide)))
        if in_full:
            rows.append(through_row(exchange, "  past shields:".ljust(wide)))
    return rows


def _table(panel: OrderPanel, cells: int) -> list[Row]:
    """A column for each number of dice to trade, as many as fit around the selected one."""
    offers, room = panel.offers, cells - _HEADING_CELLS
    table = [fit(Span("Trade dice", "strong"), _HEADING_CELLS)]
    table += [fit(Span(heading, "dim"), _HEADING_CELLS) for heading in _HEADINGS.values()]
    column = _COLUMN_CELLS + 2 if room >= len(offers) * (_COLUMN_CELLS + 2) else _COLUMN_CELLS
    for at in visible_range(len(offers), panel.row, room // column):
        selected, figures = at == panel.row, offers[at].figures
        values = [f"▸{at}" if selected else str(at), *(figures[name] for name in _HEADINGS)]
        for line, value in zip(table, values, strict=True):
            cell = row(fit(value.replace("chance", "0"), column - 1, "right"), " ")
            line += clickable(with_tone(cell, "picked") if selected else cell, f"pick({at})")
    return table


def _guess_row(panel: OrderPanel) -> Row:
    """The enemy's dice that the table assumes, which the arrows change."""
    if (rival := panel.offer.choice("rival")) is None:
        return row(Span("  No other ship is in sight.", "dim"))
    return row(
        Span("  if the enemy rolls ", "dim"),
        spinner(Span(rival.picked, "strong"), "row(1)", "row(-1)"),
        Span(" die" if rival.picked == "1" else " dice", "dim"),
    )


def trade_rows(panel: OrderPanel, forecast: Forecast | None, cells: int, height: int) -> list[Row]:
    """The table, the enemy's dice that it assumes, the forecast, and the dice that can be added."""
    predicted = panel.decision.predicted_trade
    rows = [*_table(panel, cells), row(Span(predicted, "good")) if predicted else _guess_row(panel)]
    in_full = height - len(rows) >= _ROOM_FOR_ALL
    places = panel.decision.initiative_places
    outcomes = _outcome_rows(places, forecast, cells, in_full=in_full) if panel.ship.enemies else []
    gap = [row("")] if height > len(rows) + 4 else []
    rows += [*gap, *outcomes]
    extra = extra_dice_rows(panel, cells, height - len(rows))
    return [*rows, *[row("")] * (height - len(rows) - len(extra)), *extra]

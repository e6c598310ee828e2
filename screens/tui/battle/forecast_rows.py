"""A forecast's figures as rows, which keep their places while they are being worked out."""

from bridge.present.battle.forecasts import Exchange
from bridge.present.narration.line import Span

from ..kit.rows import Row, first_that_fits, fit, row

_MEAN_CELLS, _BAD_CELLS = 5, 2
# What an `exchange_row` needs after its opening, with no word cut short.
FIGURES_CELLS = len("deal take bad turn ") + 2 * _MEAN_CELLS + _BAD_CELLS


def _figure(name: str, value: float | None, tone: str) -> Row:
    """A named average in a column of its own, or the room for one."""
    shown = Span("…", "dim") if value is None else Span(f"{value:.1f}", tone)
    return row(Span(f"{name} ", "dim"), fit(shown, _MEAN_CELLS))


def exchange_row(exchange: Exchange | None, cells: int, *openings: str) -> Row:
    """The damage each way and that of a bad turn, after the first opening that fits."""
    bad = Span(str(exchange.takes.bad), "bad") if exchange else Span("…", "dim")
    means = row(
        _figure("deal", exchange.deals if exchange else None, "good"),
        _figure("take", exchange.takes.mean if exchange else None, "bad"),
    )
    forms = (
        row(opening, means, Span(name, "dim"), fit(bad, max(_BAD_CELLS, len(bad.text))))
        for name in ("bad turn ", "bad ")
        for opening in openings
    )
    return first_that_fits(cells, *forms)


def through_row(exchange: Exchange | None, opening: str) -> Row:
    """How much of the damage each way passes the shields."""
    return row(
        Span(opening, "dim"),
        _figure("deal", exchange.deals_through if exchange else None, "good"),
        _figure("take", exchange.takes_through if exchange else None, "bad"),
    )

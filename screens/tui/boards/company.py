"""Whom a shared game is waiting for."""

from bridge.host.snapshot import Company
from bridge.present.narration.line import Span, listed

from ..kit.rows import Row, box, fit, row, wrap


def awaited_rows(company: Company, cells: int) -> list[Row]:
    """Beside one's own orders. Nothing if it waits for nobody else."""
    if len(company.awaited) <= company.yours:
        return []
    names = listed([f"{each.name} (away)" if each.away else each.name for each in company.awaited])
    return [fit(row(" ", x), cells) for x in wrap(Span(f"Waiting for {names}.", "warn"), cells - 2)]


def awaited_box(company: Company, cells: int, height: int) -> list[Row]:
    rows = [
        row(
            Span("● ", "bad" if each.away else "accent"),
            Span(each.name, "strong"),
            Span(f"  {', '.join(each.stations)}", "dim"),
            Span("  away" if each.away else "", "bad"),
        )
        for each in company.awaited
    ]
    if not rows or len(rows) > height - 2:
        return box(
            wrap(Span(company.text, "warn"), cells - 4), cells, height, Span("Waiting", "title")
        )
    return box(rows, cells, height, Span("Waiting for", "title"))

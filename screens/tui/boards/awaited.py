"""Whom a shared game is waiting for."""

from bridge.host.snapshot import LobbyStatus
from bridge.present.narration.line import Span, listed

from ..kit.rows import Row, box, fit, row, wrap


def awaited_rows(lobby: LobbyStatus, cells: int) -> list[Row]:
    """A line on whom the game waits for, to go beside one's own orders. No rows if only on us."""
    if len(lobby.awaited) <= lobby.yours:
        return []
    names = listed([f"{each.name} (away)" if each.away else each.name for each in lobby.awaited])
    return [fit(row(" ", x), cells) for x in wrap(Span(f"Waiting for {names}.", "warn"), cells - 2)]


def awaited_box(lobby: LobbyStatus, cells: int, height: int) -> list[Row]:
    """A box that lists the players whom the game waits for, or says why it stands still."""
    rows = [
        row(
            Span("● ", "bad" if each.away else "accent"),
            Span(each.name, "strong"),
            Span(f"  {', '.join(each.stations)}", "dim"),
            Span("  away" if each.away else "", "bad"),
        )
        for each in lobby.awaited
    ]
    if not rows or len(rows) > height - 2:
        return box(
            wrap(Span(lobby.text, "warn"), cells - 4), cells, height, Span("Waiting", "title")
        )
    return box(rows, cells, height, Span("Waiting for", "title"))

"""The row of stations: who sits where, who is prone, and who has yet to act."""

from bridge.core.terms import STATIONS
from bridge.present.narration.line import Span

from ..kit.rows import Row, Text, clickable, clip, fit, joined, row, toned, width
from .console import Console

_SHORT = dict(zip(STATIONS, ("Capt", "Helm", "Tact", "Engr", "Sci", "Comm"), strict=True))


def station_tabs(console: Console, cells: int) -> Row:
    current = console.station

    def tab(station: str, long: bool, name_cells: int) -> Row:
        officer, post = console.ship.known.officers[station], console.decision.posts[station]
        down = "out" if not officer.health else "prone" if officer.prone else ""
        left = post.delegated
        mark = Span("✓", "good") if post.acted else Span("○", "dim" if left else "accent")
        if down:
            mark = Span("↓" if officer.health else "✗", "bad")
        label = station.title() if long else _SHORT[station]
        who = "auto" if left else post.who if post.named else ""
        pieces: list[Text] = [
            row(mark, Span(label.upper() if station == current else label, "dim" if left else "")),
            clip(Span(who, "dim" if left else "strong"), name_cells),
            Span(down if long or not who else "", "bad"),
        ]
        text = row(" ", joined(pieces, " "), " ")
        return clickable(
            toned(text, "picked") if station == current else text, f"station({station!r})"
        )

    forms = [(True, 16), *((False, name_cells) for name_cells in range(16, 0, -1))]
    drawn = (row(*(tab(station, *form) for station in STATIONS)) for form in forms)
    return fit(next((line for line in drawn if width(line) <= cells), []), cells)

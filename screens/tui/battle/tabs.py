"""The row of stations: who sits where, who is prone, and who has yet to act."""

from bridge.battle.state import Ship
from bridge.core.terms import STATIONS
from bridge.game.game import Game
from bridge.present.narration.line import Span

from ..kit.rows import Row, Text, clickable, clip, fit, joined, row, toned, width
from ..menus.table_talk import have_acted

_SHORT = dict(zip(STATIONS, ("Capt", "Helm", "Tact", "Engr", "Sci", "Comm"), strict=True))


def station_tabs(game: Game, ship: Ship, current: str, cells: int) -> Row:
    seat, acted = game.seating.of(ship.id), have_acted(game, ship)

    def tab(station: str, long: bool, name_cells: int) -> Row:
        officer = ship.officers[station]
        down = "out" if not officer.health else "prone" * officer.prone
        left = station in seat.delegated
        mark = Span("✓", "good") if station in acted else Span("○", "dim" if left else "accent")
        if down:
            mark = Span("↓" if officer.health else "✗", "bad")
        label = station.title() if long else _SHORT[station]
        who = "auto" if left else seat.players.get(station, "")
        pieces: list[Text] = [
            row(mark, Span(label.upper() if station == current else label, "dim" * left)),
            clip(Span(who, "dim" if left else "strong"), name_cells),
            Span(down * (long or not who), "bad"),
        ]
        text = row(" ", joined(pieces, " "), " ")
        return clickable(
            toned(text, "picked") if station == current else text, f"station({station!r})"
        )

    forms = [(True, 16), *((False, name_cells) for name_cells in range(16, 0, -1))]
    drawn = (row(*(tab(station, *form) for station in STATIONS)) for form in forms)
    return fit(next((line for line in drawn if width(line) <= cells), []), cells)

"""The row of tabs above the panel: each station, who sits there, and whether they have acted."""

from collections.abc import Iterator

from bridge.present.narration.line import Span

from ..kit.rows import Row, clickable, clip, fit, joined, row, spread, width, with_tone
from .order_panel import OrderPanel

_STATE_MARKS = {"ready": Span("●", "accent"), "idle": Span("○", "dim"), "done": Span("✓", "good")}
_DOWN_MARKS = {"out": Span("✗", "bad"), "away": Span("»", "bad"), "prone": Span("↓", "bad")}
_LEGEND = row(_STATE_MARKS["ready"], Span(" can act now ", "dim"))
_LONGEST_NAME, _LONGEST_TAB = 16, 40


def _tab_forms(panel: OrderPanel, station: str) -> tuple[Row, Row, Row]:
    """A station's tab in full, with only one of its title and its player, and with the least."""
    officer, post = panel.ship.known.officers[station], panel.decision.posts[station]
    sheet, is_open = panel.ship.known.crew.sheets[station], station == panel.station
    state = "idle" if post.delegated and post.state == "ready" else post.state
    mark = _DOWN_MARKS.get(officer.state, _STATE_MARKS[state])
    titles = [at.upper() if is_open else at.title() for at in sheet.stations or (sheet.post,)]
    title, first_title = (
        Span(x, "dim" if post.delegated else "") for x in ("+".join(titles), titles[0])
    )
    player = (
        clip(Span(post.who, "strong"), _LONGEST_NAME) if post.named and not post.delegated else []
    )
    by_ai = Span("(AI)" if post.delegated else "", "dim")
    full = joined([row(mark, title), player, by_ai, Span(officer.state, "bad")], " ")
    # A name can stand for a station only if it is on no other tab.
    others = (each for at, each in panel.decision.posts.items() if at != station)
    if any(each.who == post.who and not each.delegated for each in others):
        player = []
    short = joined([row(mark, player or title), by_ai], " ")
    return (
        full,
        full if is_open else short,
        row(mark, player if player and not is_open else first_title),
    )


def station_tabs(panel: OrderPanel, cells: int) -> Row:
    """The tabs in the fullest form that fits. Where room is short, players stand for stations."""
    forms = {station: _tab_forms(panel, station) for station in panel.decision.posts}

    def tab(station: str, text: Row, padding: str) -> Row:
        padded = row(" ", text, padding)
        marked = with_tone(padded, "picked") if station == panel.station else padded
        return clickable(marked, f"station({station!r})")

    def lines() -> Iterator[Row]:
        for form, padding in ((0, " "), (0, ""), (1, " "), (1, ""), (2, " ")):
            yield row(*(tab(station, each[form], padding) for station, each in forms.items()))
        for longest in range(_LONGEST_TAB, 1, -1):
            yield row(*(tab(station, clip(x[2], longest), "") for station, x in forms.items()))

    tabs = next((line for line in lines() if width(line) <= cells), [])
    if width(tabs) + width(_LEGEND) < cells:
        return spread(tabs, _LEGEND, cells)
    return fit(tabs, cells)

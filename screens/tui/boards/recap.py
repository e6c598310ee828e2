"""The card that says what has happened since the player's last order."""

from collections.abc import Iterable

from bridge.present.battle.recap import Recap
from bridge.present.narration.line import Line, Span

from ..kit.keymap import key_name
from ..kit.rows import Row, box, clickable, paragraphs, row

TITLE = "Since your last order"
_OVERHEARD_ROWS = 2


def _wrapped(lines: Iterable[Line], cells: int) -> list[Row]:
    """These lines wrapped to the inside of a box of this width."""
    return paragraphs((line.spans for line in lines), cells - 4, 1)


def folded_rows(recap: Recap, cells: int) -> list[Row]:
    """The rows of a folded recap: the player's own Speech, or else the start of another ship's."""
    return _wrapped(recap.speeches, cells) or _wrapped(recap.overheard, cells)[:_OVERHEARD_ROWS]


def all_rows(recap: Recap, cells: int) -> list[Row]:
    """All of the recap's rows."""
    return _wrapped((*recap.facts, *recap.quotations), cells)


def rows_that_fit(recap: Recap, cells: int, room: int) -> list[Row]:
    """The recap in so many rows. What was said gives way first, and then the lightest beats."""
    if len(rows := all_rows(recap, cells)) <= room:
        return rows
    for number in range(min(room, len(recap.lines)), 0, -1):
        if len(rows := _wrapped(recap.weightiest(number), cells)) <= room:
            break
    return rows


def key_hint(verb: str) -> Row:
    """The recap's key, with words for what it does."""
    return row(Span(key_name("battle.recap"), "key", "recap"), Span(f" {verb}", "dim", "recap"))


def card(rows: list[Row], cells: int, height: int, verb: str = "", title: str = TITLE) -> list[Row]:
    """The recap's rows in their box. `verb` says what its key does, unless rows are cut off."""
    verb = "more" if len(rows) > height - 2 else verb
    foot = key_hint(verb) if verb else []
    framed = box(rows, cells, height, Span(title, "title"), foot_right=foot, tone="accent")
    return [clickable(line, "recap") for line in framed]

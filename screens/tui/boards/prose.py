"""A scene's text, with its picture."""

from collections.abc import Sequence
from itertools import groupby

from bridge.present.narration.line import Span
from bridge.present.scenes.stage import StageView

from ..kit.keymap import key_name
from ..kit.rows import Row, Text, beside, block, box, fit, paragraphs, row, width

_MEASURE, _GAP = 76, 3
_TONES = dict.fromkeys("█▄▀▌▐▖▗▘▝▙▟▛▜▚▞▶◀●", "accent") | dict.fromkeys("▓▒░~", "side0")


def _painted(picture: Sequence[str]) -> list[Row]:
    """All of one width."""
    runs = (groupby(line, lambda c: _TONES.get(c, "dim")) for line in picture)
    rows = [[Span("".join(run), tone) for tone, run in line] for line in runs]
    return [fit(line, max(map(width, rows))) for line in rows]


def _spaced(texts: Sequence[Text], cells: int, room: int) -> list[Row]:
    lines = paragraphs([part for text in texts for part in (text, "")][:-1], cells)
    return lines if len(lines) <= room else paragraphs(texts, cells)


def illustrated(picture: Sequence[str], texts: Sequence[Text], cells: int, room: int) -> list[Row]:
    """The picture goes beside the text, if both then fit. The rows are all of one width."""
    art = _painted(picture)
    beside_it = width(art[0]) + _GAP if art else 0
    wide = min(_MEASURE, cells - beside_it)
    lines = _spaced(texts, wide, room)
    if art and (tall := max(len(art), len(lines))) <= room:
        art, lines = ([*[[]] * ((tall - len(part)) // 2), *part] for part in (art, lines))
        return beside(block(art, beside_it, tall), block(lines, wide if texts else 0, tall))
    wide = min(_MEASURE + beside_it, cells)
    return [fit(line, wide) for line in _spaced(texts, wide, room)]


def more_key(words: str, cut: object) -> Span:
    """For the frame of a box, if its text is cut: the key that shows the rest."""
    return Span(f"{key_name('page.inspect')} {words}" if cut else "", "key", "inspect")


def prose_box(stage: StageView, cells: int, height: int, more: Sequence[Text] = ()) -> list[Row]:
    """The scene's text in the middle of a box, and `more` after it."""
    room = height - 2
    lines = illustrated(stage.picture, [*stage.passages, *more], cells - 4, room)
    on = more_key("reads on", lines[room:])
    rows = [*[row("")] * ((room - len(lines)) // 2), *(fit(x, cells - 4, "centre") for x in lines)]
    return box(rows, cells, height, Span(stage.title, "title"), foot_right=on)

"""Drawing a scene's text, with its picture."""

from collections.abc import Sequence
from itertools import groupby

from bridge.present.narration.line import Span
from bridge.present.scenes.stage import StageView

from ..kit.keymap import key_name
from ..kit.rows import Row, Text, beside, block, box, fit, paragraphs, row, width

_LONGEST_LINE, _GAP = 76, 3
_TONES = dict.fromkeys("█▄▀▌▐▖▗▘▝▙▟▛▜▚▞▶◀●", "accent") | dict.fromkeys("▓▒░~", "side0")


def _coloured_picture(picture: Sequence[str]) -> list[Row]:
    """Colour a picture's characters, in rows of one width."""
    runs = (groupby(line, lambda c: _TONES.get(c, "dim")) for line in picture)
    rows = [[Span("".join(run), tone) for tone, run in line] for line in runs]
    return [fit(line, max(map(width, rows))) for line in rows]


def _spaced_paragraphs(texts: Sequence[Text], cells: int, room: int) -> list[Row]:
    """Wrap paragraphs, with a blank row between them if there is room for that."""
    lines = paragraphs([part for text in texts for part in (text, "")][:-1], cells)
    return lines if len(lines) <= room else paragraphs(texts, cells)


def illustrated(picture: Sequence[str], texts: Sequence[Text], cells: int, room: int) -> list[Row]:
    """Draw paragraphs beside a picture, or alone if both do not fit, in rows of one width."""
    art = _coloured_picture(picture)
    beside_it = width(art[0]) + _GAP if art else 0
    wide = min(_LONGEST_LINE, cells - beside_it)
    lines = _spaced_paragraphs(texts, wide, room)
    if art and (tall := max(len(art), len(lines))) <= room:
        art, lines = ([*[[]] * ((tall - len(part)) // 2), *part] for part in (art, lines))
        return beside(block(art, beside_it, tall), block(lines, wide if texts else 0, tall))
    wide = min(_LONGEST_LINE + beside_it, cells)
    return [fit(line, wide) for line in _spaced_paragraphs(texts, wide, room)]


def more_key(words: str, cut: object) -> Span:
    """Return a note for a box's frame on the key that shows the rest, if its text is `cut`."""
    return Span(f"{key_name('page.inspect')} {words}" if cut else "", "key", "inspect")


def prose_box(stage: StageView, cells: int, height: int) -> list[Row]:
    """Draw the scene's text and picture in the middle of a box."""
    room = height - 2
    lines = illustrated(stage.picture, stage.passages, cells - 4, room)
    on = more_key("shows it all", lines[room:])
    rows = [*[row("")] * ((room - len(lines)) // 2), *(fit(x, cells - 4, "centre") for x in lines)]
    return box(rows, cells, height, Span(stage.title, "title"), foot_right=on)

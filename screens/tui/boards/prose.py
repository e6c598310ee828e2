"""The board of a scene that is only its text."""

from collections.abc import Sequence

from bridge.present.narration.line import Span
from bridge.present.scenes.stage import StageView

from ..kit.keymap import key_name
from ..kit.rows import Row, box, paragraphs, row

_MEASURE = 90


def prose_box(
    stage: StageView,
    lines: list[Row],
    wide: int,
    cells: int,
    height: int,
    below: Sequence[Row] = (),
) -> list[Row]:
    """The scene's text in the middle of a box, in lines that are `wide`."""
    room, margin = height - 2 - len(below), " " * ((cells - 4 - wide) // 2)
    more = Span(f"{key_name('page.inspect')} reads on" if lines[room:] else "", "key", "inspect")
    rows = [*lines[:room], *([[]] if len(lines) < room and below else []), *below]
    rows = [*[[]] * ((height - 2 - len(rows)) // 2), *(row(margin, line) for line in rows)]
    return box(rows, cells, height, Span(stage.title, "title"), foot_right=more)


def prose_rows(stage: StageView, cells: int, height: int) -> list[Row]:
    wide, texts = min(_MEASURE, cells - 6), stage.passages
    lines = paragraphs([part for text in texts for part in (text, "")][:-1], wide)
    if len(lines) > height - 2:
        lines = paragraphs(texts, wide)
    return prose_box(stage, lines, wide, cells, height)

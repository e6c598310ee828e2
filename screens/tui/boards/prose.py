"""The board of a scene that is only its text."""

from bridge.present.narration.line import Span
from bridge.present.scenes.stage import StageView

from ..kit.keymap import key_name
from ..kit.rows import Row, box, paragraphs, row

_MEASURE = 90


def reads_on(cut_short: bool) -> Span:
    return Span(f"{key_name('page.inspect')} reads on" if cut_short else "", "key", "inspect")


def prose_rows(stage: StageView, cells: int, height: int) -> list[Row]:
    wide, texts = min(_MEASURE, cells - 6), stage.passages
    lines = paragraphs([part for text in texts for part in (text, "")][:-1], wide)
    if len(lines) > height - 2:
        lines = paragraphs(texts, wide)
    rows = [row("")] * ((height - 2 - len(lines)) // 2)
    rows += [row(" " * ((cells - 4 - wide) // 2), line) for line in lines]
    more = reads_on(len(lines) > height - 2)
    return box(rows, cells, height, Span(stage.title, "title"), foot_right=more)

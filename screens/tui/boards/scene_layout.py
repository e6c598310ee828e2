"""Where the parts of a scene's screen go: its board, a panel, and the log."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bridge.present.narration.line import Line, Span
from bridge.present.scenes.stage import StageView

from ..kit.dialogs import Reader
from ..kit.log import log_panel
from ..kit.rows import Row, Text, beside, block, row, spread, width
from .away import away_rows
from .battle_layout import Painter
from .parley import parley_rows
from .prose import prose_rows
from .quoits import quoits_rows

_LEAST_ROWS, _PANEL, _TALL_PANEL = 12, 10, 16
_NARROWEST_PANEL = 54


class SceneBoard(NamedTuple):
    """How one kind of scene is drawn."""

    paint: Callable[[StageView, int, int], list[Row]]
    most_rows: int = 20
    # If it does not open with the scene's text, that is put up before it.
    shows_text: bool = True


_BOARDS = {
    "parley": SceneBoard(parley_rows, 27),
    "away": SceneBoard(away_rows, 24, shows_text=False),
    "quoits": SceneBoard(quoits_rows, shows_text=False),
}


def board_of(stage: StageView) -> SceneBoard:
    return _BOARDS.get(stage.kind, SceneBoard(prose_rows))


def details(stage: StageView, more: Sequence[str] = ()) -> Reader:
    """All that the board has no room for."""
    parts = filter(None, (stage.passages, stage.situation, more))
    return Reader(stage.title, [text for part in parts for text in (*part, "")][:-1] or [""])


def scene_rows(
    title: str,
    stage: StageView,
    story: Sequence[Line],
    panel: Painter | None,
    banner: Text,
    cells: int,
    height: int,
) -> list[Row]:
    """With no panel, the log has the whole width."""
    shows = board_of(stage)
    kind = Span(stage.name.upper(), "title")
    heading = row(
        " ", Span(title, "strong"), Span("" if title == stage.title else f" › {stage.title}")
    )
    header = spread(heading, row(banner if width(banner) else kind, " "), cells)
    tall = max(
        min(_LEAST_ROWS, height - 1 - _PANEL), min(shows.most_rows, height - 1 - _TALL_PANEL)
    )
    lower = height - 1 - tall
    rows = [header, *block(shows.paint(stage, cells, tall), cells, tall)]
    if panel is None:
        return rows + log_panel(story, cells, lower)
    wide = max(_NARROWEST_PANEL, cells * 11 // 20)
    return rows + beside(panel(wide, lower), log_panel(story, cells - wide, lower))

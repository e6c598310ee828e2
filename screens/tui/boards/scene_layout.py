"""Where the parts of a scene's screen go: its board, a panel, and the log."""

from collections.abc import Sequence

from bridge.present.narration.line import Line, Span
from bridge.scenes.stage import Stage

from ..kit.dialogs import Reader
from ..kit.log import log_panel
from ..kit.rows import Row, Text, beside, block, row, spread, width
from ..scenes.kinds import presenter
from .battle_layout import Painter

_PANEL, _TALL_PANEL = 10, 16
_NARROWEST_PANEL = 54


def details(stage: Stage, more: Sequence[str] = ()) -> Reader:
    """All that the board has no room for."""
    parts = filter(None, (stage.passages, presenter(stage).situation(stage), more))
    return Reader(stage.title, [text for part in parts for text in (*part, "")][:-1] or [""])


def scene_rows(
    title: str,
    stage: Stage,
    story: Sequence[Line],
    panel: Painter | None,
    banner: Text,
    cells: int,
    height: int,
) -> list[Row]:
    """With no panel, the log has the whole width."""
    shows = presenter(stage)
    kind = Span(shows.name.upper(), "title")
    heading = row(" ", Span(title, "strong"), Span(f" › {stage.title}" * (title != stage.title)))
    header = spread(heading, row(banner if width(banner) else kind, " "), cells)
    tall = max(
        min(shows.least_rows, height - 1 - _PANEL), min(shows.most_rows, height - 1 - _TALL_PANEL)
    )
    lower = height - 1 - tall
    rows = [header, *block(shows.board(stage, cells, tall), cells, tall)]
    if panel is None:
        return rows + log_panel(story, cells, lower)
    wide = max(_NARROWEST_PANEL, cells * 11 // 20)
    return rows + beside(panel(wide, lower), log_panel(story, cells - wide, lower))

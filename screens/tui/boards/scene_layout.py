"""Where the parts of a scene's screen go: its board, a panel, and the log."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bridge.present.narration.line import Line, Span
from bridge.present.scenes.stage import StageView

from ..kit.dialogs import Reader
from ..kit.log import log_panel
from ..kit.rows import Row, Text, beside, overlay, row, spread, width
from ..kit.stars import starfield
from .away import away_rows
from .parley import parley_rows
from .prose import illustrated, prose_box
from .quoits import quoits_rows
from .tour import tour_rows

Painter = Callable[[int, int], list[Row]]
_LEAST_ROWS, _PANEL, _TALL_PANEL = 13, 9, 13
_NARROWEST_PANEL, _WIDEST_PANEL = 54, 108
_INTRODUCTION, _INTRODUCTION_ROWS = 78, 20


class SceneBoard(NamedTuple):
    """How one kind of scene is drawn."""

    paint: Callable[[StageView, int, int], list[Row]]
    most_rows: int = 20
    # If it does not open with the scene's text, that is put up before it.
    shows_text: bool = True
    # If it shows every roll itself, a narrow screen gives the log's place to the orders.
    shows_rolls: bool = False


_BOARDS = {
    "parley": SceneBoard(parley_rows, 31, shows_rolls=True),
    "away": SceneBoard(away_rows, 24, shows_text=False),
    "quoits": SceneBoard(quoits_rows, shows_text=False),
}


def board_of(stage: StageView) -> SceneBoard | None:
    """None for a scene that is only its text."""
    return _BOARDS.get(stage.kind)


def has_log(stage: StageView, cells: int) -> bool:
    """Whether the log is drawn beside the orders."""
    shows = board_of(stage)
    return shows is not None and not (shows.shows_rolls and cells < _WIDEST_PANEL)


def introduction(stage: StageView) -> Reader | None:
    """The scene's text and picture, if its board has no place for them."""
    shows = board_of(stage)
    if shows is None or shows.shows_text or not stage.passages:
        return None
    rows = illustrated(stage.picture, stage.passages, _INTRODUCTION - 4, _INTRODUCTION_ROWS)
    return Reader(stage.title, rows, cells=_INTRODUCTION, closing="Begin")


def details(stage: StageView, more: Sequence[str] = ()) -> Reader:
    """All that the board has no room for."""
    parts = filter(None, (stage.passages, stage.situation, stage.reference, more))
    return Reader(stage.title, [text for part in parts for text in (*part, "")][:-1] or [""])


def page_width(cells: int) -> int:
    """Of a scene that has no board."""
    return min(cells, _WIDEST_PANEL)


def _as_a_page(
    stage: StageView,
    panel: Painter | None,
    needs: int,
    cells: int,
    height: int,
    selected: int | None,
) -> list[Row]:
    wide, lower = page_width(cells), min(needs, height // 2)
    if stage.kind == "tour":
        lower = min(needs, height * 3 // 5)
        rows = tour_rows(stage, wide, height - lower, selected)
    else:
        told = len(illustrated(stage.picture, stage.passages, wide - 4, height - lower - 2))
        rows = prose_box(stage, wide, min(height - lower, told + 6))
    rows += panel(wide, lower) if panel and lower else []
    sky, top = starfield(cells, height), (height - len(rows)) // 2
    for y, line in enumerate(rows, top):
        sky[y] = overlay(sky[y], (cells - wide) // 2, line)
    return sky


def scene_rows(
    title: str,
    stage: StageView,
    story: Sequence[Line],
    panel: Painter | None,
    banner: Text,
    cells: int,
    height: int,
    needs: int = 0,
    selected: int | None = None,
) -> list[Row]:
    """With no panel, the log has the whole width.

    A scene that is only its text has no log, and a panel of the rows that it `needs`.
    """
    shows = board_of(stage)
    kind = Span(stage.name.upper(), "title")
    heading = row(
        " ", Span(title, "strong"), Span("" if title == stage.title else f" › {stage.title}")
    )
    header = spread(heading, row(banner if width(banner) else kind, " "), cells)
    if shows is None:
        return [header, *_as_a_page(stage, panel, needs, cells, height - 1, selected)]
    tall = max(
        min(_LEAST_ROWS, height - 1 - _PANEL), min(shows.most_rows, height - 1 - _TALL_PANEL)
    )
    rows = [header, *shows.paint(stage, cells, tall)[:tall]]
    lower = height - len(rows)
    if panel is None:
        return rows + log_panel(story, cells, lower)
    if not has_log(stage, cells):
        return rows + panel(cells, lower)
    wide = max(_NARROWEST_PANEL, cells * 11 // 20)
    return rows + beside(panel(wide, lower), log_panel(story, cells - wide, lower))

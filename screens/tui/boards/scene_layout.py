"""Arranging the screen of any scene but a battle: its board, the panel of orders, and the log."""

from collections.abc import Callable, Sequence

from bridge.present.board import SceneText, Throws
from bridge.present.narration.line import Line, Span
from bridge.present.scenes.stage import StageView

from ..kit.dialogs import Reader
from ..kit.log import log_panel
from ..kit.rows import Row, Text, beside, overlay, paragraphs, row, spread, width
from ..kit.stars import starfield
from .board import board_rows
from .prose import illustrated, prose_box

# Draws the panel of orders, given its width and its height.
Painter = Callable[[int, int], list[Row]]
_FEWEST_BOARD_ROWS, _MOST_BOARD_ROWS = 13, 31
_PANEL_ROWS, _TALL_PANEL_ROWS = 9, 13
# The rows that a page's choices leave for its text, however many they are.
_FEWEST_TEXT_LINES, _STATUS_AND_FRAME = 3, 3
_NARROWEST_PANEL, _WIDEST_PANEL = 54, 108
_INTRODUCTION_CELLS, _INTRODUCTION_ROWS = 78, 20


def has_log(stage: StageView, cells: int) -> bool:
    """Whether the log is drawn beside the orders.

    If the board shows the dice itself, a narrow screen gives the log's place to the orders.
    """
    if stage.board is None or not stage.board.has_log:
        return False
    shows_dice = any(isinstance(element, Throws) for element in stage.board.elements)
    return not (shows_dice and cells < _WIDEST_PANEL)


def introduction(stage: StageView) -> Reader | None:
    """Return a window with the scene's text and picture, if its board has no place for both."""
    if stage.board is None or not stage.board.has_log or not stage.passages:
        return None
    if any(isinstance(each, SceneText) and each.with_picture for each in stage.board.elements):
        return None
    rows = illustrated(stage.picture, stage.passages, _INTRODUCTION_CELLS - 4, _INTRODUCTION_ROWS)
    return Reader(stage.title, rows, cells=_INTRODUCTION_CELLS, closing="Begin")


def details(stage: StageView, more: Sequence[str] = ()) -> Reader:
    """Return a window with the scene's text and its whole board in sentences, and then `more`."""
    parts = filter(None, (stage.passages, stage.situation, stage.reference, more))
    return Reader(stage.title, [text for part in parts for text in (*part, "")][:-1] or [""])


def page_width(cells: int) -> int:
    """Return the width of a scene that is laid out as a page, without a log."""
    return min(cells, _WIDEST_PANEL)


def _page_rows(
    stage: StageView,
    panel: Painter | None,
    needs: int,
    cells: int,
    height: int,
    selected: int | None,
) -> list[Row]:
    """Draw a scene without a log: its board or its text over the panel, centred among stars.

    The panel is given its rows first, and pictures and the board share what is left.
    """
    wide = page_width(cells)
    text_lines = min(_FEWEST_TEXT_LINES, len(paragraphs(stage.passages, wide - 4)))
    lower = min(needs, height - _STATUS_AND_FRAME - text_lines)
    if stage.board:
        rows = board_rows(stage.board, stage, wide, height - lower, selected)
    else:
        text_rows = len(illustrated(stage.picture, stage.passages, wide - 4, height - lower - 2))
        rows = prose_box(stage, wide, min(height - lower, text_rows + 6))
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
    """Draw a scene's whole screen. With no panel of orders, the log has the whole width.

    A scene that is laid out as a page has no log, and a panel of the rows that it `needs`.
    """
    kind = Span(stage.name.upper(), "title")
    heading = row(
        " ", Span(title, "strong"), Span("" if title == stage.title else f" › {stage.title}")
    )
    header = spread(heading, row(banner if width(banner) else kind, " "), cells)
    if stage.board is None or not stage.board.has_log:
        return [header, *_page_rows(stage, panel, needs, cells, height - 1, selected)]
    tall = max(
        min(_FEWEST_BOARD_ROWS, height - 1 - _PANEL_ROWS),
        min(_MOST_BOARD_ROWS, height - 1 - _TALL_PANEL_ROWS),
    )
    rows = [header, *board_rows(stage.board, stage, cells, tall, selected)]
    lower = height - len(rows)
    if panel is None:
        return rows + log_panel(story, cells, lower)
    if not has_log(stage, cells):
        return rows + panel(cells, lower)
    wide = max(_NARROWEST_PANEL, cells * 11 // 20)
    return rows + beside(panel(wide, lower), log_panel(story, cells - wide, lower))

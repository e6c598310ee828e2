"""What the front ends make of a scene that is not a battle."""

from bridge.present.presenter import presenter_for
from bridge.screens.tui.boards.board import board_rows


def presenter(stage):
    return presenter_for(stage.KIND)


def board(stage, cells, height):
    view = presenter(stage).view(stage, {})
    return board_rows(view.board, view, cells, height)

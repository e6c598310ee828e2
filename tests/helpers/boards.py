"""What the front ends make of a scene that is not a battle."""

from bridge.present.presenter import presenter_for
from bridge.screens.tui.boards.scene_layout import board_of


def presenter(stage):
    return presenter_for(stage.KIND)


def board(stage, cells, height):
    view = presenter(stage).view(stage, {})
    return board_of(view).paint(view, cells, height)

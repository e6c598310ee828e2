"""What the front ends make of a scene that is not a battle."""

from bridge.host.views import PRESENTERS
from bridge.screens.tui.boards.scene_layout import board_of


def presenter(stage):
    return PRESENTERS[stage.KIND]


def board(stage, cells, height):
    view = presenter(stage).view(stage, {})
    return board_of(view).paint(view, cells, height)

"""How a game stands or ended, in a line, whatever its scene."""

from bridge.game.game import Game
from bridge.game.visibility import THE_GM, Viewer, is_ending_hidden, scene_for

from .presenter import presenter_for


def game_status(game: Game, viewer: Viewer = THE_GM) -> str:
    """Return one line on the game as a viewer knows it: its scene and turn, or its result."""
    scene = game.scene
    if is_ending_hidden(scene, viewer):
        scene = scene_for(scene, game.seating, viewer)
    return presenter_for(scene.KIND).status(game, scene)


def is_over(game: Game, viewer: Viewer) -> bool:
    """Whether the game is over, and this viewer may know that."""
    return game.over and not is_ending_hidden(game.scene, viewer)

"""How a game stands or ended, in a line, whatever its scene."""

from bridge.battle.state import Battle
from bridge.game.game import Game
from bridge.game.visibility import THE_GM, Viewer, is_ending_hidden, scene_for
from bridge.scenes.stage import Stage

from .outcome import status_line
from .scenes import outcome_text


def game_status(game: Game, viewer: Viewer = THE_GM) -> str:
    scene = game.scene
    if is_ending_hidden(scene, viewer):
        scene = scene_for(scene, game.seating, viewer)
    if isinstance(scene, Battle):
        return (
            f"{scene.title}: {status_line(scene)}" if game.kind != "battle" else status_line(scene)
        )
    if game.tour and game.over:
        return f"{scene.title}."
    ended = outcome_text(scene.outcome) if isinstance(scene, Stage) else ""
    return f"{scene.title}. {ended}." if ended else scene.title


def is_over(game: Game, viewer: Viewer) -> bool:
    return game.over and not is_ending_hidden(game.scene, viewer)

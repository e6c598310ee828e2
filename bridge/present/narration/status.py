"""How a game stands or ended, in a line, whatever its scene."""

from bridge.battle.state import Battle
from bridge.game.game import Game
from bridge.scenes.stage import Stage

from .outcome import status_line
from .scenes import outcome_text


def game_status(game: Game) -> str:
    scene = game.scene
    if isinstance(scene, Battle):
        return f"{scene.title}: {status_line(scene)}" if game.episode else status_line(scene)
    ended = outcome_text(scene.outcome) if isinstance(scene, Stage) else ""
    return f"{scene.title}. {ended}." if ended else scene.title

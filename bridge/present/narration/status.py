"""How a game stands or ended, in a line, whatever its scene."""

from bridge.battle.state import Battle
from bridge.game.game import Game

from .outcome import status_line
from .scenes import outcome_text


def game_status(game: Game) -> str:
    scene = game.scene
    if isinstance(scene, Battle):
        return f"{scene.title}: " * bool(game.episode) + status_line(scene)
    ended = outcome_text(scene.outcome)
    return f"{scene.title}. {ended}." if ended else scene.title

"""How a game stands or ended, in a line, whatever its scene."""

from functools import singledispatch
from typing import Any

from bridge.battle.state import Battle
from bridge.game.game import Game

from .outcome import status_line
from .scenes import outcome_text


@singledispatch
def _status(stage: Any, in_episode: bool) -> str:
    ended = outcome_text(stage.outcome)
    return f"{stage.title}. {ended}." if ended else str(stage.title)


@_status.register
def _of_battle(battle: Battle, in_episode: bool) -> str:
    return f"{battle.title}: {status_line(battle)}" if in_episode else status_line(battle)


def game_status(game: Game) -> str:
    return _status(game.scene, game.episode is not None)

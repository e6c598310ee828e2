"""Putting a game away, and saying how to get it back."""

import shlex

from bridge.game import Game
from bridge.saves import file


def put_away(game: Game, *flags: str) -> str:
    """Close the game's save. Returns what its players should know, if anything."""
    problem = game.save_problem
    file.rescue(game)
    path, lost = file.path_of(game), game.save_problem
    game.close()
    if lost:
        return f"{lost} The answers since the last save that worked are not saved."
    if path is None or (game.over and not problem):
        return ""
    command = shlex.join(["eightbells", "resume", str(path), *flags])
    return f"{problem + ' ' if problem else ''}The game is saved. To carry on: {command}"

"""Putting a game away, and saying how to get it back."""

import shlex

from bridge.core import limits
from bridge.game.game import Game
from bridge.storage.saves import file


def put_away(game: Game, *flags: str) -> str:
    """Close the game's save. Returns what its players should know, if anything."""
    problem, first_path = game.save_problem, file.path_of(game)
    file.rescue(game)
    path, lost = file.path_of(game), game.save_problem
    game.close()
    if lost:
        return limits.printable(f"{lost} The answers since the last save that worked are lost.")
    if path is None or (game.over and not problem):
        return ""
    saved = "The game is saved."
    if path != first_path:
        saved = f"{problem} The game is saved in a temporary folder instead; move it to keep it."
    command = shlex.join(["eightbells", "resume", str(path.absolute()), *flags])
    return limits.printable(f"{saved} To {'see it' if game.over else 'carry on'}: {command}")

"""Closing a game's save, and telling its players the command that opens it again."""

import os
import re
import shlex
from pathlib import Path

from bridge.core import limits
from bridge.game.game import Game
from bridge.storage.saves import writing

_LOST = "The answers since the last save that worked are lost."


def shell_line(*words: str) -> str:
    """A command with its words quoted as this system's shell wants them."""
    if os.name != "nt":
        return shlex.join(words)
    # `list2cmdline` leaves bare the signs that cmd.exe acts on, such as the & of R&D.
    return " ".join(word if re.fullmatch(r"[\w.:\\-]+", word) else f'"{word}"' for word in words)


def command_line(*words: str) -> str:
    """An `eightbells` command with these arguments, ready to be typed."""
    return shell_line("eightbells", *words)


def close_game(game: Game, resumed_by: str, *, plain: bool) -> tuple[Path | None, str]:
    """Close a game's save, moving it elsewhere if it cannot be written.

    Returns where it is, and what its players should know.
    """
    problem, first_path = game.save_problem, writing.path_of(game)
    writing.rescue(game)
    path, lost = writing.path_of(game), game.save_problem
    game.close()
    if lost:
        return path, limits.printable(f"{lost} {_LOST}")
    if path is None or (game.over and not problem):
        return path, ""
    saved = "The game is saved."
    if path != first_path:
        saved = f"{problem} The game is saved in a temporary folder instead; move it to keep it."
    command = command_line(resumed_by, str(path.absolute()), *(["--plain"] if plain else []))
    return path, limits.printable(f"{saved} To {'see it' if game.over else 'carry on'}: {command}")

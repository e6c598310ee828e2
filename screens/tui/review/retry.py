"""Playing on from an earlier moment of a game."""

import secrets

from attrs import evolve

from bridge.game.game import Game
from bridge.storage.saves import file


def try_again(game: Game, at: int) -> Game:
    """A new game in a new file, with new dice. Only a fresh start counts for the record."""
    seating = evolve(game.seating, ranked=at == 0)
    again = Game(secrets.randbits(64), game.steps[: at + 1], seating)
    file.save_at_home(again)
    return again

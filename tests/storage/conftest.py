import pytest

from bridge.storage.saves import writing
from tests.helpers.games import duel, play


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.bells"


@pytest.fixture
def saved(path):
    """A game a few answers old, which has been saved to `path` and closed."""
    game = play(duel(), 12)
    writing.save_as(game, path)
    game.close()
    return game

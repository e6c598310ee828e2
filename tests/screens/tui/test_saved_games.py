"""Telling saved games apart, renaming them and deleting them."""

import pytest

from bridge.core.errors import SaveError
from bridge.core.seating import Seat
from bridge.storage.saves import manage, reading, save_list, writing
from tests.helpers.driver import running
from tests.helpers.games import duel, play, record


def saved(player, steps=12):
    game = duel()
    game.reseat("resolute", Seat("human", {"captain": player}))
    writing.save_at_home(game)
    play(game, steps)
    return game, writing.path_of(game)


def shelved(player):
    game, path = saved(player)
    game.close()
    return game, path


async def test_a_game_is_found_by_its_players_and_renamed_without_losing_a_step():
    (game, path), _ = shelved("Ana"), shelved("Sam")
    async with running() as d:
        await d.choose("Saved games")
        await d.type("ana")
        assert "Resolute" in d.text
        assert "Sam" not in d.text
        await d.press("f2", "ctrl+u")
        await d.type("[b]Friday")
        await d.press("enter")
        assert "[b]Friday" in d.text
    resumed = reading.resume(path)
    assert record(resumed) == record(game)
    play(resumed, 20).close()
    assert save_list.describe(path).title == "[b]Friday"


async def test_a_game_is_deleted_only_after_a_question():
    (_, kept), (_, doomed) = shelved("Ana"), shelved("Sam")
    async with running() as d:
        await d.choose("Saved games")
        await d.type("sam")
        await d.press("delete", "enter")
        assert doomed.exists()
        await d.press("delete", "y")
    assert save_list.newest_first() == [kept]


def test_a_game_that_is_open_is_neither_renamed_nor_deleted():
    game, path = saved("Ana")
    for tidy in (manage.delete, lambda path: manage.rename(path, "Friday")):
        with pytest.raises(SaveError, match="another"):
            tidy(path)
    game.close()
    assert save_list.describe(path).title == game.title

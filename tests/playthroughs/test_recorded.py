"""The same answers still give the same events, and the same seed the same dice."""

import pytest

from bridge.core.dice import Dice
from tests.playthroughs import recording


@pytest.mark.parametrize("name", recording.playable())
def test_the_recorded_answers_give_the_recorded_events(name):
    games = list(recording.read(name))
    assert len(games) == len(recording.STYLES)
    for seed, desk, ((_, opening), *steps) in games:
        game = recording.new_game(name, seed, desk)
        assert tuple(game.events()) == opening
        for answer, events in steps:
            if isinstance(answer, Dice):
                assert game.roll() == answer
            assert game.answer(answer) == events
        assert game.over

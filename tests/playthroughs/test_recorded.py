"""The same answers still give the same events, and the same seed the same dice."""

import pytest

from bridge.battle.events import Unseen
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
            told = game.answer(answer)
            assert game.steps[-1].events == events
            assert told == events or any(isinstance(each, Unseen) for each in events)
        assert game.over

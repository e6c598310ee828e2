"""The sentences of the players' recap, for whole games."""

import re

import pytest

from bridge.analysis.export.party import party_now
from bridge.analysis.export.previously import previously, story_of
from bridge.content import library
from bridge.game.game import Game
from tests.helpers import tours
from tests.helpers.games import play

LOG_WORDS = r"(?i)\b(blue|red)\b|on turn \d|has their way|Condition"


def check_recap(game):
    party = party_now(game)
    lines = previously(story_of(game, party), party)
    assert 3 <= len(lines) <= 15
    assert [line for line in lines if not re.fullmatch(r'[A-Z].*[.!?…]"?', line)] == []
    assert not re.search(LOG_WORDS, " ".join(lines))


@pytest.mark.parametrize("key", ["duel", "convoy", *library.bundled("episode")])
def test_a_recap_is_sentences_that_name_ships_and_not_sides(key):
    play(game := Game.new(library.load_playable(key), 2))
    check_recap(game)


def test_so_is_a_tours():
    play(game := tours.tour(2), 500)
    check_recap(game)

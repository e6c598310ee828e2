"""Pools that are 9-again, 8-again or rote (1.4)."""

import json
from collections import Counter

import icepool
import pytest

from bridge.core import dice, odds
from bridge.core.dice import Pool
from bridge.core.seeded import seeded_throw
from bridge.present.typed_dice import parse_entry
from bridge.screens.cli import main as cli

KINDS = [(9, False), (8, False), (10, True), (8, True)]


def pool(size, again=10, rote=False):
    return Pool("", "", "", (("pool", size),), again=again, rote=rote)


@pytest.mark.parametrize(("again", "rote"), KINDS)
@pytest.mark.parametrize("size", [0, 1, 6])
def test_the_odds_agree_with_icepool(size, again, rote):
    target, more = (8, again) if size else (10, 10)
    faces = [1 + icepool.Again if face >= more else int(face >= target) for face in range(1, 11)]
    die = icepool.Die(faces, again_depth=25)
    die = die.map({0: die}) if rote else die
    theirs, ours = max(1, size) @ die, odds.pool_distribution(pool(size, again, rote))
    assert ours[:9] == pytest.approx([float(theirs.probability(n)) for n in range(9)], abs=1e-11)


@pytest.mark.parametrize(("again", "rote"), KINDS)
def test_seeded_throws_follow_the_odds_and_read_the_same_when_typed_in_any_order(again, rote):
    rolled, counts = pool(3, again, rote), Counter()
    for seed in range(1500):
        result = dice.score(rolled, seeded_throw(seed, rolled))
        typed = parse_entry(" ".join(map(str, sorted(result.faces))), rolled)
        assert dice.score(rolled, typed.throw).successes == result.successes
        counts[result.successes] += 1 / 1500
    assert [counts[n] for n in range(4)] == pytest.approx(
        odds.pool_distribution(rolled)[:4], abs=0.04
    )


@pytest.mark.parametrize(
    ("rolled", "text", "words"),
    [
        (pool(3, 9), "9 2 3", "add 1 reroll: each 9 or more earns another die"),
        (pool(2, rote=True), "8 3", "each die that fails is thrown again"),
        (pool(2, rote=True), "1 2 3 4 5", "too many faces"),
    ],
)
def test_too_few_faces_or_too_many_are_refused(rolled, text, words):
    reading = parse_entry(text, rolled)
    assert (reading.throw, words in reading.words) == (None, True)


def test_the_odds_command(capsys):
    assert cli.main(["odds", "4", "--again", "8", "--rote", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures["mean"] == pytest.approx(4 * 0.51 / 0.7)
    assert figures["at_least"]["1"] == pytest.approx(1 - 0.49**4)

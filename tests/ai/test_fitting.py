"""The scripts that fit the win chance and check it."""

import tomllib
from random import Random

import pytest

from benchmarks import calibration, fit_chance
from bridge.ai.evaluate.valuation import WEIGHTS, logistic
from tests.helpers.table import scenario


def test_the_fit_finds_the_weights_that_made_its_data():
    rng, fights = Random(0), []
    for _ in range(400):
        first, second = rng.uniform(-2, 2), rng.uniform(-2, 2)
        row = [first, second] + [0.0] * (len(WEIGHTS) - 2)
        fights.append(fit_chance.SampledDuel([row], logistic(first - second / 2)))
    found = list(fit_chance.fit(fights).values())
    assert found == pytest.approx([1, -0.5] + [0] * (len(WEIGHTS) - 2), abs=0.05)


def test_self_play_repeats_and_its_fit_is_a_weights_file():
    fights = fit_chance.play(range(4))
    assert fights == fit_chance.play(range(4))
    assert list(tomllib.loads(fit_chance.as_toml(fit_chance.fit(fights)))) == list(WEIGHTS)


def test_calibration_sorts_moments_into_their_tenths():
    tenths = calibration.measure(scenario(), 4)
    assert tenths
    assert all(t.number / 10 <= t.predicted <= (t.number + 1) / 10 for t in tenths)

"""The scripts that fit the win chance and check it."""

import io
import tomllib
from random import Random

import numpy as np
import pytest

from benchmarks import calibration, fit_chance, fit_valuation, generated, moments, self_play
from bridge.ai.evaluate import features
from bridge.ai.evaluate.network import Network, bundled_network
from bridge.ai.evaluate.valuation import WEIGHTS, logistic
from bridge.battle.rules import engine
from tests.helpers.table import scenario


def test_the_fit_of_ship_values_finds_the_weights_that_made_its_data():
    rng, fights = Random(0), []
    for _ in range(400):
        first, second = rng.uniform(-2, 2), rng.uniform(-2, 2)
        row = [first, second] + [0.0] * (len(WEIGHTS) - 2)
        fights.append(fit_valuation.SampledDuel([row], logistic(first - second / 2)))
    found = list(fit_valuation.fit(fights).values())
    assert found == pytest.approx([1, -0.5] + [0] * (len(WEIGHTS) - 2), abs=0.05)


def test_self_play_repeats_and_its_fit_is_a_weights_file():
    fights = fit_valuation.play(range(4))
    assert fights == fit_valuation.play(range(4))
    assert list(tomllib.loads(fit_valuation.as_toml(fit_valuation.fit(fights)))) == list(WEIGHTS)


@pytest.fixture(scope="module")
def data():
    return fit_chance.Data([moments.moments_of(self_play.play(range(n, n + 3))) for n in (0, 3)])


def test_the_network_learns_the_results_of_its_fights(data):
    def error(weights):
        return np.mean((data.chances(weights) - data.results) ** 2)

    errors = [error(weights) for weights in fit_chance.train(data)]
    assert errors[-1] < errors[0] - 0.01


def test_the_file_that_is_written_gives_the_games_network_the_same_chances(data):
    *_, weights = fit_chance.train(data)
    fit_chance.write(file := io.BytesIO(), data, weights)
    file.seek(0)
    opening = features.alliances(engine.start(self_play.scenario_for(0)[0])[0])
    shares = np.exp(Network(file).scores(opening))
    assert shares / shares.sum() == pytest.approx(data.chances(weights)[: len(opening)], abs=0.01)


def test_a_fit_that_goes_on_from_a_network_begins_with_its_chances():
    share = moments.moments_of(self_play.play([0]))
    data = fit_chance.Data([share], dict(np.load(fit_chance.FILE)))
    opening = features.alliances(engine.start(self_play.scenario_for(0)[0])[0])
    shares = np.exp(bundled_network().scores(opening))
    first = data.chances(fit_chance.first_weights(data, np.random.default_rng(0)))
    assert shares / shares.sum() == pytest.approx(first[: len(opening)], abs=0.01)


def test_the_bundled_network_knows_the_features_that_the_game_gives():
    alliances = features.alliances(engine.start(generated.bundled()["runner"])[0])
    given = {
        name for alliance in alliances for ship in alliance.ships for name, n in ship.items() if n
    }
    assert given <= set(bundled_network().features["ship"])
    assert {name for b in alliances for name, n in b.features.items() if n} <= set(
        bundled_network().features["bloc"]
    )


def test_generated_scenarios_repeat_and_hold_something_of_everything():
    made = [generated.generated(seed) for seed in range(150)]
    ships = [ship for each in made for ship in each.ships]
    assert made[7] == generated.generated(7)
    assert len({goal.kind for each in made for goal in each.objectives}) == 6
    assert all(any(getattr(s, what) for s in ships) for what in ("arrives", "morale", "intruders"))
    assert any(each.terrain and each.rules.systems for each in made)
    assert all(any(getattr(s, what) for s in made) for what in ("tasks", "objects", "triggers"))
    assert any(ship.ship_class.triggers for ship in ships)


def test_calibration_sorts_moments_into_their_tenths():
    tenths = calibration.measure(scenario(), 8).debrief
    assert tenths
    assert all(t.number / 10 <= t.predicted <= (t.number + 1) / 10 for t in tenths)


def test_the_mean_gap_is_weighted_by_the_tenths_sizes():
    tenths = [calibration.Tenth(0, 3, 0.05, 0.15), calibration.Tenth(9, 1, 0.9, 0.4)]
    assert calibration.mean_gap(tenths) == pytest.approx(0.2)

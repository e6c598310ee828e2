"""A damaged file ends as content that can be used or as a ContentError, never as a traceback."""

import random
from collections import Counter

import pytest
from attrs import evolve

from bridge.battle.specs import Crew, ShipClass
from bridge.content import library, ship_analysis
from bridge.core.errors import ContentError
from bridge.game.game import Game
from tests.helpers.examples import EXAMPLES
from tests.helpers.files import write
from tests.helpers.games import play, story
from tests.helpers.mutations import mutate_bytes, mutate_keys, mutate_lines, mutate_values

SEEDS = range(40)


def as_scenario(spec):
    scenario = library.load_scenario("duel")
    if isinstance(spec, ShipClass):
        ship_analysis.design_warnings(spec)
        return evolve(scenario, ships=tuple(evolve(s, ship_class=spec) for s in scenario.ships))
    if isinstance(spec, Crew):
        return evolve(scenario, ships=tuple(evolve(s, crew=spec) for s in scenario.ships))
    return spec


@pytest.mark.parametrize("mutate", [mutate_bytes, mutate_lines, mutate_keys, mutate_values])
@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.sampled(5)
def test_a_mutated_file_plays_or_is_refused_by_name(home, name, mutate):
    for each, text in EXAMPLES.items():
        write(home, text, each)
    ends = Counter()
    for seed in SEEDS:
        file = write(home, mutate(EXAMPLES[name], random.Random(seed)), "scenarios/typed.toml")
        try:
            spec = library.load_any(file)
        except ContentError as error:
            problems = error.problems
        else:
            ends["loaded"] += 1
            assert story(play(Game.new(as_scenario(spec), seed), 6)), seed
            continue
        ends["refused"] += 1
        assert problems, seed
        assert all(p.startswith(f"{file}: ") and "\x1b" not in p for p in problems), seed
    assert set(ends) == {"loaded", "refused"}

"""The win chance: its ends, its symmetry, and luck that averages nothing."""

from itertools import product

import pytest
from attrs import evolve

from bridge.ai.evaluate import valuation
from bridge.ai.evaluate.chance import win_chance
from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.battle.orders import Fire, Hail, Repair, Scan, Speak, Surrender
from bridge.battle.rules import engine
from bridge.battle.scenario import Objective
from bridge.core import odds
from bridge.core.dice import Dice, Throw
from bridge.core.terms import SYSTEMS
from tests.helpers.ai import traded
from tests.helpers.melees import melee
from tests.helpers.table import BEAM, TUBE, Table, blue, red, ship


def chance(t):
    return win_chance(t.battle, "blue")


def test_equal_ships_start_even():
    assert chance(Table(blue(2), red(7))) == pytest.approx(0.5)


def test_a_finished_battle_is_certain_and_allies_share_it():
    t = Table(blue(), red(), ship("friend", "green"), allies=(("blue", "green"),))
    t.go("red", "action").do(Surrender, "captain")
    assert [win_chance(t.battle, side) for side in ("blue", "green", "red")] == [1, 1, 0]


def test_a_draw_counts_half():
    assert chance(Table(turn_limit=1).end_turn()) == 0.5


def test_damage_and_numbers_count():
    assert chance(Table(blue(structure=3))) < chance(Table(blue(structure=8))) < 0.5
    assert chance(Table(blue(conditions=("engines",)))) < 0.5
    assert chance(Table(blue(), red(), ship("second", "red"))) < 0.1
    assert chance(Table(blue(), red(), ship("late", "red", arrives=3))) < 0.5


def test_a_volley_that_is_still_to_come_counts():
    t = Table(red(structure=1, fore=0)).go("blue", "action")
    before = chance(t)
    t.blue.maneuvers = 0
    assert before > 0.99 > chance(t)


def test_a_ship_that_only_has_to_last_is_better_off_the_sooner_that_ends():
    def lasting(turn):
        return chance(
            Table(blue(structure=8), objectives=(Objective("blue", "survive", (), turn),))
        )

    assert lasting(1) > lasting(3) > lasting(12)


def test_a_runner_that_is_clear_with_no_shot_to_come_has_nearly_escaped():
    t = Table(blue(structure=2), objectives=(Objective("blue", "escape"),))
    traded(t, 0, 0, lower="red").go("blue", "action")
    t.blue.spooled = (0, 1)
    assert chance(t) > 0.9


@pytest.mark.parametrize(
    "order",
    [
        Fire("blue", "tactical", "red", BEAM, "engines"),
        Fire("blue", "tactical", "red", TUBE, "hull"),
        Repair("blue", "engineering", "structure"),
        Repair("blue", "engineering", "sensors"),
        Hail("blue", "comms", "red"),
        Speak("blue", "captain"),
    ],
)
def test_luck_averages_nothing(order):
    t = Table(blue(structure=8, conditions=("sensors",)), red(structure=7, fore=1))
    t.go("blue", "action").answer(order)
    mean = 0.0
    for results in product(*[enumerate(odds.distribution(size, 12)) for size in t.pools]):
        after, share = t.battle.copy(), 1.0
        engine.apply(after, Dice(tuple(Throw(successes=count) for count, _ in results)))
        for _, part in results:
            share *= part
        mean += share * win_chance(after, "blue")
    assert chance(t) == pytest.approx(mean, abs=0.001)


def test_the_initiative_roll_is_the_mean_of_its_two_orders():
    def rolled(lower):
        return chance(traded(Table(), 1, 3, lower))

    t = Table()
    t.answer(evolve(next(t.prompt.legal()), dice=1)).answer(evolve(next(t.prompt.legal()), dice=3))
    higher = odds.higher_initiative(*t.pools)
    assert chance(t) == pytest.approx(
        higher * rolled("red") + (1 - higher) * rolled("blue"), abs=0.01
    )


def test_doing_what_was_expected_moves_it_little():
    t = Table().go("blue", "action")
    before = chance(t)
    assert chance(t.do(Scan, "science", "red")) == pytest.approx(before, abs=0.03)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.sampled(3)
def test_the_win_chance_answers_at_every_step_of_any_battle_and_changes_nothing(seed):
    battle, _ = engine.start(melee(seed))
    for _ in play_out(battle, seed, lambda _: LEVELS["commander"]):
        before = battle.copy()
        assert 0 <= win_chance(battle, "blue") <= 1
        assert battle == before


def test_the_two_sides_of_a_duel_add_up_to_one():
    battle = Table().battle
    for _ in play_out(battle, 0, lambda _: LEVELS["commander"]):
        assert win_chance(battle, "blue") + win_chance(battle, "red") == pytest.approx(1)


def test_every_feature_has_a_weight():
    t = Table(blue(conditions=(*SYSTEMS, "weapon1")), red(courage={"helm": 0}))
    t.knock_down("blue", "helm", "tactical", "comms").knock_down("red", "helm")
    named = valuation.features(t.battle, t.blue) | valuation.features(t.battle, t.red)
    assert set(named) == set(valuation.WEIGHTS)

"""Appraising orders: blunders cost, and sound play in any sequence does not."""

import pytest

from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.ai.search.appraisal import appraise
from bridge.battle.orders import (
    EndPhase,
    Fire,
    Move,
    Recharge,
    Speak,
    Spool,
    Surrender,
    Trade,
    Turn,
)
from bridge.battle.rules import engine
from bridge.battle.specs import Objective
from tests.helpers.ai import BOW_ONLY, traded
from tests.helpers.melees import melee
from tests.helpers.table import BEAM, STERN, Table, blue, red, ship


def cost(t, order):
    rated = appraise(t.prompt, [order])
    return rated[0].chance - dict(rated)[order]


def test_it_lists_allowed_orders_once_and_best_first():
    t = Table().go("blue", "action")
    barred, shot = [Fire("blue", "tactical", "red", gun, "comms") for gun in (STERN, BEAM)]
    rated = appraise(t.prompt, [barred, shot, shot])
    orders = [order for order, _ in rated]
    assert barred not in orders
    assert orders.count(shot) == 1
    assert rated == sorted(rated, key=lambda each: -each.chance)


def test_giving_up_the_action_or_the_ship_is_costly():
    t = Table().go("blue", "action")
    assert cost(t, Surrender("blue", "captain")) > cost(t, EndPhase("blue", "captain")) > 0.1


def test_speaking_first_costs_nothing():
    t = Table(blue(structure=5, conditions=("weapon1",))).go("blue", "action")
    assert cost(t, Speak("blue", "comms")) < 0.01


def test_each_first_step_of_a_good_course_is_worth_the_course():
    t = traded(Table(blue(1, "left", spec=BOW_ONLY), red(8)), 6, 0, lower="red")
    t.go("blue", "movement")
    assert cost(t, Turn("blue", "helm", "blue")) < 0.01
    assert cost(t, Move("blue", "helm", "blue", 1)) < 0.01
    assert cost(t, EndPhase("blue", "helm")) > 0.05


def test_a_runner_is_told_to_spool():
    t = traded(Table(objectives=(Objective("blue", "escape"),)), 3, 0)
    assert appraise(t.prompt)[0].order == Spool("blue", "helm")
    assert cost(t, EndPhase("blue", "helm")) > 0.05


def test_it_recharges_before_the_enemy_fires():
    t = traded(Table(blue(fore=0)), 0, 0, lower="red").go("blue", "movement")
    t.blue.speech_dice, t.blue.maneuvers = ("captain",) * 4, 0
    assert appraise(t.prompt)[0].order == Recharge("blue", "captain", "fore", 4)


def test_it_sees_no_sealed_trade_and_no_hidden_ship():
    plain = Table().do(Trade, "captain", 0)
    secret = Table(blue(), red(), ship("lurker", "blue", arrives=2)).do(Trade, "captain", 5)
    assert appraise(plain.prompt) == appraise(secret.prompt)


@pytest.mark.parametrize("seed", range(4))
def test_it_rates_any_order_in_any_battle_and_changes_nothing(seed):
    def appraised(decision, stream):
        order = LEVELS[stream.choice(["random", "commander"])](decision, stream)
        if stream.die(12) == 1:
            before = decision.battle.copy()
            assert 0 <= dict(appraise(decision, [order]))[order] <= 1
            assert decision.battle == before
        return order

    battle, _ = engine.start(melee(seed))
    assert list(play_out(battle, seed, lambda _: appraised))

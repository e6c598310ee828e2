"""The admiral: repeatable, unreadable, blind to secrets, and sharp at the kill."""

import threading

import pytest

from bridge.ai.levels.autoplay import ai_order
from bridge.ai.levels.index import LEVELS
from bridge.ai.search.judgement import Judgement, RatedLine
from bridge.battle.orders import Fire, Trade
from bridge.battle.rules import geometry
from bridge.core.cancellation import Cancelled, cancellable
from tests.helpers.ai import BOW_ONLY, only, play_phase, traded
from tests.helpers.table import Table, blue, red


def admiral(decision, seed=0):
    return ai_order(LEVELS["admiral"], decision, seed)


def test_the_admiral_mixes_the_trades_that_are_nearly_best_and_a_seed_repeats(monkeypatch):
    chances = {1: 0.4, 2: 0.5, 3: 0.499}
    rated = [RatedLine((Trade("blue", "captain", n),), chance) for n, chance in chances.items()]
    monkeypatch.setattr(Judgement, "trades", lambda _: rated)
    decision = Table().prompt
    trades = [admiral(decision, seed) for seed in range(30)]
    assert {trade.dice for trade in trades} == {2, 3}
    assert trades == [admiral(decision, seed) for seed in range(30)]


def test_the_admirals_trade_does_not_depend_on_the_sealed_one():
    def answers(dice):
        decision = Table().do(Trade, "captain", dice).prompt
        return [admiral(decision, seed) for seed in range(4)]

    assert answers(0) == answers(6)


def test_the_admiral_turns_the_enemys_only_gun_away():
    t = traded(Table(red(spec=BOW_ONLY)), 1, 0, lower="red")
    play_phase(t.go("blue", "movement"), choose=admiral)
    assert geometry.arcs_bearing(t.red, t.blue) == ("aft",)


def test_the_admiral_takes_both_shots():
    assert len(only(Fire, play_phase(Table().go("blue", "action"), choose=admiral))) == 2


def test_the_admiral_breaches_a_hull_that_would_burn_out_before_it_could_be_mended():
    t = traded(
        Table(blue(structure=3, salvos={"weapon2": 0}), red(structure=3, fore=0)), 0, 0, lower="red"
    ).go("blue", "action")
    t.blue.maneuvers = 1
    assert [shot.aim for shot in only(Fire, play_phase(t, choose=admiral))] == ["hull"]


def test_a_search_can_be_cancelled():
    stop = threading.Event()
    stop.set()
    with cancellable(stop), pytest.raises(Cancelled):
        admiral(Table().prompt)

"""The commander's savings of work change none of its results."""

import pytest
from attrs import evolve

from bridge.ai.evaluate import features
from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.ai.routine import action_value
from bridge.ai.routine.commander import Commander
from bridge.ai.routine.reach import ANYTHING
from bridge.battle.rules import engine
from bridge.content.library import load_scenario
from bridge.core.memo import Memo
from tests.helpers.effects import cutter_with_system

FIGHTS = [("duel", False), ("duel", True), ("shroud", True), ("relief", True), ("sunward", False)]


def start(name, full_bridge):
    scenario = load_scenario(name)
    return engine.start(evolve(scenario, rules=evolve(scenario.rules, full_bridge=full_bridge)))[0]


@pytest.mark.parametrize(("name", "full_bridge"), FIGHTS)
def test_a_memos_key_holds_all_that_its_result_depends_on(monkeypatch, name, full_bridge):
    repeats = []

    def keep(memo, key, result):
        if key in memo:
            repeats.append(memo[key] == result)
        return usual_keep(memo, key, result)

    usual_keep = Memo.keep
    monkeypatch.setattr(Memo, "get", lambda *_: None)
    monkeypatch.setattr(Memo, "keep", keep)
    list(play_out(start(name, full_bridge), 1, lambda _: LEVELS["commander"]))
    assert repeats
    assert all(repeats)


@pytest.mark.parametrize("name", ["duel", "relief"])
def test_actions_are_rated_alike_on_a_whole_copy_and_the_battle_is_untouched(monkeypatch, name):
    rated = []

    def comparing(decision, stream):
        if decision.kind == "action" and decision.battle.turn <= 2:
            before, commander = decision.battle.copy(), Commander(decision)
            rated.extend(quick := commander.rated_crew_actions() + commander.rated_helm_orders())
            assert decision.battle == before
            with monkeypatch.context() as patch:
                patch.setattr(action_value, "reach_of", lambda *_: ANYTHING)
                assert commander.rated_crew_actions() + commander.rated_helm_orders() == quick
        return LEVELS["commander"](decision, stream)

    list(play_out(start(name, True), 2, lambda _: comparing))
    assert rated


def test_a_ship_under_no_effect_still_has_the_features_of_its_usable_systems():
    battle = start("duel", True)
    ship = next(iter(battle.ships.values()))
    ship.spec = cutter_with_system("short_jump")
    assert features._effect_features(battle, ship)["system_ready"]

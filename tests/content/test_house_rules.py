"""House rules in words, and from several sources."""

import pytest
from attrs import evolve

from bridge.battle.specs import HouseRules
from bridge.content import library
from bridge.content.from_battle import as_toml, scenario_of
from bridge.content.house_rules import (
    NAMES,
    layered,
    rule_text,
    rules_data,
    rules_summary,
    with_rules,
)
from bridge.game.game import Game


@pytest.mark.parametrize(("name", "value"), [(name, getattr(HouseRules(), name)) for name in NAMES])
def test_every_house_rule_has_words_that_are_not_its_key(name, value):
    assert not {"_", "=", "|", "{"} & set(rule_text(name, value))


def test_a_summary_lists_only_the_changed_rules():
    rules = HouseRules(action_limit=1, repair_rolls=2, scatter_at=0, full_bridge=True)
    assert rules_summary(rules) == (
        "1 ship action a turn, 2 repair rolls a turn, hits never scatter, the full bridge"
    )
    assert rules_summary(HouseRules()) == "none"


def named(**rules):
    return with_rules(HouseRules(), rules)


def test_as_written_sets_six_rules():
    lifted = ("aspects_repeat", "courage_repeats", "escape_any_condition", "anyone_hails")
    assert named(as_written=True) == HouseRules(
        as_written=True,
        repair_rolls=1,
        condition_needs_shield_down=True,
        **dict.fromkeys(lifted, True),
    )
    assert rules_summary(named(as_written=True)) == "the rules as written"
    assert with_rules(named(as_written=True), {"as_written": "no"}) == HouseRules()


@pytest.mark.parametrize("order", [1, -1])
def test_a_rule_that_is_named_at_its_default_beats_as_written_from_any_source(order):
    rules = layered(*[named(repair_rolls=3, anyone_hails=False), named(as_written=True)][::order])
    assert (rules.repair_rolls, rules.anyone_hails, rules.aspects_repeat) == (3, False, True)
    assert rules_summary(rules) == (
        "the rules as written, 3 repair rolls a turn, only the captain or comms can Hail"
    )


def test_the_later_source_wins_rule_by_rule():
    rules = layered(
        named(courage=7, scatter_at=0, recharge_limit=2), named(courage=5, recharge_limit="none")
    )
    assert rules_data(rules) == {"recharge_limit": "none", "scatter_at": 0, "courage": 5}


def test_a_map_that_is_written_out_names_the_same_rules(tmp_path):
    rules = named(as_written=True, repair_rolls=3, recharge_limit="none")
    game = Game.new(evolve(library.load_scenario("duel"), rules=rules), 1)
    (path := tmp_path / "map.toml").write_text(as_toml(scenario_of(game.state, {})), "utf-8")
    again = library.load_scenario(path).rules
    assert (again, again.named) == (rules, ("as_written", "recharge_limit", "repair_rolls"))

"""House rules in words."""

import pytest
from attrs import asdict

from bridge.battle.specs import HouseRules
from bridge.content.house_rules import rule_text, rules_summary


@pytest.mark.parametrize(("name", "value"), asdict(HouseRules()).items())
def test_every_house_rule_has_words_that_are_not_its_key(name, value):
    assert not {"_", "=", "|", "{"} & set(rule_text(name, value))


def test_a_summary_lists_only_the_changed_rules():
    rules = HouseRules(action_limit=1, repair_rolls=2, scatter_at=0, full_bridge=True)
    assert rules_summary(rules) == (
        "1 ship action a turn, 2 repair rolls a turn, hits never scatter, the full bridge"
    )
    assert rules_summary(HouseRules()) == "none"

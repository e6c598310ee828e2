"""Every level and all advice, in random battles with triggers, objects, neutrals and tasks."""

from random import Random

import pytest

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.ai.search.hindsight import compare
from bridge.battle.orders import Fire, FireBlind, Move, Turn, Use
from bridge.battle.rules import engine, sides
from bridge.present.battle.forecasts import forecast_of
from bridge.present.battle.hints import BattleHint
from tests.helpers.twists import any_twisted_scenario


def _start(seed, at_desk=False):
    return engine.start(any_twisted_scenario(Random(seed)), at_desk=at_desk)[0]


@pytest.mark.sampled(21)
@pytest.mark.parametrize(
    ("level", "seed"),
    [(level, seed) for level in LEVELS for seed in range(10 if level == "admiral" else 30)],
)
def test_every_level_plays_to_the_end_and_leaves_neutrals_in_peace(level, seed):
    def checked(decision, stream):
        battle, before = decision.battle, decision.battle.copy()
        order = LEVELS[level](decision, stream)
        assert battle == before
        assert decision.why_not(order) is None
        if sides.is_at_peace(battle, decision.side):
            assert not isinstance(order, Move | Turn | Fire | FireBlind)
        if (
            isinstance(order, Fire | Use)
            and order.target not in ("", decision.actor)
            and level != "random"
        ):
            assert not sides.is_at_peace(battle, battle.ships[order.target].side)
        return order

    battle = _start(seed)
    for _ in play_out(battle, seed, lambda _: checked):
        pass
    assert battle.outcome is not None


@pytest.mark.sampled(11)
@pytest.mark.parametrize("seed", range(100, 110))
def test_hints_forecasts_and_hindsight_answer_at_every_decision(seed):
    def advised(decision, stream):
        order = LEVELS["cadet"](decision, stream)
        if decision.actor == "blue" and decision.kind != "intruders":
            assert BattleHint(decision).advice.text
            assert 0 <= compare([(decision, order)]).cost <= 1
            forecast_of(decision, order, {})
        return order

    battle = _start(seed)
    for _ in play_out(battle, seed, lambda _: advised):
        assert 0 <= win_chance(battle, "blue") <= 1

"""Every level, in whole battles of several ships and sides."""

import pytest

from bridge.ai.levels.autoplay import ai_order, play_out
from bridge.ai.levels.index import LEVELS
from bridge.battle.orders import Spool, Surrender, Trade
from bridge.battle.rules import engine
from bridge.core.terms import AI_LEVELS
from tests.helpers.melees import melee
from tests.helpers.table import Table, blue, red, scenario, ship


def test_every_level_that_can_be_named_exists():
    assert set(LEVELS) == set(AI_LEVELS)


@pytest.mark.sampled(11)
@pytest.mark.parametrize(
    ("level", "seed"),
    [(level, seed) for level in LEVELS for seed in range(8 if level == "admiral" else 24)],
)
def test_every_answer_is_legal_and_thinking_changes_nothing(level, seed):
    def checked(decision, stream):
        before = decision.battle.copy()
        order = LEVELS[level](decision, stream)
        assert decision.battle == before
        assert decision.why_not(order) is None
        return order

    battle, _ = engine.start(melee(seed))
    assert list(play_out(battle, seed, lambda _: checked))
    assert battle.outcome is not None


def test_random_gives_any_order_but_surrender_and_withdrawal():
    for kind, barred in (("movement", Spool), ("action", Surrender)):
        decision = Table().go("blue", kind).prompt
        legal = set(decision.legal())
        given = {ai_order(LEVELS["random"], decision, seed) for seed in range(20 * len(legal))}
        assert {type(order) for order in legal - given} == {barred}


def test_a_level_is_shown_no_sealed_trade_and_no_hidden_ship():
    t = Table(blue(), red(), ship("lurker", "blue", hidden=True)).do(Trade, "captain", 4)
    seen = ai_order(lambda decision, _: decision.battle, t.prompt, 0)
    assert list(seen.ships) == ["blue", "red"]
    assert seen.ships["blue"].trade.dice == 0


@pytest.mark.parametrize(
    ("weaker", "stronger", "fights", "least"),
    [("random", "commander", 30, 26), ("random", "cadet", 30, 22), ("cadet", "commander", 80, 46)],
)
def test_a_higher_level_beats_a_lower(weaker, stronger, fights, least):
    levels, wins = {"blue": LEVELS[weaker], "red": LEVELS[stronger]}, 0
    for seed in range(fights):
        battle, _ = engine.start(scenario())
        list(play_out(battle, seed, levels.__getitem__))
        wins += battle.outcome.winners == ("red",)
    assert wins >= least

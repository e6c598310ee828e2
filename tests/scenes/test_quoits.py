"""The rules of quoits, its odds and its AI. Both officers toss at +0."""

import icepool
import pytest
from attrs import evolve

from bridge.core.seeded import Stream
from bridge.game.game import Game
from bridge.scenes.quoits import rules as quoits
from bridge.scenes.quoits.rules import PEGS, Toss
from bridge.scenes.stage import Adjust
from tests.helpers.away_missions import episode, match, script, stage_of

MISS, HIT = (Toss(5), 1), (Toss(5), 20)


def begun(ours=0, theirs=0, coin=1):
    stage = stage_of(match())
    script(stage, coin, Adjust("score0", ours), Adjust("score1", theirs))
    return stage


def scores(stage):
    return [thrower.score for thrower in stage.throwers]


def choice(stage):
    return quoits.choose(stage, Stream(1, "")).peg


@pytest.mark.parametrize(("peg", "needed"), [(5, 11), (10, 13), (15, 15)])
def test_1_each_peg_has_its_number(peg, needed):
    stage = begun()
    script(stage, Adjust("bonus1", 2), Toss(peg), needed - 1, Toss(peg), needed - 2)
    assert scores(stage) == [0, peg]


def test_1_the_ranged_bonus_is_the_away_missions():
    crew = '[officers.away]\nclass = "warrior"\nmodifiers.dexterity = 2\nskills.combat = 1'
    stage = stage_of(episode("quoits", player="comms", rival="helm", crew=crew))
    assert [thrower.bonus for thrower in stage.throwers] == [4, 0]


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (HIT, [0, 5]),
        (MISS, [5, 0]),
        ((Toss(10), 20), [5, 10]),
        (HIT + HIT, [5, 0]),
        (MISS + MISS + HIT, [5, 5]),
    ],
)
def test_2_only_the_toss_just_made_can_be_denied(answers, expected):
    stage = begun()
    script(stage, *HIT, *answers)
    assert scores(stage) == expected


def test_2_nothing_is_denied_across_rounds():
    stage = begun(20)
    script(stage, *MISS * 5, *HIT, *HIT)
    assert scores(stage) == [20, 10]


@pytest.mark.parametrize(("coin", "order"), [(1, "010101101010"), (2, "101010010101")])
def test_3_and_4_a_coin_starts_three_rings_each_and_the_start_alternates(coin, order):
    assert stage_of(match()).prompt().pools[0].sides == 2
    stage = begun(coin=coin)
    for up in order:
        decision = stage.prompt()
        script(stage, Toss(5))
        assert decision.side == ("blue", "opposition")[int(up)]
        assert stage.prompt().pools[0].owner == decision.actor
        script(stage, 1)
    assert stage.turn == 3


@pytest.mark.parametrize(("theirs", "outcome"), [(95, "won"), (100, ""), (105, "lost")])
def test_5_the_game_is_checked_at_the_end_of_a_round_and_a_tie_plays_on(theirs, outcome):
    stage = begun(95, theirs)
    script(stage, *HIT, *MISS * 4)
    assert not stage.outcome
    script(stage, *MISS)
    assert stage.outcome == outcome


def test_a_living_officer_stands_in_for_a_dead_one():
    setting = match()
    party = Game.new(setting, 1).progress.party.with_member("helm", dead=True)
    scene = evolve(setting.scenes[0].detail, target=5)
    stage = quoits.start(scene, party, title="", briefing="", seat="resolute", side="blue")
    assert [thrower.station for thrower in stage.throwers] == ["captain", "engineering"]


def test_the_odds_agree_with_icepool():
    for bonus in range(quoits.LEAST_BONUS, quoits.MOST_BONUS + 1):
        for peg, needed in PEGS.items():
            exact = (icepool.d20 + bonus).probability(">=", needed)
            assert quoits.chance(bonus, peg) == pytest.approx(float(exact))


def test_the_ai_denies_a_ten_though_the_fifteen_scores_more():
    stage = begun()
    assert choice(stage) == 15
    script(stage, Toss(10), 20)
    assert choice(stage) == 10


@pytest.mark.parametrize(
    ("ours", "theirs", "peg", "chosen", "chance"),
    [(95, 95, 5, 5, 0.5), (85, 95, 15, 10, 0.4), (90, 85, 15, 15, 0.3)],
)
def test_the_ais_last_ring_is_tossed_for_the_game(ours, theirs, peg, chosen, chance):
    stage = begun(ours, theirs)
    script(stage, *MISS * 4, Toss(peg), 20)
    assert choice(stage) == chosen
    assert quoits.win_chances_by_peg(stage)[chosen] == pytest.approx(chance)

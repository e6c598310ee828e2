"""Weighing a phase's orders: blunders cost, and sound play in any sequence does not."""

import pytest
from attrs import evolve

from bridge.ai.levels.autoplay import ai_order, play_out
from bridge.ai.levels.index import LEVELS
from bridge.ai.search.hindsight import Correction, compare
from bridge.ai.search.judgement import Judgement
from bridge.battle import orders as o
from bridge.battle.rules import engine
from bridge.battle.rules.engine import as_known_to_side
from bridge.battle.scenario import Objective
from bridge.battle.specs import Aspect
from bridge.core.prompts import Roll
from bridge.present.battle.differences import differences
from bridge.present.narration.line import dice_count
from tests.helpers.ai import BOW_ONLY, play_phase, traded
from tests.helpers.melees import melee
from tests.helpers.table import BEAM, REGULARS, Table, blue, red, ship

END = o.EndPhase("blue", "captain")
HOLD = o.EndPhase("blue", "helm")


def compared(t, *orders):
    """These orders, with one success on every roll, against the best."""
    given = []
    for order in orders:
        given.append((evolve(as_known_to_side(t.prompt), battle=t.battle.copy()), order))
        t.answer(order)
        while isinstance(t.prompt, Roll):
            t.roll(*[1 for _ in t.prompt.pools])
    return compare(given)


def advice(comparison):
    return [text for change in comparison.changes for text in differences(change)]


def admirals_orders(t):
    """What the admiral would order in the waiting phase, on a copy."""
    other = Table()
    other.battle = t.battle.copy()
    return play_phase(other, choose=lambda decision: ai_order(LEVELS["admiral"], decision, 0))


def last_to_act(*ships):
    return traded(Table(*ships), 0, 0, lower="red").go("blue", "action")


def test_giving_up_the_action_or_the_ship_is_costly():
    surrender = compared(Table().go("blue", "action"), o.Surrender("blue", "captain"))
    idle = compared(Table().go("blue", "action"), END)
    assert surrender.cost > idle.cost > 0.1
    assert sum(isinstance(order, o.Fire) for order in idle.line) == 2
    assert advice(idle)[0].startswith("go on to ")


def test_the_admirals_own_phase_costs_nothing():
    t = last_to_act(blue(structure=8))
    assert compared(t, *admirals_orders(t), END).changes == []


def test_the_admirals_phase_costs_nothing_with_the_speech_first_and_the_repair_last():
    t = last_to_act(blue(structure=8))
    orders = admirals_orders(t)
    orders.sort(key=lambda order: isinstance(order, o.Repair) - isinstance(order, o.Speak))
    assert [type(orders[at]) for at in (0, -1)] == [o.Speak, o.Repair]
    assert compared(t, *orders, END).cost < 0.015


def test_an_unspent_aspect_is_named_and_no_order_that_was_given():
    gunner = evolve(
        REGULARS.sheets["tactical"], name="Okafor", aspects=(Aspect("Eye", ("attack",)),)
    )
    crew = evolve(REGULARS, sheets=REGULARS.sheets | {"tactical": gunner})
    t = last_to_act(blue(crew=crew, structure=4, salvos={"weapon2": 0}), red(structure=5, fore=1))
    t.blue.maneuvers = 1
    orders = [
        evolve(x, boost=o.NO_BOOST) if isinstance(x, o.Fire) else x for x in admirals_orders(t)
    ]
    found = compared(t, *sorted(orders, key=lambda order: not isinstance(order, o.Speak)), END)
    assert advice(found)[0] == "spend Okafor's Aspect on the first shot"
    assert [x.boost.aspect for x in found.line if isinstance(x, o.Fire)] == [0]


def test_a_scan_after_the_shot_is_told_to_come_before_it():
    t = last_to_act(blue(salvos={"weapon2": 0}), red(structure=4, fore=0))
    t.blue.maneuvers = 1
    shot = o.Fire("blue", "tactical", "red", BEAM, "hull", boost=o.Boost(insight=True))
    found = compared(t, shot, o.Scan("blue", "science", "red"))
    assert "scan red before the first shot" in advice(found)
    assert [type(order) for order in found.line] == [o.Scan, o.Fire]


def test_a_course_is_judged_whole_in_any_sequence():
    def position():
        t = traded(Table(blue(1, "left", spec=BOW_ONLY), red(8)), 6, 0, lower="red")
        return t.go("blue", "movement")

    best = Judgement(position().prompt).best
    assert len(set(best)) > 1
    assert compared(position(), *best[::-1], HOLD).cost == pytest.approx(0)
    held = compared(position(), HOLD)
    assert (held.cost > 0.05, held.line) == (True, (*best, HOLD))
    assert any(text.startswith("move ") for text in advice(held))


def test_a_runner_is_told_to_spool():
    t = traded(Table(objectives=(Objective("blue", "escape"),)), 3, 0)
    assert "spool the warp drive" in advice(compared(t, HOLD))


def test_the_review_recharges_before_the_enemy_fires():
    t = traded(Table(blue(fore=0)), 0, 0, lower="red").go("blue", "movement")
    t.blue.speech_dice, t.blue.maneuvers = ("captain",) * 4, 0
    assert advice(compared(t, HOLD)) == ["recharge the fore shield before they fire"]


def test_trading_nothing_is_told_how_many():
    found = compared(Table(), o.Trade("blue", "captain", 0))
    assert advice(found)[0] == f"trade {dice_count(found.line[0].dice)}, not 0"


def test_the_review_sees_no_sealed_trade_and_no_hidden_ship():
    plain = Table().do(o.Trade, "captain", 0)
    secret = Table(blue(), red(), ship("lurker", "blue", arrives=2)).do(o.Trade, "captain", 5)
    assert (
        Judgement(as_known_to_side(plain.prompt)).trades()
        == Judgement(as_known_to_side(secret.prompt)).trades()
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.sampled(4)
def test_any_phase_of_any_battle_gets_a_line_and_words_and_is_left_unchanged(seed):
    phases = {}

    def noted(decision, stream):
        order = LEVELS[stream.choice(["random", "commander"])](decision, stream)
        key = decision.battle.turn, decision.kind, decision.actor
        if decision.kind != "intruders":
            kept = evolve(decision, battle=decision.battle.copy())
            phases.setdefault(key, []).append((kept, order))
        return order

    assert list(play_out(engine.start(melee(seed))[0], seed, lambda _: noted))
    for given in list(phases.values())[::4]:
        before = [decision.battle.copy() for decision, _ in given]
        found = compare(given)
        assert [decision.battle for decision, _ in given] == before
        assert all(differences(change) for change in found.changes)
        assert not found.changes or given[0][0].why_not(found.line[0]) is None


def test_a_gain_within_the_estimates_error_is_not_charged():
    battle = Table().go("blue", "action").battle
    small, large = (Correction(battle, (), (END,), gain) for gain in (0.01, 0.2))
    assert small.sure_gain == 0
    assert 0.15 < large.sure_gain < 0.2

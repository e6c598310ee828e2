"""A battle's hints: their reasons, their checked win chance, and what is kept of them."""

import re

import pytest
from attrs import evolve

from bridge.ai.playouts import adjustment
from bridge.ai.search.judgement import Judgement
from bridge.content.library import load_scenario
from bridge.core.cancellation import Cancelled
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import TABLE
from bridge.present.battle import hint_reasons, hints
from bridge.present.roughness import roughness_text
from tests.helpers.ai import traded
from tests.helpers.games import duel, step
from tests.helpers.hosts import settle, submit
from tests.helpers.twists import SECRET_DOOM, table_with, twist

PILOTAGE = """
tasks = [{ name = "Sound", side = "blue", station = "science", band = 3, successes = 4 }]
objectives = [{ side = "blue", kind = "task", task = "Sound" }]
"""
SELF_MENDING = "[class]\ntriggers = [{ when = 'hit', do = [{ shields = 1 }] }]"
BARGAIN = """
[[triggers]]
when = "turn"
turn = 1
ship = "blue"
do = [{ ask = "Well?", options = [
  { label = "Wait", do = [%s] },
  { label = "Strike", do = [{ structure = -6, ship = "red" }, { structure = -1 }] },
] }]
"""


@pytest.fixture(autouse=True)
def four_fights_for_a_hint(few_trial_fights, monkeypatch):
    monkeypatch.setattr(adjustment, "MOST_FIGHTS", 16)


def host_of(*text):
    return Host(Game.new(twist(*text), 0))


@pytest.mark.parametrize("ships", ["", SELF_MENDING])
def test_a_hint_neither_uses_a_secret_trigger_nor_tells_that_there_is_one(ships):
    doomed, spared = (host_of(secret, ships) for secret in (SECRET_DOOM, ""))
    for checked in (False, True):
        assert doomed.hint(TABLE, checked=checked) == spared.hint(TABLE, checked=checked)


def test_a_checked_hint_says_how_rough_it_is():
    host = host_of("", SELF_MENDING)
    first, checked = host.hint(TABLE), host.hint(TABLE, checked=True)
    assert (first.is_unchecked, checked.is_unchecked) == (True, False)
    assert first.chance.startswith("Win chance (checking): ")
    assert re.fullmatch(r"Win chance: \d+%, give or take \d+\.", checked.chance)
    assert (first.order, first.reason) == (checked.order, checked.reason)


@pytest.mark.parametrize(
    ("chance", "fights", "points"), [(0.5, 33, "15"), (1, 33, "5"), (1, 10, "20"), (0.5, 240, "5")]
)
def test_roughness_goes_by_the_fights_and_is_left_out_at_five_points(chance, fights, points):
    assert roughness_text(chance, fights) == ("" if points == "5" else f"give or take {points}")


def test_a_hint_in_a_plain_duel_needs_no_check():
    hint = Host(duel(), live=False).hint(TABLE)
    assert not hint.is_unchecked
    assert hint.chance.startswith("Win chance: ")


def test_a_decision_is_searched_once_and_a_cancelled_check_goes_on_where_it_stopped(monkeypatch):
    searches, fights, fight = [], [], adjustment._trial_fight

    def interrupted_once(start, side, number):
        fights.append(number)
        if fights == [1, 2, 3]:
            raise Cancelled
        return fight(start, side, number)

    monkeypatch.setattr(hints, "Judgement", lambda at: searches.append(at) or Judgement(at))
    monkeypatch.setattr(adjustment, "_trial_fight", interrupted_once)
    host = host_of("", SELF_MENDING)
    with pytest.raises(Cancelled):
        host.hint(TABLE, checked=True)
    assert host.hint(TABLE).is_unchecked
    checked = host.hint(TABLE, checked=True)
    assert (host.hint(TABLE), len(searches), fights) == (checked, 1, [1, 2, 3, 3, 4])
    submit(host, checked.order).checked()
    settle(host)
    assert (host.hint(TABLE).is_unchecked, len(searches)) == (True, 2)


@pytest.mark.parametrize(
    ("order", "gain", "ending"),
    [
        ("low_first", 0.1, "answer their course, which here is worth more than shooting first"),
        ("low_first", -0.1, "shoot first, which here is worth more than moving last"),
        ("low_first", 0, "about as much as shooting first"),
        ("high_first", 0.1, "answer their course and shoot first"),
    ],
)
def test_a_hint_at_a_trade_says_why_to_move_last_or_first(order, gain, ending, monkeypatch):
    monkeypatch.setattr(Judgement, "gain_by_moving_last", lambda *_: gain)
    scenario = load_scenario("duel")
    game = Game.new(evolve(scenario, rules=evolve(scenario.rules, action_order=order)), 0)
    assert Host(game, live=False).hint(TABLE).reason.endswith(ending)


def test_shooting_first_is_wanted_when_one_shot_would_end_either_ship():
    game = duel()
    assert (judged := Judgement(game.prompt)).gain_by_moving_last(judged.best[0]) > 0
    for ship in game.state.ships.values():
        ship.boxes = {"fore": 0, "aft": 0, "structure": 1}
    assert (judged := Judgement(game.prompt)).gain_by_moving_last(judged.best[0]) < 0


def hint_at_the_bargain(waiting_brings=""):
    game = Game.new(twist(BARGAIN % waiting_brings), 0)
    while game.prompt.kind != "choice":
        step(game)
    return Host(game, live=False).hint(TABLE)


def test_a_hint_at_a_choice_gives_the_gain_the_cost_and_the_other_options_chances():
    hint = hint_at_the_bargain()
    gain, cost = hint.reason.split(", which matters more than the rest ")
    assert (gain[:11], cost[:13]) == ("red loses 6", "(blue loses 1")
    assert hint.comparison.endswith('% for "Wait".')
    assert hint_at_the_bargain("{ structure = -99, ship = 'red', secret = true }") == hint


@pytest.mark.parametrize(("lower", "warns"), [("blue", True), ("red", False)])
def test_a_hint_says_if_a_later_helm_will_push_the_ship_from_its_task(lower, warns):
    t = traded(table_with(PILOTAGE), 3, 3, lower=lower).go("blue", "movement")
    text = hint_reasons.course_reason(t.battle, t.battle, "blue")
    assert text.startswith('you can work at "Sound" from there')
    assert ("likely to undo that" in text) == warns

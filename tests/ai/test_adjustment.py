"""Trial fights, and how they adjust the win chance of a debrief and of a hint."""

from itertools import pairwise

import pytest
from attrs import evolve

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.playouts import adjustment
from bridge.ai.playouts.adjustment import Adjustment, adjustments, is_unsure
from bridge.ai.playouts.trials import trial_start
from bridge.analysis import debrief
from bridge.battle.rules import engine
from bridge.content.library import load_scenario
from bridge.game.game import Game
from bridge.game.history import PERSON, PROGRAM
from bridge.host.host import Host
from bridge.host.players import TABLE
from bridge.present.battle import hints
from tests.helpers.ai import traded
from tests.helpers.twists import table_with, twist

SECRET_DOOM = """
[[triggers]]
when = "turn"
turn = 2
do = [{ structure = -99, ship = "blue" }]
"""
PILOTAGE = """
tasks = [{ name = "Sound", side = "blue", station = "science", band = 3, successes = 4 }]
objectives = [{ side = "blue", kind = "task", task = "Sound" }]
"""
HARMLESS = SECRET_DOOM.replace('structure = -99, ship = "blue"', 'narrate = "Nothing."')


@pytest.fixture(autouse=True)
def more_trial_fights(few_trial_fights, monkeypatch):
    monkeypatch.setattr(adjustment, "MOST_FIGHTS", 36)


def start_of(scenario):
    return trial_start(engine.start(scenario)[0])


def played(scenario, turns=99):
    game = Game.new(scenario, 0)
    while not game.over and game.state.turn <= turns:
        if (answer := game.programs_answer()) is not None:
            game.record(answer, PROGRAM)
        else:
            game.record(game.suggestion(), PERSON)
    return game


def test_only_a_plain_duel_of_ships_like_those_in_the_fit_is_sure():
    duel = load_scenario("duel")
    giant = evolve(duel.ships[0], ship_class=evolve(duel.ships[0].ship_class, fore=30))
    assert not is_unsure(start_of(duel))
    assert not is_unsure(start_of(evolve(duel, rules=evolve(duel.rules, full_bridge=True))))
    assert is_unsure(start_of(evolve(duel, ships=(giant, duel.ships[1]))))
    assert is_unsure(start_of(evolve(duel, rules=evolve(duel.rules, action_limit=1))))
    assert is_unsure(start_of(load_scenario("convoy")))
    assert is_unsure(start_of(twist(HARMLESS)))


def test_trial_fights_find_a_secret_that_the_network_cannot_see():
    start = start_of(twist(SECRET_DOOM))
    chance = win_chance(start, "blue")
    found = list(adjustments([start], "blue"))
    assert chance == win_chance(start_of(twist(HARMLESS)), "blue")
    assert [(each.fights, each.is_last) for each in found] == [(30, False), (36, True)]
    assert found[-1].applied(start, chance) < 0.2 < 0.4 < chance
    assert found == list(adjustments([start], "blue"))


def test_the_work_ends_the_trial_fights_of_a_costly_battle(monkeypatch):
    monkeypatch.setattr(adjustment, "MOST_WORK", 1)
    [only] = adjustments([start_of(twist(HARMLESS))], "blue")
    assert (only.fights, only.is_last) == (1, True)


def test_a_result_is_not_adjusted():
    end = played(twist(SECRET_DOOM)).state
    assert Adjustment(9, {"constant": 3}).applied(end, 0) == 0


def test_a_debrief_comes_at_once_and_firms_up_and_the_replay_follows_it():
    review = Host(played(twist(SECRET_DOOM)), live=False).review(TABLE)
    chart, judged, firmer, firm = review.debrief("blue")
    assert (chart.mistakes, chart.check_note) == (None, "checking")
    assert firmer.check_note == "checking: 30 trial fights"
    assert firm.check_note == "checked by 36 trial fights"
    assert firm.mistakes == judged.mistakes
    assert firm.moments[0].chance < 0.2 < 0.4 < chart.moments[0].chance
    assert firm.moments[-1].chance == 0
    assert sum(firm.swings.values()) == pytest.approx(-firm.moments[0].chance)
    assert all(b.change == b.chance - a.chance for a, b in pairwise(firm.moments))
    assert review.stop(0).chance == pytest.approx(firm.moments[0].chance)


def test_plain_modes_debrief_gives_the_checked_chances_after_the_rest():
    lines = list(Host(played(twist(SECRET_DOOM)), live=False).review(TABLE).debrief_lines())
    at = next(at for at, line in enumerate(lines) if line.startswith("Checking"))
    assert lines[0].startswith("Debrief for blue. The win chance began at ")
    assert lines[at + 1].startswith("After 36 trial fights, the win chance began at ")
    assert lines[at + 2].startswith("Turn 1 ended at ")


def test_a_plain_duels_debrief_and_an_unfinished_battles_have_no_trial_fights():
    for game in (played(load_scenario("duel")), played(twist(HARMLESS), turns=1)):
        *_, view = Host(game, live=False).review(TABLE).debrief("blue")
        assert (view.check_note, list(debrief.adjustments(game, "blue"))) == ("", [])


def test_a_hints_trial_fights_never_know_a_secret_trigger():
    mine = "[class]\ntriggers = [{ when = 'hit', do = [{ shields = 1 }] }]"
    hosts = [Host(Game.new(twist(each, mine), 0), live=False) for each in (SECRET_DOOM, HARMLESS)]
    first, doomed, harmless = hosts[0].hint(TABLE), *(h.hint(TABLE, checked=True) for h in hosts)
    assert doomed == harmless
    assert (first.is_unchecked, doomed.is_unchecked) == (True, False)
    assert "Win chance (checking): " in first.text
    assert "Win chance (12 trial fights): " in doomed.text
    assert first.order == doomed.order


def test_a_hint_in_a_plain_duel_needs_no_check():
    hint = Host(Game.new(load_scenario("duel"), 0), live=False).hint(TABLE)
    assert not hint.is_unchecked
    assert "Win chance: " in hint.text


@pytest.mark.parametrize(("lower", "warns"), [("blue", True), ("red", False)])
def test_a_hint_says_if_a_later_helm_will_push_the_ship_from_its_task(lower, warns):
    t = traded(table_with(PILOTAGE), 3, 3, lower=lower).go("blue", "movement")
    text = "; ".join(hints._mission_reasons(t.battle, t.battle, "blue"))
    assert text.startswith('you can work at "Sound" from there')
    assert text.endswith("likely to undo that") == warns

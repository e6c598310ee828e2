"""Trial fights, and how they adjust the win chance of a debrief and of a hint."""

from itertools import pairwise

import pytest
from attrs import evolve

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.playouts import adjustment
from bridge.ai.playouts.adjustment import Adjustment, adjustments, is_unsure
from bridge.ai.playouts.trials import trial_start
from bridge.analysis import debrief
from bridge.analysis.debrief_words import SECRETS_NOTE
from bridge.battle.rules import engine
from bridge.content.library import load_scenario
from bridge.game.game import Game
from bridge.game.history import PERSON, PROGRAM
from bridge.host.host import Host
from bridge.host.players import TABLE
from tests.helpers.table import blue, red, ship
from tests.helpers.table import scenario as fleet_of
from tests.helpers.twists import SECRET_DOOM, twist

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
    assert firm.check_note == "give or take 15 (36 fights)"
    assert evolve(firm, trial_fights=240).check_note == "checked by 240 trial fights"
    assert [x.verdict.startswith("Checking") for x in (judged, firmer, firm)] == [True, True, False]
    assert firm.mistakes == judged.mistakes
    assert firm.moments[0].chance < 0.2 < 0.4 < chart.moments[0].chance
    assert firm.moments[-1].chance == 0
    assert sum(firm.swings.values()) == pytest.approx(-firm.moments[0].chance)
    assert all(b.change == b.chance - a.chance for a, b in pairwise(firm.moments))
    assert review.stop(0).chance == pytest.approx(firm.moments[0].chance)


def test_plain_modes_debrief_gives_the_checked_chances_after_the_rest():
    lines = list(Host(played(twist(SECRET_DOOM)), live=False).review(TABLE).debrief_lines())
    at = next(at for at, line in enumerate(lines) if line.startswith("Checking these"))
    assert lines[0].startswith("Debrief for blue. The win chance began at ")
    assert lines[at + 1].startswith("After 36 trial fights, the win chance began at ")
    assert lines[at + 2] == SECRETS_NOTE
    assert lines[at + 3].startswith("Turn 1 ended at ")


def test_a_plain_duels_debrief_and_an_unfinished_battles_have_no_trial_fights():
    for game in (played(load_scenario("duel")), played(twist(HARMLESS), turns=1)):
        *_, view = Host(game, live=False).review(TABLE).debrief("blue")
        assert (view.check_note, list(debrief.adjustments(game, "blue"))) == ("", [])


@pytest.mark.parametrize(
    ("scenario", "has_secrets"),
    [
        (twist(SECRET_DOOM), True),
        (twist(HARMLESS), False),
        (fleet_of(blue(), red(), ship("late", "red", arrives=2)), True),
        (fleet_of(blue(), red(), ship("early", "red")), False),
    ],
)
def test_a_debrief_says_whether_its_chart_counts_secrets_once_the_battle_is_over(
    scenario, has_secrets
):
    assert debrief.counts_secrets(played(scenario), "blue") == has_secrets
    assert not debrief.counts_secrets(played(scenario, turns=0), "blue")

"""The debrief, ratings and `sim`, with triggers, objects, neutrals and tasks."""

from random import Random

import pytest

from bridge.analysis import debrief, debrief_words, sim
from bridge.analysis.contributions import contributions
from bridge.analysis.rating import ratings
from bridge.battle.edits import Begin
from bridge.battle.rules.engine import GmDecision
from bridge.game.game import Game
from bridge.game.history import PERSON, PROGRAM
from tests.helpers.twists import any_twisted_scenario, twist

RESCUE = """
objects = [{ name = "Wreck", band = 4, structure = 6 }]
objectives = [{ side = "blue", kind = "task", task = "Rescue" }]
[[tasks]]
name = "Rescue"
side = "blue"
station = "engineering"
near = "Wreck"
turn = 3
"""
# The desk has no turn limit.
_LAST_TURN = 4


def played(scenario, seed=0, desk=False):
    game = Game.new(scenario, seed, desk=desk)
    while not game.over and game.state.turn <= _LAST_TURN:
        if (answer := game.programs_answer()) is not None:
            game.record(answer, PROGRAM)
        else:
            game.record(game.suggestion(), PERSON)
    return game


@pytest.mark.sampled(13)
@pytest.mark.parametrize("seed", range(200, 212))
def test_a_debriefs_parts_add_up_to_the_whole_change(seed):
    game = played(any_twisted_scenario(Random(seed)), seed, desk=bool(seed % 3))
    moments, mistakes = (
        debrief.win_chance_history(game, "blue"),
        debrief.find_mistakes(game, "blue"),
    )
    whole = moments[-1].chance - moments[0].chance + moments[0].change
    assert sum(debrief.swings(moments, mistakes).values()) == pytest.approx(whole)
    assert all(debrief_words.better_orders(mistake) for mistake in mistakes)


def test_work_at_a_task_is_credited_and_losing_to_the_clock_is_a_loss():
    game = played(twist(f"{RESCUE}successes = 40", alone=True))
    made = game.state.tasks[0].made_by("blue")
    text = debrief_words.contribution_text(contributions(game, "blue")["engineering"])
    assert f"made {made} successes at tasks" in text
    assert debrief.win_chance_history(game, "blue")[-1].chance == 0


def test_sim_counts_the_fights_that_everybody_lost():
    trial = sim.Trial(twist(f"{RESCUE}successes = 40", alone=True))
    figures = sim.report(trial, sim.run(trial, range(3)), 0)
    assert (figures["wins"], figures["draws"], figures["lost_by_all"]) == ({"blue": 0}, 0, 3)


def test_a_mission_with_no_enemy_is_rated_even_while_the_gm_is_being_asked():
    asks = '[[triggers]]\nwhen = "turn"\nturn = 1\nasks_gm = true\ndo = [{ narrate = "Hush." }]'
    game = Game.new(twist(f"{RESCUE}successes = 1\n{asks}", alone=True), 0, desk=True)
    game.record(Begin(), PERSON)
    assert isinstance(game.prompt, GmDecision)
    assert next(ratings(game.state, game.seating)).startswith("The players win about 100%")

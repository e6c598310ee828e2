"""An attempt at a puzzle: how it is judged, what it gives away, and what the record keeps."""

import json
from random import Random

import pytest
from attrs import evolve

from bridge.analysis.puzzles import bundle, lines
from bridge.analysis.puzzles.goals import Goal
from bridge.analysis.puzzles.solver import Solver
from bridge.battle import orders as o
from bridge.core.errors import GameError
from bridge.core.seating import Seat
from bridge.host.puzzles import listing, notes, words
from bridge.host.puzzles.attempt import Attempt
from bridge.host.requests import Request, Reseat, Response
from bridge.present.narration.line import percent
from bridge.storage import service_record
from bridge.storage.saves import save_list as saves
from tests.helpers.hosts import finish, settle, submit
from tests.helpers.puzzles import every_order, failed_attempt, give, puzzle_about, solved_attempt
from tests.helpers.table import Table, blue, red

PUZZLES = bundle.bundled()


def standing(puzzle):
    return listing.entries()[puzzle.number - 1].status


@pytest.mark.sampled(11)
@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.number)
def test_the_best_line_solves_it_and_the_least_effort_does_not(puzzle, home):
    solution = solved_attempt(puzzle).solution
    assert (solution.verdict, solution.yours) == ("Solved at the first try", solution.best)
    assert solution.best.odds == percent(puzzle.odds)
    # A course starts out empty, and an Action on the first order on offer.
    is_a_course = puzzle.battle.phase == "movement"
    idle = failed_attempt(puzzle, 2) if is_a_course else finish(Attempt(puzzle.number, 2))
    assert not idle.solution.solved
    assert (standing(puzzle), service_record.battle_results(), saves.latest()) == (
        "first try",
        {},
        None,
    )


def test_the_dice_change_how_it_ends_and_never_the_verdict():
    puzzle = puzzle_about("soften")
    found = [solved_attempt(puzzle, seed).solution for seed in range(8)]
    assert {(each.solved, each.yours) for each in found} == {(True, found[0].best)}
    assert len({each.luck for each in found}) == 2


def test_a_lucky_poor_line_is_not_solved():
    puzzle = puzzle_about("missile")
    (shot,) = puzzle.best
    attempt = Attempt(puzzle.number)
    shots = (x for x in every_order(attempt.game.waiting) if isinstance(x, o.Fire))
    other = next(
        x for x in shots if (x.target, x.aim) == (shot.target, shot.aim) and x.weapon != shot.weapon
    )
    found = [give(Attempt(puzzle.number, seed), other).solution for seed in range(12)]
    assert {(each.solved, each.yours.odds) for each in found} == {(False, found[0].yours.odds)}
    assert any("You reached" in each.luck for each in found)


@pytest.mark.parametrize("puzzle", PUZZLES[::4], ids=lambda puzzle: puzzle.number)
def test_any_orders_come_to_an_answer_that_is_no_better_than_the_best(puzzle):
    attempt, random = Attempt(puzzle.number, 1), Random(puzzle.number)
    while not attempt.solution:
        give(attempt, random.choice(list(every_order(attempt.game.waiting))))
    assert attempt._judge.players_line(attempt.game).odds <= puzzle.odds + 1e-8


def test_a_typed_speech_and_something_else_are_only_extras():
    puzzle = puzzle_about("soften")
    attempt = Attempt(puzzle.number, 1)
    speech = o.Speak(puzzle.goal.ship, "comms", "We have them now / Hold on to something")
    assert give(attempt, speech, *puzzle.best).solution.solved
    wasteful = give(
        Attempt(puzzle.number, 1), o.Improvise(puzzle.goal.ship, "engineering", "Hum", 3)
    )
    assert finish(wasteful).solution.yours.odds == "0%"


def test_an_enemy_replies_as_the_briefing_says(monkeypatch):
    t = Table(blue(fore=1, aft=1, structure=2), red(minor=True)).go("blue", "action")
    t.blue.maneuvers, t.blue.tally.acted, t.red.maneuvers = 0, ("helm", "science"), 1
    goal = Goal("survive", "blue", "blue", 1)
    solver = Solver(goal)
    best, _ = lines.best_and_rival(solver, solver.node(t.battle))
    puzzle = evolve(PUZZLES[0], goal=goal, battle=t.battle, best=best.orders)
    monkeypatch.setattr(bundle, "bundled", lambda: (puzzle,))
    attempt = solved_attempt(puzzle)
    assert (attempt.solution.solved, attempt.solution.best.odds) == (True, percent(best.odds))
    assert any(isinstance(s.answer, o.Fire) and s.answer.ship == "red" for s in attempt.game.played)
    assert "Action comes after yours. It will fire 1 shot at your engines" in words.briefing(puzzle)
    assert not failed_attempt(puzzle).solution.solved
    assert service_record.battle_results() == {}


def test_each_defence_has_its_own_note_and_no_note_is_left_over():
    written = notes.written()
    assert {p.key for p in PUZZLES if p.goal.must_last} <= {*written} <= {p.key for p in PUZZLES}
    assert len({note.title for note in written.values()}) == len(written)


def test_a_course_has_no_forecast():
    attempt = Attempt(puzzle_about("turn").number)
    assert attempt.forecast(attempt.keyboard, None) is None
    view = attempt.snapshot(attempt.keyboard).decision
    assert (view.has_forecasts, view.instruments["helm"]) == (False, {})


def test_an_order_that_is_undone_does_not_count():
    puzzle = puzzle_about("turn")
    attempt = give(Attempt(puzzle.number, 1), o.Spool(puzzle.goal.ship, "helm"))
    submit(attempt, Request.UNDO).checked()
    assert give(attempt, *puzzle.best).solution.solved
    assert "is over" in submit(attempt, Request.UNDO).refusal


def test_nothing_is_suggested_and_no_station_can_be_left_to_its_officer():
    attempt = Attempt(puzzle_about("turn").number)
    now = attempt.snapshot(attempt.keyboard)
    assert now.decision.suggested == now.decision.preselected
    helms = [offer.order for offer in now.decision.offers if offer.station == "helm"]
    assert now.decision.preselected.order == helms[0]
    assert now.seats == ()
    assert submit(attempt, Reseat(now.decision.actor, Seat("commander"))).refusal


@pytest.mark.parametrize("idea", ["turn", "breach"])
def test_hints_lead_to_the_best_line_which_is_then_not_counted(idea):
    puzzle = puzzle_about(idea)
    attempt = Attempt(puzzle.number, 1)
    while not attempt.solution:
        submit(attempt, Response(attempt.hint(attempt.keyboard).order)).checked()
        settle(attempt)
    assert attempt.solution.yours.odds == attempt.solution.best.odds
    assert (attempt.solution.verdict, standing(puzzle)) == ("Found with a hint", "tried")


def test_starting_again_after_a_hint_is_no_first_try():
    attempt = Attempt(1)
    attempt.hint(attempt.keyboard)
    assert solved_attempt(PUZZLES[0]).solution.verdict == "Solved"


def test_the_record_counts_each_puzzle_once_and_keeps_its_best():
    first, second, third = PUZZLES[:3]
    (
        failed_attempt(first),
        solved_attempt(first),
        solved_attempt(second),
        failed_attempt(second),
        solved_attempt(second),
        failed_attempt(third),
    )
    assert [each.status for each in listing.entries()[:4]] == ["solved", "first try", "tried", ""]
    assert listing.progress_text() == f"2 of {len(PUZZLES)} solved, 1 at the first try"
    assert [listing.next_unsolved(after) for after in (0, 3, len(PUZZLES))] == [3, 4, 3]


def test_battles_and_odd_lines_in_the_record_are_left_as_they_are(home):
    battle = {
        "game": "0a",
        "date": "2026-01-01",
        "scenario": "Duel",
        "level": "cadet",
        "result": "won",
    }
    odd = [
        battle,
        ["puzzle"],
        {"puzzle": [], "solved": True},
        {"puzzle": PUZZLES[1].key, "solved": 1},
    ]
    before = "\n".join([*map(json.dumps, odd), '{"puzzle": "cut sh'])
    (home / "record.jsonl").write_text(before, "utf-8")
    solved_attempt(PUZZLES[0])
    assert (home / "record.jsonl").read_text("utf-8").startswith(before)
    assert service_record.battle_results() == {("Duel", "cadet"): {"won": 1}}
    assert listing.progress_text().startswith("1 of")


def test_a_record_that_cannot_be_written_is_told_of(home):
    (home / "record.jsonl").mkdir()
    attempt = solved_attempt(PUZZLES[0])
    assert attempt.solution.solved
    assert "is not counted" in attempt.snapshot(attempt.keyboard).record_problem


@pytest.mark.parametrize("number", [0, len(PUZZLES) + 1])
def test_an_unknown_number_is_refused(number):
    with pytest.raises(GameError, match=f"from 1 to {len(PUZZLES)}"):
        Attempt(number)

"""The bundled puzzles are what they claim to be."""

import gzip
import json
from collections import Counter

import pytest

from bridge.analysis.puzzles import bundle, ideas, lines
from bridge.analysis.puzzles.solver import EQUAL, Solver
from bridge.battle import orders as o
from tests.helpers.puzzles import every_order

PUZZLES = bundle.bundled()


def test_there_are_enough_of_every_grade_and_of_many_ideas():
    grades = [puzzle.grade for puzzle in PUZZLES]
    assert [puzzle.number for puzzle in PUZZLES] == list(range(1, len(PUZZLES) + 1))
    assert len({puzzle.key for puzzle in PUZZLES}) == len(PUZZLES) >= 30
    assert grades == sorted(grades, key=bundle.GRADES.index)
    assert min(map(Counter(grades).get, bundle.GRADES)) >= 5
    assert len({puzzle.idea for puzzle in PUZZLES}) >= 8
    assert len({puzzle.goal.kind for puzzle in PUZZLES}) >= 5


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.number)
def test_the_stored_answer_is_the_solvers_and_is_clearly_best(puzzle):
    solver = Solver(puzzle.goal)
    root = solver.node(puzzle.battle)
    best, rival = lines.best_and_rival(solver, root)
    without = ideas.odds_without(solver, root, ideas.IDEAS[puzzle.idea])
    assert best.orders == puzzle.best
    assert (best.odds, rival, without) == pytest.approx(
        (puzzle.odds, puzzle.rival, puzzle.without), abs=1e-8
    )
    assert best.odds - max(rival, without) >= lines.MARGIN


@pytest.mark.parametrize("puzzle", PUZZLES[::5], ids=lambda puzzle: puzzle.number)
def test_no_order_that_the_solver_leaves_out_does_better_than_the_last_of_the_best_line(puzzle):
    solver = Solver(puzzle.goal)
    line = lines.line_of_orders(solver, solver.node(puzzle.battle), puzzle.best)
    node, last = [step for step in line.steps if not isinstance(step[1], o.EndPhase)][-1]
    alike = (order for order in every_order(node.decision) if type(order) is type(last))
    assert max(solver.chance_after(node, order) for order in alike) < solver.chance(node) + EQUAL


def test_the_puzzles_load_when_states_have_gained_fields_and_stay_small():
    raw = bundle.pack(PUZZLES)
    assert bundle.unpack(raw) == PUZZLES
    assert len(raw) < 40_000
    data = json.loads(gzip.decompress(raw))
    for ship in data["puzzles"][0]["battle"]["ships"].values():
        del ship["tally"]["exposed"], ship["recalled"]
    assert bundle.unpack(gzip.compress(json.dumps(data).encode()))[0].best == PUZZLES[0].best

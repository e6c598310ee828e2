"""The bundled puzzles are what they claim to be."""

import gzip
import json
from collections import Counter

import pytest

from benchmarks import mine_puzzles, puzzle_positions
from bridge.analysis.puzzles import bundle, ideas, lines
from bridge.analysis.puzzles.solver import EQUAL, Solver
from bridge.battle import orders as o
from tests.helpers.puzzles import every_order, share_met

PUZZLES = bundle.bundled()
# Players' records have these keys in them.
RELEASED = """
    ced04291a7cd 7d885696fc11 e7c0271c9b8a 8b97d97fa388 908617efd175 d6f2b643b616 5fadecd51634
    e270e90bf032 ebebf04ea0b2 fe38c2fc633f 95b657e09931 a74934726a73 452f2627d491 994778137305
    e7abc1372b5d 22aa99d13cf4 9e369614b441 52dee7c49d66 14823a8aafd0 d3fb8f4fad60 eb7fd2dad208
    cba1a34ab96c abf19898bfad efede6cb06ec 4460c12a06a2 d557a714dc53 c6f0a19e0599 a34c7ded3d15
    73c886ec9556 6234e3324cb5 a6699e0bfb63 269fb150ced2
"""


def test_there_are_enough_of_every_grade_and_of_many_ideas():
    grades = [puzzle.grade for puzzle in PUZZLES]
    assert [puzzle.number for puzzle in PUZZLES] == list(range(1, len(PUZZLES) + 1))
    assert len({puzzle.key for puzzle in PUZZLES}) == len(PUZZLES) >= 30
    assert grades == sorted(grades, key=bundle.GRADES.index)
    assert min(map(Counter(grades).get, bundle.GRADES)) >= 5
    assert len({puzzle.idea for puzzle in PUZZLES}) >= 8
    assert len({puzzle.goal.kind for puzzle in PUZZLES}) >= 5


def test_there_are_several_of_each_theme_and_the_released_ones_keep_their_keys():
    themes = Counter(puzzle_positions.theme(puzzle.battle, puzzle.goal) for puzzle in PUZZLES)
    assert min(themes[theme] for theme in puzzle_positions.THEMES) >= 4
    assert {puzzle.key for puzzle in PUZZLES} >= {*RELEASED.split()}


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.number)
@pytest.mark.sampled(3)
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


@pytest.mark.parametrize(
    "puzzle", [each for each in PUZZLES if each.goal.must_last], ids=lambda puzzle: puzzle.number
)
@pytest.mark.sampled(6)
def test_a_defence_works_as_often_as_is_claimed_with_real_dice_and_nothing_forgotten(puzzle):
    plays = 200
    spread = (puzzle.odds * (1 - puzzle.odds) / plays) ** 0.5
    assert share_met(puzzle, plays) == pytest.approx(
        puzzle.odds, abs=3 * spread + mine_puzzles.ADAPTING
    )


def test_the_puzzles_load_when_states_have_gained_fields_and_stay_small():
    raw = bundle.pack(PUZZLES)
    assert bundle.unpack(raw) == PUZZLES
    assert len(raw) < 40_000
    data = json.loads(gzip.decompress(raw))
    for ship in data["puzzles"][0]["battle"]["ships"].values():
        del ship["tally"]["exposed"], ship["recalled"]
    assert bundle.unpack(gzip.compress(json.dumps(data).encode()))[0].best == PUZZLES[0].best

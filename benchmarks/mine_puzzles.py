"""Mine the bundled puzzles from self-play: python -m benchmarks.mine_puzzles

Work is counted in the solver's steps and never in seconds, so the same code writes the same file.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from hashlib import blake2b
from operator import attrgetter
from pathlib import Path
from statistics import median
from typing import NamedTuple

from attrs import evolve

from bridge.analysis.puzzles import bundle, ideas, lines
from bridge.analysis.puzzles.bundle import GRADES, Puzzle
from bridge.analysis.puzzles.goals import Goal
from bridge.analysis.puzzles.replies import reply
from bridge.analysis.puzzles.solver import EQUAL, Node, Solver, TooLarge
from bridge.battle import orders as o
from bridge.battle.rules import engine
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Battle
from bridge.core.dice import Dice
from bridge.core.prompts import Roll
from bridge.core.seeded import seeded_throw

from .puzzle_positions import SEARCHES, Search, category, commanders_order, goals, positions, theme

LEAST_ODDS = 0.3
# The best line, given whatever the dice do, comes this near to play that adapts to them.
ADAPTING = 0.02
_PLAYS = 200
# How many puzzles are wanted of each theme.
WANTED = {"attack": 31, "course": 8, "reply": 4, "warning": 8}


class Candidate(NamedTuple):
    """A puzzle that was found, with the figures by which it is graded and chosen."""

    puzzle: Puzzle
    # How many ideas it needs, the odds of the commander's own line, and the solver's steps.
    needs: int
    commanders_odds: float
    steps: int


def _obvious_order(node: Node) -> o.Order:
    """The first weapon that bears, at the hull, with no dice added; or else nothing."""
    decision = node.decision
    shots = (x for x in decision.legal() if isinstance(x, o.Fire) and x.aim == "hull")
    return next(shots, end_phase(decision.battle.ships[decision.actor], decision.kind))


def examine(battle: Battle, solver: Solver, source: str) -> Candidate | str:
    """The puzzle in a position, or why there is none."""
    root = solver.node(battle)
    if solver.chance(root) < LEAST_ODDS:
        return "poor odds"
    if solver.chance_after(root, solver.options(root)[0]) > 1 - EQUAL:
        return "nothing to do"
    best, rival = lines.best_and_rival(solver, root)
    if best.odds - rival < lines.MARGIN:
        return "no clear best"
    if solver.mean(best.spread) < best.odds - ADAPTING:
        return "no one line"
    steps = solver.steps
    solver.limit *= 2
    if lines.play_line(solver, root, _obvious_order).odds > best.odds - lines.MARGIN:
        return "too obvious"
    needed = {
        k: gain for k, gain in ideas.gains_by_idea(solver, best).items() if gain >= lines.MARGIN
    }
    if not needed:
        return "no idea"
    idea, goal = next(iter(needed)), solver.goal
    commanders_odds = lines.play_line(solver, root, lambda n: commanders_order(n.decision)).odds
    key = blake2b(f"{source}/{goal}/{battle.phase}".encode(), digest_size=6).hexdigest()
    odds, rival, without = (round(x, 9) for x in (best.odds, rival, best.odds - needed[idea]))
    puzzle = Puzzle(0, "", idea, goal, battle, best.orders, odds, rival, without, key, source)
    return Candidate(puzzle, len(needed), commanders_odds, steps)


def is_met_in_play(puzzle: Puzzle, seed: int, choose: Callable[[BattleDecision], o.Order]) -> bool:
    """Whether a player meets the goal with seeded dice, and with none of the solver's savings."""
    battle, goal = puzzle.battle.copy(), puzzle.goal
    while (met := goal.met(battle)) is None:
        if isinstance(prompt := engine.prompt(battle), Roll):
            engine.apply(battle, Dice(tuple(seeded_throw(seed, pool) for pool in prompt.pools)))
        else:
            assert isinstance(prompt, BattleDecision)
            engine.apply(battle, choose(prompt) if battle.up == goal.ship else reply(battle, goal))
    return met


def _is_missed_by_the_commander(find: Candidate) -> bool:
    """Whether the commander's line is clearly worse than the best.

    The solver's positions hide things that it would weigh, so it also plays the whole position.
    """
    puzzle = find.puzzle
    if find.commanders_odds > puzzle.odds - lines.MARGIN:
        return False
    met = sum(is_met_in_play(puzzle, seed, commanders_order) for seed in range(_PLAYS))
    return met / _PLAYS < puzzle.odds - lines.NEAR_ENOUGH


def mine(search: Search) -> Iterator[Candidate]:
    """Yield a search's puzzles that the commander gets wrong, one at most for a goal in a turn."""
    spent, reasons = Counter[object](), Counter[str]()
    for fight in range(search.fights):
        settled = set[Goal]()
        for battle, source in positions(search, fight):
            for goal in goals(battle):
                wanted = goal.kind in search.goals and theme(battle, goal) in search.themes
                if not wanted or evolve(goal, floor=1) in settled:
                    continue
                if (sort := category(battle, goal)) is None:
                    continue
                if spent[sort] > search.allowance * fight:
                    continue
                solver = Solver(goal, search.most_steps)
                try:
                    found = examine(battle.copy(), solver, source)
                except TooLarge:
                    found = "too large"
                if isinstance(found, Candidate) and not _is_missed_by_the_commander(found):
                    found = "the commander finds it"
                spent[sort] += solver.steps
                reasons[found if isinstance(found, str) else "puzzles"] += 1
                if isinstance(found, Candidate):
                    settled.add(evolve(goal, floor=1))
                    yield found
    print(f"{reasons.total()} positions:", dict(reasons.most_common()))


def still_holding(puzzles: Iterable[Puzzle]) -> Iterator[Candidate]:
    """Solve puzzles again under today's rules, and yield those that hold, with their own keys."""
    for puzzle in puzzles:
        found = examine(puzzle.battle, Solver(puzzle.goal), puzzle.source)
        if isinstance(found, str):
            print(f"Puzzle {puzzle.number} is dropped: {found}")
        else:
            yield found._replace(puzzle=evolve(found.puzzle, key=puzzle.key))


def _orders(find: Candidate) -> int:
    return sum(not isinstance(order, o.EndPhase) for order in find.puzzle.best)


def grade(find: Candidate) -> str:
    """Two points for each order of the best line, and one for each idea that it needs."""
    points = 2 * _orders(find) + find.needs
    return GRADES[(points > 4) + (points > 6)]


def _traits(find: Candidate) -> list[object]:
    """What two puzzles had better not share. A trait that is listed twice counts double."""
    puzzle = find.puzzle
    goal, ships = puzzle.goal, puzzle.battle.ships
    classes = ships[goal.ship].spec.name, ships[goal.subject].spec.name
    idea, lesson = ("idea", puzzle.idea), (puzzle.idea, goal.kind)
    sorts = frozenset(map(type, puzzle.best)) - {o.StandUp}, goal.defensive
    return [*[idea, lesson, sorts] * 3, goal.kind, puzzle.battle.title, classes, classes[0]]


def _outline(find: Candidate) -> tuple[object, ...]:
    """What two puzzles share only if they are as good as the same."""
    return find.puzzle.battle.title, round(find.puzzle.odds, 2)


def _theme_of(find: Candidate) -> str:
    return theme(find.puzzle.battle, find.puzzle.goal)


def most_varied(kept: list[Candidate], finds: list[Candidate]) -> list[Candidate]:
    """Add finds to the puzzles that are kept, until each theme has as many as are wanted.

    Each is the least like those so far and, of equals, the longest.
    """
    picked = [*kept]
    finds = [*{_outline(find): find for find in finds}.values()]
    while True:
        themes, taken = Counter(map(_theme_of, picked)), {*map(_outline, picked)}
        finds = [f for f in finds if themes[_theme_of(f)] < WANTED[_theme_of(f)]]
        if not (finds := [find for find in finds if _outline(find) not in taken]):
            return sorted(picked, key=lambda find: GRADES.index(grade(find)))
        used = Counter(trait for find in picked for trait in {*_traits(find)})
        picked.append(min(finds, key=lambda f: sum(used[x] for x in _traits(f)) - 4 * _orders(f)))


def write(picked: list[Candidate]) -> None:
    puzzles = [evolve(f.puzzle, number=n, grade=grade(f)) for n, f in enumerate(picked, 1)]
    Path(bundle.__file__).with_name(bundle.FILE).write_bytes(bundle.pack(puzzles))
    margins = [100 * (each.odds - each.rival) for each in puzzles]
    missed = sum(map(_is_missed_by_the_commander, picked))
    print(f"{len(puzzles)} puzzles; the commander fails {missed}")
    print(f"margins {min(margins):.1f} to {max(margins):.1f}, median {median(margins):.1f}")
    print(dict(Counter(map(_theme_of, picked)).most_common()))
    for trait in ("grade", "idea", "goal.kind", "battle.phase", "battle.title"):
        print(dict(Counter(map(attrgetter(trait), puzzles)).most_common()))


def main() -> None:
    kept = list(still_holding(bundle.bundled()))
    finds = [find for search in SEARCHES.values() for find in mine(search)]
    print(f"{len(kept)} puzzles still hold, and there are {len(finds)} finds")
    write(most_varied(kept, finds))


if __name__ == "__main__":
    main()

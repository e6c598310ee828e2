"""Checks on the puzzle solver that share none of its short cuts, and playing a puzzle."""

from itertools import product
from math import prod

from attrs import evolve

from benchmarks.mine_puzzles import is_met_in_play
from bridge.analysis.puzzles import bundle
from bridge.battle import orders as o
from bridge.battle.rules import engine
from bridge.battle.rules.turn import end_phase
from bridge.core import odds
from bridge.core.dice import Dice, Throw
from bridge.core.prompts import Roll
from bridge.host.puzzles.attempt import Attempt
from bridge.host.puzzles.notes import note_on
from tests.helpers.hosts import settle, submit


def every_order(decision):
    """Each legal order, with each boost that it can take."""
    ship = decision.battle.ships[decision.actor]
    for order in decision.legal():
        if not isinstance(order, o.RollOrder):
            yield order
            continue
        aspects = [None, *range(len(ship.crew.sheets[order.officer].aspects))]
        for boost in product(range(len(ship.speech_dice) + 1), (False, True), aspects, aspects):
            if not decision.why_not(boosted := evolve(order, boost=o.Boost(*boost))):
                yield boosted


def by_brute_force(battle, goal, choose):
    """The chance of the goal when `choose(decision)` gives the orders to try, for any ship."""
    if (met := goal.met(battle)) is not None:
        return float(met)

    def then(answer):
        engine.apply(after := battle.copy(), answer)
        return by_brute_force(after, goal, choose)

    def throws(pool):
        if pool.sides:
            return [(1 / pool.sides, Throw((face + 1,))) for face in range(pool.sides)]
        chances = odds.distribution(pool.size, {"rocked": 1, "attack": 9}.get(pool.kind))
        return [(chance, Throw(successes=n)) for n, chance in enumerate(chances)]

    prompt = engine.prompt(battle)
    if not isinstance(prompt, Roll):
        return max(map(then, choose(prompt)))
    falls = (zip(*fall, strict=True) for fall in product(*map(throws, prompt.pools)))
    # Falls too rare to move a figure at the tests' tolerance are left out.
    return sum(prod(chances) * then(Dice(dice)) for chances, dice in falls if prod(chances) > 1e-5)


def share_met(puzzle, plays):
    """How often the best orders meet the goal, given whatever the seeded dice do."""

    def is_met(seed):
        orders = iter(puzzle.best)

        def choose(decision):
            allowed = (order for order in orders if not decision.why_not(order))
            return next(allowed, end_phase(decision.battle.ships[decision.actor], decision.kind))

        return is_met_in_play(puzzle, seed, choose)

    return sum(map(is_met, range(plays))) / plays


def puzzle_about(idea):
    """The first bundled puzzle that teaches an idea, and is no defence."""
    return next(p for p in bundle.bundled() if p.idea == idea and not p.goal.must_last)


def puzzle_called(title):
    return next(puzzle for puzzle in bundle.bundled() if note_on(puzzle).title == title)


def give(attempt, *orders):
    for order in orders:
        submit(attempt, order).checked()
        settle(attempt)
    return attempt


def solved_attempt(puzzle, seed=1):
    return give(Attempt(puzzle.number, seed), *puzzle.best)


def failed_attempt(puzzle, seed=1):
    attempt = Attempt(puzzle.number, seed)
    while not attempt.solution:
        give(attempt, o.EndPhase(puzzle.goal.ship, "captain"))
    return attempt

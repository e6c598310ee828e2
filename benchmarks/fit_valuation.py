"""Refit the weights of a ship's value to self-play: python -m benchmarks.fit_valuation."""

import argparse
from collections.abc import Iterable
from multiprocessing import Pool
from operator import mul
from pathlib import Path
from random import Random
from typing import NamedTuple

from attrs import evolve

from bridge.ai.evaluate import valuation
from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.battle.rules import engine
from bridge.battle.scenario import ShipSetup
from bridge.battle.specs import Crew, ShipClass
from bridge.battle.state import AttackModifier, Battle, Ship
from bridge.content.library import files, load_crew, load_scenario, load_ship
from bridge.core.seeded import fight_seed
from bridge.core.terms import ARCS, BANDS, FACINGS

FILE = Path(valuation.__file__).with_name("weights.toml")
NAMES = tuple(valuation.WEIGHTS)
HEADER = (
    "# Log odds for one unit of each feature in valuation.py.\n"
    "# Written by `python -m benchmarks.fit_valuation`.\n"
)
# How much of a turn's target comes from later turns and the result, not from the next turn's
# estimate. Less than all of it leaves out most of the later dice, at the price of a little bias.
TRACE = 0.5
RIDGE = 1.0
ROUNDS = 8

Row = list[float]


class SampledDuel(NamedTuple):
    """The first ship's features less the second's at the start of each turn, and its result."""

    turns: list[Row]
    result: float


def _random_setup(
    setup: ShipSetup, rng: Random, classes: list[ShipClass], crews: list[Crew]
) -> ShipSetup:
    return evolve(
        setup,
        ship_class=rng.choice(classes),
        crew=rng.choice(crews),
        band=rng.randint(1, BANDS),
        facing=rng.choice(FACINGS),
        minor=rng.random() < 0.08,
    )


def _damage_at_random(ship: Ship, enemy: Ship, rng: Random) -> None:
    """Deal out troubles at random, so that each one's cost is told apart from its usual causes."""
    ship.boxes["structure"] -= rng.randrange(ship.structure) * (rng.random() < 0.6)
    for arc in ARCS:
        ship.boxes[arc] = rng.randint(0, ship.boxes[arc])
    ship.conditions = {system: 0 for system in ship.spec.systems if rng.random() < 0.2}
    ship.speech_dice = ("comms",) * rng.randint(0, 5)
    if ship.minor:
        ship.speech_dice = ()
    if rng.random() < 0.4:
        ship.scans[enemy.id] = AttackModifier(2, 1)
    if rng.random() < 0.4:
        ship.rattled = AttackModifier(2, 1)
    for officer in ship.officers.values():
        officer.courage = min(officer.courage, rng.choice((0, 1, 2, 3, 5, 5)))
        officer.aspects_used = (0,) if rng.random() < 0.5 else ()
        officer.misses_action = officer.misses_movement = rng.random() < 0.2


def _feature_difference(battle: Battle) -> Row:
    ours, theirs = [valuation.features(battle, ship) for ship in battle.ships.values()]
    return [float(ours.get(name, 0) - theirs.get(name, 0)) for name in NAMES]


def play(seeds: Iterable[int]) -> list[SampledDuel]:
    """Duels between commanders: the bundled one, and others of any classes, crews and damage."""
    duel, fights = load_scenario("duel"), []
    classes = [spec for spec in map(load_ship, files("ship")) if spec.weapons]
    crews = [*map(load_crew, files("crew"))]
    for seed in seeds:
        rng, scenario = Random(seed), duel
        if rng.random() < 0.3:
            ships = tuple(_random_setup(setup, rng, classes, crews) for setup in duel.ships)
            scenario = evolve(duel, ships=ships)
        battle, _ = engine.start(scenario)
        ours, theirs = battle.ships.values()
        if rng.random() < 0.7:
            _damage_at_random(ours, theirs, rng)
            _damage_at_random(theirs, ours, rng)
        turns = [_feature_difference(battle)]
        for _ in play_out(battle, seed, lambda _: LEVELS["commander"]):
            if battle.turn > len(turns):
                turns.append(_feature_difference(battle))
        assert battle.outcome is not None
        winners = battle.outcome.winners
        fights.append(SampledDuel(turns, float(ours.side in winners) if winners else 0.5))
    return fights


def _dot(a: Row, b: Row) -> float:
    total: float = sum(map(mul, a, b))
    return total


def _solve(matrix: list[Row], right: Row) -> Row:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    rows = [[*row, value] for row, value in zip(matrix, right, strict=True)]
    for at in range(len(rows)):
        pivot = [value / rows[at][at] for value in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[-1] for row in rows]


def fit(fights: list[SampledDuel]) -> dict[str, float]:
    """Logistic regression by Newton's method, on temporal-difference targets."""
    rows = [row for fight in fights for row in reversed(fight.turns)]
    columns = [list(column) for column in zip(*rows, strict=True)]
    weights = [0.0] * len(NAMES)
    for number in range(ROUNDS):
        chances = [valuation.logistic(_dot(weights, row)) for row in rows]
        # The first rounds have no estimates worth leaning on.
        trace = 1.0 if number < ROUNDS // 2 else TRACE
        errors: Row = []
        for fight in fights:
            target = fight.result
            for _ in fight.turns:
                chance = chances[len(errors)]
                errors.append(target - chance)
                target = trace * target + (1 - trace) * chance
        spread = [chance * (1 - chance) for chance in chances]
        curvature = [
            [_dot(scaled, other) + RIDGE * (other is column) for other in columns]
            for column in columns
            for scaled in [list(map(mul, column, spread))]
        ]
        slope = [_dot(c, errors) - RIDGE * w for c, w in zip(columns, weights, strict=True)]
        weights = [w + step for w, step in zip(weights, _solve(curvature, slope), strict=True)]
    return dict(zip(NAMES, weights, strict=True))


def as_toml(weights: dict[str, float]) -> str:
    return HEADER + "".join(f"{name} = {weight:.4f}\n" for name, weight in weights.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=12_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--output", type=Path, default=FILE)
    args = parser.parse_args()
    if min(args.fights, args.jobs) < 1:
        parser.error("--fights and --jobs must be at least 1")
    seeds = [fight_seed(args.seed, number) for number in range(args.fights)]
    with Pool(args.jobs) as pool:
        shares = pool.map(play, [seeds[at : at + 500] for at in range(0, len(seeds), 500)])
    text = as_toml(fit([fight for share in shares for fight in share]))
    args.output.write_text(text, encoding="utf-8")
    print(text, end="")


if __name__ == "__main__":
    main()

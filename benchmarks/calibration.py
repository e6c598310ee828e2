"""Win chance against real results, by tenths: python -m benchmarks.calibration."""

import argparse
from collections import defaultdict
from random import Random
from statistics import fmean
from typing import NamedTuple

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.analysis.sim import fight_seed
from bridge.battle.rules import engine
from bridge.battle.specs import Scenario
from bridge.content.library import load_scenario
from bridge.core.errors import GameError

# The weights are fitted on seed 0.
UNSEEN_SEED = 1_000_003
# Neighbouring moments of a fight say much the same, so only this share of them is asked about.
SAMPLED = 0.1


class Tenth(NamedTuple):
    number: int
    moments: int
    predicted: float
    real: float

    @property
    def gap(self) -> float:
        return abs(self.predicted - self.real)


def measure(scenario: Scenario, fights: int, seed: int = UNSEEN_SEED) -> list[Tenth]:
    """The first side's win chance against its results, at all kinds of moment, by commanders."""
    side, rng = scenario.sides[0], Random(seed)
    tenths: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for number in range(fights):
        battle, _ = engine.start(scenario)
        steps = play_out(battle, fight_seed(seed, number), lambda _: LEVELS["commander"])
        chances = [
            win_chance(battle, side)
            for _ in steps
            if battle.outcome is None and rng.random() < SAMPLED
        ]
        result = win_chance(battle, side)
        for chance in chances:
            tenths[min(9, int(10 * chance))].append((chance, result))
    return [
        Tenth(number, len(pairs), fmean(p for p, _ in pairs), fmean(r for _, r in pairs))
        for number, pairs in sorted(tenths.items())
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default="duel")
    parser.add_argument("--fights", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=UNSEEN_SEED)
    args = parser.parse_args()
    try:
        tenths = measure(load_scenario(args.scenario), args.fights, args.seed)
    except GameError as error:
        parser.error(str(error))
    print("Tenth    Moments  Predicted    Real")
    for number, moments, predicted, real in tenths:
        print(f"{10 * number:2}-{10 * number + 10:<4} {moments:8} {predicted:10.1%} {real:7.1%}")
    print(f"Widest gap: {100 * max((tenth.gap for tenth in tenths), default=0):.1f} points")


if __name__ == "__main__":
    main()

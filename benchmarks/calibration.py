"""The win chance against real results: python -m benchmarks.calibration [SCENARIO...]"""

from collections import defaultdict
from random import Random
from statistics import fmean
from typing import NamedTuple

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.analysis.sim import fight_seed
from bridge.battle.rules import engine
from bridge.battle.scenario import Scenario

from . import trials

FIGHTS = 1_000
# Neighbouring moments of a fight say much the same, so only this share of them is asked about.
SAMPLED = 0.03


class Tenth(NamedTuple):
    number: int
    moments: int
    predicted: float
    real: float

    @property
    def gap(self) -> float:
        return abs(self.predicted - self.real)


def measure(scenario: Scenario, fights: int, seed: int = trials.SEED + 2) -> list[Tenth]:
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


def mean_gap(tenths: list[Tenth]) -> float:
    return fmean([tenth.gap for tenth in tenths], [tenth.moments for tenth in tenths])


def _measured(task: tuple[str, int]) -> list[Tenth]:
    return measure(trials.scenario_named(task[0]), task[1])


def main() -> None:
    print("| Scenario | Mean gap | Mean estimate less result |\n|---|---|---|")
    for name, tenths in trials.for_each(_measured, FIGHTS, __doc__):
        if tenths:
            bias = fmean([t.predicted - t.real for t in tenths], [t.moments for t in tenths])
            print(f"| `{name}` | {100 * mean_gap(tenths):.1f} | {100 * bias:+.1f} |", flush=True)


if __name__ == "__main__":
    main()

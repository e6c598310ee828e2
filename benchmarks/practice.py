"""What the admiral adds in the players' seat: python -m benchmarks.practice [SCENARIO...]"""

import time
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from bridge.ai.levels.index import LEVELS
from bridge.core.seeded import fight_seed

from . import trials

FIGHTS = 50


class Gain(NamedTuple):
    commander: float
    admiral: float
    # Half the 95% interval of their difference, and the processor time of an admiral's fight.
    error: float
    seconds: float


def measure(task: tuple[str, int]) -> Gain:
    """Both levels fight on the same seeds."""
    scenario, fights = trials.scenario_named(task[0]), task[1]

    def results(level: str) -> list[float]:
        seeds = (fight_seed(trials.SEED, number) for number in range(fights))
        ends = (trials.fight(scenario, seed, LEVELS[level]) for seed in seeds)
        return [trials.players_share(scenario, end) for end in ends]

    usual, started = results("commander"), time.process_time()
    searched = results("admiral")
    spread = stdev(ours - theirs for ours, theirs in zip(searched, usual, strict=True))
    seconds = (time.process_time() - started) / fights
    return Gain(fmean(usual), fmean(searched), 1.96 * spread / sqrt(fights), seconds)


def main() -> None:
    print("| Scenario | Commander | Admiral | Points added | Seconds |\n|---|---|---|---|---|")
    gains = []
    for name, found in trials.for_each(measure, FIGHTS, __doc__):
        gains.append(100 * (found.admiral - found.commander))
        shares = f"{found.commander:.0%} | {found.admiral:.0%}"
        added = f"{gains[-1]:+.0f} ± {100 * found.error:.0f}"
        print(f"| `{name}` | {shares} | {added} | {found.seconds:.1f} |", flush=True)
    print(f"Mean: {fmean(gains):+.1f} points")


if __name__ == "__main__":
    main()

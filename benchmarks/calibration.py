"""The win chance against real results: python -m benchmarks.calibration [SCENARIO...]"""

import time
from collections import defaultdict
from random import Random
from statistics import fmean
from typing import NamedTuple

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.ai.playouts.adjustment import Adjustment, adjustments, is_unsure
from bridge.ai.playouts.trials import trial_start
from bridge.battle.rules import engine
from bridge.battle.scenario import Scenario
from bridge.core.seeded import fight_seed

from . import trials

FIGHTS = 400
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


def _tenths(moments: list[tuple[float, float]]) -> list[Tenth]:
    """Sort some chances, each with its fight's result, by tenths."""
    tenths: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for chance, result in moments:
        tenths[min(9, int(10 * chance))].append((chance, result))
    return [
        Tenth(number, len(pairs), fmean(p for p, _ in pairs), fmean(r for _, r in pairs))
        for number, pairs in sorted(tenths.items())
    ]


class Calibration(NamedTuple):
    """The network's own chances against results, and those of the debrief once it has firmed up."""

    network: list[Tenth]
    debrief: list[Tenth]
    trial_fights: int
    seconds: float


def measure(scenario: Scenario, fights: int, seed: int = trials.SEED + 2) -> Calibration:
    """The first side's win chance against its results, at all kinds of moment, by commanders."""
    side, rng, began = scenario.sides[0], Random(seed), time.process_time()
    start, firm = trial_start(engine.start(scenario)[0]), Adjustment()
    if is_unsure(start):
        *_, firm = adjustments([start], side)
    seconds, network, debrief = time.process_time() - began, [], []
    for number in range(fights):
        battle, chances = start.copy(), []
        for _ in play_out(battle, fight_seed(seed, number), lambda _: LEVELS["commander"]):
            if battle.outcome is None and rng.random() < SAMPLED:
                chance = win_chance(battle, side)
                chances.append((chance, firm.applied(battle, chance)))
        result = win_chance(battle, side)
        network += [(chance, result) for chance, _ in chances]
        debrief += [(chance, result) for _, chance in chances]
    return Calibration(_tenths(network), _tenths(debrief), firm.fights, seconds)


def mean_gap(tenths: list[Tenth]) -> float:
    return fmean([tenth.gap for tenth in tenths], [tenth.moments for tenth in tenths])


def _measured(task: tuple[str, int]) -> Calibration:
    return measure(trials.scenario_named(task[0]), task[1])


def main() -> None:
    print("| Scenario | Network's gap | Debrief's gap | Trial fights | Their seconds |")
    print("|---|---|---|---|---|")
    for name, found in trials.for_each(_measured, FIGHTS, __doc__):
        if found.network:
            gaps = " | ".join(
                f"{100 * mean_gap(each):.1f}" for each in (found.network, found.debrief)
            )
            print(f"| `{name}` | {gaps} | {found.trial_fights} | {found.seconds:.1f} |", flush=True)


if __name__ == "__main__":
    main()

"""How long the simulator and the admiral take.

python -m benchmarks.speed CHECKOUT [ROUNDS] times the simulator against another checkout's.
"""

import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median, quantiles

from attrs import evolve

from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.battle.orders import Order
from bridge.battle.rules import engine
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.scenario import Scenario
from bridge.content.library import load_scenario
from bridge.core.seeded import Stream

COMMAND = (sys.executable, "-m", "bridge.screens")
COMPARED = {
    "1,000 duels": ("--fights", "1000"),
    "300 duels on the full bridge": ("--fights", "300", "--rule", "full_bridge=true"),
}


def p95(values: list[float]) -> float:
    return quantiles(values, n=20)[-1]


def sim() -> None:
    for fights in (1_000, 10_000):
        started = time.perf_counter()
        command = [*COMMAND, "sim", "duel", "--fights", str(fights), "--jobs", "2"]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        assert process.returncode == 0
        seconds, megabytes = time.perf_counter() - started, usage.ru_maxrss / 1024
        print(f"{fights} duels: {seconds:.1f} s, largest process {megabytes:.0f} MB", flush=True)


def _processor_time(checkout: Path, arguments: tuple[str, ...]) -> float:
    """Seconds of processor time that a checkout's `sim duel` takes in one process."""
    command = [*COMMAND, "sim", "duel", "--jobs", "1", *arguments]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    process = subprocess.Popen(command, cwd=checkout, env=environment, stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0
    return usage.ru_utime + usage.ru_stime


def against(other: Path, rounds: int) -> None:
    """Time this checkout and another in turn, so that a machine's moods fall on both alike."""
    here = Path(__file__).resolve().parent.parent
    for name, arguments in COMPARED.items():
        pairs = [
            (_processor_time(here, arguments), _processor_time(other, arguments))
            for _ in range(rounds)
        ]
        times = ", ".join(f"{ours:.1f} s to {theirs:.1f} s" for ours, theirs in pairs)
        ratio = median(ours / theirs for ours, theirs in pairs)
        print(f"{name}: {ratio:.2f} of its time ({times})", flush=True)


def _turns(scenario: Scenario, fights: int) -> list[float]:
    """Seconds of thought for each turn of each ship, with admirals on every bridge."""
    spent: Counter[tuple[int, int, str]] = Counter()

    def timed(decision: BattleDecision, stream: Stream) -> Order:
        started = time.perf_counter_ns()
        order = LEVELS["admiral"](decision, stream)
        spent[seed, decision.battle.turn, decision.actor] += time.perf_counter_ns() - started
        return order

    for seed in range(fights):
        for _ in play_out(engine.start(scenario)[0], seed, lambda _: timed):
            pass
    return [nanoseconds / 1e9 for nanoseconds in spent.values()]


def thinking() -> None:
    duel = load_scenario("duel")
    six = [evolve(ship, name=f"{ship.name} {n}") for ship in duel.ships for n in range(3)]
    for name, scenario, fights in (
        ("duel", duel, 20),
        ("six ships", evolve(duel, ships=tuple(six)), 4),
    ):
        turns = _turns(scenario, fights)
        print(f"admiral, {name}: 95% of {len(turns)} turns within {p95(turns):.2f} s", flush=True)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    against(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 3)

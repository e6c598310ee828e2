"""Whether each support station matters, and has a choice: python -m benchmarks.full_bridge"""

import sys
from functools import partial
from multiprocessing import Pool

from attrs import evolve

from bridge.ai.routine.authority import Authority
from bridge.ai.routine.commander import Commander
from bridge.ai.routine.style import COMMANDER
from bridge.analysis.batches import batches, cores
from bridge.analysis.sim import Totals, Trial, report
from bridge.battle.scenario import Scenario
from bridge.battle.specs import HouseRules
from bridge.content.library import load_scenario
from bridge.core.terms import STATIONS

from .balance import SEED, score, table

FIGHTS = 2_000
SUPPORT = ("engineering", "science", "comms")


def duel() -> Scenario:
    return evolve(load_scenario("duel"), rules=HouseRules(full_bridge=True))


def points_lost(fights: int, habit: tuple[str, str]) -> float:
    """Return the win rate lost when a station always gives one kind of action, or with "" none."""
    station, kind = habit
    style = evolve(COMMANDER, always_crew_action=habit) if kind else COMMANDER
    authority = Authority(tuple(each for each in STATIONS if kind or each != station))
    share, _ = score(duel(), fights, SEED, lambda d, _: Commander(d, style, authority).order())
    return 100 * (0.5 - share)


def main(fights: int = FIGHTS) -> None:
    trial, totals = Trial(duel(), SEED), Totals()
    for batch in batches(trial, fights, cores()):
        totals.add(batch)
    kinds = report(trial, totals, 0)["crew_actions"]
    habits = [(at, kind) for at in SUPPORT for kind in ("", next(iter(kinds[at])))]
    with Pool(cores()) as pool:
        lost = iter(pool.map(partial(points_lost, fights), habits, 1))
    print(f"{fights:,} duels for each figure.\n")
    table(
        ("Station", "Its crew actions", "Points lost with no orders", "By always giving the first"),
        (
            (
                station,
                ", ".join(
                    f"`{k}` {share:.0%}" for k, share in kinds[station].items() if share >= 0.005
                ),
                f"{next(lost):.1f}",
                f"{next(lost):.1f}",
            )
            for station in SUPPORT
        ),
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

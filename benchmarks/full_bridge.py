"""Whether each station and each aim matters.

python -m benchmarks.full_bridge [DUELS [SEED [PROCESSES]]]
"""

import sys
from collections import Counter
from functools import partial
from multiprocessing import Pool

from attrs import evolve

from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.ai.routine.authority import WHOLE_SHIP, Authority
from bridge.ai.routine.commander import Commander
from bridge.ai.routine.style import COMMANDER
from bridge.analysis.batches import cores
from bridge.battle import orders as o
from bridge.battle.rules import engine
from bridge.battle.scenario import Scenario
from bridge.battle.specs import HouseRules
from bridge.content.library import load_scenario
from bridge.core.seeded import fight_seed
from bridge.core.terms import STATIONS, weapon_index

from .balance import SEED, score, table

FIGHTS = 700
SUPPORT = ("engineering", "science", "comms")


def duel() -> Scenario:
    return evolve(load_scenario("duel"), rules=HouseRules(full_bridge=True))


def order_counts(fights: int, seed: int) -> dict[str, Counter[str]]:
    """Count each officer's kinds of crew action, and the helm's orders, Maneuvers and the aims."""
    counts: dict[str, Counter[str]] = {
        key: Counter() for key in (*STATIONS, "helm order", "maneuvers", "aim")
    }
    scenario = duel()
    for number in range(fights):
        battle, _ = engine.start(scenario)
        for order, _ in play_out(battle, fight_seed(seed, number), lambda _: LEVELS["commander"]):
            if isinstance(order, o.Fire):
                counts["aim"][order.aim if weapon_index(order.aim) is None else "weapon"] += 1
            elif isinstance(order, o.HelmOrder):
                counts["helm order"][order.TAG] += 1
                counts["maneuvers"][str(order.maneuvers)] += 1
            elif isinstance(order, o.Order) and (kind := o.crew_action(order)):
                counts[order.officer][kind] += 1
    return counts


def shares_text(counts: Counter[str]) -> str:
    """Return each kind with its share, the commonest first, leaving out the very rare."""
    shares = ((kind, count / counts.total()) for kind, count in counts.most_common())
    return ", ".join(f"`{kind}` {share:.0%}" for kind, share in shares if share >= 0.005)


def points_lost(fights: int, seed: int, habit: tuple[str, str]) -> float:
    """Return the win rate lost when a station always gives one kind of action, or with "" none.

    An idle helm still steers and makes its escape rolls.
    """
    station, kind = habit
    style, authority = COMMANDER, WHOLE_SHIP
    if kind:
        style = evolve(style, always_crew_action=habit)
    elif station == "helm":
        style = evolve(style, helm_acts=False)
    else:
        authority = Authority(tuple(each for each in STATIONS if each != station))
    share, _ = score(duel(), fights, seed, lambda d, _: Commander(d, style, authority).order())
    return 100 * (0.5 - share)


def main(fights: int = FIGHTS, seed: int = SEED, jobs: int = 0) -> None:
    counts = order_counts(fights, seed)
    habits = [(at, kind) for at in SUPPORT for kind in ("", counts[at].most_common(1)[0][0])]
    with Pool(jobs or cores()) as pool:
        lost = iter(pool.map(partial(points_lost, fights, seed), [*habits, ("helm", "")], 1))
    rows = [
        (at, shares_text(counts[at]), f"{next(lost):.1f}", f"{next(lost):.1f}") for at in SUPPORT
    ]
    print(f"{fights:,} duels for each figure.\n")
    table(
        ("Station", "Its orders", "Points lost with no orders", "By always giving the first"),
        [*rows, ("helm", shares_text(counts["helm order"]), f"{next(lost):.1f}", "")],
    )
    print(f"\nManeuvers on the helm's order: {shares_text(counts['maneuvers'])}.")
    print(f"Shots by aim: {shares_text(counts['aim'])}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""How the AI levels fare against each other in the duel."""

from bridge.analysis.batches import batches, cores
from bridge.analysis.sim import Totals, Trial, win_rate
from bridge.battle.scenario import Scenario
from bridge.content.control import with_control

from .trials import scenario_named

# Far from the seeds that the AI was tuned and fitted on.
SEED = 8_000_000
FIGHTS = 1_000


def totals_of(scenario: Scenario, fights: int, seed: int = SEED) -> Totals:
    totals = Totals()
    for batch in batches(Trial(scenario, seed), fights, cores()):
        totals.add(batch)
    return totals


def score(one: Scenario, swapped: Scenario, fights: int) -> dict[str, float]:
    """Blue's share in one and red's in the other, with a draw as half."""
    first, second = totals_of(one, fights // 2), totals_of(swapped, fights // 2, SEED + 1)
    draws = first.counts["draws"] + second.counts["draws"]
    return win_rate(first.wins["blue"] + second.wins["red"] + draws / 2, fights)


def levels(level: str, rival: str, fights: int, name: str) -> dict[str, float]:
    duel = scenario_named(name)
    sides = ({"blue": level, "red": rival}, {"blue": rival, "red": level})
    return score(with_control(duel, sides[0]), with_control(duel, sides[1]), fights)


def main() -> None:
    matches = (
        ("commander", "random", "duel"),
        ("commander", "cadet", "duel"),
        ("admiral", "commander", "duel"),
        ("admiral", "commander", "full-bridge"),
    )
    for level, rival, name in matches:
        rate = "{rate:.1%} ({low:.1%} to {high:.1%})".format(**levels(level, rival, FIGHTS, name))
        print(f"{level} against {rival}, {FIGHTS} fights of {name}: {rate}", flush=True)

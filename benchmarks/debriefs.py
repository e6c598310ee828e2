"""What the debrief charges each level for its orders, and how long it takes."""

import time
from statistics import fmean, median

from attrs import evolve

from bridge.analysis.sim import fight_seed
from bridge.core.terms import Control
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import TABLE
from bridge.host.review import Review

from . import trials

_MIXED = ("duel", "duel", "full-bridge", "convoy", "runner", "hold-the-gate", "the-drain", "mutiny")
_FIGHTS, _TIMED = 40, 5


def _debriefed(name: str, level: Control, number: int) -> tuple[float, float]:
    """The sum for "your orders" with that level in the players' seat, and the seconds taken."""
    scenario = trials.scenario_named(name)
    ships = [evolve(s, control=level) if s.control == "human" else s for s in scenario.ships]
    game = Game.new(evolve(scenario, ships=tuple(ships)), fight_seed(trials.SEED + 3, number))
    game.advance()
    review, started = Review(Host(game, live=False), TABLE), time.perf_counter()
    *_, view = review.debrief(review.side)
    return view.swings["ours"], time.perf_counter() - started


def main() -> None:
    for name in ("duel", "line-of-battle"):
        times = [_debriefed(name, "commander", number)[1] for number in range(_TIMED)]
        print(f"the debrief of {name}: median {median(times):.2f} s, most {max(times):.2f} s")
    levels: tuple[Control, ...] = ("admiral", "commander", "cadet")
    for level in levels:
        sums = [_debriefed(_MIXED[n % len(_MIXED)], level, n)[0] for n in range(_FIGHTS)]
        print(
            f"your orders, in {_FIGHTS} fights of the {level}: {100 * fmean(sums):+.1f}", flush=True
        )

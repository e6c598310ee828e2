"""What the debrief charges each level for its orders, how true that is, and how long it takes."""

import time
from math import sqrt
from statistics import fmean, median, stdev

from attrs import evolve

from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.ai.search import action_search, course_search
from bridge.analysis import debrief
from bridge.battle.state import Battle
from bridge.core.seeded import fight_seed
from bridge.core.terms import Control
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import TABLE

from . import trials

_MIXED = ("duel", "duel", "full-bridge", "convoy", "runner", "hold-the-gate", "the-drain", "mutiny")
_FIGHTS, _TIMED, _PLAYED_ON = 40, 5, 20


def _play_game(name: str, level: Control, number: int) -> Game:
    """Play a scenario to its end with this level in the players' seat."""
    scenario = trials.scenario_named(name)
    ships = [evolve(s, control=level) if s.control == "human" else s for s in scenario.ships]
    game = Game.new(evolve(scenario, ships=tuple(ships)), fight_seed(trials.SEED + 3, number))
    game.advance()
    return game


def _measure_debrief(game: Game) -> tuple[float, float]:
    """The sum for "your orders", and the seconds taken."""
    review, started = Host(game, live=False).review(TABLE), time.perf_counter()
    *_, view = review.debrief(review.side)
    return view.swings["ours"], time.perf_counter() - started


def _win_share(battle: Battle, line: course_search.Line, side: str, seed: int) -> float:
    """The share of commanders' fights from there that the side wins."""
    if battle.phase == "movement":
        course_search.play_movement(battle := battle.copy(), line, recharge_first=False)
    elif line:
        battle = action_search.battle_after(battle, line[0])
    wins = 0
    for number in range(_PLAYED_ON):
        fight = battle.copy()
        for _ in play_out(fight, fight_seed(seed, number), lambda _: LEVELS["commander"]):
            pass
        wins += fight.outcome is not None and side in fight.outcome.winners
    return wins / _PLAYED_ON


def _audit_duel(number: int) -> tuple[float, float]:
    """What a commander's duel is charged, and what playing on from both orders bears out."""
    game = _play_game("duel", "commander", number)
    side, charged, found = debrief.players_side(game), 0.0, 0.0
    for mistake in debrief.find_mistakes(game, side):
        for change in mistake.better.changes:
            if change.sure_gain and not change.sooner:
                lines, seed = (change.better, change.given), 1000 * number + mistake.at
                better, given = (_win_share(change.battle, line, side, seed) for line in lines)
                charged, found = charged + change.sure_gain, found + better - given
    return charged, found


def main() -> None:
    for name in ("duel", "line-of-battle"):
        times = [
            _measure_debrief(_play_game(name, "commander", number))[1] for number in range(_TIMED)
        ]
        print(f"the debrief of {name}: median {median(times):.2f} s, most {max(times):.2f} s")
    # The admiral is the debrief's measure, so its own score would say nothing.
    levels: tuple[Control, ...] = ("commander", "cadet")
    for level in levels:
        sums = [
            _measure_debrief(_play_game(_MIXED[n % len(_MIXED)], level, n))[0]
            for n in range(_FIGHTS)
        ]
        print(
            f"your orders, in {_FIGHTS} fights of the {level}: {100 * fmean(sums):+.1f}", flush=True
        )
    charged, found = zip(*map(_audit_duel, range(_FIGHTS)), strict=True)
    error = 1.96 * stdev(found) / sqrt(_FIGHTS)
    print(
        f"a commander's duel is charged {100 * fmean(charged):.1f} points;"
        f" playing on bears out {100 * fmean(found):.1f} ± {100 * error:.1f}"
    )

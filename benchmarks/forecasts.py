"""Forecasts against the damage that was really taken: python -m benchmarks.forecasts [KIND...]"""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import sqrt
from statistics import fmean, median, stdev
from typing import NamedTuple

from bridge.analysis.tours import play_tour
from bridge.battle import orders as o
from bridge.battle.events import BreachBurned, Hit, OrderSet
from bridge.battle.rules import engine
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.state import Battle
from bridge.battle.trigger_events import Affected
from bridge.content.tours import new_tour
from bridge.core.records import Answer, Event
from bridge.core.seeded import fight_seed
from bridge.game.game import Game
from bridge.game.history import PROGRAM
from bridge.present.battle.course import course_of
from bridge.present.battle.forecasts import Forecast, forecast_of
from bridge.present.battle.turn_damage import Damage

from .speed import p95
from .trials import scenario_named

# No tuning has used this.
SEED = 11_000_000
# What is measured, and in how many games.
KINDS = {"duel": 150, "full-bridge": 100, "tours": 30}


class Move(NamedTuple):
    """A battle, and the answer that it was given, with its events."""

    before: Battle
    answer: Answer | None
    events: Sequence[Event]


class Trial(NamedTuple):
    """One forecast, the processor time that it took, and what the ship then took."""

    place: str
    expected: Damage
    seconds: float
    taken: int


def _game(kind: str, seed: int) -> Game:
    """Play a tour or a scenario to its end with commanders."""
    if kind == "tours":
        return play_tour(new_tour(), seed)
    scenario = scenario_named(kind)
    game = Game.new(scenario, seed, {ship.side: "commander" for ship in scenario.ships})
    while (answer := game.programs_answer()) is not None:
        game.record(answer, PROGRAM)
    return game


def _turns(game: Game) -> Iterator[list[Move]]:
    """Yield the moves of each turn of each battle."""
    moves = (
        Move(before.scene, step.answer, step.events)
        for before, step in pairwise(game.played)
        if isinstance(before.scene, Battle) and not before.scene.outcome
    )
    for _, turn in groupby(moves, lambda move: (move.before.title, move.before.turn)):
        yield list(turn)


def _taken(moves: Sequence[Move], ship: str) -> int:
    """The damage that a ship took. It is counted here, to be no part of what is being checked."""
    taken = 0
    for move in moves:
        structure = move.before.ships[ship].structure
        for event in (each for each in move.events if getattr(each, "ship", "") == ship):
            if isinstance(event, Hit | BreachBurned):
                taken += event.damage if isinstance(event, Hit) else structure - event.structure
                structure = event.structure
            elif isinstance(event, Affected) and event.action.kind in ("structure", "shields"):
                taken += max(0, -event.action.amount)
                structure += event.action.amount * (event.action.kind == "structure")
    return taken


def _outcome(forecast: Forecast, moves: Sequence[Move], ship: str) -> Damage:
    """A trade's forecast for the way that the Initiative fell, or for both if it fell between."""
    orders = (event for move in moves for event in move.events if isinstance(event, OrderSet))
    ranked = [place.ship for each in orders for place in each.places]
    row = 0 if ranked[-1:] == [ship] else 1 if ranked[:1] == [ship] else None
    return forecast.exchange.takes if row is None else forecast.sides[row].exchange.takes


def _trials(moves: list[Move]) -> Iterator[Trial]:
    """Forecast a turn for the first ship: at its trade, at its course, and as its Action begins."""
    ship, seen = next(iter(moves[0].before.ships)), set[str]()
    for at, (battle, answer, _) in enumerate(moves):
        decision = engine.prompt(battle)
        if not isinstance(decision, BattleDecision) or decision.actor != ship:
            continue
        started, rest = time.process_time(), moves[at:]
        if isinstance(answer, o.Trade):
            place, forecast = "trade", forecast_of(decision, answer, {})
        elif decision.kind == "movement" and "course" not in seen:
            steps = (each.answer for each in rest)
            own = [x for x in steps if isinstance(x, o.Move | o.Turn | o.Spool) and x.ship == ship]
            place, forecast = "course", forecast_of(decision, course_of(ship, own), {})
        elif decision.kind == "action" and "Action" not in seen:
            place, forecast = "Action", forecast_of(decision, None, {})
        else:
            continue
        seen.add(place)
        # A course has none if the helm must stand up first.
        if forecast:
            expected = _outcome(forecast, rest, ship) if forecast.sides else forecast.exchange.takes
            yield Trial(place, expected, time.process_time() - started, _taken(rest, ship))


def _report(kind: str, place: str, trials: list[Trial]) -> None:
    expected, taken = fmean(x.expected.mean for x in trials), fmean(x.taken for x in trials)
    error = stdev(x.expected.mean - x.taken for x in trials) / sqrt(len(trials))
    # A ship that can take nothing, as when it acts last, has no bad case to pass.
    at_risk = [x for x in trials if x.expected.mean or x.taken]
    passed = sum(x.taken > x.expected.bad for x in at_risk) / max(1, len(at_risk))
    times = [x.seconds * 1000 for x in trials]
    print(
        f"{kind}, {place}, {len(trials)} turns: forecast {expected:.2f}, taken {taken:.2f}"
        f" ({expected / (taken or 1) - 1:+.1%} ± {2 * error / (taken or 1):.1%});"
        f" bad case passed in {passed:.1%} of {len(at_risk)};"
        f" median {median(times):.0f} ms, 95% within {p95(times):.0f} ms",
        flush=True,
    )


def measure(kinds: dict[str, int], seed: int = SEED) -> None:
    for kind, games in kinds.items():
        by_place = defaultdict(list)
        for number in range(games):
            for moves in _turns(_game(kind, fight_seed(seed, number))):
                for trial in _trials(moves):
                    by_place[trial.place].append(trial)
        for place, trials in by_place.items():
            if trials[1:]:
                _report(kind, place, trials)


def main() -> None:
    measure(KINDS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", help="tours, full-bridge, or a bundled scenario's id")
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", type=int, default=SEED)
    args = parser.parse_args()
    measure({kind: args.games or KINDS.get(kind, 50) for kind in args.kinds or KINDS}, args.seed)

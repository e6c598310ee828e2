"""Whole tours played by the AI, for the simulator and the table of their balance."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from attrs import frozen

from bridge.battle.events import BattleEnded
from bridge.battle.state import Battle
from bridge.core.records import Answer
from bridge.core.seeded import fight_seed
from bridge.game.game import Game
from bridge.game.history import PROGRAM
from bridge.tour.specs import ENEMY, PLAYERS, Tour
from bridge.tour.state import TourState

from .sim import Totals, count_battle, pace_figures, win_figures


def play_tour(
    tour: Tour, seed: int, instead: Callable[[Game], Answer | None] = lambda _: None
) -> Game:
    """Play a whole tour with the commander in people's seats, and return the game.

    Any answer that `instead` returns replaces the AI's.
    """
    people = (side for side, who in ({PLAYERS: "human"} | tour.control).items() if who == "human")
    game = Game.new(tour, seed, dict.fromkeys(people, "commander"))
    while (answer := instead(game) or game.programs_answer()) is not None:
        game.record(answer, PROGRAM)
    return game


def tour_state_of(game: Game) -> TourState:
    """Return the state of the tour that a game is playing."""
    assert game.progress is not None
    assert game.progress.voyage is not None
    return game.progress.voyage


def _count_battles(game: Game, totals: Totals) -> None:
    """Add each of a tour's battles to the totals."""
    began = 0
    for at, step in enumerate(game.played):
        if not isinstance(step.scene, Battle):
            began = at + 1
        elif any(isinstance(event, BattleEnded) for event in step.events):
            steps = game.played[began : at + 1]
            count_battle(step.scene, ((x.answer, x.events) for x in steps if x.answer), totals)
            began = at + 1


@frozen
class TourTrial:
    """A tour to simulate, with its seed."""

    tour: Tour
    seed: int = 0

    @property
    def title(self) -> str:
        return f"{self.tour.title}, {self.tour.difficulty}"


def run_tours(trial: TourTrial, numbers: Iterable[int]) -> Totals:
    """Play the tours with these numbers, and return their totals."""
    totals = Totals()
    for number in numbers:
        game = play_tour(trial.tour, fight_seed(trial.seed, number))
        voyage = tour_state_of(game)
        _count_battles(game, totals)
        totals.tours[voyage.result, voyage.leg] += 1
    return totals


def tour_report(trial: TourTrial, totals: Totals, seconds: float) -> dict[str, Any]:
    """Return all the figures that `eightbells sim --tour --json` prints."""
    ends, stops = Counter[str](), Counter[int]()
    for (result, leg), tours in totals.tours.items():
        ends[result] += tours
        stops[leg] += tours
    return {
        **win_figures(
            {PLAYERS: ends["won"], ENEMY: ends["lost"]}, totals.fights, ends["draw"], trial.seed
        ),
        "difficulty": trial.tour.difficulty,
        "stops": {str(leg): tours for leg, tours in sorted(stops.items())},
        "battles": totals.lengths.total(),
        **pace_figures(totals, seconds),
    }

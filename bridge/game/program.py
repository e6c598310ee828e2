"""What the program does at each kind of decision: the AI's own orders, and its advice to people."""

from collections.abc import Callable
from typing import Any, Protocol

from attrs import frozen

from bridge.ai.levels import officers, tour_choices
from bridge.ai.levels.autoplay import ai_order
from bridge.ai.levels.index import LEVELS
from bridge.battle.edits import Begin
from bridge.battle.orders import EndPhase
from bridge.battle.rules.engine import BattleDecision, PlacementDecision
from bridge.core.errors import Refused
from bridge.core.prompts import Prompt
from bridge.core.records import Answer
from bridge.core.seating import Seating
from bridge.core.seeded import Stream
from bridge.scenes import check
from bridge.scenes.away import ai as away_ai
from bridge.scenes.parley import ai as parley_ai
from bridge.scenes.quoits import rules as quoits
from bridge.scenes.stage import StageDecision
from bridge.scenes.story import Choose, Story
from bridge.tour.menu import TourMenu

from . import tour_flow
from .flow import GoOn, NextSceneDecision
from .progress import Progress


@frozen
class Closing:
    """The players' order to end an Action, given at step `at`, while officers use what is left."""

    order: EndPhase
    at: int


class GameFacts(Protocol):
    """What the program needs to know of a game, besides the decision. `Game` has these."""

    seed: int
    seating: Seating
    closing: Closing | None

    @property
    def progress(self) -> Progress | None: ...

    @property
    def human_sides(self) -> list[str]: ...

    def identity(self, key: str) -> str: ...


CHOOSERS: dict[str, Callable[[Any, Stream], Answer]] = {
    "parley": parley_ai.choose,
    "away": away_ai.choose,
    "quoits": quoits.choose,
    "check": check.choose,
}


def suggestion(decision: Prompt, game: GameFacts) -> Answer:
    """The answer that the AI would give in a person's place."""
    match decision:
        case PlacementDecision():
            return Begin()
        case NextSceneDecision():
            return GoOn()
        case BattleDecision():
            return officers.suggestion(decision, game.seating.of(decision.actor))
        case StageDecision():
            return _scene_suggestion(decision, game)
    raise Refused("no decision is waiting")


def answer(decision: Prompt, game: GameFacts) -> Answer | None:
    """The program's own answer, or None if the decision is a person's."""
    match decision:
        case NextSceneDecision() if game.seating.of(decision.actor).is_ai:
            return GoOn()
        case BattleDecision():
            return _battle_answer(decision, game)
        case StageDecision():
            return _scene_answer(decision, game)
    return None


def _stream(decision: StageDecision, game: GameFacts) -> Stream:
    """The AI's seeded randomness for one decision outside a battle."""
    return Stream(game.seed, f"ai/{game.identity(decision.key)}")


def _scene_suggestion(decision: StageDecision, game: GameFacts) -> Answer:
    """The AI's choice at a decision outside a battle."""
    stage, progress = decision.stage, game.progress
    if isinstance(stage, TourMenu) and progress:
        return tour_choices.choose(tour_flow.tour_update_of(progress), stage.menu)
    if isinstance(stage, Story) and progress:
        # The choice least taken so far, or the AI would never leave a loop.
        taken = {key: progress.past.count(f"{progress.scene}.{key}") for key in stage.choices}
        return Choose(min(taken, key=taken.__getitem__))
    choose = CHOOSERS.get(stage.KIND)
    return choose(stage, _stream(decision, game)) if choose else next(decision.legal())


def _scene_answer(decision: StageDecision, game: GameFacts) -> Answer | None:
    """The program's answer outside a battle, or None if a person plays that seat or officer."""
    seat = game.seating.of(decision.actor)
    if seat.control == "random":
        return _stream(decision, game).choice(list(decision.legal()))
    left = not seat.played if decision.shared else decision.officer in seat.delegated
    return suggestion(decision, game) if seat.is_ai or left else None


def _battle_answer(decision: BattleDecision, game: GameFacts) -> Answer | None:
    """The program's order for a ship, or None if the decision is a person's."""
    seat = game.seating.of(decision.actor)
    if decision.kind == "intruders" and decision.battle.desk:
        return None
    if seat.is_ai or decision.kind == "intruders":
        level = LEVELS[seat.control if seat.is_ai else "commander"]
        return ai_order(level, decision, game.seed, takes_clues=not game.human_sides)
    if game.closing is not None:
        return officers.last_orders(decision, seat) or game.closing.order
    return officers.order(decision, seat)

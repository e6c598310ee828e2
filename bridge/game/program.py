"""What the program does at each kind of decision: the AI's own orders, and its advice to people."""

from abc import ABC, abstractmethod
from functools import cache
from pkgutil import resolve_name
from typing import Any, Protocol

from attrs import frozen

from bridge.ai.levels import officers, tour_choices
from bridge.ai.levels.autoplay import ai_order
from bridge.ai.levels.index import LEVELS
from bridge.ai.levels.side_scenes import play_unseen
from bridge.battle.edits import AllowFiring, Begin
from bridge.battle.orders import EndPhase
from bridge.battle.rules import side_scenes
from bridge.battle.rules.engine import BattleDecision, GmDecision
from bridge.battle.state import Battle
from bridge.content.scene_kinds import KINDS, Chooser
from bridge.core.errors import Refused
from bridge.core.prompts import Decision, Prompt
from bridge.core.records import Answer
from bridge.core.seating import Seating
from bridge.core.seeded import Stream
from bridge.scenes.battles import spec_of
from bridge.scenes.protocol import Scene
from bridge.scenes.stage import StageDecision, first_legal_order
from bridge.scenes.story import Choose
from bridge.tour.menu import TourMenu

from . import tour_flow
from .flow import GoOn, NextSceneDecision, OpenScene, may_have_a_scene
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
    def scene(self) -> Scene: ...

    @property
    def progress(self) -> Progress | None: ...

    @property
    def human_sides(self) -> list[str]: ...

    def identity(self, key: str) -> str: ...


class SceneAI(ABC):
    """The program's part in one kind of scene: its advice to people, and its own answers."""

    @abstractmethod
    def suggestion(self, decision: Any, game: GameFacts) -> Answer:
        """Return the answer that the AI would give in a person's place."""

    @abstractmethod
    def answer(self, decision: Any, game: GameFacts) -> Answer | None:
        """Return the program's own answer, or None if the decision is a person's."""


def _side_scene(battle: Battle, game: GameFacts) -> Answer:
    """Open the scene that a battle waits for. Another crew's is played unseen."""
    waiting = side_scenes.waiting_scene(battle)
    assert waiting is not None
    if may_have_a_scene(game.progress, waiting.ship):
        return OpenScene(waiting.ship, spec_of(side_scenes.setup_of(waiting)))
    return play_unseen(battle, game.seed)


class BattleAI(SceneAI):
    """Plays the AI's ships at their levels, and the officers whom no player has taken."""

    def suggestion(self, decision: BattleDecision | GmDecision, game: GameFacts) -> Answer:
        if decision.kind == "scene":
            return _side_scene(decision.battle, game)
        if isinstance(decision, GmDecision):
            return AllowFiring(True) if decision.kind == "firing" else Begin()
        return officers.suggestion(decision, game.seating.of(decision.actor))

    def answer(self, decision: BattleDecision | GmDecision, game: GameFacts) -> Answer | None:
        if isinstance(decision, GmDecision):
            return _side_scene(decision.battle, game) if decision.kind == "scene" else None
        seat = game.seating.of(decision.actor)
        if decision.kind == "intruders" and decision.battle.desk:
            return None
        if seat.is_ai or decision.kind == "intruders":
            level = LEVELS[seat.control if seat.is_ai else "commander"]
            return ai_order(level, decision, game.seed, takes_clues=not game.human_sides)
        if game.closing is not None and decision.kind != "choice":
            return officers.last_orders(decision, seat) or game.closing.order
        return officers.order(decision, seat)


def _stream(decision: StageDecision, game: GameFacts) -> Stream:
    """Return the AI's seeded randomness for one decision outside a battle."""
    return Stream(game.seed, f"ai/{game.identity(decision.key)}")


@frozen
class StageAI(SceneAI):
    """Plays a scene other than a battle, with a function that chooses an order from the scene."""

    choose: Chooser = first_legal_order

    def suggestion(self, decision: StageDecision, game: GameFacts) -> Answer:
        return self.choose(decision.stage, _stream(decision, game))

    def answer(self, decision: StageDecision, game: GameFacts) -> Answer | None:
        seat = game.seating.of(decision.actor)
        if seat.control == "random":
            return _stream(decision, game).choice(list(decision.legal()))
        has_no_player = not seat.played if decision.shared else decision.officer in seat.delegated
        return self.suggestion(decision, game) if seat.is_ai or has_no_player else None


class StoryAI(StageAI):
    """Picks the choice of a story that has been taken least, so that it always leaves a loop."""

    def suggestion(self, decision: StageDecision, game: GameFacts) -> Answer:
        progress = game.progress
        assert progress is not None
        choices = decision.stage.outcomes()
        return Choose(min(choices, key=lambda key: progress.past.count(f"{progress.scene}.{key}")))


class TourAI(StageAI):
    """Picks from a tour's menu by what each item is worth to the rest of the tour."""

    def suggestion(self, decision: StageDecision, game: GameFacts) -> Answer:
        assert game.progress is not None
        assert isinstance(decision.stage, TourMenu)
        return tour_choices.choose(tour_flow.tour_update_of(game.progress), decision.stage.menu)


@cache
def _build_ai(entry: Chooser | str) -> SceneAI:
    """Make the AI that a kind of scene's entry in the table stands for."""
    return resolve_name(entry)() if isinstance(entry, str) else StageAI(entry)


def suggestion(prompt: Prompt, game: GameFacts) -> Answer:
    """Return the answer that the AI would give in a person's place."""
    if isinstance(prompt, NextSceneDecision):
        return GoOn()
    if not isinstance(prompt, Decision):
        raise Refused("no decision is waiting")
    return _build_ai(KINDS[game.scene.KIND].ai).suggestion(prompt, game)


def answer(prompt: Prompt, game: GameFacts) -> Answer | None:
    """Return the program's own answer to a decision, or None if it is a person's."""
    if isinstance(prompt, NextSceneDecision):
        return GoOn() if game.seating.of(prompt.actor).is_ai else None
    if not isinstance(prompt, Decision):
        return None
    return _build_ai(KINDS[game.scene.KIND].ai).answer(prompt, game)

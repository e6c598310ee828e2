"""What each kind of scene tells the front ends: its view, its offers, and its steps as frames."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import frozen

from bridge.core.dice import Rolled
from bridge.core.records import Answer, Event
from bridge.game.game import Game
from bridge.game.history import Step
from bridge.present.narration.line import Line

from .offers import Advice, DecisionView, Offer, Picks
from .questions import Asking


@frozen(kw_only=True)
class SceneView:
    """A scene as one viewer may see it."""

    kind: str
    title: str
    # Its text, by paragraphs.
    passages: tuple[str, ...]
    turn: int
    over: bool


class Flash(NamedTuple):
    """A shot on its way from `source`, or what it does to `ship` when it gets there."""

    ship: str
    source: str = ""
    weapon: str = ""
    progress: float = 0
    flare: str = ""
    shake: int = 0
    caption: str = ""


class Frame(NamedTuple):
    """One moment of a playback, which stays up for `hold` seconds."""

    scene: SceneView
    hold: float = 0
    lines: tuple[Line, ...] = ()
    rolled: Rolled | None = None
    flash: Flash | None = None
    # It starts a new picture on the viewscreen.
    fresh: bool = False


class Told(NamedTuple):
    """An event that a viewer may see, and its words."""

    event: Event
    lines: tuple[Line, ...]


class Presenter(ABC):
    """Its scenes and decisions come with their secrets already left out."""

    @abstractmethod
    def view(self, scene: Any, /, veils: Mapping[str, str]) -> SceneView: ...

    @abstractmethod
    def frames(
        self, before: Any, after: Any, previous: Step, step: Step, told: Sequence[Told]
    ) -> Iterator[Frame]:
        """A step played out, between the views before it and after it."""

    @abstractmethod
    def decision(self, game: Game, decision: Any) -> DecisionView:
        """Every legal order is among its offers; one that is not allowed stays, with the reason."""

    @abstractmethod
    def offer(self, decision: Any, order: Any, picks: Picks, veils: Mapping[str, str]) -> Offer:
        """The offer of an order, with as many of these picks as it can take."""

    @abstractmethod
    def complete(self, game: Game, decision: Any, order: Any) -> Asking[list[Answer]]:
        """The questions that an offer's order still needs, and the answers that it comes to."""

    @abstractmethod
    def hint(self, game: Game, decision: Any) -> Advice:
        """The best order that the AI can find, and why. It may take a search."""

"""The interface that every kind of scene implements, the battle among them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Generic, Protocol, Self, TypeVar

from bridge.core.dice import Pool
from bridge.core.prompts import Decision, Prompt
from bridge.core.records import Answer, Event
from bridge.core.terms import DetailLevel

from .episode import SceneChange, SceneSpec
from .party import Party


class Scene(Protocol):
    """The state of a scene: plain data, saved under its KIND."""

    KIND: ClassVar[str]
    title: str
    briefing: str
    turn: int
    # At the GM's desk, which takes edits.
    desk: bool

    def copy(self) -> Self:
        """Return a copy that shares nothing mutable with this one."""


S = TypeVar("S", bound=Scene)


class SceneRules(ABC, Generic[S]):
    """The rules of one kind of scene. Only `apply` changes the state that it is given."""

    state: type[S]
    # A Complication that lasts "for the next scene" waits for one with dice in it.
    has_dice: bool = True

    @abstractmethod
    def start(
        self, spec: SceneSpec, party: Party, changes: Sequence[SceneChange], desk: bool
    ) -> tuple[S, list[Event]]:
        """Start a scene for the party. Returns its state and its opening events."""

    @abstractmethod
    def prompt(self, scene: S, /) -> Prompt:
        """Return what the scene is waiting for: a decision, dice, or nothing more."""

    def other_open_decisions(self, scene: S, /) -> Sequence[Decision]:
        """Return the other decisions that may be made before the prompt's."""
        return ()

    @abstractmethod
    def apply(self, scene: S, answer: Answer, /) -> list[Event]:
        """Apply an answer in place. A refused one raises Refused and changes nothing."""

    @abstractmethod
    def view(self, scene: S, viewer: str, detail_levels: Mapping[str, DetailLevel], /) -> S:
        """Return the scene as a viewer may know it, with some ships at a lower detail level."""

    @abstractmethod
    def seats(self, scene: S) -> dict[str, str]:
        """Return the side of each seat in the scene, by the seat's id."""

    @abstractmethod
    def roller(self, scene: S, pool: Pool, players: Mapping[str, str]) -> str:
        """Return the name of who throws these dice. `players` names the people at each station."""

    @abstractmethod
    def outcomes(self, scene: S, party: Party) -> list[str]:
        """Return a finished scene's outcomes for the party, the more specific first."""

    @abstractmethod
    def conclude(self, scene: S, party: Party, events: Iterable[Event]) -> Party:
        """Return the party as the scene leaves it, however it ended."""

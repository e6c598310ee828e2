"""The interface that every kind of scene implements, the battle among them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, Generic, Protocol, Self, TypeVar

from bridge.battle.specs import Crew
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


class CrewedShip(Protocol):
    """A ship with its crew, as any scene has one: a battle's `Ship`, or the `Party`."""

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def side(self) -> str: ...

    @property
    def crew(self) -> Crew: ...


S = TypeVar("S", bound=Scene)


class SceneRules(ABC, Generic[S]):
    """The rules of one kind of scene. Only `apply` changes the state that it is given.

    The methods that are not abstract suit a scene that has no secrets and no ships of its own.
    """

    state: type[S]
    # A Complication that lasts "for the next scene" waits for one with dice in it.
    has_dice: bool = True
    # True if the scene has its own copy of each crew's sheets. Otherwise the party's are used.
    holds_crews: ClassVar[bool] = False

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

    def ships_in_sight(self, scene: S, party: Party | None) -> Sequence[CrewedShip]:
        """Return the ships that are in the scene, without any that the GM has not yet revealed."""
        return [party] if party else []

    def crews(self, scene: S, party: Party | None) -> dict[str, Crew]:
        """Return the crew of the party and of every ship, hidden or not, by the seat's id."""
        return {party.id: party.crew} if party else {}

    def phase_key(self, scene: S) -> object | None:
        """Return a value that stays the same within a turn while players choose side by side.

        None means that they never do, so that every answer ends a phase.
        """
        return None

    def is_ending_secret(self, scene: S) -> bool:
        """Whether the scene is over, but only the GM may know, because it may yet go on."""
        return False

    def decision_as_known(self, decision: Decision) -> Decision:
        """Return a decision that holds only what its own side may know."""
        return decision

    def decision_over(self, decision: Decision, seen: Callable[[str], S]) -> Decision:
        """Return a decision whose scene is the one that `seen` gives for the deciding side."""
        return decision

    def why_not_interrupt(self, scene: S, seat: str) -> str | None:
        """Return why the GM cannot set this scene aside for another with that crew, or None."""
        return "the GM can open a scene only from a battle's map"

    def party_at(self, scene: S, seat: str) -> Party:
        """Make a party of a seat's ship and crew, for a scene that interrupts this one."""
        raise NotImplementedError

    def resume(self, scene: S, party: Party, outcomes: Sequence[str]) -> tuple[S, list[Event]]:
        """Return a copy of an interrupted scene as the other scene leaves it, and its events."""
        raise NotImplementedError

"""The interface by which any kind of scene is presented: its view, its offers and its playback."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple

from attrs import frozen

from bridge.battle.specs import Crew
from bridge.content.scene_kinds import KINDS
from bridge.core.records import Answer, Event
from bridge.game.game import Game
from bridge.game.history import Step
from bridge.present.narration.line import Line
from bridge.present.narration.narrator import Narrator

from .beat import Beat, BeatRoll
from .offers import Advice, DecisionView, Offer, Picks
from .questions import QuestionSequence


@frozen(kw_only=True)
class SceneView:
    """A scene as one viewer may see it. A `BattleView` or a `StageView` adds the rest."""

    kind: str
    title: str
    # The scene's text, by paragraphs.
    passages: tuple[str, ...]
    turn: int
    over: bool


class MapAnimation(NamedTuple):
    """One frame's animation on the map: a shot on its way to `ship`, or its effect on arrival."""

    ship: str
    # For a shot in flight: the ship that fired, the kind of weapon, and how far it is, from 0 to 1.
    source: str = ""
    weapon: str = ""
    progress: float = 0
    # The part of the ship that lights up, the cells by which it is jolted, and a word beside it.
    flare: str = ""
    shake: int = 0
    caption: str = ""
    # The band that a blind shot is aimed at.
    band: int = 0


class Frame(NamedTuple):
    """One moment of a playback, which stays on screen for `hold` seconds."""

    scene: SceneView
    hold: float = 0
    lines: tuple[Line, ...] = ()
    roll: BeatRoll | None = None
    animation: MapAnimation | None = None
    # True if the viewscreen is cleared before this frame is added to it.
    clears_viewscreen: bool = False
    # The beat that it is part of, once that has a result to show.
    beat: Beat | None = None


class BeatView(NamedTuple):
    """A beat with the picture after it. For a shot, `weapon_kind` is "beam" or "missile"."""

    beat: Beat
    scene: SceneView
    weapon_kind: str = ""


class LoggedEvent(NamedTuple):
    """An event that a viewer may see, with the lines that it has in their log."""

    event: Event
    lines: tuple[Line, ...]


class CreditedCrew(NamedTuple):
    """A crew whose officers an epilogue names, with their ship's id and name."""

    ship: str
    name: str
    crew: Crew
    # A phrase for each officer who fell, and the officers who are not named at all.
    fates: Mapping[str, str]
    left_out: Collection[str] = ()


class Conclusion(NamedTuple):
    """How a battle or an episode ended. The host makes the epilogue of it, adding who did what."""

    crews: Sequence[CreditedCrew]
    # The step from which the officers' deeds are counted.
    first_step: int = 0
    verdict: str = ""
    story: str = ""


class Hint:
    """The hint at one decision. A kind of scene whose figures can be unsure adds their check."""

    def __init__(self, advice: Advice) -> None:
        self.advice = advice

    def check(self) -> None:
        """Firm up the figures in `advice`, which may take some seconds."""


class Presenter(ABC):
    """Turns one kind of scene into what front ends show.

    The scenes and decisions that it is given already have their secrets left out.
    """

    @abstractmethod
    def view(self, scene: Any, detail_levels: Mapping[str, str], /) -> SceneView:
        """Return the scene's view, with the ships that are not shown exactly at their detail
        levels.
        """

    @abstractmethod
    def frames(
        self, before: Any, after: Any, previous: Step, step: Step, events: Sequence[LoggedEvent], /
    ) -> Iterator[Frame]:
        """Yield the playback of one step, from the view before it to the view after it."""

    @abstractmethod
    def decision(self, game: Game, decision: Any) -> DecisionView:
        """Return a decision's view. Every legal order is offered, and a refused one says why."""

    @abstractmethod
    def offer(
        self, decision: Any, order: Any, picks: Picks, detail_levels: Mapping[str, str], /
    ) -> Offer:
        """Return the offer of an order, with as many of these picks as it can take."""

    @abstractmethod
    def complete(self, game: Game, decision: Any, order: Any) -> QuestionSequence[list[Answer]]:
        """Ask the questions that an offer's order still needs, and return the answers to give."""

    @abstractmethod
    def hint(self, game: Game, decision: Any) -> Hint:
        """Return the best order that the AI can find, and why. It may take a search."""

    def status(self, game: Game, scene: Any) -> str:
        """Return one line on how the scene stands or ended, for a heading or a list of saves."""
        title: str = scene.title
        return title

    def recap(
        self,
        seen: Any,
        narrator: Narrator,
        beats: Sequence[Beat],
        events: Iterable[LoggedEvent],
        side: str,
        own: Collection[str],
    ) -> Any:
        """Return a `Recap` of these beats for the side that has the seats in `own`, or None.

        `seen` is the scene as they know it. One whose board shows all that has happened has none.
        """
        return None

    def conclusion(self, game: Game, own: Collection[str]) -> Conclusion | None:
        """Return how things ended for the reader of the ships in `own`, or None if they have not.

        Only an episode's last scene has one, unless a kind overrides this. A tour's last scene
        tells its own story.
        """
        party = game.party
        if party is None or game.tour or not game.over:
            return None
        dead = {at: "did not come home" for at, member in party.members.items() if member.dead}
        return Conclusion([CreditedCrew(party.id, party.name, party.crew, dead)])


@cache
def _build_presenter(name: str) -> Presenter:
    """Import the presenter's class that has this dotted name, and make its one instance."""
    presenter: Presenter = resolve_name(name)()
    return presenter


def presenter_for(kind: str) -> Presenter:
    """Return the presenter of the kind of scene that has this name."""
    return _build_presenter(KINDS[kind].presenter)

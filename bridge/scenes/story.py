"""The scenes without dice: a choice, a dock, and an episode's ending."""

from collections.abc import Iterator
from typing import Any, ClassVar

from attrs import define, field, frozen

from bridge.core import limits
from bridge.core.records import Answer, Event, SceneDetail, record
from bridge.core.terms import RESULTS, Result

from .party import Party
from .stage import DecisionOwner, Stage

# The one choice of a story that has none of its own.
GO_ON = "Go on."
DONE = "done"


@record("story_scene")
class StoryScene(SceneDetail):
    """A story scene's choices: the text of each, by the outcome that it leads to."""

    choices: dict[str, str]


@record("dock_scene")
class DockScene(SceneDetail):
    """The setup of an episode's dock, which needs no data."""


@record("ending_scene")
class EndingScene(SceneDetail):
    """The setup of an episode's ending: whether it counts as won, lost or drawn."""

    result: Result


@record("choose")
class Choose(Answer):
    """The order that picks one of a story's or a menu's choices."""

    outcome: str


@record("reflect")
class Reflect(Answer):
    """The order that restores a challenged Value with a log entry and a new statement.

    Both are empty if they were said aloud.
    """

    entry: str = ""
    statement: str = ""


@record("chose")
class Chose(Event):
    """The event that the crew picked the choice with this text."""

    text: str


@record("docked")
class Docked(Event):
    """The event that the ship was repaired at a dock."""

    name: str


@record("reflected")
class Reflected(Event):
    """The event that an officer restored a challenged Value, with what they wrote."""

    officer: str
    value: str
    entry: str
    statement: str


@define(kw_only=True)
class Story(Stage):
    """A story scene in play, in which the crew picks one choice."""

    KIND: ClassVar[str] = "story"
    choices: dict[str, str]
    officer: str

    def outcomes(self) -> tuple[str, ...]:
        return tuple(self.choices)

    def decision_owner(self) -> DecisionOwner:
        return DecisionOwner("choice", self.officer, shared=True)

    def orders(self) -> Iterator[Answer]:
        return map(Choose, self.choices)

    def carry_out(self, order: Choose, log: list[Event]) -> None:
        log.append(Chose(self.choices[order.outcome]))
        self.end(order.outcome, log)


@define(kw_only=True)
class Dock(Stage):
    """An episode's dock, which repairs the party and ends at once."""

    KIND: ClassVar[str] = "dock"
    name: str

    def outcomes(self) -> tuple[str, ...]:
        return (DONE,)

    def settle(self, log: list[Event]) -> None:
        log.append(Docked(self.name))
        self.end(DONE, log)

    def conclude(self, party: Party) -> Party:
        return party.docked()


@frozen
class ChallengedValue:
    """An officer's challenged Value that waits for its log entry at the ending."""

    station: str
    officer: str
    value: str


@define(kw_only=True)
class Ending(Stage):
    """An episode's last scene, which asks for a log entry on each challenged Value."""

    KIND: ClassVar[str] = "ending"
    result: Result
    # The challenged Values that still wait for their log entry.
    doubts: list[ChallengedValue] = field(factory=list)

    def outcomes(self) -> tuple[str, ...]:
        return RESULTS

    def decision_owner(self) -> DecisionOwner:
        return DecisionOwner("reflection", self.doubts[0].station)

    def orders(self) -> Iterator[Answer]:
        yield Reflect()

    def why_not(self, order: Any) -> str | None:
        if not isinstance(order, Reflect):
            return "the scene is waiting for a log entry"
        texts = filter(None, (order.entry, order.statement))
        return next(
            filter(None, (limits.text_problem(t, "that", limits.PROSE) for t in texts)), None
        )

    def carry_out(self, order: Reflect, log: list[Event]) -> None:
        doubt = self.doubts.pop(0)
        log.append(Reflected(doubt.officer, doubt.value, order.entry, order.statement))

    def settle(self, log: list[Event]) -> None:
        if not self.doubts:
            self.end(self.result, log)

    def conclude(self, party: Party) -> Party:
        waiting = {(doubt.station, doubt.value) for doubt in self.doubts}
        for station, member in party.members.items():
            left = tuple(value for value in member.challenged if (station, value) in waiting)
            party = party.with_member(station, challenged=left)
        return party


def start_story(detail: StoryScene, party: Party, **setting: Any) -> Story:
    """Set up a story scene for the party."""
    return Story(choices=detail.choices, officer=party.living_or_all[0], **setting)


def start_dock(detail: DockScene, party: Party, **setting: Any) -> Dock:
    """Set up a dock scene for the party."""
    return Dock(name=party.name, **setting)


def start_ending(detail: EndingScene, party: Party, **setting: Any) -> Ending:
    """Set up an episode's ending, with the living officers' challenged Values."""
    doubts = [
        ChallengedValue(station, party.crew.sheets[station].name, value)
        for station in party.living
        for value in party.members[station].challenged
    ]
    return Ending(result=detail.result, doubts=doubts, **setting)

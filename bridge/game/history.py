"""The steps of a game, and how far back players may go through them."""

from collections.abc import Callable, Sequence
from typing import Literal

from bridge.battle.state import Battle
from bridge.core.dice import Dice
from bridge.core.records import Answer, Event
from bridge.scenes.episode import Progress
from bridge.scenes.protocol import Scene
from bridge.scenes.stage import SceneBegan

# Who gave an answer.
Giver = Literal["person", "program"]
PERSON: Giver = "person"
PROGRAM: Giver = "program"
Moment = tuple[Scene, Progress | None]


class Step:
    """An answer, its events, and how things stood after it. A game's first step has no answer."""

    __slots__ = ("_moment", "answer", "by", "events", "side")

    def __init__(
        self,
        answer: Answer | None,
        events: Sequence[Event],
        moment: Moment | Callable[[], Moment],
        by: Giver = PROGRAM,
        side: str = "",
    ) -> None:
        self.answer, self.events, self.by, self.side = answer, tuple(events), by, side
        self._moment = moment

    def _decoded(self) -> Moment:
        # A save's states are decoded only when they are looked at.
        if callable(self._moment):
            self._moment = self._moment()
        return self._moment

    @property
    def scene(self) -> Scene:
        return self._decoded()[0]

    @property
    def progress(self) -> Progress | None:
        return self._decoded()[1]

    @property
    def state(self) -> Battle:
        """The scene, for those who know that it is a battle."""
        battle = self.scene
        assert isinstance(battle, Battle)
        return battle


def last_by_a_person(steps: Sequence[Step], head: int) -> int | None:
    return next((at for at in range(head, 0, -1) if steps[at].by == PERSON), None)


def why_players_cannot_undo(steps: Sequence[Step], head: int, side: str) -> str | None:
    """Undo skips the AI's answers, and stops at a roll, a revealed secret or a hand-over."""
    at = last_by_a_person(steps, head)
    if at is None:
        return "there is nothing to undo"
    for step in steps[at : head + 1]:
        if isinstance(step.answer, Dice):
            return "the dice have been rolled"
        if any(isinstance(event, SceneBegan) for event in step.events):
            return "the next scene has begun"
        if any(event.REVEALS for event in step.events):
            return "a secret has been revealed"
    return None if side in ("", steps[at].side) else "the last order was the other side's"


def _is_undone_by_itself(step: Step, desk: bool) -> bool:
    """The GM undoes anyone's answer, together with the dice that the program rolled for it."""
    return step.by == PERSON or (desk and not isinstance(step.answer, Dice))


def after_undo(steps: Sequence[Step], head: int, desk: bool) -> int:
    return next((at - 1 for at in range(head, 0, -1) if _is_undone_by_itself(steps[at], desk)), 0)


def after_redo(steps: Sequence[Step], head: int, desk: bool) -> int:
    """One answer, and all that was undone with it."""
    at = head + 1
    while at + 1 < len(steps) and not _is_undone_by_itself(steps[at + 1], desk):
        at += 1
    return at

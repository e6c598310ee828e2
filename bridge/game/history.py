"""The steps of a game, and how far back players may go through them."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from bridge.battle.edits import Edit, Note, TakePhase
from bridge.battle.orders import Order
from bridge.battle.state import Battle
from bridge.battle.trigger_events import Triggered, Warned
from bridge.core.dice import Dice
from bridge.core.records import Answer, Event
from bridge.scenes.protocol import Scene
from bridge.scenes.stage import SceneBegan

from .progress import Progress

# Who gave an answer.
Giver = Literal["person", "program"]
PERSON: Giver = "person"
PROGRAM: Giver = "program"
Moment = tuple[Scene, Progress | None]
# Of the states that a save holds, only the last few that were used stay decoded.
_STATES_KEPT = 200
_RECENT: deque["Step"] = deque()


class Step:
    """An answer, its events, and the state after it. A game's first step has no answer.

    A step that is in a save decodes its state when it is asked for, and may forget it again.
    """

    __slots__ = ("_decode", "_moment", "answer", "by", "events", "side")

    def __init__(
        self,
        answer: Answer | None,
        events: Sequence[Event],
        moment: Moment | Callable[[], Moment],
        by: Giver = PROGRAM,
        side: str = "",
    ) -> None:
        self.answer, self.events, self.by, self.side = answer, tuple(events), by, side
        self._moment: Moment | None = None if callable(moment) else moment
        self._decode = moment if callable(moment) else None

    def stored_as(self, decode: Callable[[], Moment]) -> None:
        """Note that the state can be decoded from a save, so that it need not stay in memory."""
        self._decode = decode
        self._keep_for_now()

    def _keep_for_now(self) -> None:
        """Count this among the recently used states, and forget the oldest of too many."""
        _RECENT.append(self)
        if len(_RECENT) > _STATES_KEPT:
            _RECENT.popleft()._moment = None

    def _decoded(self) -> Moment:
        """The scene and the progress after this step, decoded again if they were forgotten."""
        if (moment := self._moment) is None:
            assert self._decode is not None
            moment = self._moment = self._decode()
            self._keep_for_now()
        return moment

    @property
    def scene(self) -> Scene:
        """The scene's state after this step."""
        return self._decoded()[0]

    @property
    def progress(self) -> Progress | None:
        """The place in the episode or tour after this step, or None in a lone battle."""
        return self._decoded()[1]

    @property
    def state(self) -> Battle:
        """The scene, for those who know that it is a battle."""
        battle = self.scene
        assert isinstance(battle, Battle)
        return battle


def last_by_a_person(steps: Sequence[Step], head: int) -> int | None:
    """The number of the latest step up to `head` that a person gave, or None."""
    return next((at for at in range(head, 0, -1) if steps[at].by == PERSON), None)


def why_players_cannot_undo(steps: Sequence[Step], head: int, side: str) -> str | None:
    """Why this side's players may not undo, or None if they may.

    Their undo skips the AI's answers, and stops at a roll, a revealed secret or the other side's
    order.
    """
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


class TakenPhase(NamedTuple):
    """A suggested phase that the GM has taken: its first step, and the orders that are left."""

    first: int
    left: tuple[Answer, ...]


def taken_phase(steps: Sequence[Step], at: int) -> TakenPhase | None:
    """The taken phase that step `at` is part of, or None.

    It is read from the steps alone, so it goes on after typed dice, a redo or a resumed save.
    """
    given: list[Order] = []
    for first in range(at, 0, -1):
        answer = steps[first].answer
        if isinstance(answer, TakePhase):
            left = answer.orders[len(given) :]
            # Dice that follow its last order, such as Initiative, are no part of it.
            has_ended = not left and isinstance(steps[at].answer, Dice)
            is_followed = answer.orders == (*given, *left)
            return TakenPhase(first, left) if is_followed and not has_ended else None
        if isinstance(answer, Order) and steps[first].by == PROGRAM:
            if given and given[0].ship != answer.ship:
                return None
            given.insert(0, answer)
        elif not isinstance(answer, Dice):
            return None
    return None


def next_taken_order(steps: Sequence[Step], head: int) -> Answer | None:
    """The next order of a taken phase, or None. A trigger hands the rest back to the GM."""
    if (phase := taken_phase(steps, head)) is None or not phase.left:
        return None
    events = (event for step in steps[phase.first : head + 1] for event in step.events)
    return None if any(isinstance(e, Triggered | Warned) for e in events) else phase.left[0]


def _is_undone_by_itself(steps: Sequence[Step], at: int, desk: bool) -> bool:
    """Whether one undo stops at this step.

    The GM undoes anyone's answer, together with the dice that the program rolled for it or
    the scene that the program opened for it, and a taken phase as a whole.
    """
    if desk and (phase := taken_phase(steps, at)):
        return phase.first == at
    step = steps[at]
    return step.by == PERSON or (desk and not isinstance(step.answer, Dice | Edit))


def after_undo(steps: Sequence[Step], head: int, desk: bool) -> int:
    """The step that one undo leads to."""
    return next((at - 1 for at in range(head, 0, -1) if _is_undone_by_itself(steps, at, desk)), 0)


def after_redo(steps: Sequence[Step], head: int, desk: bool) -> int:
    """The step that one redo leads to: an answer, and all that was undone with it."""
    at = head + 1
    while at + 1 < len(steps) and not _is_undone_by_itself(steps, at + 1, desk):
        at += 1
    return at


def with_notes(step: Step, steps: Sequence[Step], head: int) -> list[Step]:
    """The steps that replace those after `head`: a new one, and the GM's notes that were undone.

    A note that was only undone on the way to an earlier step is not meant to be lost.
    """
    undone = [old for old in steps[head + 2 :] if isinstance(old.answer, Note)]
    # A note stays clear of the gap between an order and its dice, which one undo takes back.
    dice = isinstance(step.answer, Dice)
    at = step if dice else steps[head]
    notes = [Step(old.answer, old.events, (at.scene, at.progress), PERSON) for old in undone]
    return [step, *notes] if dice else [*notes, step]

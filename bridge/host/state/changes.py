"""The changes that a submission can come to. They are plain data until `Host.commit` has one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from attrs import evolve, field, frozen

from bridge.battle.orders import Order
from bridge.battle.state import Battle
from bridge.battle.trigger_events import Triggered, Warned
from bridge.core.dice import Throw
from bridge.core.prompts import Roll
from bridge.core.records import Answer
from bridge.core.seating import Seat
from bridge.game import gm
from bridge.game.called_roll import CalledRoll
from bridge.game.game import Game
from bridge.game.history import PROGRAM

from .position import Position


@frozen
class Change(ABC):
    """One change to a game. `news` is what to tell the player once it has been made."""

    # True if it moves through the history, so that earlier revisions no longer lead to the present.
    REWINDS: ClassVar[bool] = False
    # True if it is a player's answer, which must not be taken again if it arrives twice.
    IS_AN_ANSWER: ClassVar[bool] = False

    news: str = field(default="", kw_only=True)

    @abstractmethod
    def apply(self, draft: Position) -> None:
        """Make the change on a draft. If it raises Refused, the draft is thrown away."""


def give_until_interrupted(game: Game, answers: Sequence[Answer]) -> bool:
    """Give some answers in turn. Returns False if a trigger has cut them short.

    A course is plotted without the triggers that are secret, so one may get in its way. To refuse
    the whole course would both give that secret away and keep it from ever firing.
    """
    has_fired = False
    for answer in answers:
        if isinstance(answer, Order) and has_fired:
            decision = game.decision_for(answer)
            if decision is None or decision.why_not(answer):
                return False
        events = game.give(answer)
        has_fired |= _is_interrupted(game) or any(isinstance(e, Triggered | Warned) for e in events)
    return not _is_interrupted(game)


def _is_interrupted(game: Game) -> bool:
    """Whether a battle is waiting for a roll, a choice or the GM before its phase can go on."""
    return isinstance(game.scene, Battle) and bool(game.scene.pending)


@frozen
class GiveAnswers(Change):
    """A player's orders, dice or edits. `new_seats` are for the ships that the edits add."""

    IS_AN_ANSWER = True

    answers: Sequence[Answer]
    new_seats: Mapping[str, Seat] = field(factory=dict)

    def apply(self, draft: Position) -> None:
        for ship, seat in self.new_seats.items():
            draft.game.reseat(ship, seat)
        give_until_interrupted(draft.game, self.answers)


@frozen
class GiveAndRollEach(Change):
    """Several orders of one Action, each of which the program rolls before the next is given.

    The rest are left to the player once a trigger fires, or one of them is no longer allowed.
    """

    IS_AN_ANSWER = True

    orders: Sequence[Order]

    def apply(self, draft: Position) -> None:
        game, (first, *rest) = draft.game, self.orders
        events = game.give(first)
        for order in rest:
            while isinstance(game.waiting, Roll) and (dice := game.programs_answer()):
                events += game.record(dice, PROGRAM)
            decision = game.decision_for(order)
            has_fired = any(isinstance(event, Triggered | Warned) for event in events)
            if has_fired or decision is None or decision.why_not(order):
                return
            events = game.give(order)


@frozen
class CallForRoll(Change):
    """A roll is put to its player, or a stunt to the GM, in place of that officer's last."""

    IS_AN_ANSWER = True

    called: CalledRoll

    def apply(self, draft: Position) -> None:
        others = (each for each in draft.game.calls if each.chair != self.called.chair)
        draft.game.calls = (*others, self.called)


@frozen
class SettleRoll(Change):
    """An officer's roll is made by this answer, or with none is cancelled."""

    IS_AN_ANSWER = True

    chair: tuple[str, str]
    answer: Answer | None = None

    def apply(self, draft: Position) -> None:
        draft.game.calls = tuple(each for each in draft.game.calls if each.chair != self.chair)
        if self.answer:
            draft.game.give(self.answer)


@frozen
class GiveAutomaticAnswer(Change):
    """An answer that no person gives: seeded dice, or an order of the AI's."""

    answer: Answer

    def apply(self, draft: Position) -> None:
        draft.game.record(self.answer, PROGRAM)


@frozen
class KeepThrows(Change):
    """One player's real dice, which are kept until the others have typed theirs."""

    IS_AN_ANSWER = True

    throws: Mapping[str, Throw]

    def apply(self, draft: Position) -> None:
        draft.pending = evolve(draft.pending, throws={**draft.pending.throws, **self.throws})


@frozen
class GoToStep(Change):
    """An undo, a redo or a jump to another step of the history."""

    REWINDS = True

    step: int

    def apply(self, draft: Position) -> None:
        draft.game.go_to(self.step)
        _pause_before_an_undone_order(draft)


@frozen
class Reroll(Change):
    """A return to just before a step's dice, which then fall differently."""

    REWINDS = True

    step: int

    def apply(self, draft: Position) -> None:
        gm.reroll(draft.game, self.step)


def _pause_before_an_undone_order(draft: Position) -> None:
    """Pause the AI if the GM has undone its order, or it would give that order again at once."""
    game = draft.game
    if game.scene.desk and game.can_redo and game.decisions():
        draft.paused |= game.programs_answer() is not None


@frozen
class SetSeats(Change):
    """New seats for some ships. `typed` says whether ships that are added later type their dice."""

    seats: Mapping[str, Seat]
    typed: bool | None = None

    def apply(self, draft: Position) -> None:
        game = draft.game
        for ship, seat in self.seats.items():
            game.reseat(ship, seat)
        if self.typed is not None:
            game.seating = evolve(game.seating, typed=self.typed)


@frozen
class SetPaused(Change):
    """The GM stops the AI, or lets it go on."""

    paused: bool

    def apply(self, draft: Position) -> None:
        draft.paused = self.paused


@frozen
class DismissCoach(Change):
    """The tutorial goes on as an ordinary battle."""

    def apply(self, draft: Position) -> None:
        draft.game.seating = evolve(draft.game.seating, coached=False)


@frozen
class NextGame:
    """Another game to play in place of this one, such as the survivors' next fight."""

    game: Game

"""Working out what a submission comes to, and whether its player may do that."""

from functools import partial

from bridge.battle.edits import Edit
from bridge.core.dice import Dice
from bridge.core.errors import Refused
from bridge.core.records import Answer
from bridge.present.offers import AnyOrder
from bridge.present.questions import QuestionSequence, Remark, ask_for_faces

from . import undo, views
from .desk import commands
from .desk.command import Command, News, Outcome
from .interviewer import Interviewer
from .own_rolls import make_own
from .players import (
    NOT_YOURS,
    Player,
    answers_for,
    check_gm,
    decision_of,
    has_commands,
    is_gm,
    viewer_of,
)
from .policy import Policy
from .requests import Receipt, Request, Reseat, Response, Submission
from .state.changes import (
    Change,
    DismissCoach,
    GiveAnswers,
    GiveAutomaticAnswer,
    KeepThrows,
    SetPaused,
    SetSeats,
)
from .state.position import Position
from .view_cache import ViewCache

# What may be asked while play stands still for a called roll.
_MEANWHILE = (Request.MAKE_ROLL, Request.UNDO, Request.PAUSE, Request.RESUME)
# The questions of these are about dice, which any change may have made others.
_ROLLS = (Request.TYPE_DICE, Request.MAKE_ROLL)


class Interpreter:
    """Turns submissions into outcomes, and keeps each player's place in an order's questions.

    It never changes the game.
    """

    def __init__(self, policy: Policy, views: ViewCache) -> None:
        self._policy, self._views, self._game = policy, views, views.game
        self._interviewers: dict[Player, Interviewer[Outcome | list[Answer]]] = {}

    def outcome_of(
        self, position: Position, player: Player, submission: Submission, *, downloads: bool
    ) -> Outcome | Receipt:
        """What a submission comes to, or a receipt if it has a question still to be answered.

        Raises Refused if this player may not submit it.
        """
        order = submission.order if isinstance(submission, Response) else submission
        if self._game.calls and not (
            isinstance(order, Command | Edit | Reseat) or order in _MEANWHILE
        ):
            raise Refused("a roll that the GM has called for comes first")
        match submission:
            case Response():
                questions = partial(self._questions, position, player, submission.order, downloads)
                interviewer = self._interviewers.setdefault(player, Interviewer())
                result = interviewer.take(submission, questions)
                return self._change_for(player, result) if isinstance(result, list) else result
            case Request() | Reseat():
                return self._granted(position, player, submission)
            case Answer() if not isinstance(submission, Dice):
                return self._change_for(player, [submission])
        raise Refused("that is not an order")

    def remark(self, player: Player, typed: str) -> Remark:
        """A comment on a half-typed reply to the question that this player was last asked."""
        interviewer = self._interviewers.get(player)
        return interviewer.remark(typed) if interviewer else Remark()

    def game_changed(self, by: Player | None, *, rewound: bool) -> None:
        """Drop the questions that a change has outdated. A friend's order loses nobody's Speech."""
        self._interviewers = {
            player: interviewer
            for player, interviewer in self._interviewers.items()
            if not (rewound or player == by or interviewer.order in _ROLLS)
        }

    def _questions(
        self, position: Position, player: Player, order: AnyOrder, downloads: bool
    ) -> QuestionSequence[Outcome | list[Answer]]:
        """The questions of a command, of real dice or of an order, and what they come to."""
        game = self._game
        if isinstance(order, Command):
            if not has_commands(game, player):
                check_gm(game, player)
            guest_at = self._policy.guest_at
            return (yield from commands.ask(game, order, downloads=downloads, guest_at=guest_at))
        if order is Request.MAKE_ROLL:
            return (yield from make_own(game, player))
        if order is Request.TYPE_DICE:
            return (yield from self._typed_dice(position, player))
        return (yield from self._policy.complete_order(game, player, order))

    def _typed_dice(
        self, position: Position, player: Player
    ) -> QuestionSequence[Outcome | list[Answer]]:
        """Ask for a player's real dice. The last to type theirs completes the roll."""
        game, pools = self._game, self._policy.dice_wanted(position, player)
        if not pools:
            raise Refused("no dice are wanted from you just now")
        typed = yield from ask_for_faces(list(views.dice_lines(game, pools)))
        if pools == self._policy.dice_awaited(position):
            return [position.dice(typed)]
        return KeepThrows({pool.key: typed.get(pool.key) or game.throw(pool) for pool in pools})

    def _change_for(self, player: Player, answers: list[Answer]) -> Change:
        """Check that these answers are this player's to give, and return their change."""
        for answer in answers:
            if isinstance(answer, Edit):
                check_gm(self._game, player)
            elif not isinstance(answer, Dice):
                decision_of(self._game, player, answer)
        return self._policy.change_for(self._game, player, answers)

    def _granted(self, position: Position, player: Player, request: Request | Reseat) -> Outcome:
        """What a request comes to. Raises Refused if this player may not make it."""
        game = self._game
        match request:
            case Request.UNDO:
                return undo.undo(game, player, self._views.log(viewer_of(game, player)))
            case Request.REDO:
                return undo.redo(game, player)
            case Request.PAUSE | Request.RESUME if is_gm(game, player):
                return SetPaused(request is Request.PAUSE)
            case Request.NEXT_ORDER if is_gm(game, player):
                answer = self._policy.programs_answer(position)
                return GiveAutomaticAnswer(answer) if answer else News("")
            case Request.TAKE_PHASE if is_gm(game, player):
                if (phase := self._views.suggested_phase()) is None:
                    raise Refused("no ship that you run has a phase just now")
                return GiveAnswers([phase.edit])
            case Request.DISMISS_COACH if player.runs_the_game:
                return DismissCoach()
            case Reseat() if player.runs_the_game and answers_for(game, player, request.ship):
                return SetSeats({request.ship: request.seat})
        raise Refused(NOT_YOURS)

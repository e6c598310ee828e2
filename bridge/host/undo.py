"""Undo and redo: who may ask for them, and what they are told."""

from collections.abc import Sequence
from contextlib import suppress
from textwrap import shorten

from bridge.battle.edits import Edit, NamedRoll, Note
from bridge.battle.orders import Order, Trade
from bridge.core.dice import Dice
from bridge.core.errors import Refused
from bridge.game import history
from bridge.game.flow import GoOn
from bridge.game.game import Game
from bridge.present.battle.wording import full_text
from bridge.present.log import Log
from bridge.present.narration.line import Line

from .players import TABLE, Player, answers_for, is_gm
from .state.changes import Change, GoToStep, SettleRoll
from .views import offer

_LONGEST_DESCRIPTION = 90


def _why_not_theirs(game: Game, player: Player, at: int | None) -> str | None:
    """Why this player may not undo or redo step `at`, or None if they may."""
    if is_gm(game, player):
        return None
    if game.scene.desk:
        return "at the desk that is for the GM"
    order = game.steps[at].answer if at else None
    own = isinstance(order, Order) and answers_for(game, player, order.ship, order.officer)
    return None if own or player == TABLE else "that order is not yours"


def why_no_undo(game: Game, player: Player) -> str | None:
    """Why this player cannot undo now, or None if they can."""
    last = history.last_by_a_person(game.steps, game.head)
    return game.why_no_undo() or _why_not_theirs(game, player, last)


def why_no_redo(game: Game, player: Player) -> str | None:
    """Why this player cannot redo now, or None if they can."""
    if not game.can_redo:
        return "there is nothing to redo"
    return _why_not_theirs(game, player, game.head + 1)


def _undone_step_text(game: Game, player: Player, lines: Sequence[Line]) -> str:
    """A few words for the step that has just been undone, which the log told in these lines."""
    answer = game.steps[game.head + 1].answer
    if isinstance(answer, Trade) and not is_gm(game, player) and len(game.human_sides) > 1:
        return "a trade"
    if isinstance(answer, Order):
        return full_text(game.state, answer)
    with suppress(Refused):
        if answer and not isinstance(answer, Edit | Dice | GoOn):
            return offer(game, player, answer, {}).label
    if isinstance(answer, NamedRoll) and answer.stunt:
        return f'the stunt "{answer.stunt.name}"'
    said = (
        shorten(lines[0].text, _LONGEST_DESCRIPTION, placeholder="…") if lines else "the last step"
    )
    return (
        f"{said} (it comes back if you undo further and play on)"
        if isinstance(answer, Note)
        else said
    )


def undo(game: Game, player: Player, log: Log) -> Change:
    """The change that takes back a person's last answer. Raises Refused if this player may not."""
    if game.calls and is_gm(game, player):
        return SettleRoll(game.calls[-1].chair, news="undone: the roll that was waiting")
    if reason := why_no_undo(game, player):
        raise Refused(reason)
    (undone := game.copy()).undo()
    steps = log.events_by_step[undone.head + 1 : game.head + 1]
    lines = [line for events in steps for each in events for line in each.lines]
    return GoToStep(undone.head, news=f"undone: {_undone_step_text(undone, player, lines)}")


def redo(game: Game, player: Player) -> GoToStep:
    """The change that brings back an undone answer. Raises Refused if this player may not."""
    if reason := why_no_redo(game, player):
        raise Refused(reason)
    return GoToStep(history.after_redo(game.steps, game.head, game.scene.desk), news="redone")

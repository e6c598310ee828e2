"""Who may undo and redo, and what they are told of it."""

from bridge.battle.orders import Order, Trade
from bridge.core.errors import Refused
from bridge.game import history
from bridge.game.game import Game
from bridge.present.battle.wording import full_text

from .players import Player, holds, is_gm


def _why_not_theirs(game: Game, player: Player, at: int | None) -> str | None:
    if is_gm(game, player):
        return None
    if game.scene.desk:
        return "at the desk that is for the GM"
    order = game.steps[at].answer if at else None
    own = isinstance(order, Order) and holds(game, player, order.ship, order.officer)
    return None if own or player.role == "table" else "that order is not yours"


def why_no_redo(game: Game, player: Player) -> str | None:
    if game.head + 1 == len(game.steps):
        return "there is nothing to redo"
    return _why_not_theirs(game, player, game.head + 1)


def undo(game: Game, player: Player) -> str:
    last = history.last_by_a_person(game.steps, game.head)
    if reason := game.why_no_undo() or _why_not_theirs(game, player, last):
        raise Refused(reason)
    game.undo()
    order = game.steps[game.head + 1].answer
    secret = isinstance(order, Trade) and len(game.human_sides) > 1
    if secret or not isinstance(order, Order):
        return "undone"
    return f"undone: {full_text(game.state, order)}"


def redo(game: Game, player: Player) -> str:
    if reason := why_no_redo(game, player):
        raise Refused(reason)
    game.redo()
    return "redone"

"""Which of the rolls that the GM has called for are a player's to make."""

from bridge.core.errors import Refused
from bridge.game.called_roll import CalledRoll
from bridge.game.game import Game
from bridge.present.questions import QuestionSequence

from .desk.called_rolls import make
from .players import Player, is_gm
from .state.changes import Change


def calls_of(game: Game, player: Player) -> list[CalledRoll]:
    """The called rolls that a player can deal with: the GM all, and a guest their own."""
    if is_gm(game, player):
        return [*game.calls]
    ready = (each for each in game.calls if not each.is_proposal and player.role == "crew")
    return [each for each in ready if each.roll.pool.officer in player.stations_on(each.roll.ship)]


def make_own(game: Game, player: Player) -> QuestionSequence[Change]:
    """Make the first roll that has been called for from a guest."""
    if is_gm(game, player) or not (own := calls_of(game, player)):
        raise Refused("no roll is wanted from you just now")
    return (yield from make(game, own[0], is_guest=True))

"""The few things that differ between one kind of host and another."""

from bridge.battle.orders import Improvise, Order
from bridge.core.dice import Pool
from bridge.core.errors import Refused
from bridge.core.prompts import Roll
from bridge.core.records import Answer
from bridge.game.game import Game
from bridge.present.alone import needless_choice
from bridge.present.offers import AnyOrder, DecisionView
from bridge.present.questions import QuestionSequence

from . import repeat, views
from .desk import called_rolls, stunts
from .players import Player, answers_for, is_gm
from .requests import Request
from .state.changes import Change, GiveAnswers
from .state.position import Position
from .tutorial import lessons
from .view_cache import ViewCache


class Policy:
    """How a host treats its players. These hooks suit a game at one keyboard.

    A shared game and a puzzle each override a few. No hook changes the game.
    """

    # The command that opens its save again.
    RESUME_COMMAND = "resume"

    def __init__(self, *, allows_coach: bool = False) -> None:
        self._allows_coach = allows_coach

    def is_coached(self, game: Game) -> bool:
        """Whether the tutorial's coach sits in."""
        return self._allows_coach and game.seating.coached

    def allows_repeats(self, game: Game) -> bool:
        """Whether last turn's crew orders may be given all at once. A lesson takes them singly."""
        return not self.is_coached(game)

    def programs_answer(self, position: Position) -> Answer | None:
        """The dice or the order that the program gives next, or None if a person must answer."""
        game = position.game
        if self.is_coached(game) and (scripted := lessons.tutorial_of(game).scripted(game)):
            return scripted
        if isinstance(game.waiting, Roll):
            return None if self.dice_awaited(position) else position.dice({})
        return game.programs_answer() or needless_choice(game)

    def dice_awaited(self, position: Position) -> list[Pool]:
        """The missing pools that the game waits for. The program rolls any others."""
        return position.dice_missing()

    def dice_wanted(self, position: Position, player: Player) -> list[Pool]:
        """The pools that this player is asked to type."""
        pools = self.dice_awaited(position)
        return pools if all(answers_for(position.game, player, p.owner) for p in pools) else []

    def guest_at(self, ship: str, officer: str) -> str:
        """The name of the player who has this officer on another device, or ""."""
        return ""

    def decision_shown(
        self, views: ViewCache, player: Player, *, advised: bool = True
    ) -> DecisionView | None:
        """The decision that this player is shown, with the offers that they may give."""
        return views.own_decision(player)

    def complete_order(
        self, game: Game, player: Player, order: AnyOrder
    ) -> QuestionSequence[list[Answer] | Change]:
        """Ask what an offer's order still needs, and return what it comes to."""
        if order is Request.REPEAT:
            if not self.allows_repeats(game):
                raise Refused("here, orders are given one at a time")
            return (yield from repeat.confirmed(game, player))
        decision = views.decision_as_seen(game, player, order)
        if decision.kind in ("muster", "firing", "scene", "interlude") and isinstance(
            order, Answer
        ):
            return [order]
        if isinstance(order, Improvise) and game.scene.desk and not decision.why_not(order):
            if not is_gm(game, player):
                return (yield from stunts.propose(order))
            called = yield from stunts.ask_for_stunt(game, (order.ship, order.officer), order.boost)
            return (yield from called_rolls.make_or_send(game, called, self.guest_at))
        if self.is_coached(game) and isinstance(order, Order):
            lessons.check_follows_lesson(game, [order])
        return (yield from views.presenter_of(game).complete(game, decision, order))

    def change_for(self, game: Game, player: Player, answers: list[Answer]) -> Change:
        """The change that a player's answers make. Raises Refused if they may not be given."""
        if self.is_coached(game):
            lessons.check_follows_lesson(game, answers)
        return GiveAnswers(answers)

    def carry_over(self, game: Game, following: Game) -> None:
        """Prepare the game that is about to take this one's place."""

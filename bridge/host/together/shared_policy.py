"""How the host of a shared game differs from one at a single keyboard."""

from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from bridge.battle.orders import EndPhase, RollOrder
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.turn import end_phase
from bridge.core.dice import Pool
from bridge.core.errors import Refused
from bridge.core.prompts import Decision
from bridge.core.records import Answer
from bridge.game.flow import GoOn
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import Player, decision_of, is_gm
from bridge.host.policy import Policy
from bridge.host.requests import Request
from bridge.host.state.changes import Change, GiveAnswers, give_until_interrupted
from bridge.host.state.position import Position, Stations
from bridge.host.view_cache import ViewCache
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.narration.line import listed
from bridge.present.offers import AnyOrder, DecisionView
from bridge.present.questions import QuestionSequence, ask_to_confirm

from . import later_games, waiting_list
from .roster import Roster
from .waiting_list import ENDS_WHEN_ALL_ARE_DONE, WaitingList, stations_of, throwers_of


@frozen
class MarkDone(Change):
    """Some stations have finished their part of a phase, perhaps after some last orders."""

    IS_AN_ANSWER = True

    stations: Stations
    last_orders: Sequence[Answer] = ()

    def apply(self, draft: Position) -> None:
        if give_until_interrupted(draft.game, self.last_orders):
            draft.pending = evolve(draft.pending, done=draft.pending.done | self.stations)


@frozen
class OfferCourage(Change):
    """A ship's helm lets its captain spend their Courage on this Initiative."""

    IS_AN_ANSWER = True

    ship: str

    def apply(self, draft: Position) -> None:
        offered = draft.pending.courage_offered | {self.ship}
        draft.pending = evolve(draft.pending, courage_offered=offered)


class SharedPolicy(Policy):
    """Each player has only their own stations' orders and dice, and a phase ends when all are done.

    `waiting` returns the current waiting list.
    """

    RESUME_COMMAND = "host"

    def __init__(self, waiting: Callable[[], WaitingList]) -> None:
        super().__init__()
        self._waiting = waiting

    def dice_awaited(self, position: Position) -> list[Pool]:
        return waiting_list.dice_awaited(position)

    def dice_wanted(self, position: Position, player: Player) -> list[Pool]:
        """A guest types their own dice. The GM types the rest, and then any that a guest calls."""
        game, missing = position.game, self.dice_awaited(position)
        if not missing or self._waiting().why_idle:
            return []
        if is_gm(game, player):
            return waiting_list.dice_of_no_guest(position, self._waiting().roster) or missing
        return [pool for pool in missing if throwers_of(game, pool) & stations_of(game, player)]

    def guest_at(self, ship: str, officer: str) -> str:
        roster, game = self._waiting().roster, self._waiting().position.game
        guest = roster.at(ship, officer) if roster.begun else None
        return guest.name if guest and officer in game.seating.of(ship).played else ""

    def decision_shown(
        self, views: ViewCache, player: Player, *, advised: bool = True
    ) -> DecisionView | None:
        waiting, whole, own = (
            self._waiting(),
            views.whole_decision(player),
            views.own_decision(player),
        )
        if waiting.why_idle or own is None:
            return None
        if isinstance(whole, ShipDecisionView) and isinstance(own, ShipDecisionView):
            done = {at for ship, at in waiting.position.pending.done if ship == own.actor}
            share = waiting.share_of(player)
            return share.view(whole, own, done, advised=advised) if share else own
        return own if player.runs_the_game or waiting.includes(player) else None

    def complete_order(
        self, game: Game, player: Player, order: AnyOrder
    ) -> QuestionSequence[list[Answer] | Change]:
        share = self._waiting().share_of(player, order)
        if share and isinstance(order, Request) and order is not Request.REPEAT:
            label, ship = share.request_offer(order).label, share.decision.actor
            if order is Request.OFFER_COURAGE:
                return OfferCourage(ship)
            yield ask_to_confirm(
                f"Still choosing: {listed([*share.others])}. End it anyway?", label
            )
            return MarkDone(Stations((ship, station) for station in share.seat.posts))
        # Only the player who has the guns is warned of the shots that are left.
        if share and isinstance(order, EndPhase) and not share.has("tactical"):
            return [order]
        return (yield from super().complete_order(game, player, order))

    def change_for(self, game: Game, player: Player, answers: list[Answer]) -> Change:
        """Ending a phase, or going on to the next scene, only says that this player is done."""
        waiting, (*first, last) = self._waiting(), answers
        share = waiting.share_of(player, last) if isinstance(last, RollOrder) else None
        if share and (reason := share.why_not(last)):
            raise Refused(reason)
        if not isinstance(last, EndPhase | GoOn):
            return GiveAnswers(answers)
        decision = decision_of(game, player, last)
        if reason := decision.why_not(last):
            raise Refused(reason)
        if _ends_it_alone(game, player, decision):
            return GiveAnswers(answers)
        own = Stations(each for each in stations_of(game, player) if each[0] == decision.actor)
        if not own & waiting.stations:
            raise Refused("the game is not waiting for you")
        return MarkDone(own, first)

    def carry_over(self, game: Game, following: Game) -> None:
        """Take the guests into the next game, and note in this one's save where they went.

        A rematch, or a GM's next fight, goes on at once. Any other game waits in its lobby.
        """
        roster = Roster.of(game)
        later_games.link(game, roster, following)
        roster = evolve(roster, next_save="", next_seed="")
        is_rematch = (following.title, following.seating.seats) == (game.title, game.seating.seats)
        if is_rematch or (game.scene.desk and following.scene.desk):
            roster.move_into(following)
        else:
            roster.move_to_lobby_of(following, game)


def _ends_it_alone(game: Game, player: Player, decision: Decision) -> bool:
    """Whether this player ends the phase without waiting for the others to be done."""
    if decision.kind == "interlude":
        return player.runs_the_game
    return is_gm(game, player) and decision.kind != "action"


def phase_ending(host: Host, waiting: WaitingList) -> Change | None:
    """The change that ends a phase whose players are all done, or None if it must go on."""
    game, decision, position = host.game, host.game.waiting, host.position
    if not isinstance(decision, Decision) or decision.kind not in ENDS_WHEN_ALL_ARE_DONE:
        return None
    if waiting.why_idle or waiting.stations or waiting.is_for_the_gm or host.programs_turn():
        return None
    # While the GM has paused the AI, a phase ends only because its players have said so.
    if position.paused and (game.closing or not position.pending.done):
        return None
    if isinstance(decision, BattleDecision):
        return GiveAnswers([end_phase(decision.battle.ships[decision.actor], decision.kind)])
    return GiveAnswers([GoOn()])

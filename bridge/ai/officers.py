"""Stations left to their officers on a ship that people play. They never steal a choice."""

from ..autoplay import unspoiled
from ..engine import BattleDecision
from ..orders import Order, Recharge
from ..rules import crew
from ..rules.candidates import end_phase
from ..seating import Seat
from .commander import Commander
from .remit import Remit


def order(decision: BattleDecision, seat: Seat) -> Order | None:
    """The officers' next order, or None when it is the players' turn to speak."""
    if not seat.delegated:
        return None
    decision = unspoiled(decision)
    if not seat.played:
        return Commander(decision).order()
    remit = Remit(seat.delegated, sharing=True, speech_dice=seat.free_hand)
    found = Commander(decision, remit=remit).order_within_remit()
    if found is None and decision.kind == "movement" and not _players_can_act(decision, seat):
        return end_phase(decision.battle.ships[decision.actor], "movement")
    return found


def _players_can_act(decision: BattleDecision, seat: Seat) -> bool:
    ship = decision.battle.ships[decision.actor]
    if crew.holder(ship, "helm") in seat.played:
        return True
    # This is the last chance to recharge before the enemy fires.
    return not seat.free_hand and any(isinstance(order, Recharge) for order in decision.legal())


def last_orders(decision: BattleDecision, seat: Seat) -> Order | None:
    """Once the players have ended the Action, the officers may use whatever is left."""
    if not seat.delegated:
        return None
    return Commander(unspoiled(decision), remit=Remit(seat.delegated)).order_within_remit()


def suggestion(decision: BattleDecision, seat: Seat) -> Order:
    """What the commander would do in the players' seats."""
    remit = Remit(seat.played) if seat.played and decision.kind == "action" else Remit()
    return Commander(unspoiled(decision), remit=remit).order()

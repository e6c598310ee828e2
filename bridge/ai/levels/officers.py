"""Orders for stations that have no player. They leave shared resources to the players."""

from collections.abc import Container

from bridge.ai.routine.authority import Authority
from bridge.ai.routine.commander import Commander
from bridge.ai.routine.style import COMMANDER, Style
from bridge.battle.orders import Order, Recharge, Spool, Surrender
from bridge.battle.rules import crew
from bridge.battle.rules.engine import BattleDecision, as_known_to_side
from bridge.battle.rules.turn import end_phase
from bridge.core.seating import Seat

from .autoplay import without_clues


def order(decision: BattleDecision, seat: Seat) -> Order | None:
    """Return the AI officers' next order, or None when it is for the players to decide."""
    if not seat.delegated:
        return None
    decision = without_clues(decision)
    if not seat.played:
        return Commander(decision).order()
    authority = Authority(seat.delegated, sharing=True, speech_dice=seat.free_hand)
    found = Commander(decision, authority=authority).own_order()
    if found is None and decision.kind == "movement" and not _players_can_act(decision, seat):
        return end_phase(decision.battle.ships[decision.actor], "movement")
    return found


def _players_can_act(decision: BattleDecision, seat: Seat) -> bool:
    """Return whether the players have anything to decide in this Movement."""
    ship = decision.battle.ships[decision.actor]
    if crew.holder(ship, "helm") in seat.played:
        return True
    # This is the last chance to recharge before the enemy fires.
    return not seat.free_hand and any(isinstance(order, Recharge) for order in decision.legal())


def last_orders(decision: BattleDecision, seat: Seat) -> Order | None:
    """Return the AI officers' next order after the players have ended the Action, or None."""
    if not seat.delegated:
        return None
    return Commander(without_clues(decision), authority=Authority(seat.delegated)).own_order()


def order_when_time_is_up(decision: BattleDecision, done: Container[str]) -> Order:
    """Return the officers' next order for players who have run out of time.

    They spend no Courage, leave the stations that are `done` alone, and never give up the fight.
    """
    ship = decision.battle.ships[decision.actor]
    still_to_act = tuple(officer for officer in ship.officers if officer not in done)
    authority = Authority(still_to_act if decision.kind == "action" else ())
    found = Commander(without_clues(decision), Style(uses_courage=False), authority).order()
    if isinstance(found, Spool | Surrender):
        return end_phase(ship, "movement" if isinstance(found, Spool) else "action")
    return found


def suggestion(decision: BattleDecision, seat: Seat, style: Style = COMMANDER) -> Order:
    """Return what the commander would do at the players' stations."""
    authority = Authority(seat.played) if seat.played and decision.kind == "action" else Authority()
    return Commander(as_known_to_side(decision), style, authority).order()


def own_suggestion(
    decision: BattleDecision, seat: Seat, stations: tuple[str, ...], style: Style = COMMANDER
) -> Order:
    """Return what the commander would do at one player's stations, spending nobody else's dice."""
    speakers = decision.battle.ships[decision.actor].speech_dice[:1]
    dice = {*speakers} <= {*stations, *seat.delegated}
    return Commander(
        as_known_to_side(decision), style, Authority(stations, speech_dice=dice)
    ).order()

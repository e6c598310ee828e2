"""Giving last turn's crew orders again, all at once and with no extra dice."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.events import BattleBegan, TurnBegan
from bridge.battle.rules import crew, helm_orders
from bridge.battle.rules.engine import BattleDecision
from bridge.core.errors import Refused
from bridge.game.game import Game
from bridge.game.history import PERSON
from bridge.present.battle import orders
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.narration.line import count, listed
from bridge.present.offers import BattleOffer, DecisionView
from bridge.present.questions import QuestionSequence, ask_to_confirm

from . import views
from .players import Player
from .requests import Request
from .state.changes import Change, GiveAndRollEach

NOTHING_TO_REPEAT = "fewer than two of last turn's crew orders can be given again now"
_LABEL = "Repeat last turn"


def _last_turns_orders(game: Game, ship: str) -> list[o.RollOrder]:
    """The crew actions and the helm's order that people gave on this ship last turn."""
    found: list[o.RollOrder] = []
    turns_back = 0
    for step in reversed(game.played):
        turns_back += sum(isinstance(event, TurnBegan) for event in step.events)
        if turns_back > 1 or any(isinstance(event, BattleBegan) for event in step.events):
            break
        order = step.answer
        is_wanted = turns_back == 1 and step.by == PERSON
        is_wanted &= bool(o.crew_action(order)) or isinstance(order, o.HelmOrder)
        if is_wanted and isinstance(order, o.RollOrder) and order.ship == ship:
            found.append(order)
    return found[::-1]


def _own_offers(game: Game, player: Player, decision: BattleDecision) -> Iterator[BattleOffer]:
    """Yield each of this player's crew orders of last turn as it stands now, with nothing added."""
    played = game.seating.of(decision.actor).played
    own = player.stations_on(decision.actor) if player.shares_a_ship else played
    for order in _last_turns_orders(game, decision.actor):
        if order.officer not in own or order.officer not in played:
            continue
        plain = evolve(order, boost=o.NO_BOOST)
        if isinstance(plain, o.Repair):
            plain = evolve(plain, lift_cap=False)
        elif isinstance(plain, o.HelmOrder):
            spare = helm_orders.free_maneuvers(decision.battle, plain)
            plain = evolve(plain, maneuvers=min(plain.maneuvers, spare))
        # A made-up action is new each time, and a system's uses are few. An intruder's number
        # may by now be another's.
        if not isinstance(plain, o.Improvise | o.Use | o.Fight) and not decision.why_not(plain):
            yield orders.offer(decision, plain, {})


def _repeatable(game: Game, player: Player) -> list[BattleOffer]:
    """The orders that a repeat would give. Raises Refused if there are too few to be worth it."""
    decision = views.decision_as_seen(game, player)
    if not isinstance(decision, BattleDecision) or decision.kind != "action":
        raise Refused("crew orders are given in the Action")
    if any(seat.typed for seat in game.seating.seats.values()):
        raise Refused("with real dice, orders are given one at a time")
    left = crew.CREW_ACTIONS - len(decision.battle.ships[decision.actor].tally.acted)
    safe = [each for each in _own_offers(game, player, decision) if not each.caution]
    found = [each for each in safe if each.cost == "1 crew action"][:left]
    found += [each for each in safe if isinstance(each.order, o.HelmOrder)]
    if len(found) < 2:
        raise Refused(NOTHING_TO_REPEAT)
    return found


def _cost_text(found: list[BattleOffer]) -> str:
    """What a repeat's orders cost: their crew actions, and any Maneuvers of the helm's."""
    helms = [each.cost for each in found if isinstance(each.order, o.HelmOrder)]
    return ", ".join(filter(None, (count(len(found) - len(helms), "crew action"), *helms)))


def offer(game: Game, player: Player, station: str = "") -> BattleOffer:
    """The offer of a repeat, on this station's panel. Raises Refused if there is none."""
    found = _repeatable(game, player)
    return BattleOffer(
        _LABEL,
        Request.REPEAT,
        note=f"{listed([each.text for each in found])}.",
        kind="repeat",
        cost=_cost_text(found),
        topic=found[0].topic,
        station=station or found[0].station,
        text="Repeat last turn's crew orders",
        verb="Repeat",
    )


def with_offer(game: Game, player: Player, view: DecisionView | None) -> DecisionView | None:
    """A decision with the offer of a repeat, if there is one, where its cursor starts."""
    if not isinstance(view, ShipDecisionView) or view.kind != "action":
        return view
    start = (each.station for each in view.offers if each.order == view.preselected.offered)
    with suppress(Refused):
        return evolve(view, offers=(*view.offers, offer(game, player, next(start, ""))))
    return view


def confirmed(game: Game, player: Player) -> QuestionSequence[Change]:
    """Show each order of a repeat with its odds, and ask for a yes."""
    found = _repeatable(game, player)
    told = " ".join(f"{each.text} ({each.odds.replace(' · ', ', ')})." for each in found)
    yield ask_to_confirm(f"{told} No Courage or Speech dice are spent. Give these?", _LABEL)
    return GiveAndRollEach([each.order for each in found if isinstance(each.order, o.Order)])

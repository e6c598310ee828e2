"""The battle's presenter: a ship's decision as its bridge sees it, and a hint with its reason."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from attrs import frozen

from bridge.battle import orders as o
from bridge.battle.events import TurnBegan
from bridge.battle.rules import crew, initiative, intruders, marks
from bridge.battle.rules.engine import BattleDecision, unspoiled
from bridge.battle.state import Battle, Ship
from bridge.core.records import Answer
from bridge.game.game import Game
from bridge.present.narration.line import Line, dice_count
from bridge.present.offers import Advice, BattleOffer, DecisionView, Offer, Picks
from bridge.present.presenter import Presenter
from bridge.present.questions import Asking

from . import course, follow_ups, hints, orders
from .course import Course
from .frames import frames
from .view import BattleView, battle_view
from .wording import full_text


class Post(NamedTuple):
    """Who sits at a station: a player's name if it has one, or else the officer's."""

    who: str
    named: bool
    delegated: bool
    # Has given an order this turn.
    acted: bool


@frozen(kw_only=True)
class BridgeView(DecisionView):
    """A ship's decision. In a defense, `question` tells of the blow."""

    offers: tuple[BattleOffer, ...]
    posts: dict[str, Post]
    # What is left of the Action, under its headings.
    budget: dict[str, str]
    # The station whose Speech dice are the next to be spent.
    speaker: str
    # In Movement, if the helm is on their feet: the course that its officer would steer.
    proposed: Course | None
    # The enemy's trade, as a Predict shows it to science and the captain.
    foreseen: str = ""
    # The battle as this crew alone may see it, where crews share a screen and theirs is cloaked.
    seen: BattleView | None = None
    own_log: tuple[Line, ...] = ()


def _have_acted(game: Game, ship: Ship) -> Iterator[str]:
    for step in reversed(game.played):
        if any(isinstance(event, TurnBegan) for event in step.events):
            return
        order = step.answer
        if isinstance(order, o.Order) and order.ship == ship.id:
            ends = isinstance(order, o.EndPhase) and order.officer != crew.holder(ship, "helm")
            if not ends and not isinstance(order, o.Assault | o.Signal):
                yield order.officer


def _budget(battle: Battle, ship: Ship) -> dict[str, str]:
    shots = max(0, min(ship.maneuvers, battle.rules.action_limit - ship.tally.ship_actions))
    silent = ship.minor or marks.forbidding(battle, ship, "speech")
    return {
        "Ship actions": str(shots),
        "Crew actions": str(crew.CREW_ACTIONS - len(ship.tally.acted)),
        "Speech": "none" if silent else "made" if ship.tally.speeches else "ready",
    }


def _blow(battle: Battle, ship: Ship) -> str:
    blow = intruders.waiting_blow(battle)
    foe, health = ship.intruders[blow.intruder].name, ship.officers[blow.officer].health
    return f"Hit for {blow.damage} at Health {health}, by {foe}"


def _needs_curtain(game: Game, decision: BattleDecision) -> bool:
    """A trade is secret from the other crews at the same keyboard, and so is a cloaked ship."""
    battle = decision.battle
    others = [ship for ship in battle.ships.values() if ship.active and ship.side != decision.side]
    watching = any(game.seating.of(ship.id).control == "human" for ship in others)
    return (decision.kind == "initiative" or has_cloaked(decision)) and watching and not battle.desk


def has_cloaked(decision: BattleDecision) -> bool:
    return any(s.last_seen and s.side == decision.side for s in decision.battle.ships.values())


def _foreseen(battle: Battle, ship: Ship) -> str:
    if battle.phase != "initiative" or (trade := initiative.foreseen(battle, ship)) is None:
        return ""
    rolled = dice_count(initiative.rival_pool(battle, ship))
    return f"Predicted: {battle.ships[trade.ship].name} trades {trade.dice}, and rolls {rolled}."


def _is_heeded(game: Game, offer: BattleOffer) -> bool:
    """Only the AI takes signals. People can talk to each other."""
    return not isinstance(offer.order, o.Signal) or game.seating.of(offer.order.ally).is_ai


class BattlePresenter(Presenter):
    view = staticmethod(battle_view)
    frames = staticmethod(frames)

    def decision(self, game: Game, decision: BattleDecision) -> BridgeView:
        battle, kind = decision.battle, decision.kind
        ship, seat = battle.ships[decision.actor], game.seating.of(decision.actor)
        likely, acted = game.suggestion(decision), set(_have_acted(game, ship))
        assert isinstance(likely, o.Order)
        posts = {
            at: Post(
                seat.players.get(at) or crew.name(ship, at),
                at in seat.players,
                at in seat.delegated,
                at in acted,
            )
            for at in ship.officers
        }
        leader = orders.leading_officer(decision)
        steers = kind == "movement" and not crew.why_down(ship, leader)
        return BridgeView(
            kind=kind,
            actor=ship.id,
            station=leader,
            caller=posts[likely.officer if kind == "action" else leader].who,
            question=_blow(battle, ship) if kind == "defense" else "",
            offers=tuple(each for each in orders.offers(decision) if _is_heeded(game, each)),
            suggested=Advice(
                likely, *orders.taken_apart(decision, likely), full_text(battle, likely)
            ),
            secret=_needs_curtain(game, decision),
            posts=posts,
            budget=_budget(battle, ship) if kind == "action" else {},
            speaker=next(iter(ship.speech_dice), ""),
            proposed=course.proposed(decision) if steers else None,
            foreseen=_foreseen(battle, ship),
        )

    def offer(
        self,
        decision: BattleDecision,
        order: o.Order | Course,
        picks: Picks,
        veils: Mapping[str, str],
    ) -> Offer:
        if isinstance(order, Course):
            return course.course_offer(decision, order, veils)
        return orders.offer(decision, order, picks)

    def complete(
        self, game: Game, decision: BattleDecision, order: o.Order | Course
    ) -> Asking[list[Answer]]:
        if isinstance(order, Course):
            return [*course.orders_of(decision, order)]
        seat = game.seating.of(decision.actor)
        return [(yield from follow_ups.completed(decision, seat, order))]

    def hint(self, game: Game, decision: BattleDecision) -> Advice:
        return hints.hint(unspoiled(decision))

"""The battle's presenter: a ship's decision as its bridge sees it, and a hint with its reason."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple

from attrs import evolve, field, frozen

from bridge.ai.levels import officers
from bridge.ai.routine.style import Style
from bridge.battle import orders as o
from bridge.battle.rules import crew, initiative, intruders, marks
from bridge.battle.rules.engine import BattleDecision, as_known_to_side
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Battle, Ship
from bridge.core.records import Answer
from bridge.game.game import Game
from bridge.present.narration.line import Line, dice_count
from bridge.present.offers import Advice, BattleOffer, DecisionView, Offer, Picks
from bridge.present.presenter import Presenter
from bridge.present.questions import Asking

from . import course, follow_ups, hints, orders, shots
from .choices import usual_aim
from .course import Course
from .frames import frames
from .instruments import Instruments
from .view import BattleView, battle_view
from .wording import full_text

PostState = Literal["ready", "idle", "done"]
# These never run out; and these are any officer's, or cost Courage that may be better kept.
_ALWAYS = ("end_phase", "surrender", "signal", "claim")
_ASIDES = ("speak", "improvise", "recharge", "lucky_break")


class Post(NamedTuple):
    """Who sits at a station: a player's name if it has one, or else the officer's."""

    who: str
    named: bool
    delegated: bool
    # "ready" with work of its own to do now, "idle" with some to come or only a Speech, or "done".
    state: PostState


@frozen(kw_only=True)
class BridgeView(DecisionView):
    """A ship's decision. In a defense, `question` tells of the blow."""

    offers: tuple[BattleOffer, ...]
    posts: dict[str, Post]
    # What is left of the Action, under its headings.
    budget: dict[str, str]
    # The station whose Speech dice are the next to be spent.
    speaker: str
    # It is Movement, and the helm is on their feet.
    steers: bool
    # Where the cursor starts: a likely order that plots no course, and spends Courage only to
    # keep an officer in the battle.
    first: Advice
    instruments: Instruments = field(factory=dict)
    # The enemy's trade, as a Predict shows it to science and the captain.
    foreseen: str = ""
    # The battle as this crew alone may see it, where crews share a screen and theirs is cloaked.
    seen: BattleView | None = None
    own_log: tuple[Line, ...] = ()


def _state(decision: BattleDecision, station: str, offers: Sequence[BattleOffer]) -> PostState:
    kinds = {each.kind for each in offers if each.station == station and not each.why_not}
    if kinds.difference(_ALWAYS, _ASIDES):
        return "ready"
    return "idle" if decision.kind != "action" or kinds.difference(_ALWAYS) else "done"


def _puts_out(decision: BattleDecision) -> bool:
    """Whether the decision is on a blow that would take an officer's last Health."""
    if decision.kind != "defense":
        return False
    blow = intruders.waiting_blow(decision.battle)
    return blow.damage >= decision.battle.ships[blow.ship].officers[blow.officer].health


def first_order(decision: BattleDecision, suggest: Callable[[Style], o.Order]) -> o.Order:
    ship = decision.battle.ships[decision.actor]
    if decision.kind == "movement":
        return end_phase(ship, "movement")
    order = suggest(Style(uses_courage=_puts_out(decision)))
    if isinstance(order, o.Fire) and order.aim in decision.battle.ships[order.target].conditions:
        return evolve(order, aim=usual_aim(decision.battle, order))
    if isinstance(order, o.Trade):
        return o.Trade(ship.id, order.officer, min(order.dice, initiative.USUAL_TRADE + 1))
    return order


def advice_of(decision: BattleDecision, order: o.Order) -> Advice:
    return Advice(order, *orders.taken_apart(decision, order), full_text(decision.battle, order))


def _budget(battle: Battle, ship: Ship) -> dict[str, str]:
    silent = ship.minor or marks.forbidding(battle, ship, "speech")
    return {
        "Ship actions": str(shots.paid_for(battle, ship)),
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
    if battle.phase != "initiative" or (trade := initiative.foreseen_trade(battle, ship)) is None:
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
        likely = game.suggestion(decision)
        offers = tuple(each for each in orders.offers(decision) if _is_heeded(game, each))
        assert isinstance(likely, o.Order)
        posts = {
            at: Post(
                seat.players.get(at) or crew.name(ship, at),
                at in seat.players,
                at in seat.delegated,
                _state(decision, at, offers),
            )
            for at in ship.officers
        }
        leader = orders.leading_officer(decision)
        return BridgeView(
            kind=kind,
            actor=ship.id,
            station=leader,
            caller=posts[likely.officer if kind == "action" else leader].who,
            question=_blow(battle, ship) if kind == "defense" else "",
            offers=offers,
            suggested=advice_of(decision, likely),
            secret=_needs_curtain(game, decision),
            posts=posts,
            budget=_budget(battle, ship) if kind == "action" else {},
            speaker=next(iter(ship.speech_dice), ""),
            steers=kind == "movement" and not crew.why_down(ship, leader),
            first=advice_of(
                decision, first_order(decision, partial(officers.suggestion, decision, seat))
            ),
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
        return hints.hint(as_known_to_side(decision))

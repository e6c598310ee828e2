"""The battle's presenter: a ship's decision as its bridge sees it, and a hint with its reason."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple

from attrs import evolve, field, frozen

from bridge.ai.levels import officers
from bridge.ai.routine.style import Style
from bridge.battle import orders as o
from bridge.battle.rules import crew, helm_orders, initiative, intruders, marks, weapons
from bridge.battle.rules.choices import waiting_choice
from bridge.battle.rules.engine import BattleDecision, as_known_to_side
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Battle, Ship
from bridge.core.records import Answer
from bridge.game.game import Game
from bridge.present.alone import is_alone_on_a_tour
from bridge.present.narration.line import Line, count, dice_count, listed
from bridge.present.offers import Advice, BattleOffer, DecisionView, Offer, Picks
from bridge.present.presenter import Presenter
from bridge.present.questions import QuestionSequence

from . import course, follow_ups, orders, shots
from .choices import default_aim, split_picks
from .course import Course
from .frames import frames
from .hints import BattleHint
from .initiative_places import InitiativePlace, places_in
from .instruments import Instruments
from .officers_course import safe_step
from .view import BattleView, battle_view
from .wording import full_text

StationState = Literal["ready", "idle", "done"]
# Kinds of order that never run out, and so do not keep a station from being done.
_NEVER_RUN_OUT = ("end_phase", "surrender", "signal", "claim")
# Kinds that are any officer's or can wait, and so do not count as a station's own work.
_NOT_OWN_WORK = ("speak", "improvise", "recharge", "lucky_break")


class StationOccupant(NamedTuple):
    """Who sits at a station, and whether they have work left. `who` is a player's name if
    `named`.
    """

    who: str
    named: bool
    delegated: bool
    # "ready" with work of its own to do now, "idle" with some to come or only a Speech, or "done".
    state: StationState


class ActionBudget(NamedTuple):
    """What a ship has left to spend in its Action."""

    # The ship actions that it both has and can pay for.
    ship_actions: int
    crew_actions: int
    can_speak: bool
    # The Maneuvers that no shot needs, which the helm's order can spend.
    spare_maneuvers: int = 0

    @property
    def texts(self) -> tuple[str, ...]:
        """The budget in words, in full and then in shorter forms."""
        crew_actions = count(self.crew_actions, "crew action")
        speech = ["a Speech"] if self.can_speak else []
        shots = count(self.ship_actions, "shot")
        return (
            f"Left: {listed([count(self.ship_actions, 'ship action'), crew_actions, *speech])}",
            f"Left: {', '.join([shots, crew_actions, *speech])}",
            f"Left: {shots}, {crew_actions}",
        )


@frozen(kw_only=True)
class ShipDecisionView(DecisionView):
    """A ship's decision as its crew is shown it: offers, stations and instruments.

    In a defense, `question` describes the blow. In a choice, it is what is asked.
    """

    offers: tuple[BattleOffer, ...]
    posts: dict[str, StationOccupant]
    # None outside the Action.
    budget: ActionBudget | None
    # The station whose Speech dice are the next to be spent.
    speaker: str
    # It is Movement and the helm is on their feet, so a course can be plotted.
    can_steer: bool
    # Where the cursor starts: a likely order that plots no course, and spends Courage only to
    # keep an officer in the battle.
    preselected: Advice
    # What the highest Initiative and the lowest would mean.
    initiative_places: tuple[InitiativePlace, ...]
    # Whether the players may give a Speech a score of their own.
    table_scores: bool = True
    instruments: Instruments = field(factory=dict)
    # Whether the host will answer for forecasts, which it does not in a puzzle.
    has_forecasts: bool = True
    # The enemy's trade, as a Predict shows it to science and the captain.
    predicted_trade: str = ""
    # The battle as this crew alone may see it, where crews share a screen and theirs is cloaked.
    private_view: BattleView | None = None
    own_log: tuple[Line, ...] = ()


def _station_state(
    decision: BattleDecision, station: str, offers: Sequence[BattleOffer]
) -> StationState:
    """Whether a station is ready, idle or done, judging by the offers that it may give."""
    kinds = {each.kind for each in offers if each.station == station and not each.why_not}
    if kinds.difference(_NEVER_RUN_OUT, _NOT_OWN_WORK):
        return "ready"
    return "idle" if decision.kind != "action" or kinds.difference(_NEVER_RUN_OUT) else "done"


def _is_knockout_blow(decision: BattleDecision) -> bool:
    """Whether the decision is on a blow that would take an officer's last Health."""
    if decision.kind != "defense":
        return False
    blow = intruders.waiting_blow(decision.battle)
    return blow.damage >= decision.battle.ships[blow.ship].officers[blow.officer].health


def _heaviest_if_taunted(decision: BattleDecision, shot: o.Fire) -> o.Fire:
    """This shot, unless it defies a Taunt and another weapon would do its target more harm."""
    battle = decision.battle
    ship, target = battle.ships[shot.ship], battle.ships[shot.target]
    if not weapons.defiance(battle, ship, target, shot.weapon):
        return shot
    others = (evolve(shot, weapon=x.at) for x in shots.shots_between(battle, [(ship, target)]))
    return next((each for each in others if not decision.why_not(each)), shot)


def preselected_order(decision: BattleDecision, suggest: Callable[[Style], o.Order]) -> o.Order:
    """The order that a screen selects at first: the AI's, less its Courage and rash trades."""
    ship = decision.battle.ships[decision.actor]
    if decision.kind == "movement":
        return end_phase(ship, "movement")
    order = suggest(Style(uses_courage=_is_knockout_blow(decision)))
    if isinstance(order, o.Fire):
        order = _heaviest_if_taunted(decision, order)
    if isinstance(order, o.Fire) and order.aim in decision.battle.ships[order.target].conditions:
        return evolve(order, aim=default_aim(decision.battle, order))
    if isinstance(order, o.Trade):
        return o.Trade(ship.id, order.officer, min(order.dice, initiative.USUAL_TRADE + 1))
    return order


def advice_of(decision: BattleDecision, order: o.Order) -> Advice:
    """An order as a suggestion, with the listed order and the picks that select it."""
    return Advice(order, *split_picks(decision, order), full_text(decision.battle, order))


def _budget(battle: Battle, ship: Ship) -> ActionBudget:
    """What a ship has left to spend in its Action."""
    silent = ship.minor or marks.forbidding(battle, ship, "speech") or ship.tally.speeches
    crew_actions = crew.CREW_ACTIONS - len(ship.tally.acted)
    spare = helm_orders.spare_maneuvers(battle, ship)
    return ActionBudget(shots.affordable_shots(battle, ship), crew_actions, not silent, spare)


def _blow_text(battle: Battle, ship: Ship) -> str:
    """The intruder's blow that an officer may defend against, in words."""
    blow = intruders.waiting_blow(battle)
    foe, health = ship.intruders[blow.intruder].name, ship.officers[blow.officer].health
    return f"{blow.damage} damage to {health} Health, from {foe}"


def _question(decision: BattleDecision) -> str:
    """What a decision that interrupts the turn is about, or "" for any other."""
    battle = decision.battle
    if decision.kind == "choice":
        return waiting_choice(battle).ask.text
    return _blow_text(battle, battle.ships[decision.actor]) if decision.kind == "defense" else ""


def _needs_curtain(game: Game, decision: BattleDecision) -> bool:
    """Whether other crews at this keyboard must look away: from a trade, or a cloaked ship."""
    battle = decision.battle
    others = [ship for ship in battle.ships.values() if ship.active and ship.side != decision.side]
    watching = any(game.seating.of(ship.id).control == "human" for ship in others)
    return (
        (decision.kind == "initiative" or has_cloaked_ship(decision))
        and watching
        and not battle.desk
    )


def has_cloaked_ship(decision: BattleDecision) -> bool:
    """Whether the deciding side has a cloaked ship."""
    return any(s.last_seen and s.side == decision.side for s in decision.battle.ships.values())


def _predicted_trade_text(battle: Battle, ship: Ship) -> str:
    """A sentence on the enemy's trade if a Predict has revealed it, or ""."""
    if battle.phase != "initiative" or (trade := initiative.foreseen_trade(battle, ship)) is None:
        return ""
    rolled = dice_count(initiative.rival_pool(battle, ship))
    return f"Predicted: {battle.ships[trade.ship].name} trades {trade.dice}, and rolls {rolled}."


def _is_worth_listing(game: Game, offer: BattleOffer) -> bool:
    """Whether an offer is worth listing. A signal is only for an ally that the AI runs."""
    return not isinstance(offer.order, o.Signal) or game.seating.of(offer.order.ally).is_ai


class BattlePresenter(Presenter):
    """The `Presenter` of battles, which gathers this package's views, offers and hints."""

    view = staticmethod(battle_view)
    frames = staticmethod(frames)

    def decision(self, game: Game, decision: BattleDecision) -> ShipDecisionView:
        battle, kind = decision.battle, decision.kind
        ship, seat = battle.ships[decision.actor], game.seating.of(decision.actor)
        likely = game.suggestion(decision)
        offers = tuple(each for each in orders.offers(decision) if _is_worth_listing(game, each))
        assert isinstance(likely, o.Order)
        likely = safe_step(decision, likely)
        posts = {
            at: StationOccupant(
                seat.players.get(at) or crew.name(ship, at),
                at in seat.players,
                at in seat.delegated,
                _station_state(decision, at, offers),
            )
            for at in ship.officers
        }
        leader = orders.leading_officer(decision)
        return ShipDecisionView(
            kind=kind,
            actor=ship.id,
            station=leader,
            caller=posts[likely.officer if kind == "action" else leader].who,
            question=_question(decision),
            offers=offers,
            suggested=advice_of(decision, likely),
            secret=_needs_curtain(game, decision),
            posts=posts,
            budget=_budget(battle, ship) if kind == "action" else None,
            speaker=next(iter(ship.speech_dice), ""),
            can_steer=kind == "movement" and not crew.why_down(ship, leader),
            preselected=advice_of(
                decision, preselected_order(decision, partial(officers.suggestion, decision, seat))
            ),
            initiative_places=places_in(battle),
            table_scores=not is_alone_on_a_tour(game),
            predicted_trade=_predicted_trade_text(battle, ship),
        )

    def offer(
        self,
        decision: BattleDecision,
        order: o.Order | Course,
        picks: Picks,
        detail_levels: Mapping[str, str],
    ) -> Offer:
        if isinstance(order, Course):
            return course.course_offer(decision, order, detail_levels)
        return orders.offer(decision, order, picks)

    def complete(
        self, game: Game, decision: BattleDecision, order: o.Order | Course
    ) -> QuestionSequence[list[Answer]]:
        if isinstance(order, Course):
            return [*course.orders_of(decision, order)]
        seat = game.seating.of(decision.actor)
        scores = not is_alone_on_a_tour(game)
        return [(yield from follow_ups.complete_order(decision, seat, order, table_scores=scores))]

    def hint(self, game: Game, decision: BattleDecision) -> BattleHint:
        return BattleHint(as_known_to_side(decision))

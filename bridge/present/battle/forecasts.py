"""The forecast of a trade, of a course, or of a battle as it stands."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve, frozen

from bridge.ai.routine.commander import Commander
from bridge.ai.search.trade_search import movement_after
from bridge.battle import orders as o
from bridge.battle.rules import armed, crew, engine, initiative, secrets
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.state import Battle
from bridge.core import odds
from bridge.core.errors import Refused
from bridge.core.terms import BANDS
from bridge.present.offers import AnyOrder

from . import course, shots
from .course import Course
from .initiative_places import InitiativePlace, places_in
from .playouts import Branch, play_while, trunk
from .shots import Shots
from .turn_damage import Blow, Damage, blows_in, damage_of
from .view import BattleView, battle_view

# The work of all the forecasts that a screen shows together, in Actions of one ship by the book.
WORK = 384
# An Action is so much more work on the full bridge, or else with triggers or tasks to weigh.
_FULL_BRIDGE_WORK, _TWISTED_WORK = 4, 2
_FEWEST_PLAYOUTS, _MOST_PLAYOUTS = 2, 48
# Each of a trade's two outcomes gets one part in so many, since a captain steps through several.
_TRADES_SHARE = 4


@frozen
class Exchange:
    """The damage in the rest of a turn: what a ship deals and takes, and each enemy's part.

    It takes all damage, whatever the cause. It deals all that its enemies take, but for what other
    ships do to them.
    """

    deals: float
    takes: Damage
    # How much of each passes the shields, on average.
    deals_through: float
    takes_through: float
    # What each enemy does to it, by id.
    threats: dict[str, Damage]

    @property
    def text(self) -> str:
        """The exchange in words, to follow "This turn" or a condition."""
        return (
            f"you deal {self.deals:.1f} damage and take {self.takes.text}. Past the shields, you"
            f" deal {self.deals_through:.1f} and take {self.takes_through:.1f}."
        )


class InitiativeOutcome(NamedTuple):
    """One way for the Initiative to fall, with the exchange that would follow."""

    place: InitiativePlace
    exchange: Exchange

    @property
    def terms(self) -> str:
        """The condition in words: "If you move last and shoot last"."""
        return f"If you move {self.place.moves} and shoot {self.place.shoots}"


class Reply(NamedTuple):
    """How the later helms would answer a course, and the shots that would then bear.

    `moves` is empty if no helm would change anything.
    """

    moves: str
    battle: BattleView
    ours: Shots
    theirs: Shots


@frozen
class Forecast:
    """The likely rest of a turn for one ship, if commanders play it."""

    exchange: Exchange
    # For a trade: what follows with the higher Initiative, and with the lower.
    sides: tuple[InitiativeOutcome, ...] = ()
    # For a course that an enemy moves after.
    reply: Reply | None = None

    @property
    def text(self) -> str:
        """The forecast in sentences."""
        if self.sides:
            return " ".join(f"{side.terms}, {side.exchange.text}" for side in self.sides)
        reply = self.reply and f"Likely reply: {self.reply.moves or 'they hold position'}. "
        return f"{reply or ''}This turn {self.exchange.text}"


def _playouts(battle: Battle, share: int) -> int:
    """How many playouts can be had for one part in `share` of the work that is allowed."""
    ships = sum(ship.active for ship in battle.present())
    by_the_book = _TWISTED_WORK if armed.are_any(battle) or battle.tasks else 1
    work = max(2, ships) * (_FULL_BRIDGE_WORK if battle.rules.full_bridge else by_the_book)
    return max(_FEWEST_PLAYOUTS, min(_MOST_PLAYOUTS, WORK // (share * work)))


def _exchange(decision: BattleDecision, turns: list[tuple[float, Branch]]) -> Exchange:
    """Add up the finished branches of a turn, each with its chance, for the deciding ship."""
    own = decision.actor
    enemies = [enemy.id for enemy in decision.battle.enemies(decision.battle.ships[own])]

    def total(counts: Callable[[Blow], bool]) -> Damage:
        return damage_of((chance, filter(counts, branch.blows)) for chance, branch in turns)

    def through(counts: Callable[[Blow], bool]) -> float:
        return sum(p * blow.through for p, branch in turns for blow in filter(counts, branch.blows))

    def is_dealt(blow: Blow) -> bool:
        return blow.ship != own and (blow.by == own if blow.by else blow.ship in enemies)

    def is_taken(blow: Blow) -> bool:
        return blow.ship == own

    def threat(enemy: str) -> Damage:
        return total(lambda blow: is_taken(blow) and blow.by == enemy)

    return Exchange(
        total(is_dealt).mean,
        total(is_taken),
        through(is_dealt),
        through(is_taken),
        {enemy: threat(enemy) for enemy in enemies},
    )


def _finished(decision: BattleDecision, branches: Iterable[Branch]) -> list[tuple[float, Branch]]:
    """Play branches on until the next turn has begun, and return each end with its chance."""
    turn = decision.battle.turn
    ends = play_while(lambda battle: battle.turn == turn and battle.phase != "muster", branches)
    return [(branch.chance, branch) for branch in ends]


def _trade_forecast(decision: BattleDecision, trade: o.Trade) -> Forecast:
    """Forecast a trade with the higher Initiative, with the lower, and by the odds of each."""
    battle, ship = decision.battle, decision.battle.ships[trade.ship]
    wins = odds.higher_initiative(
        engine.pool_size(battle, trade), initiative.rival_pool(battle, ship)
    )
    sides, both = [], []
    for place, likelihood in zip(places_in(battle), (wins, 1 - wins), strict=True):
        start = movement_after(decision, trade, higher=place.moves == "last")
        turns = _finished(decision, [trunk(start, _playouts(battle, _TRADES_SHARE))])
        sides.append(InitiativeOutcome(place, _exchange(decision, turns)))
        both += [(likelihood * chance, branch) for chance, branch in turns]
    return Forecast(_exchange(decision, both), tuple(sides))


def _reply(before: Battle, after: Battle, own: str, detail_levels: Mapping[str, str]) -> Reply:
    """Tell how a battle has changed between one ship's course and the end of the Movement."""
    moves = (
        course.move_text(ship, after.ships[key], by_itself=key in before.queue)
        for key, ship in before.ships.items()
    )
    ours, theirs = shots.shots_each_way(after, after.ships[own])
    return Reply("; ".join(filter(None, moves)), battle_view(after, detail_levels), ours, theirs)


def _course_forecast(
    decision: BattleDecision, plotted: Course, detail_levels: Mapping[str, str]
) -> Forecast:
    """Forecast a course, with the damage on its way and the answer of the later helms."""
    before, _, events = course.simulate_course(decision, plotted)
    on_the_way = blows_in(events, {key: s.structure for key, s in decision.battle.ships.items()})
    # The helm's chart shows the course to every band together.
    start = trunk(before.copy(), _playouts(decision.battle, BANDS), on_the_way)
    steered = play_while(lambda battle: battle.phase == "movement", [start], plotted.ship)
    reply = None
    if (ship := before.ships[plotted.ship]).active and course.enemies_still_to_move(before, ship):
        likeliest = max(steered, key=lambda branch: branch.chance)
        reply = _reply(before, likeliest.battle, plotted.ship, detail_levels)
    return Forecast(_exchange(decision, _finished(decision, steered)), reply=reply)


def _as_supposed(decision: BattleDecision, detail_levels: Mapping[str, str]) -> BattleDecision:
    """A decision as its side knows it, with likely Maneuvers for ships whose figures are hidden."""
    battle = secrets.view(decision.battle, decision.side)
    others = (each for each in battle.present() if each.active and each.side != decision.side)
    for ship in (each for each in others if each.id in detail_levels):
        initiative.give_maneuvers(battle, ship, [])
        if battle.phase != "initiative":
            ship.maneuvers += min(initiative.USUAL_TRADE, initiative.tradable(battle, ship))
        if battle.phase == "action" or (battle.phase == "movement" and ship.id not in battle.queue):
            ship.maneuvers = min(ship.maneuvers, crew.ship_actions(battle, ship))
    return evolve(decision, battle=battle)


def forecast_of(
    decision: BattleDecision, order: AnyOrder | None, detail_levels: Mapping[str, str]
) -> Forecast | None:
    """The forecast of a trade or a course, or with no order that of the officers' own play.

    None for any other order, and for one that the rules refuse.
    """
    decision = _as_supposed(decision, detail_levels)
    if order is None and decision.kind == "initiative":
        order = Commander(decision).trade()
    if order is None:
        start = trunk(decision.battle.copy(), _playouts(decision.battle, BANDS))
        return Forecast(_exchange(decision, _finished(decision, [start])))
    if isinstance(order, o.Trade) and not decision.why_not(order):
        return _trade_forecast(decision, order)
    if isinstance(order, Course):
        with suppress(Refused):
            return _course_forecast(decision, order, detail_levels)
    return None

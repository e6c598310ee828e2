"""Forecasts of a trade or a course, which assume that the other helms steer as the commander
does.
"""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import frozen

from bridge.ai.search import course_search
from bridge.ai.search.trade_search import movement_after
from bridge.battle import orders as o
from bridge.battle.rules import initiative
from bridge.battle.rules.engine import BattleDecision, as_known_to_side
from bridge.battle.state import Battle
from bridge.present.offers import AnyOrder

from . import course, shots
from .course import Course
from .shots import Shots, Toll
from .view import BattleView, battle_view


class InitiativeOutcome(NamedTuple):
    """One way for the Initiative to fall, with the average damage that we would then deal and
    take.
    """

    moves_last: bool
    shoots_first: bool
    deals: float
    takes: float

    @property
    def terms(self) -> str:
        """The condition in words: "If you move last and shoot last"."""
        move, shoot = (
            "last" if self.moves_last else "first",
            "first" if self.shoots_first else "last",
        )
        return f"If you move {move} and shoot {shoot}"

    @property
    def text(self) -> str:
        """This outcome's damage dealt and taken, as a sentence."""
        return f"{self.terms}, you deal {self.deals:.1f} damage and take {self.takes:.1f}."


@frozen
class TradeForecast:
    """The forecast of a trade: what follows with the higher Initiative, and with the lower."""

    sides: tuple[InitiativeOutcome, ...]

    @property
    def text(self) -> str:
        """The forecast in sentences."""
        return " ".join(side.text for side in self.sides)


@frozen
class CourseForecast:
    """The forecast of a course: how the later helms would answer it, and the shots then.

    `moves` is empty if no helm would change anything.
    """

    moves: str
    battle: BattleView
    ours: Shots
    theirs: Shots
    toll: Toll

    @property
    def text(self) -> str:
        """The forecast in sentences."""
        best = f"your best shot does {shots.heaviest_damage(self.ours):.1f} damage"
        best += f", and theirs {shots.heaviest_damage(self.theirs):.1f}"
        reply = f"Likely reply: {self.moves or 'they hold position'}. Then {best}."
        return f"{reply} {self.toll.text}".strip()


Forecast = TradeForecast | CourseForecast


def _finish_movement(battle: Battle) -> Battle:
    """Play out the rest of the Movement as the commander would, in place. Returns the battle."""
    while decision := course_search.movement_decision(battle):
        course_search.play_movement(
            battle, course_search.commanders_course(decision), recharge_first=False
        )
    return battle


def _initiative_outcome(
    decision: BattleDecision, trade: o.Trade, *, higher: bool
) -> InitiativeOutcome:
    """Work out what follows a trade if it gives the higher Initiative, or the lower."""
    battle = _finish_movement(movement_after(decision, trade, higher=higher))
    ship = battle.ships[trade.ship]
    ours, theirs = (shots.best_action(battle, each) for each in shots.shots_each_way(battle, ship))
    first = initiative.turn_order(battle, "action")[:1] == (trade.ship,)
    toll = shots.toll(battle, ship, ship.band, ours, theirs)
    return InitiativeOutcome(
        higher, first, shots.total(ours) + toll.deals, shots.total(theirs) + toll.takes
    )


def _course_forecast(
    decision: BattleDecision, plotted: Course, detail_levels: Mapping[str, str]
) -> CourseForecast:
    """Work out how the helms that have yet to move would answer a course."""
    before, *_ = course.simulate_course(decision, plotted)
    battle = before.copy()
    if course_search.is_steering(battle, plotted.ship) and not battle.pending:
        course_search.play_movement(battle, (), recharge_first=False)
    moves, still_to_move = [], before.queue
    for key, ship in _finish_movement(battle).ships.items():
        if leg := course.move_text(before.ships[key], ship, by_itself=key in still_to_move):
            moves.append(leg)
    ship = battle.ships[plotted.ship]
    ours, theirs = shots.shots_each_way(battle, ship)
    toll = shots.toll(battle, ship, ship.band, ours[:1], theirs[:1])
    return CourseForecast("; ".join(moves), battle_view(battle, detail_levels), ours, theirs, toll)


def forecast_of(
    decision: BattleDecision, order: AnyOrder, detail_levels: Mapping[str, str]
) -> Forecast | None:
    """The forecast of a trade or a course. None for any other order, or with no enemy in sight."""
    decision = as_known_to_side(decision)
    if not decision.battle.enemies(decision.battle.ships[decision.actor]):
        return None
    if isinstance(order, o.Trade) and not decision.why_not(order):
        return TradeForecast(
            tuple(_initiative_outcome(decision, order, higher=higher) for higher in (True, False))
        )
    return _course_forecast(decision, order, detail_levels) if isinstance(order, Course) else None

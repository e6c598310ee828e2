"""What follows a trade or a course, if every helm that is still to move steers by the book."""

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
from .shots import Shots
from .view import BattleView, battle_view


class Side(NamedTuple):
    """One way for the Initiative to fall, with the mean damage of each side's Action."""

    moves_last: bool
    shoots_first: bool
    deals: float
    takes: float

    @property
    def terms(self) -> str:
        move = "last" if self.moves_last else "first"
        return f"Move {move}, shoot {'first' if self.shoots_first else 'last'}"

    @property
    def text(self) -> str:
        return f"{self.terms}: deal {self.deals:.1f}, take {self.takes:.1f}."


@frozen
class Bargain:
    """A trade's two sides: the higher Initiative, and the lower."""

    sides: tuple[Side, ...]

    @property
    def text(self) -> str:
        return " ".join(side.text for side in self.sides)


@frozen
class Reply:
    """The end of Movement after a course. `moves` is empty if no helm would change anything."""

    moves: str
    battle: BattleView
    ours: Shots
    theirs: Shots

    @property
    def text(self) -> str:
        best = f"your best shot does {shots.heaviest(self.ours):.1f}"
        best += f", and theirs {shots.heaviest(self.theirs):.1f}"
        return f"Their best reply: {self.moves or 'to hold'}. Then {best}."


Outlook = Bargain | Reply


def _moved_out(battle: Battle) -> Battle:
    while decision := course_search.movement_decision(battle):
        course_search.play_movement(
            battle, course_search.commanders_course(decision), recharge_first=False
        )
    return battle


def _side(decision: BattleDecision, trade: o.Trade, *, higher: bool) -> Side:
    battle = _moved_out(movement_after(decision, trade, higher=higher))
    ours, theirs = shots.exchange(battle, battle.ships[trade.ship])
    first = initiative.turn_order(battle, "action")[:1] == (trade.ship,)
    return Side(higher, first, shots.volley(battle, ours), shots.volley(battle, theirs))


def _reply(decision: BattleDecision, plotted: Course, veils: Mapping[str, str]) -> Reply:
    before, *_ = course.flown(decision, plotted)
    battle = before.copy()
    if course_search.is_steering(battle, plotted.ship):
        course_search.play_movement(battle, (), recharge_first=False)
    moves = []
    for key, ship in _moved_out(battle).ships.items():
        was = before.ships[key]
        if leg := course.leg_text(ship, ship.band != was.band, ship.facing != was.facing):
            moves.append(leg)
    ours, theirs = shots.exchange(battle, battle.ships[plotted.ship])
    return Reply("; ".join(moves), battle_view(battle, veils), ours, theirs)


def outlook_of(
    decision: BattleDecision, order: AnyOrder, veils: Mapping[str, str]
) -> Outlook | None:
    """None where there is no enemy in sight, or the order is neither a trade nor a course."""
    decision = as_known_to_side(decision)
    if not decision.battle.enemies(decision.battle.ships[decision.actor]):
        return None
    if isinstance(order, o.Trade) and not decision.why_not(order):
        return Bargain(tuple(_side(decision, order, higher=higher) for higher in (True, False)))
    return _reply(decision, order, veils) if isinstance(order, Course) else None

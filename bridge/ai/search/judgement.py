"""The best line at a decision, and the chance of winning after any other."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from bridge.ai.routine.commander import Commander
from bridge.ai.routine.objectives import wants_to_withdraw
from bridge.battle import orders as o
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.turn import end_phase

from . import action_search, course_search, work_budget
from .course_search import CourseSearch, Line, rater_for
from .trade_search import TradeSearch

# The win chance is an estimate, so it has to beat the commander's choice by a little.
_MARGIN = 0.0015
_CLEAR_LEAD = 0.01
# The results that one roll has to be tried for.
_RESULTS_PER_ROLL = 6


class RatedLine(NamedTuple):
    """One order or, in Movement, a whole course, with the win chance after it."""

    line: Line
    chance: float


def stakes(chance: float) -> float:
    """Return a scale for differences in win chance: 1 in an even fight, 0 in a decided one."""
    return 4 * chance * (1 - chance)


class Judgement:
    """Rates the orders at one decision by the side's win chance, and finds the best.

    It must be given only what that side may know.
    """

    def __init__(self, decision: BattleDecision) -> None:
        self.decision = decision
        self._commander = Commander(decision)
        self._rate = rater_for(decision)
        self._course_search = CourseSearch(decision)
        self._chances: dict[Line, float] = {}

    @cached_property
    def commanders_order(self) -> o.Order:
        """The order that the commander would give."""
        return self._commander.order()

    @property
    def keeps_to_routine(self) -> bool:
        """Whether there is nothing to search, as for a ship at peace or steering with no enemy."""
        commander, decision = self._commander, self.decision
        # To get away is not to win, so a search of the win chance would only keep the ship here.
        if wants_to_withdraw(decision.battle, commander.ship):
            return True
        is_alone = decision.kind == "movement" and not decision.battle.enemies(commander.ship)
        return commander.intent.at_peace or is_alone or decision.kind == "intruders"

    @property
    def is_trading(self) -> bool:
        """Whether there is a trade to make, and an enemy to make it against."""
        decision = self.decision
        return decision.kind == "initiative" and bool(decision.battle.enemies(self._commander.ship))

    @cached_property
    def _trade_search(self) -> TradeSearch:
        """The search of this decision's trades, which is set up only when one is rated."""
        return TradeSearch(self.decision, work_budget.FOR_A_TRADE)

    def chance(self, *line: o.Order) -> float:
        """Return the win chance after one order or, in Movement, after a whole course.

        A course that does not end the phase is followed by the commander's recharges.
        """
        if line not in self._chances:
            self._chances[line] = self._chance(line)
        return self._chances[line]

    def _chance(self, line: Line) -> float:
        """Work out `chance` without its cache."""
        battle = self.decision.battle
        if self.decision.kind == "movement":
            ended = bool(line) and isinstance(line[-1], o.EndPhase)
            return self._course_search.chance(battle, line, recharge_first=not ended)
        [order] = line
        if isinstance(order, o.Trade) and self.is_trading:
            return self._trade_search.chance(order)
        return self._rate(action_search.battle_after(battle, order))

    def _best_of(self, lines: Sequence[Line]) -> Line:
        """Return the best line, keeping to the first unless another beats it by a margin."""
        if len(lines) == 1:
            return lines[0]
        usual, best = self.chance(*lines[0]), max(lines, key=lambda line: self.chance(*line))
        return best if self.chance(*best) > usual + _MARGIN * stakes(usual) else lines[0]

    def trades(self) -> list[RatedLine]:
        """Return each trade that is worth trying with its win chance, the commander's first."""
        return [
            RatedLine((trade,), self.chance(trade)) for trade in self._trade_search.candidates()
        ]

    def gain_by_moving_last(self, trade: o.Trade) -> float:
        """Return what moving last adds to the win chance after a trade, or 0 if that is unclear."""
        gain = self._trade_search.gain_by_moving_last(trade)
        return gain if abs(gain) > _CLEAR_LEAD * stakes(self.chance(trade)) else 0.0

    def best_variation(self, order: o.Order) -> o.Order:
        """Return the best way to give an order of the Action, or to use its officer."""
        variations, battle = action_search.variations(order), self.decision.battle
        each = _RESULTS_PER_ROLL * work_budget.win_chance_cost(battle) * max(1, len(variations))
        count = max(2, int(work_budget.FOR_AN_ORDER / each))
        for variation in variations:
            others = (other for other in variation(self._commander, order) if other != order)
            allowed = islice((other for other in others if not self.decision.why_not(other)), count)
            [order] = self._best_of([(each,) for each in dict.fromkeys((order, *allowed))])
        return order

    @cached_property
    def best(self) -> Line:
        """The best line: one order or, in Movement, the helm's orders, which may be none."""
        decision = self.decision
        if self.keeps_to_routine:
            moves = decision.kind == "movement"
            return course_search.commanders_course(decision) if moves else (self.commanders_order,)
        if decision.kind == "movement":
            return self._best_of(self._course_search.courses(decision, work_budget.FOR_A_COURSE))
        if self.is_trading and isinstance(self.commanders_order, o.Trade):
            return self._best_of([rated.line for rated in self.trades()])
        return (self.best_variation(self.commanders_order),)

    def next_order(self) -> o.Order:
        """Return the best line's first order; with no course left, recharge or end the Movement."""
        if self.best:
            return self.best[0]
        return self._commander.recharge_before_fire() or end_phase(self._commander.ship, "movement")

    def best_with_phase_end(self) -> Line:
        """Return the best line, in Movement followed by its recharges and the end of the phase."""
        if self.decision.kind != "movement":
            return self.best
        return course_search.play_movement(self.decision.battle.copy(), self.best)

    def rival(self) -> RatedLine | None:
        """Return a line that the best one clearly beat: the commander's, or else the nearest."""
        best = self.chance(*self.best)
        weighed = [*map(RatedLine._make, self._chances.items())]
        beaten = [each for each in weighed if each.chance < best - _CLEAR_LEAD]
        if weighed[0] in beaten:
            return weighed[0]
        return max(beaten, key=lambda each: each.chance, default=None)

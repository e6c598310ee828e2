"""The best line at a decision, and the chance of winning after any other."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.routine.commander import Commander
from bridge.battle import orders as o
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.turn import end_phase

from . import acting, steering, work
from .steering import Line, Steering
from .trading import Trading

# The win chance is an estimate, so it has to beat the commander's choice by a little.
_MARGIN = 0.003
_CLEARLY = 0.01
# The results that one roll has to be tried for.
_RESULTS = 6


class Rated(NamedTuple):
    """One order or, in Movement, a whole course, with the win chance after it."""

    line: Line
    chance: float


def stakes(chance: float) -> float:
    """A scale for differences in the win chance, which are smaller in a lopsided fight."""
    return 4 * chance * (1 - chance)


class Judgement:
    """It is given only what the side may know."""

    def __init__(self, decision: BattleDecision) -> None:
        self.decision = decision
        self._commander = Commander(decision)
        self._steering = Steering(decision.actor, decision.side)
        self._chances: dict[Line, float] = {}

    @cached_property
    def routine(self) -> o.Order:
        """What the commander would do."""
        return self._commander.order()

    @property
    def trades_now(self) -> bool:
        """Whether there is a trade to make, and an enemy to make it against."""
        decision = self.decision
        return decision.kind == "initiative" and bool(decision.battle.enemies(self._commander.ship))

    @cached_property
    def _trading(self) -> Trading:
        return Trading(self.decision, work.TRADE)

    def chance(self, *line: o.Order) -> float:
        """After one order or, in Movement, a course. Unless that ends, shields are recharged."""
        if line not in self._chances:
            self._chances[line] = self._chance(line)
        return self._chances[line]

    def _chance(self, line: Line) -> float:
        battle = self.decision.battle
        if self.decision.kind == "movement":
            ended = bool(line) and isinstance(line[-1], o.EndPhase)
            return self._steering.chance(battle, line, brace=not ended)
        [order] = line
        if isinstance(order, o.Trade) and self.trades_now:
            return self._trading.chance(order)
        return win_chance(acting.after(battle, order), self.decision.side)

    def _best_of(self, lines: Sequence[Line]) -> Line:
        """The first is the usual one."""
        if len(lines) == 1:
            return lines[0]
        usual, best = self.chance(*lines[0]), max(lines, key=lambda line: self.chance(*line))
        return best if self.chance(*best) > usual + _MARGIN * stakes(usual) else lines[0]

    def trades(self) -> list[Rated]:
        return [Rated((trade,), self.chance(trade)) for trade in self._trading.offers()]

    def improved(self, order: o.Order) -> o.Order:
        """The best way to give an order of the Action, or to use its officer."""
        respects, battle = acting.respects(order), self.decision.battle
        each = _RESULTS * work.of_a_chance(battle) * max(1, len(respects))
        count = max(2, int(work.ORDER / each))
        for respect in respects:
            others = (other for other in respect(self._commander, order) if other != order)
            allowed = islice((other for other in others if not self.decision.why_not(other)), count)
            [order] = self._best_of([(each,) for each in dict.fromkeys((order, *allowed))])
        return order

    @cached_property
    def best(self) -> Line:
        """In Movement it is the helm's orders, and may be none."""
        decision = self.decision
        if decision.kind == "movement":
            return self._best_of(self._steering.courses(decision, work.COURSE))
        if self.trades_now and isinstance(self.routine, o.Trade):
            return self._best_of([rated.line for rated in self.trades()])
        return (self.routine if decision.kind == "intruders" else self.improved(self.routine),)

    def next_order(self) -> o.Order:
        if self.best:
            return self.best[0]
        return self._commander.brace() or end_phase(self._commander.ship, "movement")

    def best_whole(self) -> Line:
        """The best line, in Movement with its recharges and its end."""
        if self.decision.kind != "movement":
            return self.best
        return steering.steer(self.decision.battle.copy(), self.best)

    def rival(self) -> Rated | None:
        """A line that the best one clearly beat: the commander's, or else the nearest."""
        best = self.chance(*self.best)
        weighed = [*map(Rated._make, self._chances.items())]
        beaten = [each for each in weighed if each.chance < best - _CLEARLY]
        if weighed[0] in beaten:
            return weighed[0]
        return max(beaten, key=lambda each: each.chance, default=None)

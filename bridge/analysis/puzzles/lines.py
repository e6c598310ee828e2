"""A line of orders and its odds, and how far the best one stands above all others."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from attrs import evolve

from bridge.battle import orders as o

from .solver import EQUAL, Node, Solver, Spread, TooLarge

# The best line beats every different one by this much, and one this near to it solves the puzzle.
MARGIN, NEAR_ENOUGH = 0.10, 0.05
# An order that adds less than this is an extra.
_TRIFLE = 0.01
_MOST_LINES = 3_000


class OrderLine(NamedTuple):
    """Orders, each with the position that it was given in. `at` is None once none is wanted.

    Its `odds` are those of giving these orders however the dice fall, as far as the last that was
    not the best where it was given, and playing the best from there.
    """

    steps: tuple[tuple[Node, o.Order], ...]
    odds: float
    at: Node | None
    spread: Spread

    @classmethod
    def begun(cls, solver: Solver, root: Node) -> "OrderLine":
        return cls((), solver.chance(root), root, {root: 1.0})

    @property
    def orders(self) -> tuple[o.Order, ...]:
        return tuple(order for _, order in self.steps)

    def then(self, solver: Solver, order: o.Order) -> "OrderLine":
        assert self.at is not None
        spread = solver.given(self.spread, order)
        odds = self.odds if solver.is_sound(self.at, order) else solver.mean(spread)
        at = solver.likeliest(solver.after(self.at, order))
        return OrderLine((*self.steps, (self.at, order)), odds, at, spread)


def played(solver: Solver, root: Node, choose: Callable[[Node], o.Order]) -> OrderLine:
    line = OrderLine.begun(solver, root)
    while line.at is not None:
        line = line.then(solver, choose(line.at))
    return line


def followed(solver: Solver, root: Node, orders: Iterable[o.Order]) -> OrderLine:
    line = OrderLine.begun(solver, root)
    for order in orders:
        line = line.then(solver, order) if line.at else line
    return line


def _substance(line: OrderLine) -> Counter[o.Order]:
    """What is done, whoever does it, in whatever sequence, and with whatever aim and dice."""
    found = Counter[o.Order]()
    for order in line.orders:
        if isinstance(order, o.Recharge):
            found[o.Recharge("", "", order.arc)] = 1
        elif isinstance(order, o.RollOrder):
            bare = evolve(order, officer="", boost=o.NO_BOOST)
            found[evolve(bare, aim="") if isinstance(bare, o.Fire) else bare] += 1
        elif not isinstance(order, o.EndPhase):
            found[order] += 1
    return found


def _includes(whole: Counter[o.Order], part: Counter[o.Order]) -> bool:
    """With extras, if any, that steer no other course."""
    return whole >= part and not any(isinstance(x, o.Move | o.Turn) for x in whole - part)


def best_first(solver: Solver, root: Node) -> Iterator[OrderLine]:
    """Whole lines, the shorter of equals first. No order raises a line's odds."""
    tie, seen = count(), set[object]()
    heap = [(0.0, 0, next(tie), OrderLine.begun(solver, root))]
    while heap:
        line = heappop(heap)[-1]
        if line.at is None:
            yield line
            continue
        if len(seen) > _MOST_LINES:
            raise TooLarge
        for order in solver.options(line.at):
            longer = line.then(solver, order)
            odds = round(longer.odds, 8)
            if (key := (longer.at, odds, frozenset(_substance(longer).items()))) not in seen:
                seen.add(key)
                heappush(heap, (-odds, len(longer.steps), next(tie), longer))


def best_and_rival(solver: Solver, root: Node) -> tuple[OrderLine, float]:
    """The best line, and the odds of the best that differs in substance, and not just by extras.

    Short of certainty, lines with the very same odds are one line in two forms, as when either
    ship is moved to the same range.
    """
    lines = best_first(solver, root)
    best = next(lines)
    forms = [_substance(best)]
    for line in lines:
        substance, behind = _substance(line), best.odds - line.odds
        if any(_includes(substance, form) for form in forms):
            continue
        twin = behind < EQUAL and best.odds < 1 - EQUAL
        if not twin and not (behind < _TRIFLE and any(_includes(f, substance) for f in forms)):
            return best, line.odds
        forms.append(substance)
    return best, 0.0

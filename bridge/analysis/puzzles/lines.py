"""A line of orders and its odds, and how far the best one stands above all others."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from attrs import evolve

from bridge.battle import orders as o

from .solver import EQUAL, Distribution, Node, Solver, TooLarge

# The best line beats every different one by this much, and one this near to it solves the puzzle.
MARGIN, NEAR_ENOUGH = 0.10, 0.05
# An order that adds less than this is an extra.
_NEGLIGIBLE_GAIN = 0.01
_MOST_LINES = 3_000


class OrderLine(NamedTuple):
    """A sequence of orders in a puzzle, each with the position that it was given in.

    `at` is the position that waits for the next order, or None if no more are needed. `odds` is the
    goal's chance if these orders are given however the dice fall, as far as the last that was not
    the best, with the best play from there.
    """

    steps: tuple[tuple[Node, o.Order], ...]
    odds: float
    at: Node | None
    spread: Distribution

    @classmethod
    def empty(cls, solver: Solver, root: Node) -> "OrderLine":
        """Return the line with no orders yet, at a puzzle's first position."""
        return cls((), solver.chance(root), root, {root: 1.0})

    @property
    def orders(self) -> tuple[o.Order, ...]:
        return tuple(order for _, order in self.steps)

    def then(self, solver: Solver, order: o.Order) -> "OrderLine":
        """Return this line with one more order."""
        assert self.at is not None
        spread = solver.after_in_all(self.spread, order)
        odds = self.odds if solver.is_best(self.at, order) else solver.mean(spread)
        at = solver.likeliest(solver.after(self.at, order))
        return OrderLine((*self.steps, (self.at, order)), odds, at, spread)


def play_line(solver: Solver, root: Node, choose: Callable[[Node], o.Order]) -> OrderLine:
    """Return the whole line that comes of asking `choose` for each order."""
    line = OrderLine.empty(solver, root)
    while line.at is not None:
        line = line.then(solver, choose(line.at))
    return line


def line_of_orders(solver: Solver, root: Node, orders: Iterable[o.Order]) -> OrderLine:
    """Return the line that these orders make, ignoring any that come after its end."""
    line = OrderLine.empty(solver, root)
    for order in orders:
        line = line.then(solver, order) if line.at else line
    return line


def _essential_orders(line: OrderLine) -> Counter[o.Order]:
    """Count a line's orders, ignoring their officers, sequence, aims and extra dice."""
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
    """Return whether `whole` has all the orders of `part`, and adds no move or turn."""
    return whole >= part and not any(isinstance(x, o.Move | o.Turn) for x in whole - part)


def best_first(solver: Solver, root: Node) -> Iterator[OrderLine]:
    """Yield whole lines from the best odds down, the shorter of equals first.

    It is a best-first search, which works because no order raises a line's odds.
    """
    tie, seen = count(), set[object]()
    heap = [(0.0, 0, next(tie), OrderLine.empty(solver, root))]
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
            if (key := (longer.at, odds, frozenset(_essential_orders(longer).items()))) not in seen:
                seen.add(key)
                heappush(heap, (-odds, len(longer.steps), next(tie), longer))


def best_and_rival(solver: Solver, root: Node) -> tuple[OrderLine, float]:
    """Return the best line, and the odds of the best one that differs by more than extra orders.

    Short of certainty, lines with the very same odds are one line in two forms, as when either ship
    is moved to the same range.
    """
    lines = best_first(solver, root)
    best = next(lines)
    forms = [_essential_orders(best)]
    for line in lines:
        substance, behind = _essential_orders(line), best.odds - line.odds
        if any(_includes(substance, form) for form in forms):
            continue
        twin = behind < EQUAL and best.odds < 1 - EQUAL
        if not twin and not (
            behind < _NEGLIGIBLE_GAIN and any(_includes(f, substance) for f in forms)
        ):
            return best, line.odds
        forms.append(substance)
    return best, 0.0

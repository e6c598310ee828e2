"""The chance that a side wins, from any moment of a battle."""

from collections.abc import Iterator
from itertools import product
from math import exp, prod

from bridge.battle.orders import Fire, Order
from bridge.battle.rules import engine, marks, speech
from bridge.battle.rules.book import ORDERS
from bridge.battle.state import Battle, Rolling
from bridge.core import odds
from bridge.core.dice import Dice, Throw
from bridge.core.pace import breathe

from . import features, rankings

# Rarer results than this are counted with the one below them.
_RARE = 0.002
# A ship's prospects take these in, so they need not be played out one by one.
_FORESEEN = ("rocked", "scatter")

Outcome = tuple[float, tuple[int, ...]]


def is_weighed(battle: Battle) -> bool:
    """Whether the network rates this moment itself, and not the results of a roll."""
    task = battle.pending[0] if battle.pending else None
    return not isinstance(task, Rolling) or task.kind in _FORESEEN


def win_chance(battle: Battle, side: str) -> float:
    """The chance that a side wins with its allies. A draw counts half.

    While dice are awaited it is the mean over those dice, so luck averages nothing.
    """
    if battle.outcome is not None:
        winners = battle.outcome.winners
        return float(any(not battle.opposed(side, won) for won in winners)) if winners else 0.5
    if is_weighed(battle):
        return _weighed(battle, side)
    return min(1.0, sum([chance * win_chance(after, side) for chance, after in results(battle)]))


def _weighed(battle: Battle, side: str) -> float:
    # numpy is slow to load, and most battles never ask.
    from .network import fitted

    breathe()
    blocs = features.blocs(battle)
    if not blocs:
        return 0.5
    scores = fitted().scores(blocs)
    top = max(scores)
    shares = [0 if b.failed else exp(s - top) for b, s in zip(blocs, scores, strict=True)]
    ours = [s for b, s in zip(blocs, shares, strict=True) if not battle.opposed(side, b.side)]
    return sum(ours) / sum(shares) if any(shares) else 0.5


def results(battle: Battle) -> Iterator[tuple[float, Battle]]:
    """What the dice that are awaited may leave, with the chance of each."""
    task = battle.pending[0]
    assert isinstance(task, Rolling)
    if task.sets_order:
        for chance, order in rankings.likely(battle, task):
            yield chance, rankings.ranked(battle, order)
        return
    for chance, successes in _outcomes(battle, task):
        after = battle.copy()
        engine.apply(after, Dice(tuple([Throw(successes=count) for count in successes])))
        yield chance, after


def _most_that_matters(battle: Battle, task: Rolling) -> int | None:
    order = task.order
    if isinstance(order, Fire):
        target = battle.ships[order.target]
        beam = battle.ships[order.ship].spec.weapons[order.weapon].kind == "beam"
        most = target.structure + max(target.boxes["fore"], target.boxes["aft"])
        return most + marks.total(battle, target, "soak") if beam else 1
    return speech.MOST_POINTS - speech.QUICK_POINTS if task.kind == "speech" else None


def _lumped(chances: tuple[float, ...], most: int | None) -> list[tuple[float, int]]:
    last = len(chances) - 1 if most is None else min(most, len(chances) - 1)
    tail = sum(chances[last:])
    while last and tail < _RARE:
        last -= 1
        tail += chances[last]
    return [*zip(chances[:last], range(last), strict=True), (tail, last)]


def _outcomes(battle: Battle, task: Rolling) -> Iterator[Outcome]:
    """The results of a roll that differ in what they do, with their chances."""
    sizes, order = [pool.size for pool in task.pools], task.order
    if isinstance(order, Order) and ORDERS[type(order)].result:
        for chance, net in _lumped(engine.chances(battle, order, sizes[0]), None):
            yield chance, (net, 0)[: len(sizes)]
        return
    limit = _most_that_matters(battle, task)
    for results in product(*[_lumped(odds.distribution(size), limit) for size in sizes]):
        yield prod([chance for chance, _ in results]), tuple([count for _, count in results])

"""The chance that a side wins, from any moment of a battle."""

from collections.abc import Iterator
from itertools import product
from math import prod

from bridge.battle.orders import Fire, Order
from bridge.battle.rules import engine, marks, speech
from bridge.battle.rules.book import ORDERS
from bridge.battle.state import Battle, Rolling
from bridge.core import odds
from bridge.core.dice import Dice, Throw

from . import duel, fleets, objective_odds
from .prospect import Prospect

# Rarer results than this are counted with the one below them.
_RARE = 0.002
# A ship's prospects take these in, so they need not be played out one by one.
_FORESEEN = ("rocked", "scatter")

Outcome = tuple[float, tuple[int, ...]]


def win_chance(battle: Battle, side: str) -> float:
    """The chance that a side wins with its allies. A draw counts half.

    While dice are awaited it is the mean over those dice, so luck averages nothing.
    """
    if battle.outcome is not None:
        winners = battle.outcome.winners
        return float(any(not battle.opposed(side, won) for won in winners)) if winners else 0.5
    task = battle.pending[0] if battle.pending else None
    if not isinstance(task, Rolling) or task.kind in _FORESEEN:
        return objective_odds.adjusted(battle, side, _last_standing(battle, side))
    if task.kind in ("initiative", "rolloff"):
        return objective_odds.adjusted(battle, side, _before_initiative(battle, task, side))
    total = 0.0
    for chance, successes in _outcomes(battle, task):
        after = battle.copy()
        engine.apply(after, Dice(tuple([Throw(successes=count) for count in successes])))
        total += chance * win_chance(after, side)
    return min(1.0, total)


def _for_side(battle: Battle, fight: duel.Duel, chance: float, side: str) -> float:
    """The lower ship's chance as that of a side, which may have no ship left."""
    if not battle.opposed(side, fight.lower.ship.side):
        return chance
    return 0.0 if battle.opposed(side, fight.higher.ship.side) else 1 - chance


def _last_standing(battle: Battle, side: str) -> float:
    if fight := duel.under_way(battle):
        return _for_side(battle, fight, fight.as_it_stands(battle), side)
    return fleets.last_standing(battle, side)


def _before_initiative(battle: Battle, task: Rolling, side: str) -> float:
    ships, pools = duel.duellists(battle), {pool.owner: pool.size for pool in task.pools}
    if ships is None or any(ship.id not in pools for ship in ships):
        return fleets.last_standing(battle, side)
    a, b = [Prospect(battle, ship) for ship in ships]
    total = 0.0
    for lower, higher in ((a, b), (b, a)):
        fight = duel.Duel(battle, lower, higher)
        chance, _ = fight.opening(lower.ship.maneuvers, higher.ship.maneuvers)
        order = odds.higher_initiative(pools[higher.ship.id], pools[lower.ship.id])
        total += order * _for_side(battle, fight, chance, side)
    return total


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

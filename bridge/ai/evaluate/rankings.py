"""The orders in which an Initiative roll may leave the ships."""

from collections import Counter
from collections.abc import Sequence

from bridge.battle.events import InitiativePlace
from bridge.battle.rules import initiative, turn
from bridge.battle.state import Battle, PendingRoll
from bridge.core import odds
from bridge.core.dice import score
from bridge.core.seeded import seeded_throw

# Among more than two ships, so many trial rolls stand for all.
_TRIALS = 8

Ranking = tuple[str, ...]


def likely_rankings(battle: Battle, task: PendingRoll) -> list[tuple[float, Ranking]]:
    """Return the orders that an Initiative roll may give, lowest ship first, with their chances."""
    if task.kind == "rolloff":
        tied = initiative.turn_order(battle, "movement")
        other = sorted(battle.places, key=lambda place: (place.rank, -tied.index(place.ship)))
        return [(0.5, tied), (0.5, tuple([place.ship for place in other]))]
    if len(task.pools) == 2:
        one, two = task.pools
        higher = odds.higher_initiative(one.size, two.size)
        return [(higher, (two.owner, one.owner)), (1 - higher, (one.owner, two.owner))]
    found = Counter[Ranking]()
    for trial in range(_TRIALS):
        rolled = [score(pool, seeded_throw(trial, pool)) for pool in task.pools]
        rolled.sort(key=lambda each: (each.successes, each.pool.size))
        found[tuple([each.pool.owner for each in rolled])] += 1
    return [(count / _TRIALS, ranking) for ranking, count in found.items()]


def with_ranking(battle: Battle, ranking: Sequence[str]) -> Battle:
    """Return a copy of a battle that awaits Initiative dice, as Movement begins in this order."""
    battle = battle.copy()
    battle.pending = battle.pending[1:]
    initiative.rank(battle, [InitiativePlace(key, at, 0) for at, key in enumerate(ranking)], [])
    turn.settle(battle, [])
    return battle

"""Exact odds for a pool, worked out in whole numbers and never sampled."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import pairwise, product
from math import comb

from .dice import AGAIN, Pool, lowest_success

# Tens roll again without limit; a distribution's last entry holds a tail smaller than this.
_TAIL = 1e-18


def _ways(pool: int, successes: int) -> int:
    """Return the chance of exactly this many successes, times 10 ** (dice + successes).

    One die's generating function is (7 + 2x) / (10 - x), and a chance die's is 9 / (10 - x).
    """
    if pool <= 0:
        return 9
    return sum(
        comb(pool, plain)
        * 7 ** (pool - plain)
        * 20**plain
        * comb(pool - 1 + successes - plain, pool - 1)
        for plain in range(min(pool, successes) + 1)
    )


@cache
def _tails(pool: int) -> tuple[float, ...]:
    """Return the chance of at least 0, 1, 2… successes, until it is too small to matter."""
    tails, left, scale = [1.0], 10 ** max(1, pool), 10 ** max(1, pool)
    while tails[-1] > _TAIL:
        left -= _ways(pool, len(tails) - 1)
        tails.append(left / scale)
        left, scale = left * 10, scale * 10
    return tuple(tails)


def at_least(pool: int, successes: int) -> float:
    """The chance of this many successes or more. A pool of 0 or less is a chance die."""
    tails = _tails(max(0, pool))
    return tails[max(0, successes)] if successes < len(tails) else 0.0


@lru_cache(maxsize=4096)
def distribution(pool: int, most: int | None = None) -> tuple[float, ...]:
    """The chance of each number of successes. The last entry is for `most` or more."""
    tails = _tails(max(0, pool))[: None if most is None else most + 1]
    return (*(here - after for here, after in pairwise(tails)), tails[-1])


def likely_results(pool: int, rarest: float) -> tuple[float, ...]:
    """Return `distribution` with its highest results as one, once together they are that rare."""
    most = 1
    while at_least(pool, most) > rarest:
        most += 1
    return distribution(pool, most)


def mean(pool: int) -> float:
    """Return a pool's average number of successes."""
    return pool / 3 if pool > 0 else 1 / 9


def expected(pool: int, worth: Callable[[int], float]) -> float:
    """Return the average of a function of the number of successes that a pool rolls."""
    return sum(chance * worth(successes) for successes, chance in enumerate(distribution(pool)))


@lru_cache(maxsize=4096)
def margins(pool: int, against: int) -> tuple[float, ...]:
    """The chance of beating another pool by each number of successes; the first is not winning."""
    mine, theirs = distribution(pool), distribution(against)
    wins = [
        sum(a * b for a, b in zip(mine[net:], theirs, strict=False)) for net in range(1, len(mine))
    ]
    return (1 - sum(wins), *wins)


@lru_cache(maxsize=4096)
def higher_initiative(pool: int, against: int) -> float:
    """The chance of the higher Initiative, with ties going as rule 4.2 says."""
    pool, against = max(0, pool), max(0, against)
    if pool == against:
        return 0.5
    if pool > against:
        return margins(against, pool)[0]
    return 1 - margins(pool, against)[0]


@lru_cache(maxsize=256)
def pool_distribution(pool: Pool) -> tuple[float, ...]:
    """Return the chance of each number of successes, allowing for 9-again, 8-again and rote."""
    if pool.lowest_again == AGAIN and not pool.rote:
        return distribution(pool.size)
    hits, again = (11 - lowest_success(pool.chance)) / 10, (11 - pool.lowest_again) / 10
    more = hits * (2 - hits) if pool.rote else hits
    die = [1 - more]
    # After a success, another follows if its face earns a die and that die succeeds.
    while more > _TAIL:
        die.append(more * (1 - again))
        more *= again
    total = [1.0]
    for _ in range(pool.dice):
        added = [0.0] * (len(total) + len(die) - 1)
        for (so_far, p), (n, q) in product(enumerate(total), enumerate(die)):
            added[so_far + n] += p * q
        while added[-1] < _TAIL:
            added.pop()
        total = added
    return tuple(total)


def contest(pool: Pool, against: Pool) -> tuple[float, float]:
    """Return the chances that a pool has more successes than another, and that it has as many."""
    mine, theirs = pool_distribution(pool), pool_distribution(against)
    wins = sum(chance * sum(theirs[:successes]) for successes, chance in enumerate(mine))
    return wins, sum(a * b for a, b in zip(mine, theirs, strict=False))

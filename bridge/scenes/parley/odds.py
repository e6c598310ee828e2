"""Exact odds, by counting every way in which the dice can fall."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import prod

Sizes = tuple[int, ...]
KEPT = 2


def counted(faces: Sequence[int], opening: bool) -> list[int]:
    """List the indices of the dice that add to a total: no ones, and of an opening the best two."""
    best_first = sorted(range(len(faces)), key=lambda at: -faces[at])
    return [at for at in best_first[: KEPT if opening else None] if faces[at] > 1]


@cache
def totals(sizes: Sizes, opening: bool) -> dict[int, float]:
    """Return the chance of each total on dice of these sizes."""
    falls = product(*(range(1, sides + 1) for sides in sizes))
    ways = Counter(sum(faces[at] for at in counted(faces, opening)) for faces in falls)
    return {total: number / prod(sizes) for total, number in ways.items()}


@cache
def chance_to_beat(sizes: Sizes, target: int, opening: bool = False) -> float:
    """Return the chance that dice of these sizes total more than the target."""
    return sum(chance for total, chance in totals(sizes, opening).items() if total > target)


def chance_to_hold(defender: Sizes, attacker: Sizes) -> float:
    """Return the chance that the attacker's opening roll does not raise the defender's."""
    stakes = totals(defender, True).items()
    return 1 - sum(chance * chance_to_beat(attacker, total, True) for total, chance in stakes)

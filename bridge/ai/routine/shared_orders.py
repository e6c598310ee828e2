"""Orders that are made once and shared, since the commander weighs the same few at every turn."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from attrs import evolve

from bridge.battle.orders import Boost, Order, RollOrder

AnyOrder = TypeVar("AnyOrder", bound=Order)
Rolled = TypeVar("Rolled", bound=RollOrder)


def _made(kind: Callable[..., AnyOrder], *fields: Hashable) -> AnyOrder:
    """Return the order of this kind with these fields."""
    return kind(*fields)


def _with_boost(order: Rolled, boost: Boost) -> Rolled:
    """Return an order with a boost."""
    return evolve(order, boost=boost)


if TYPE_CHECKING:
    # The type checker would lose the kind of order through a cache.
    shared, boosted = _made, _with_boost
else:
    shared = lru_cache(maxsize=2048, typed=True)(_made)
    boosted = lru_cache(maxsize=1024)(_with_boost)

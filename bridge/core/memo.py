"""Remembering results by a small key, where the arguments are too big or changeable to be one."""

from collections.abc import Hashable
from hashlib import blake2b
from typing import TypeVar

V = TypeVar("V")


class Memo(dict[Hashable, V]):
    """Results by a key that holds all that they depend on. It starts afresh when it is full.

    Any thread may use it, since each step is one operation on a dict. Nobody may change a result.
    """

    __slots__ = ("_size",)

    def __init__(self, size: int) -> None:
        self._size = size

    def keep(self, key: Hashable, result: V) -> V:
        """Remember a result, and return it."""
        if len(self) >= self._size:
            self.clear()
        self[key] = result
        return result


def fingerprint(frozen: object) -> bytes:
    """Return a few bytes that stand in a key for a large value, whose repr shows all of it."""
    return blake2b(repr(frozen).encode(), digest_size=16).digest()

"""Randomness that depends only on a seed and on what it is for.

No generator runs through a game, so an undo, a note or a hidden ship changes no other roll.
"""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

from .dice import Pool, Throw, throw

T = TypeVar("T")

_BLOCK_BITS = 512
# Drawing from no fewer bits than this keeps the bias of a remainder below 2**-64.
_RESERVE = 1 << 128


class Stream:
    """Random numbers for one seed and purpose. The seed cannot be worked out from them."""

    __slots__ = ("_block", "_name", "_number", "_range")

    def __init__(self, seed: int, purpose: str) -> None:
        # Many streams are never drawn from, so the name is hashed only at the first draw.
        self._name, self._block = f"{seed}/{purpose}", b""
        self._number = 0
        self._range = 0

    def die(self, sides: int) -> int:
        """Roll one die with this many sides."""
        if self._range < _RESERVE:
            self._block = blake2b(self._block or blake2b(self._name.encode()).digest()).digest()
            self._number = int.from_bytes(self._block)
            self._range = 1 << _BLOCK_BITS
        self._number, face = divmod(self._number, sides)
        self._range //= sides
        return face + 1

    def choice(self, options: Sequence[T]) -> T:
        """Pick one of the options at random."""
        return options[self.die(len(options)) - 1]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        """Return the options in a random order."""
        left = list(options)
        return [left.pop(self.die(len(left)) - 1) for _ in range(len(left))]

    def random(self) -> float:
        """Return a number from 0 up to but not including 1."""
        return (self.die(1 << 53) - 1) / (1 << 53)


def fight_seed(seed: int, number: int, series: str = "fight") -> int:
    """Derive the seed of one numbered fight in a series from the seed of them all."""
    return Stream(seed, f"{series}/{number}").die(1 << 64) - 1


def seeded_throw(seed: int, pool: Pool, rerolls: int = 0) -> Throw:
    """Roll a pool from the seed and the pool's identity. `rerolls` counts the GM's rerolls of
    it.
    """
    return throw(pool, Stream(seed, f"dice/{pool.key}/{rerolls}").die)

"""What a scene can be waiting for: a decision, dice, or nothing more."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from attrs import frozen

from .dice import Pool
from .records import Answer


class Decision(ABC):
    """A prompt for an order from whoever controls `actor`. Legal orders are found on demand."""

    __slots__ = ()
    kind: str
    actor: str
    side: str

    @property
    @abstractmethod
    def key(self) -> str:
        """The decision's identity, from which an AI's randomness is derived."""

    @abstractmethod
    def legal(self) -> Iterator[Answer]:
        """Yield every allowed order, without extra dice and without those that carry free text."""

    @abstractmethod
    def why_not(self, order: Answer) -> str | None:
        """Return the reason that an order would be refused, or None."""


@frozen
class Roll:
    """A prompt for dice: one or more pools that are rolled together, such as Rocked checks."""

    kind: str
    pools: tuple[Pool, ...]


@frozen
class Over:
    """The prompt of a scene that has ended. A draw has no winners."""

    winners: tuple[str, ...]
    reason: str


Prompt = Decision | Roll | Over

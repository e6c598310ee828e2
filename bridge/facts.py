"""Frozen records that are stored in saves, each class under a tag that never changes."""

from collections.abc import Callable
from typing import ClassVar, TypeVar, dataclass_transform

import attrs

T = TypeVar("T", bound="Fact")

# Who may know of an event or see a state: everyone, the GM alone, or else a side's name.
EVERYONE = ""
GM = "*"


class Fact:
    __slots__ = ()
    TAG: ClassVar[str]


class Answer(Fact):
    """What moves a scene on: an order, dice, or a GM's edit."""

    __slots__ = ()


class Event(Fact):
    """Something that happened. Narration finds the words."""

    __slots__ = ()
    # True when it tells the players something that they cannot take back.
    REVEALS: ClassVar[bool] = False

    @property
    def audience(self) -> str:
        return EVERYONE

    def seen_by(self, viewer: str) -> bool:
        return viewer == GM or self.audience in (EVERYONE, viewer)


TAGGED: dict[str, type[Fact]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field,))
def fact(tag: str) -> Callable[[type[T]], type[T]]:
    def register(cls: type[T]) -> type[T]:
        if tag in TAGGED:
            raise ValueError(f"the tag {tag!r} is taken by {TAGGED[tag].__name__}")
        cls.TAG = tag
        frozen: type[T] = attrs.frozen(cls)
        TAGGED[tag] = frozen
        return frozen

    return register


@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field,))
def base_fact(cls: type[T]) -> type[T]:
    """Fields that several facts share. The base itself is never stored, so it has no tag."""
    return attrs.frozen(cls)

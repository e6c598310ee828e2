"""Frozen records that are stored in saves, each class under a tag that never changes."""

from collections.abc import Callable
from typing import ClassVar, TypeVar, dataclass_transform

from attrs import field, frozen

T = TypeVar("T", bound="Record")

# Who may know of an event or see a state: everyone, the GM alone, or else a side's name.
EVERYONE = ""
GM = "*"


class Record:
    """The base of the classes that are saved under a tag. `record` declares one."""

    __slots__ = ()
    TAG: ClassVar[str]


class Answer(Record):
    """An input that moves a scene on: an order, dice, or a GM's edit."""

    __slots__ = ()


class SceneDetail(Record):
    """The base of one kind of scene's own data, such as its setup or a part of a sheet."""

    __slots__ = ()


class Event(Record):
    """A record of something that happened. Narration turns it into words."""

    __slots__ = ()
    # True when it tells the players something that they cannot take back.
    REVEALS: ClassVar[bool] = False

    @property
    def audience(self) -> str:
        """Who may know of this event: EVERYONE, the GM, or one side."""
        return EVERYONE

    def seen_by(self, viewer: str) -> bool:
        """Whether a side, the GM or EVERYONE may know of this event."""
        return viewer == GM or self.audience in (EVERYONE, viewer)


TAGGED: dict[str, type[Record]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(tag: str) -> Callable[[type[T]], type[T]]:
    """Make a class a frozen attrs class, saved under this tag."""

    def register(cls: type[T]) -> type[T]:
        if tag in TAGGED:
            raise ValueError(f"the tag {tag!r} is taken by {TAGGED[tag].__name__}")
        cls = frozen(cls)
        cls.TAG = tag
        TAGGED[tag] = cls
        return cls

    return register

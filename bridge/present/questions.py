"""A GM's command as a generator of questions, so that the app and plain mode ask the same ones."""

from collections.abc import Callable, Generator, Mapping
from typing import Any, NamedTuple, TypeVar

from bridge.battle.edits import Edit
from bridge.core import limits
from bridge.game.game import Game


class Which(NamedTuple):
    prompt: str
    choices: Mapping[Any, str]
    default: Any = None


class HowMany(NamedTuple):
    prompt: str
    low: int
    high: int
    default: int
    # Something to say of a number before it is given.
    remark: Callable[[int], str] | None = None


class Words(NamedTuple):
    prompt: str
    default: str = ""
    limit: int = limits.NAME
    # Raises a GameError to have the text mended.
    check: Callable[[str], object] | None = None


Question = Which | HowMany | Words
# An edit to make, news of something that is done, or another game to go on to.
Outcome = Edit | str | Game
Asking = Generator[Question, Any, Outcome]
T = TypeVar("T")


class Command(NamedTuple):
    label: str
    start: Callable[[], Asking | Outcome]
    note: str = ""
    # The ship that it is about, if it is about one.
    ship: str = ""


def understood(asked: HowMany | Words, text: str) -> int | str:
    """What a typed line answers. An empty one takes the default."""
    text = text.strip() or str(asked.default)
    if isinstance(asked, HowMany):
        return limits.whole_number(text, asked.low, asked.high)
    limits.checked_text(text, "the text", asked.limit)
    if asked.check:
        asked.check(text)
    return text

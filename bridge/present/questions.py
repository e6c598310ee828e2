"""The questions that complete an order or a command. Each is answered with a line of text.

They are asked by a generator, which yields an `Asked`, is sent what the reply means, and returns
the result. It may be dropped at any question, so it changes nothing until it has asked them all.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import evolve, frozen

from bridge.core import limits
from bridge.core.dice import Pool, Throw
from bridge.core.errors import GameError, Refused

from .narration.names import upper_first
from .typed_dice import Reading, read_entry, read_line, shared_out

T = TypeVar("T")
YES = "yes"


@frozen
class Which:
    """One of a list. The reply is its position, from 0."""

    prompt: str
    options: tuple[str, ...]
    default: int = 0
    # What more there is to say of each, in lines.
    details: tuple[tuple[str, ...], ...] = ()


@frozen
class HowMany:
    """A whole number. An empty reply takes the default, and `+2` or `-2` changes it."""

    prompt: str
    low: int
    high: int
    default: int | None = None

    @property
    def span(self) -> str:
        ways = "" if self.default is None else "; +1 or -1 changes it"
        return f"{self.low} to {self.high}{ways}{', and =-1 sets it' if self.low < 0 else ''}"


@frozen
class Words:
    """A line of text. An empty reply takes the default, which may be empty if it is `optional`."""

    prompt: str
    default: str = ""
    optional: bool = False


@frozen
class AreYouSure:
    """Asked before an order that is easy to regret. The only reply is YES."""

    prompt: str
    order: str


@frozen
class RealDice:
    """Real dice, as `typed_dice` reads them. An empty reply has the program roll."""

    roller: str
    pool: Pool
    # What each face stands for, where the die chooses among things.
    options: tuple[str, ...] = ()
    # The pools that are asked for next, whose faces the same reply may give.
    following: tuple[Pool, ...] = ()


Question = Which | HowMany | Words | AreYouSure | RealDice


@frozen
class Remark:
    """What can be said of a reply while it is being typed, and the number that it comes to."""

    words: str = ""
    number: int | None = None


class Asked(NamedTuple):
    """A question, with how to read its reply. `read` raises a GameError to have it mended."""

    question: Question
    read: Callable[[str], Any]
    remark: Callable[[Any], Remark] = lambda _: Remark()


Asking = Generator[Asked, Any, T]


def which(prompt: str, options: Mapping[Any, str], default: Any = None) -> Asked:
    """An option's lines after the first are its details."""
    keys, texts = list(options), [text.split("\n") for text in options.values()]
    at = keys.index(default) if default in keys else 0
    details = tuple(tuple(lines[1:]) for lines in texts)
    question = Which(
        prompt, tuple(lines[0] for lines in texts), at, details if any(details) else ()
    )
    return Asked(
        question, lambda text: keys[limits.whole_number(text or str(at), 0, len(keys) - 1)]
    )


def how_many(prompt: str, low: int, high: int, default: int | None = None) -> Asked:
    """A signed reply changes the default, and a bare one sets the number."""

    def read(text: str) -> int:
        return limits.parse_new_value(text, default, low, high)

    return Asked(HowMany(prompt, low, high, default), read)


def how_many_dice(prompt: str, default: int | None = None) -> Asked:
    asked = how_many(prompt, 0, limits.POOL, default)
    return asked._replace(read=lambda text: asked.read(limits.without_d10(text)))


def words(
    prompt: str,
    default: str = "",
    limit: int = limits.NAME,
    check: Callable[[str], object] = lambda _: None,
) -> Asked:
    def read(text: str) -> str:
        check(text := limits.checked_text(text or default, "the text", limit))
        return text

    return Asked(Words(prompt, default), read)


def are_you_sure(prompt: str, order: str) -> Asked:
    def read(text: str) -> None:
        if text != YES:
            raise Refused("nothing was ordered")

    return Asked(AreYouSure(prompt, order), read)


def real_dice(lines: Sequence[RealDice]) -> Asking[dict[str, Throw]]:
    """The throws that are typed, by their pools' keys. A doubtful one is asked about at the end."""

    def read(pools: Sequence[Pool], text: str) -> list[Reading]:
        if text and (whole := read_line(text, pools)).throw is None:
            raise Refused(whole.words)
        return list(map(read_entry, shared_out(text, pools), pools))

    readings: list[tuple[RealDice, Reading]] = []
    while left := lines[len(readings) :]:
        pools = tuple(line.pool for line in left)
        found = yield Asked(evolve(left[0], following=pools[1:]), partial(read, pools))
        readings += zip(left, found, strict=False)
    for line, reading in readings:
        if reading.doubt:
            prompt = f"{line.roller}: {reading.words}? {upper_first(reading.doubt)}."
            yield are_you_sure(prompt, reading.words)
    return {line.pool.key: reading.throw for line, reading in readings if reading.throw}


class Interview(Generic[T]):
    """Questions that are being asked. `asked` is None once there is a `result`."""

    result: T

    def __init__(self, asking: Asking[T]) -> None:
        self._asking = asking
        self.replies: tuple[str, ...] = ()
        self.asked: Asked | None = None
        self._send(None)

    def _send(self, meaning: object) -> None:
        self.asked = None
        try:
            self.asked = self._asking.send(meaning)
        except StopIteration as finished:
            self.result = finished.value

    def leads_to(self, replies: tuple[str, ...]) -> bool:
        return self.asked is not None and replies[: len(self.replies)] == self.replies

    def take(self, replies: tuple[str, ...]) -> None:
        """Those that it has not had yet. One that cannot be read leaves its question standing."""
        # A form has a box for each line of dice, and leaves empty those that one line has covered.
        covered = 0
        for reply in replies[len(self.replies) :]:
            if covered and not reply.strip():
                covered -= 1
            elif self.asked is not None:
                meaning = self.asked.read(reply.strip())
                covered = len(meaning) - 1 if isinstance(self.asked.question, RealDice) else 0
                self._send(meaning)
            self.replies += (reply,)

    def remark(self, typed: str) -> Remark:
        try:
            return self.asked.remark(self.asked.read(typed.strip())) if self.asked else Remark()
        except GameError:
            return Remark()

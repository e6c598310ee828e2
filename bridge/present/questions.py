"""The questions that complete an order or a command. Each is answered with a line of text.

They are asked by a generator, which yields a `PendingQuestion`, is sent what the reply means, and
returns the result. It may be dropped at any question, so it changes nothing until it has asked them
all.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import evolve, frozen

from bridge.core import limits
from bridge.core.dice import Pool, Throw
from bridge.core.errors import GameError, Refused

from .narration.names import upper_first
from .typed_dice import ParsedDice, parse_entry, parse_line, split_among_pools

T = TypeVar("T")
YES = "yes"


@frozen
class ChoiceQuestion:
    """A question that is answered by picking from a list. The reply is the position, from 0."""

    prompt: str
    options: tuple[str, ...]
    default: int = 0
    # Each option's further lines.
    details: tuple[tuple[str, ...], ...] = ()


@frozen
class NumberQuestion:
    """A question for a whole number. An empty reply takes the default, and `+2` adds to that."""

    prompt: str
    low: int
    high: int
    default: int | None = None

    @property
    def span(self) -> str:
        """The numbers that are allowed and how to type them, to follow the prompt."""
        ways = "; type +1 or -1 to change it" + ", or =-1 to set it" * (self.low < 0)
        return f"{self.low} to {self.high}{'' if self.default is None else ways}"


@frozen
class TextQuestion:
    """A question for a line of text. An empty reply takes the default, or is allowed if
    `optional`.
    """

    prompt: str
    default: str = ""
    optional: bool = False


@frozen
class ConfirmQuestion:
    """A request to confirm an order that is easy to regret. The only reply is YES."""

    prompt: str
    order: str


@frozen
class DiceQuestion:
    """A question for the faces of one pool of typed dice. An empty reply has the program roll."""

    roller: str
    pool: Pool
    # What each face stands for, where the die chooses among things.
    options: tuple[str, ...] = ()
    # The pools that are asked for next, whose faces the same reply may give.
    following: tuple[Pool, ...] = ()


@frozen
class ProgressReport:
    """A report on slow work, which takes no reply. The same response again has more of it done."""

    prompt: str
    # From 0 to 1.
    share: float


Question = (
    ChoiceQuestion | NumberQuestion | TextQuestion | ConfirmQuestion | DiceQuestion | ProgressReport
)


@frozen
class Remark:
    """A comment on a reply that is still being typed, and the number that it comes to, if any."""

    words: str = ""
    number: int | None = None


class PendingQuestion(NamedTuple):
    """A question with the functions that parse its reply and comment on it.

    `read` raises a GameError for a reply that must be typed again.
    """

    question: Question
    read: Callable[[str], Any]
    remark: Callable[[Any], Remark] = lambda _: Remark()


QuestionSequence = Generator[PendingQuestion, Any, T]


def ask_which(prompt: str, options: Mapping[Any, str], default: Any = None) -> PendingQuestion:
    """Ask for one of the keys of `options`. An option's lines after the first are its details."""
    keys, texts = list(options), [text.split("\n") for text in options.values()]
    at = keys.index(default) if default in keys else 0
    details = tuple(tuple(lines[1:]) for lines in texts)
    question = ChoiceQuestion(
        prompt, tuple(lines[0] for lines in texts), at, details if any(details) else ()
    )
    return PendingQuestion(
        question, lambda text: keys[limits.whole_number(text or str(at), 0, len(keys) - 1)]
    )


def ask_number(prompt: str, low: int, high: int, default: int | None = None) -> PendingQuestion:
    """Ask for a whole number. A signed reply changes the default, and a bare one sets it."""

    def read(text: str) -> int:
        return limits.parse_new_value(text, default, low, high)

    return PendingQuestion(NumberQuestion(prompt, low, high, default), read)


def ask_dice_count(prompt: str, default: int | None = None) -> PendingQuestion:
    """Ask for the size of a pool, which may be typed as "5" or "5d10"."""
    asked = ask_number(prompt, 0, limits.POOL, default)
    return asked._replace(read=lambda text: asked.read(limits.without_d10(text)))


def ask_text(
    prompt: str,
    default: str = "",
    limit: int = limits.NAME,
    check: Callable[[str], object] = lambda _: None,
) -> PendingQuestion:
    """Ask for a line of text. `check` may refuse it with a GameError."""

    def read(text: str) -> str:
        check(text := limits.checked_text(text or default, "the text", limit))
        return text

    return PendingQuestion(TextQuestion(prompt, default), read)


def ask_to_confirm(prompt: str, order: str) -> PendingQuestion:
    """Ask for a yes before an order is given. Any other reply refuses it."""

    def read(text: str) -> None:
        if text != YES:
            raise Refused("nothing was ordered")

    return PendingQuestion(ConfirmQuestion(prompt, order), read)


def report_progress(prompt: str, share: float) -> PendingQuestion:
    """Say how far some slow work has come. Each piece between two reports should be short."""
    return PendingQuestion(ProgressReport(prompt, share), str)


def ask_for_faces(lines: Sequence[DiceQuestion]) -> QuestionSequence[dict[str, Throw]]:
    """Ask for the faces of each pool, and return the typed throws by their pools' keys.

    An entry that was read with some doubt is confirmed at the end.
    """

    def read(pools: Sequence[Pool], text: str) -> list[ParsedDice]:
        whole = parse_line(text, pools)
        if whole.offer:
            doubt = f"that is one number for {pools[0].dice} dice"
            return [parse_entry(whole.offer, pools[0])._replace(doubt=doubt)]
        if text and whole.throw is None:
            raise Refused(whole.words)
        return list(map(parse_entry, split_among_pools(text, pools), pools))

    readings: list[tuple[DiceQuestion, ParsedDice]] = []
    while left := lines[len(readings) :]:
        pools = tuple(line.pool for line in left)
        found = yield PendingQuestion(evolve(left[0], following=pools[1:]), partial(read, pools))
        readings += zip(left, found, strict=False)
    for line, reading in readings:
        if reading.doubt:
            prompt = f"{line.roller}: {reading.words}? {upper_first(reading.doubt)}."
            yield ask_to_confirm(prompt, reading.words)
    return {line.pool.key: reading.throw for line, reading in readings if reading.throw}


class Interview(Generic[T]):
    """A run through one order's questions.

    `asked` is the open one, or None once there is a `result`.
    """

    result: T

    def __init__(self, asking: QuestionSequence[T]) -> None:
        self._asking = asking
        self.replies: tuple[str, ...] = ()
        self.asked: PendingQuestion | None = None
        self._send(None)

    def _send(self, meaning: object) -> None:
        """Give the generator a reply's meaning, and take its next question or its result."""
        self.asked = None
        try:
            self.asked = self._asking.send(meaning)
        except StopIteration as finished:
            self.result = finished.value

    def _is_working(self) -> bool:
        return self.asked is not None and isinstance(self.asked.question, ProgressReport)

    def leads_to(self, replies: tuple[str, ...]) -> bool:
        """Whether these replies continue those that it has had, with a question still open."""
        return self.asked is not None and replies[: len(self.replies)] == self.replies

    def take(self, replies: tuple[str, ...]) -> None:
        """Take the replies that are new. One that cannot be read leaves its question open."""
        if replies == self.replies and self._is_working():
            self._send(None)
        # A form has a box for each line of dice, and leaves empty those that one line has covered.
        covered = 0
        for reply in replies[len(self.replies) :]:
            while self._is_working():
                self._send(None)
            if covered and not reply.strip():
                covered -= 1
            elif self.asked is not None:
                meaning = self.asked.read(reply.strip())
                covered = len(meaning) - 1 if isinstance(self.asked.question, DiceQuestion) else 0
                self._send(meaning)
            self.replies += (reply,)

    def remark(self, typed: str) -> Remark:
        """A comment on a half-typed reply to the open question. It is empty if that is
        unreadable.
        """
        try:
            return self.asked.remark(self.asked.read(typed.strip())) if self.asked else Remark()
        except GameError:
            return Remark()

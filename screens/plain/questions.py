"""The host's questions as lines of text: a list, a number, some words, or real dice."""

from collections.abc import Callable, Sequence
from itertools import count

from bridge.core import limits
from bridge.core.errors import GameError, Refused
from bridge.host.requests import Receipt, Response
from bridge.present.narration.edits import roll_name
from bridge.present.narration.line import listed, pool_name, pool_parts_text
from bridge.present.narration.names import upper_first
from bridge.present.questions import (
    YES,
    ChoiceQuestion,
    ConfirmQuestion,
    DiceQuestion,
    NumberQuestion,
    ProgressReport,
    Question,
)
from bridge.present.typed_dice import die_to_throw, parse_line

from . import lines

Asker = Callable[[str], str]
_REPORTS_FOR_A_LINE = 50


class Cancelled(Exception):
    """Raised when the player cancels an order or a command part of the way through its
    questions.
    """


class WentBack(Cancelled):
    """Raised when the player asks for the question before. With none before, it cancels."""


class GameMoved(Exception):
    """Raised when the game has moved on, so that the question being asked no longer stands."""


def ask_further(question: str) -> str:
    """Ask a further question about an order. A command such as "undo" cancels it, and is no
    reply.
    """
    while (text := lines.ask(question)).lower() in ("help", "?"):
        pass
    if text.lower() == "back":
        raise WentBack
    if text.lower() in ("cancel", "undo"):
        raise Cancelled
    return text


def _with_way_back(ask: Asker, *, is_first: bool) -> Asker:
    """An asker for a series of questions. It takes "back", and says so after the first question."""

    def asking(question: str) -> str:
        text = ask(question if is_first else f"{question} Type back for the previous question.")
        if text.lower() == "back":
            raise WentBack
        return text

    return asking


def _wait_for(response: Response, submit: Callable[[Response], Receipt]) -> Receipt:
    """Submit a response again until its slow work is done, and say now and then how it is going."""
    for number in count():
        receipt = submit(response)
        if not isinstance(report := receipt.question, ProgressReport):
            break
        if number % _REPORTS_FOR_A_LINE == 0:
            lines.print_lines([limits.printable(report.prompt)])
    return receipt


def ask_in_series(
    first: Response,
    submit: Callable[[Response], Receipt],
    ask: Asker,
    reply: Callable[[Question, Asker, str | None], str],
) -> Receipt:
    """Submit a response, and a reply to each question that it brings. Returns the last receipt.

    `reply` asks one question, as `reply_to` does.
    """
    response, receipt = first, submit(first)
    asked = receipt.question
    while asked:
        if isinstance(asked, ProgressReport):
            receipt = _wait_for(response, submit)
            asked = receipt.question
            continue
        try:
            asking = _with_way_back(ask, is_first=response == first)
            following = response.then(reply(asked, asking, receipt.refusal))
        except WentBack:
            if response == first:
                raise
            following = response.back()
        receipt = submit(following)
        if not receipt.again:
            response, asked = following, receipt.question
    return receipt


def _agrees(text: str, *, default: bool) -> bool:
    """Whether a reply means yes. An empty one means the default."""
    return text.lower() in ("y", "yes") if text else default


def typed_dice(asked: DiceQuestion, obey: Callable[[str], bool | None]) -> str:
    """Ask for real dice until they can be read, and return the reply for the host.

    `obey` takes a line that may be a command. It returns None if it is not one, and True if the
    game has moved.
    """
    pool, so_far = asked.pool, ""
    options = ", ".join(f"{face} {name}" for face, name in enumerate(asked.options, 1))
    items = f" ({options or pool_parts_text(pool.parts)})" if options or not pool.sides else ""
    face = "the faces" if pool.dice > 1 else "the face"
    how = face if pool.sides else "the faces, or 2s for two successes"
    pools = (pool, *asked.following)
    if len(pools) > 1 and all(each.sides for each in pools):
        how += f", or those of {listed([pool_name(each) for each in pools])} in that order"
    question = (
        f"{asked.roller}, {roll_name(pool.kind)}: {die_to_throw(pool)}{items}."
        f" Type {how}; an empty line rolls for you."
    )

    def ask(question: str) -> str:
        while (text := lines.ask(question)) and (moved := obey(text)) is not None:
            if moved:
                raise GameMoved
        return text

    while text := ask(question):
        # A count stands for the whole roll, whatever faces came before it.
        entry = text if any(map(str.isalpha, text)) else f"{so_far} {text}".strip()
        reading = parse_line(entry, pools)
        if reading.offer and _agrees(ask(f"{upper_first(reading.words)} (y/n)"), default=False):
            return reading.offer
        check = f"Read as {reading.words}. Right? (Y/n)"
        # The host asks about one that is in doubt.
        if reading.throw and (reading.doubt or _agrees(ask(check), default=True)):
            return entry
        so_far = entry if reading.unfinished else ""
        if so_far:
            question = f"So far {so_far}; {reading.words}."
        elif not reading.throw and not reading.offer:
            question = f"{upper_first(reading.words)}. Type the roll again."
        else:
            question = "Type the roll again."
    return ""


def numbers_text(entries: int) -> str:
    """What can be typed at a list of so many entries: "a number from 1 to 5"."""
    return {1: "1", 2: "1 or 2"}.get(entries, f"a number from 1 to {entries}")


def chosen_entry(text: str, names: Sequence[str]) -> int:
    """The index of the list entry that a reply means, by its number or by words of its name."""
    if text.rstrip(".").isdecimal():
        return limits.whole_number(text.rstrip("."), 1, len(names)) - 1
    sought = limits.search_words(text)
    spelled = [limits.search_words(name) for name in names]
    found = [at for at, words in enumerate(spelled) if words == sought] or [
        at for at, words in enumerate(spelled) if limits.begin_words(sought, words)
    ]
    found = found or [
        at
        for at, name in enumerate(names)
        if text[2:] and limits.fold_for_search(text) in limits.fold_for_search(name)
    ]
    if sought and len(found) == 1:
        return found[0]
    could_be = listed([str(at + 1) for at in found], "or")
    several = f"that could be {could_be}; " if sought and found else ""
    raise Refused(f"{several}type {numbers_text(len(names))}")


def pick(
    prompt: str,
    names: Sequence[str],
    default: int | None,
    ask: Asker,
    details: Sequence[Sequence[str]] = (),
) -> int:
    """Print a numbered list, and return the index that the user chooses."""
    notes = [f": {lines[0]}" if lines else "" for lines in details] or [""] * len(names)
    numbered = [f"{at + 1:3}. {name}{notes[at]}" for at, name in enumerate(names)]
    taken = "goes back" if default is None else f"takes {default + 1}"
    question = "\n".join([prompt, *numbered, f"Type a number; an empty line {taken}."])
    while True:
        text = ask(question)
        if text.lower() == "cancel" or (not text and default is None):
            raise Cancelled
        try:
            return chosen_entry(text, names) if text else default or 0
        except GameError as error:
            question = f"{upper_first(str(error))}, or cancel."


def reply_to(asked: Question, ask: Asker, refusal: str | None) -> str:
    """Ask one of the host's questions, and return the reply. `refusal` is why the last was
    refused.
    """
    assert not isinstance(asked, DiceQuestion | ProgressReport)
    if isinstance(asked, ChoiceQuestion):
        return str(pick(asked.prompt, asked.options, asked.default, ask, asked.details))
    if isinstance(asked, ConfirmQuestion):
        if not _agrees(ask(f"{asked.prompt} Type yes or no."), default=False):
            raise Cancelled
        return YES
    question = asked.prompt.rstrip("?")
    if isinstance(asked, NumberQuestion):
        question += f", {asked.span}"
    question += "?" if asked.prompt.endswith("?") else "."
    has_default = asked.default not in ("", None)
    question += f" An empty line takes {asked.default}." if has_default else " Or type cancel."
    if refusal:
        question = f"{upper_first(limits.printable(refusal))}. Try again, or cancel."
    text = ask(question)
    if text.lower() == "cancel" or not (text or has_default or getattr(asked, "optional", False)):
        raise Cancelled
    return text

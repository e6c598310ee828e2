"""Typed dice and the GM's commands, as lines of text."""

from collections.abc import Callable, Generator, Sequence
from typing import Any

from bridge.core import limits
from bridge.core.dice import Dice, Pool, Throw
from bridge.core.errors import GameError, Refused
from bridge.core.prompts import Roll
from bridge.game.game import Game
from bridge.present.narration.line import pool_name, sum_of
from bridge.present.narration.names import upper_first
from bridge.present.questions import HowMany, Outcome, Question, T, Which, understood
from bridge.present.typed_dice import read_entry

from ..tui.desk.commands import commands
from ..tui.menus.table_talk import roller
from .battle import Cancelled

Asker = Callable[[str], str]


class Elsewhere(Exception):
    """The line was a command, and the game has moved."""


def typed_dice(game: Game, roll: Roll, ask: Asker, obey: Callable[[str], bool | None]) -> Dice:
    """`obey` takes a line that may be a command: None if it is not, and True if the game moved."""

    def throw(pool: Pool) -> Throw:
        items = "" if pool.sides else f" ({sum_of(pool.parts)})"
        face = "the faces" if pool.dice > 1 else "the face"
        how = face if pool.sides else "the faces, or the successes as 2s"
        question = (
            f"{roller(game, pool)}, {pool.kind}: {pool_name(pool)}{items}."
            f" Type {how}; an empty line rolls for you."
        )
        so_far = ""
        while text := ask(question):
            if moved := obey(text):
                raise Elsewhere
            if moved is not None:
                continue
            # A count stands for the whole roll, whatever faces came before it.
            so_far = "" if any(map(str.isalpha, text)) else so_far
            reading = read_entry(f"{so_far} {text}", pool)
            if reading.offer and _agrees(ask(f"{upper_first(reading.words)} (y/n)"), default=False):
                return read_entry(reading.offer, pool).throw or Throw()
            if reading.throw and _agrees(
                ask(f"Read as {reading.words}. Right? (Y/n)"), default=True
            ):
                return reading.throw
            so_far = f"{so_far} {text}".strip() if reading.unfinished else ""
            if so_far:
                question = f"So far {so_far}; {reading.words}."
            elif not reading.throw and not reading.offer:
                question = f"{upper_first(reading.words)}. Type the roll again."
            else:
                question = "Type the roll again."
        return game.throw(pool)

    return Dice(tuple(throw(p) if game.is_typed(p) else game.throw(p) for p in roll.pools))


def _agrees(text: str, *, default: bool) -> bool:
    return text.lower() in ("y", "yes") if text else default


def _pick(prompt: str, names: Sequence[str], default: int | None, ask: Asker) -> int:
    lines = [f"{number:3}. {name}" for number, name in enumerate(names, 1)]
    taken = "goes back" if default is None else f"takes {default + 1}"
    question = "\n".join([prompt, *lines, f"Type a number; an empty line {taken}."])
    while True:
        text = ask(question)
        if text.lower() == "cancel" or (not text and default is None):
            raise Cancelled
        named = [at for at, name in enumerate(names) if text.casefold() in name.casefold()]
        if text and not text.isdecimal() and len(named) == 1:
            return named[0]
        try:
            return limits.whole_number(text or str((default or 0) + 1), 1, len(names)) - 1
        except GameError as error:
            question = f"{upper_first(str(error))}, or cancel."


def _answer(asked: Question, ask: Asker) -> Any:
    if isinstance(asked, Which):
        keys = list(asked.choices)
        default = keys.index(asked.default) if asked.default in keys else 0
        return keys[_pick(asked.prompt, list(asked.choices.values()), default, ask)]
    span = f", {asked.low} to {asked.high}" if isinstance(asked, HowMany) else ""
    usual = f" An empty line takes {asked.default}." * (asked.default != "")
    question = f"{asked.prompt}{span}.{usual}"
    while (text := ask(question)).lower() != "cancel" and (text or usual):
        try:
            answer = understood(asked, text)
        except GameError as error:
            question = f"{upper_first(limits.printable(str(error)))}. Try again, or cancel."
            continue
        if isinstance(asked, HowMany) and asked.remark:
            print(asked.remark(int(answer)))
        return answer
    raise Cancelled


def gm_command(game: Game, sought: str, ask: Asker) -> Outcome:
    """The one command that has all these words in it, or a choice among those that do."""
    words, every = sought.casefold().split(), list(commands(game))
    found = [c for c in every if all(w in c.label.casefold() for w in words)]
    found = found or [c for c in every if all(w in f"{c.label} {c.note}".casefold() for w in words)]
    if not words:
        found = [command for command in found if not command.ship]
        print("For a ship's commands, type gm and its name.")
    if not found:
        raise Refused("no command has those words; type gm for a list")
    names = [f"{c.label}{f' ({c.note})' * bool(c.note)}" for c in found]
    started = found[_pick("Which?", names, None, ask) if found[1:] else 0].start()
    return asked_through(started, ask) if isinstance(started, Generator) else started


def asked_through(asking: Generator[Question, Any, T], ask: Asker) -> T:
    answer = None
    while True:
        try:
            answer = _answer(asking.send(answer), ask)
        except StopIteration as finished:
            outcome: T = finished.value
            return outcome

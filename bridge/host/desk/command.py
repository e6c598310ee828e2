"""A GM's command: its id, its entry in the palette, its outcomes, and what all commands ask."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from attrs import frozen

from bridge.battle.edits import Edit
from bridge.battle.rules import desk, shared_edits
from bridge.battle.state import Battle
from bridge.content.table import read_data
from bridge.core.errors import Refused
from bridge.core.records import Answer
from bridge.core.terms import BANDS
from bridge.game.called_roll import CalledRoll
from bridge.host.state.changes import Change, NextGame
from bridge.present.offers import Instruction
from bridge.present.questions import PendingQuestion, QuestionSequence, TextQuestion


@frozen
class News:
    """A report from a command that has left the game as it was."""

    text: str


class TextToShow(NamedTuple):
    """A heading and lines for the GM to read."""

    heading: str
    lines: tuple[str, ...]


class Export(NamedTuple):
    """A file to write or to download, with its usual place."""

    text: str
    path: Path


# What a submission comes to. Only the first two change anything.
Outcome = Change | NextGame | News | TextToShow | Export
# What a command's questions return: an outcome, edits for the rules, or a roll to be made.
CommandResult = Outcome | Answer | list[Answer] | CalledRoll


@frozen
class Command(Instruction):
    """The order in a command's offer. `ship` is the ship or the seat that it is about."""

    id: str
    ship: str = ""


class CommandEntry(NamedTuple):
    """A command as the palette lists it, and what choosing it starts."""

    id: str
    label: str
    # An edit that needs no more saying, a file to make, a text to show, or else its questions.
    start: Answer | Callable[[], QuestionSequence[CommandResult] | Export | TextToShow]
    note: str = ""
    ship: str = ""


def check(battle: Battle, edit: Edit) -> None:
    """Raise Refused if the rules do not allow this edit."""
    if reason := desk.why_not(battle, edit):
        raise Refused(reason)


def ship_names(battle: Battle) -> dict[str, str]:
    """The name of every ship and object that the GM has not removed, by its id."""
    return {ship.id: ship.name for ship in shared_edits.unremoved_ships(battle)}


def ask_for_span(
    prompt: str, low: int, high: int, default: str = "", empty: str = ""
) -> PendingQuestion:
    """Ask for one number or two. `default` is filled in, and `empty` is what no reply means."""

    def read(text: str) -> tuple[int, int]:
        typed = {"that": text or default or empty}
        return read_data(typed, "", lambda table: table.span("that", low, high, "lower"))

    return PendingQuestion(TextQuestion(prompt, default, optional=bool(empty)), read)


def ask_for_bands(prompt: str) -> PendingQuestion:
    """Ask for some bands, or with no reply for all of them."""
    return ask_for_span(
        f"{prompt}, such as 4 or 4-5? Leave it empty for all", 1, BANDS, empty=f"1-{BANDS}"
    )

"""A GM's command: its id, its entry in the palette, and the outcomes that it can have."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from attrs import frozen

from bridge.core.records import Answer
from bridge.host.state.changes import Change, NextGame
from bridge.present.offers import Instruction
from bridge.present.questions import QuestionSequence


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
# What a command's questions return: an outcome, or else edits for the rules.
CommandResult = Outcome | Answer | list[Answer]


@frozen
class Command(Instruction):
    """The order in a command's offer. `ship` is the ship or the seat that it is about."""

    id: str
    ship: str = ""


class CommandEntry(NamedTuple):
    """A command as the palette lists it, and what choosing it starts."""

    id: str
    label: str
    # An edit that needs no more saying, a file to make, or else its questions.
    start: Answer | Callable[[], QuestionSequence[CommandResult] | Export]
    note: str = ""
    ship: str = ""

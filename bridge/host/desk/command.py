"""A GM's command: its id, how it is listed, and the questions that it asks."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from attrs import frozen

from bridge.core.records import Answer
from bridge.game.game import Game
from bridge.present.questions import Asking


class ToRead(NamedTuple):
    """Something to put on the screen."""

    heading: str
    lines: tuple[str, ...]


class Export(NamedTuple):
    """A file to write or to download, with its usual place."""

    text: str
    path: Path


# Edits to make, news of something that is done, another game to go on to, or one of those two.
Outcome = list[Answer] | str | Game | ToRead | Export
Done = Answer | Outcome


@frozen
class Command:
    """The order of a command's offer. `ship` is the ship or the seat that it is about."""

    id: str
    ship: str = ""


class Listed(NamedTuple):
    """A command as the palette lists it, and what choosing it starts."""

    id: str
    label: str
    # An edit that needs no more saying, a file to make, or else its questions.
    start: Answer | Callable[[], Asking[Done] | Export]
    note: str = ""
    ship: str = ""

"""A GM's command: its id, how it is listed, and the questions that it asks."""

from collections.abc import Callable
from typing import NamedTuple

from attrs import frozen

from bridge.core.records import Answer
from bridge.game.game import Game
from bridge.present.questions import Asking

# An edit to make, news of something that is done, or another game to go on to.
Done = Answer | str | Game
Outcome = list[Answer] | str | Game


@frozen
class Command:
    """The order of a command's offer. `ship` is the ship or the seat that it is about."""

    id: str
    ship: str = ""


class Listed(NamedTuple):
    """A command as the palette lists it, and what choosing it starts."""

    id: str
    label: str
    # An edit that needs no more saying, or else its questions.
    start: Answer | Callable[[], Asking[Done]]
    note: str = ""
    ship: str = ""

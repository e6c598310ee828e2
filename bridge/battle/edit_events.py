"""The events that tell of the GM's edits."""

from attrs import field, frozen

from bridge.core.dice import Rolled
from bridge.core.records import EVERYONE, GM, Event, record

from .events import ShipEntered, ShipEvent


class GmOnlyEvent(Event):
    """The base of the events that only the GM may see."""

    __slots__ = ()

    @property
    def audience(self) -> str:
        return GM


@frozen
class ShipEditEvent(ShipEvent):
    """The base of an edit's events about one ship.

    One is `secret`, for the GM alone, while the ship is hidden or before turn 1.
    """

    secret: bool = field(default=False, kw_only=True)

    @property
    def audience(self) -> str:
        return GM if self.secret else EVERYONE


@record("ship_added")
class ShipAdded(GmOnlyEvent):
    """A ship was added unseen. It gives the GM's log the names before the ship enters."""

    entry: ShipEntered
    hidden: bool


@record("edited")
class Edited(ShipEditEvent):
    """The GM changed one of a ship's stats from `old` to `new`."""

    what: str
    key: str
    old: int
    new: int


@record("renamed")
class Renamed(ShipEditEvent):
    """A ship was given another name."""

    name: str


@record("side_changed")
class SideChanged(ShipEditEvent):
    """The GM moved a ship to another side."""

    side: str


@record("rewritten")
class Rewritten(ShipEditEvent):
    """The GM changed an officer's sheet. `text` says how."""

    officer: str
    name: str
    text: str


@record("crew_changed")
class CrewChanged(ShipEditEvent):
    """Officers have joined, left or moved. `text` is empty for those who may not know how."""

    officers: dict[str, str]
    text: str


@frozen
class Opposed:
    """What the other side of a contested roll has rolled."""

    name: str
    rolled: Rolled


@record("rolled_by_name")
class RolledByName(Event):
    """An officer made a roll from their sheet, for the GM or for a check."""

    name: str
    rolled: Rolled
    aspect: str = ""
    secret: bool = False
    against: Opposed | None = None
    # A stunt's name, and the successes that it needs if nobody opposes it.
    stunt: str = ""
    needs: int = 1

    @property
    def has_worked(self) -> bool:
        """Whether it has the successes that it needs, or more than its opposition (8.9)."""
        needed = self.against.rolled.successes + 1 if self.against else self.needs
        return self.rolled.successes >= needed

    @property
    def audience(self) -> str:
        return GM if self.secret else EVERYONE


@record("vanished")
class Vanished(ShipEditEvent):
    """A ship left the map. The players are not told whether it was removed or only hidden."""


@record("revealed")
class Revealed(ShipEditEvent):
    """A hidden ship was shown before the fight. During the fight, ShipEntered tells of it."""


@record("joined")
class Joined(ShipEditEvent):
    """The GM let a ship that had just come in take part in this turn."""


@record("restored")
class Restored(ShipEditEvent):
    """The GM gave a wreck some Structure, as told to those who may not know how much."""


@record("mark_planted")
class MarkPlanted(GmOnlyEvent):
    """A mark was put on a ship that the players have yet to see, or was taken off it."""

    ship: str
    name: str
    lifted: bool = False


@record("boarder_planted")
class BoarderPlanted(GmOnlyEvent):
    """An intruder was put aboard a ship that the players have yet to see."""

    ship: str
    name: str


@record("phase_taken")
class PhaseTaken(GmOnlyEvent):
    """The GM took the suggested orders for the rest of a ship's phase."""

    ship: str
    phase: str


@frozen
class Listener:
    """The one officer whom some words are for, with the name of their player if they have one."""

    ship: str
    officer: str
    name: str
    player: str = ""


@record("whispered")
class Whispered(GmOnlyEvent):
    """The GM spoke to one officer. `game/visibility.py` lets that officer's player hear it too."""

    text: str
    ship: str
    speaker: str
    listener: Listener


@record("noted")
class Noted(GmOnlyEvent):
    """The GM wrote a note."""

    text: str


@record("rolled_freely")
class RolledFreely(GmOnlyEvent):
    """The GM rolled dice for no ship or officer."""

    rolled: Rolled
    against: Opposed | None = None

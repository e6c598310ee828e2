"""What a GM may do at any prompt, and the events that tell of it."""

from attrs import field, frozen

from bridge.core.dice import Rolled, Throw
from bridge.core.records import EVERYONE, GM, Answer, Event, tagged
from bridge.core.terms import Arc

from .events import CourageSource, ShipEntered
from .specs import Intruder, ShipSetup


class Edit(Answer):
    __slots__ = ()


@frozen
class ShipEdit(Edit):
    ship: str


@tagged("begin")
@frozen
class Begin(Edit):
    """End the muster, in which ships are placed, and start a turn."""


@tagged("set")
@frozen
class Set(ShipEdit):
    """Set one of a ship's stats. `key` says whose or which, where there are several."""

    what: str
    value: int
    key: str = ""


@tagged("add_ship")
@frozen
class AddShip(Edit):
    setup: ShipSetup


@tagged("remove_ship")
@frozen
class RemoveShip(ShipEdit):
    pass


@tagged("rename")
@frozen
class Rename(ShipEdit):
    name: str


@tagged("hide")
@frozen
class Hide(ShipEdit):
    pass


@tagged("reveal")
@frozen
class Reveal(ShipEdit):
    pass


@tagged("board")
@frozen
class Board(ShipEdit):
    intruder: Intruder


@tagged("hazard")
@frozen
class Hazard(ShipEdit):
    """A mine or an asteroid, which does its damage as a shot would."""

    damage: int
    arc: Arc
    system: str = "hull"


@tagged("award")
@frozen
class Award(ShipEdit):
    """Give Courage for a Value, a Nature, or an Aspect that is turned against its owner."""

    officer: str
    source: CourageSource
    text: str = ""


@tagged("note")
@frozen
class Note(Edit):
    text: str


@tagged("free_roll")
@frozen
class FreeRoll(Edit):
    dice: int
    throw: Throw


@tagged("end_battle")
@frozen
class EndBattle(Edit):
    winners: tuple[str, ...] = ()


class GMsOwn(Event):
    __slots__ = ()

    @property
    def audience(self) -> str:
        return GM


@frozen
class ShipNews(Event):
    """An edit's event about one ship. It is `secret` while the ship is hidden, or before turn 1."""

    ship: str
    secret: bool = field(default=False, kw_only=True)

    @property
    def audience(self) -> str:
        return GM if self.secret else EVERYONE


@tagged("ship_added")
@frozen
class ShipAdded(GMsOwn):
    """A ship was added unseen. It gives the GM's log the names before the ship enters."""

    entry: ShipEntered
    hidden: bool


@tagged("edited")
@frozen
class Edited(ShipNews):
    what: str
    key: str
    old: int
    new: int


@tagged("renamed")
@frozen
class Renamed(ShipNews):
    name: str


@tagged("vanished")
@frozen
class Vanished(ShipNews):
    """A ship left the map. The players are not told whether it was removed or only hidden."""


@tagged("revealed")
@frozen
class Revealed(ShipNews):
    """A hidden ship was shown before the fight. During the fight, ShipEntered tells of it."""


@tagged("boarder_planted")
@frozen
class BoarderPlanted(GMsOwn):
    ship: str
    name: str


@tagged("noted")
@frozen
class Noted(GMsOwn):
    text: str


@tagged("rolled_freely")
@frozen
class RolledFreely(GMsOwn):
    rolled: Rolled

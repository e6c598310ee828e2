"""What a GM may do at any prompt, and the events that tell of it."""

from attrs import field, frozen

from bridge.core.dice import AGAIN, Pool, Rolled, Throw
from bridge.core.records import EVERYONE, GM, Answer, Event, record
from bridge.core.terms import Arc

from .effects import Mark, Terrain
from .events import CourageSource, ShipEntered, ShipEvent
from .orders import NO_BOOST, Boost
from .specs import Crew, Intruder, Sheet, ShipSetup


class Edit(Answer):
    __slots__ = ()


@frozen
class ShipEdit(Edit):
    ship: str


@record("begin")
class Begin(Edit):
    """End the muster, in which ships are placed, and start a turn."""


@record("set")
class Set(ShipEdit):
    """Set one of a ship's stats. `key` says whose or which, where there are several."""

    what: str
    value: int
    key: str = ""


@record("add_ship")
class AddShip(Edit):
    setup: ShipSetup
    # Ids that it must not get, since ships had them before an undo or a removal.
    retired: tuple[str, ...] = ()


@record("remove_ship")
class RemoveShip(ShipEdit):
    pass


@record("rename")
class Rename(ShipEdit):
    name: str


@record("hide")
class Hide(ShipEdit):
    pass


@record("reveal")
class Reveal(ShipEdit):
    # It joins this turn too.
    acts: bool = False


@record("join")
class Join(ShipEdit):
    """Let a ship that came in during this turn take part in it, next."""


@record("put_mark")
class PutMark(ShipEdit):
    mark: Mark


@record("lift_mark")
class LiftMark(ShipEdit):
    name: str


@record("place_terrain")
class PlaceTerrain(Edit):
    terrain: Terrain


@record("remove_terrain")
class RemoveTerrain(Edit):
    """`index` is its position in the battle's list."""

    index: int


@record("board")
class Board(ShipEdit):
    intruder: Intruder


@record("hazard")
class Hazard(ShipEdit):
    """A mine or an asteroid, which does its damage as a shot would."""

    damage: int
    arc: Arc
    system: str = "hull"


@record("award")
class Award(ShipEdit):
    """Give Courage for a Value, a Nature, or an Aspect that is turned against its owner."""

    officer: str
    source: CourageSource
    text: str = ""


@record("change_side")
class ChangeSide(ShipEdit):
    side: str


@record("make_clue")
class MakeClue(ShipEdit):
    """A Lucky Break, with a clue that the GM has just made up."""

    officer: str
    text: str


@record("rewrite")
class Rewrite(ShipEdit):
    """Change an officer's sheet. `text` says how."""

    sheet: Sheet
    text: str


@record("change_crew")
class ChangeCrew(ShipEdit):
    """Add, remove or reseat officers. `text` says how."""

    crew: Crew
    # The new key of each officer who stays, by their old one.
    new_keys: dict[str, str]
    text: str


@record("named_roll")
class NamedRoll(ShipEdit):
    """A roll from an officer's sheet. The pool has the dice of its `boost` in it."""

    pool: Pool
    throw: Throw
    boost: Boost = NO_BOOST
    secret: bool = False


@record("note")
class Note(Edit):
    text: str


@record("free_roll")
class FreeRoll(Edit):
    dice: int
    throw: Throw
    again: int = AGAIN
    rote: bool = False


@record("end_battle")
class EndBattle(Edit):
    winners: tuple[str, ...] = ()


class GMsOwn(Event):
    __slots__ = ()

    @property
    def audience(self) -> str:
        return GM


@frozen
class ShipNews(ShipEvent):
    """An edit's event about one ship. It is `secret` while the ship is hidden, or before turn 1."""

    secret: bool = field(default=False, kw_only=True)

    @property
    def audience(self) -> str:
        return GM if self.secret else EVERYONE


@record("ship_added")
class ShipAdded(GMsOwn):
    """A ship was added unseen. It gives the GM's log the names before the ship enters."""

    entry: ShipEntered
    hidden: bool


@record("edited")
class Edited(ShipNews):
    what: str
    key: str
    old: int
    new: int


@record("renamed")
class Renamed(ShipNews):
    name: str


@record("side_changed")
class SideChanged(ShipNews):
    side: str


@record("rewritten")
class Rewritten(ShipNews):
    officer: str
    name: str
    text: str


@record("crew_changed")
class CrewChanged(ShipNews):
    """Officers have joined, left or moved. `text` is empty for those who may not know how."""

    officers: dict[str, str]
    text: str


@record("rolled_by_name")
class RolledByName(Event):
    name: str
    rolled: Rolled
    aspect: str = ""
    secret: bool = False

    @property
    def audience(self) -> str:
        return GM if self.secret else EVERYONE


@record("vanished")
class Vanished(ShipNews):
    """A ship left the map. The players are not told whether it was removed or only hidden."""


@record("revealed")
class Revealed(ShipNews):
    """A hidden ship was shown before the fight. During the fight, ShipEntered tells of it."""


@record("joined")
class Joined(ShipNews):
    pass


@record("restored")
class Restored(ShipNews):
    """The GM gave a wreck some Structure, as told to those who may not know how much."""


@record("mark_planted")
class MarkPlanted(GMsOwn):
    """A named effect was put on a ship that the players have yet to see, or was taken off it."""

    ship: str
    name: str
    lifted: bool = False


@record("boarder_planted")
class BoarderPlanted(GMsOwn):
    ship: str
    name: str


@record("noted")
class Noted(GMsOwn):
    text: str


@record("rolled_freely")
class RolledFreely(GMsOwn):
    rolled: Rolled

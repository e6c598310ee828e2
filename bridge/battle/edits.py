"""The GM's edits, which are allowed at any prompt."""

from attrs import frozen

from bridge.core.dice import AGAIN, Pool, Throw
from bridge.core.records import Answer, record
from bridge.core.terms import Arc, Relation

from .edit_events import Listener
from .effects import Mark, Terrain
from .events import CourageSource
from .orders import NO_BOOST, Boost
from .scenario import Intruder, Objective, ShipSetup, Task
from .specs import Crew, HouseRules, Sheet
from .triggers import Action, Trigger


class Edit(Answer):
    """The base of the answers that only the GM gives, which change a game outside its rules."""

    __slots__ = ()


@frozen
class ShipEdit(Edit):
    """The base of the edits that are about one ship, which they name by id."""

    ship: str


@record("begin")
class Begin(Edit):
    """The edit that ends the placing of ships and starts a turn."""


@record("set")
class Set(ShipEdit):
    """The edit that sets one of a ship's stats. `key` says whose or which, where there are
    several.
    """

    what: str
    value: int
    key: str = ""


@record("add_ship")
class AddShip(Edit):
    """The edit that adds a ship to the battle."""

    setup: ShipSetup
    # Ids that it must not get, since ships had them before an undo or a removal.
    retired: tuple[str, ...] = ()


@record("remove_ship")
class RemoveShip(ShipEdit):
    """The edit that takes a ship out of the battle for good."""


@record("rename")
class Rename(ShipEdit):
    """The edit that gives a ship another name."""

    name: str


@record("hide")
class Hide(ShipEdit):
    """The edit that takes a ship off the map until it is revealed."""


@record("reveal")
class Reveal(ShipEdit):
    """The edit that brings a hidden ship into the battle."""

    # It joins this turn too.
    acts: bool = False


@record("join")
class Join(ShipEdit):
    """The edit that lets a ship that came in during this turn take part in it, next."""


@record("put_mark")
class PutMark(ShipEdit):
    """The edit that puts a mark on a ship."""

    mark: Mark


@record("lift_mark")
class LiftMark(ShipEdit):
    """The edit that takes the mark with this name off a ship."""

    name: str


@record("place_terrain")
class PlaceTerrain(Edit):
    """The edit that puts terrain on the map."""

    terrain: Terrain


@record("remove_terrain")
class RemoveTerrain(Edit):
    """The edit that removes the terrain at this position in the battle's list."""

    index: int


@record("board")
class Board(ShipEdit):
    """The edit that puts an intruder aboard a ship."""

    intruder: Intruder


@record("hazard")
class Hazard(ShipEdit):
    """The edit that damages a ship as a shot would, for a mine or an asteroid."""

    damage: int
    arc: Arc
    system: str = "hull"


@record("award")
class Award(ShipEdit):
    """The edit that gives an officer Courage for a Value, a Nature or an Aspect that hindered."""

    officer: str
    source: CourageSource
    text: str = ""


@record("change_side")
class ChangeSide(ShipEdit):
    """The edit that moves a ship to another side."""

    side: str


@record("make_clue")
class MakeClue(ShipEdit):
    """The edit that gives an officer a Lucky Break, with a clue that the GM has just made up."""

    officer: str
    text: str


@record("rewrite")
class Rewrite(ShipEdit):
    """The edit that replaces an officer's sheet. `text` says what changed."""

    sheet: Sheet
    text: str


@record("change_crew")
class ChangeCrew(ShipEdit):
    """The edit that adds, removes or reseats officers. `text` says what changed."""

    crew: Crew
    # The new key of each officer who stays, by their old one.
    new_keys: dict[str, str]
    text: str


@frozen
class Opposition:
    """The other side of a contested roll: an officer or a bare pool. Its dice may be unthrown."""

    name: str
    pool: Pool
    throw: Throw | None = None


@frozen
class Stunt:
    """What a made-up crew action is called, its roll as the GM typed it, and what follows."""

    name: str
    roll: str = ""
    # The successes that it needs. A contested one needs more than its opposition has.
    needs: int = 1
    do: tuple[Action, ...] = ()
    fail: tuple[Action, ...] = ()


@record("named_roll")
class NamedRoll(ShipEdit):
    """The edit that makes a roll from an officer's sheet. The pool includes its `boost`.

    With a `stunt` it is that officer's crew action.
    """

    pool: Pool
    throw: Throw
    boost: Boost = NO_BOOST
    secret: bool = False
    against: Opposition | None = None
    stunt: Stunt | None = None


@record("take_phase")
class TakePhase(ShipEdit):
    """The edit that has the program give these orders in turn, as the rest of a ship's phase."""

    orders: tuple[Answer, ...]


@record("voice")
class Voice(Edit):
    """The edit in which the GM speaks: as a `ship` that is in sight, or else as a named `speaker`.

    With a `listener`, only that officer's player is told.
    """

    text: str
    ship: str = ""
    speaker: str = ""
    listener: Listener | None = None


@record("note")
class Note(Edit):
    """The edit that writes a note in the GM's own log."""

    text: str


@record("free_roll")
class FreeRoll(Edit):
    """The edit that rolls a number of dice for the GM, for no ship or officer."""

    dice: int
    throw: Throw
    again: int = AGAIN
    rote: bool = False
    against: Opposition | None = None


@record("end_battle")
class EndBattle(Edit):
    """The edit that ends the battle with these winners, or with none as a draw."""

    winners: tuple[str, ...] = ()


@record("act")
class Act(Edit):
    """The edit that does any action that a trigger could."""

    action: Action


@record("add_trigger")
class AddTrigger(Edit):
    """The edit that adds a trigger to the scenario's."""

    trigger: Trigger


@record("set_trigger")
class SetTrigger(Edit):
    """The edit that arms or disarms the trigger at this index, or has it ask before it fires."""

    index: int
    armed: bool
    asks_gm: bool


@record("fire_trigger")
class FireTrigger(Edit):
    """The edit that fires the trigger with this key now, whatever it waits for.

    `ship` is the one that it is for, if the trigger names none.
    """

    key: str
    ship: str = ""


@record("allow_firing")
class AllowFiring(Edit):
    """The edit that answers a trigger that has asked whether it may fire."""

    allowed: bool


@record("call_off")
class CallOff(Edit):
    """The edit that calls off the delayed actions at this index."""

    index: int


@record("add_task")
class AddTask(Edit):
    """The edit that adds a task."""

    task: Task


@record("remove_task")
class RemoveTask(Edit):
    """The edit that removes the task with this name, and any objective to do it."""

    name: str


@record("add_objective")
class AddObjective(Edit):
    """The edit that gives a side an objective."""

    objective: Objective


@record("drop_objective")
class DropObjective(Edit):
    """The edit that removes the objective at this index."""

    index: int


@record("set_relation")
class SetRelation(Edit):
    """The edit that makes a side the ally or the enemy of another, or neutral."""

    side: str
    relation: Relation
    other: str = ""


@record("set_rules")
class SetRules(Edit):
    """The edit that changes the house rules."""

    rules: HouseRules

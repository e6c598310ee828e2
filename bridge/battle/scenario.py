"""A scenario as its file describes it: where its ships start, and what each side is to do."""

from typing import Literal

from attrs import field, frozen

from bridge.core.terms import Control, Facing, Stance

from .effects import Mark, Terrain
from .specs import Crew, HouseRules, ShipClass
from .triggers import Span, Trigger

IntruderGoal = Literal["attack", "sabotage"]
ObjectiveKind = Literal["defeat", "disable", "escape", "survive", "protect", "task"]
TaskState = Literal["open", "hidden", "done", "failed"]


@frozen
class Intruder:
    """An enemy aboard a ship, who attacks its officers or sabotages its systems (8.6)."""

    name: str
    side: str
    pool: int
    defence: int
    health: int
    goal: IntruderGoal = "attack"
    # The station or system that it goes for first.
    target: str = ""
    # The turn at whose start it comes aboard.
    arrives: int = 1
    # For an officer who has beamed over: their ship and station, and their dice for sabotage.
    home: str = ""
    officer: str = ""
    sabotage: int | None = None


@frozen
class Wear:
    """The damage that a ship carries between fights, as what is left of each thing that it names.

    Anything not named is as new. The rules for it are in `scenes/wear.py`.
    """

    boxes: dict[str, int] = field(factory=dict)
    salvos: dict[str, int] = field(factory=dict)
    conditions: tuple[str, ...] = ()
    health: dict[str, int] = field(factory=dict)
    courage: dict[str, int] = field(factory=dict)


@frozen
class ShipSetup:
    """A ship's entry in a scenario."""

    name: str
    ship_class: ShipClass
    crew: Crew
    side: str
    band: int
    facing: Facing
    control: Control = "commander"
    minor: bool = False
    morale: int | None = None
    hidden: bool = False
    arrives: int | None = None
    intruders: tuple[Intruder, ...] = ()
    wear: Wear = field(factory=Wear)
    # How the file named the class and the crew; empty when it spelled them out.
    class_ref: str = ""
    crew_ref: str = ""
    stance: Stance = "balanced"
    marks: tuple[Mark, ...] = ()
    # Everyone knows when and where it `arrives`.
    announced: bool = False
    # Its AI makes a run for it with this much Structure or less.
    withdraws_at: int = 0
    # One turn's spooling is enough for a jump.
    warm_drive: bool = False


@frozen
class Objective:
    """A side's goal in a battle, about some ships or by some turn (section 11)."""

    side: str
    kind: ObjectiveKind
    # Names in a scenario, ids in a battle.
    ships: tuple[str, ...] = ()
    turn: int | None = None
    # The name of the task, for that kind.
    task: str = ""
    # It neither wins nor loses the battle.
    optional: bool = False


@frozen
class Task:
    """Work whose successes add up over crew actions (section 19). Several sides race for it."""

    name: str
    sides: tuple[str, ...]
    successes: int
    # With no station, any officer may work at it. With no skill, they use their station's.
    station: str = ""
    attribute: str = "intelligence"
    skill: str = ""
    # Where a ship must be: at this range from that ship or object, and in these bands.
    near: str = ""
    range: Span = (0, 0)
    bands: Span | None = None
    lowers_shields: bool = False
    # It fails unless it is done by the end of this turn.
    turn: int | None = None
    state: TaskState = "open"
    # Each side's successes so far.
    progress: dict[str, int] = field(factory=dict)

    def made_by(self, side: str) -> int:
        """Return the successes that a side has made so far."""
        return self.progress.get(side, 0)


@frozen
class Clue:
    """The text that a Lucky Break finds, and the hidden ship that it reveals, if any."""

    text: str
    reveals: str = ""


@frozen
class EpilogueSpec:
    """One side's texts for after a battle, by "won", "lost", "draw" or a trigger's outcome."""

    side: str
    texts: dict[str, str]


@frozen
class Scenario:
    """A battle's starting position: its ships, terrain, house rules, objectives and clues."""

    title: str
    ships: tuple[ShipSetup, ...]
    briefing: str = ""
    rules: HouseRules = field(factory=HouseRules)
    turn_limit: int | None = 20
    allies: tuple[tuple[str, ...], ...] = ()
    objectives: tuple[Objective, ...] = ()
    clues: tuple[Clue, ...] = ()
    difficulty: str = ""
    terrain: tuple[Terrain, ...] = ()
    epilogue: EpilogueSpec | None = None
    objects: tuple[ShipSetup, ...] = ()
    neutrals: tuple[str, ...] = ()
    # Each neutral side that already has an enemy, with that enemy.
    feuds: tuple[tuple[str, str], ...] = ()
    tasks: tuple[Task, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    # The flags that are set as it begins.
    flags: tuple[str, ...] = ()

    @property
    def sides(self) -> tuple[str, ...]:
        """The sides that have a ship, in the order of their first ships."""
        return tuple(dict.fromkeys(ship.side for ship in self.ships))


EMPTY_MAP = Scenario("At the table", ())

"""Ships, crews and scenarios as their files describe them. None of this changes in a battle."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from attrs import evolve, field, frozen

from bridge.core.records import SceneDetail
from bridge.core.terms import (
    SKILLS,
    STATION_SKILL,
    STATIONS,
    SYSTEMS,
    Arc,
    Control,
    Facing,
    RollKind,
    Stance,
    weapon_system,
)

from .effects import Mark, System, Terrain

WeaponKind = Literal["beam", "missile"]
IntruderGoal = Literal["attack", "sabotage"]
ObjectiveKind = Literal["defeat", "disable", "escape", "survive", "protect"]
ActionOrder = Literal["low_first", "high_first"]
ForcedMoves = Literal["any", "beaten"]


@frozen(cache_hash=True)
class Weapon:
    """One of a class's weapons, whose ideal range is from `near` to `far`.

    A beam has a `bonus`, and a missile has `damage` and `salvos`.
    """

    name: str
    kind: WeaponKind
    arc: Arc
    near: int
    far: int
    bonus: int = 0
    damage: int = 0
    salvos: int = 0


@frozen
class ShipClass:
    """A design of ship: its Initiative modifier, boxes, weapons and own systems."""

    name: str
    initiative: int
    structure: int
    fore: int
    aft: int
    weapons: tuple[Weapon, ...] = ()
    immobile: bool = False
    description: str = ""
    # Side view with the bow to the right, for large terminals.
    silhouette: tuple[str, ...] = ()
    # How to fight it, in a line.
    advice: str = ""
    threat: int | None = None
    special: tuple[System, ...] = ()
    # Those of a bundled class work only under the house rule `systems`, and are idle until then.
    optional: bool = False
    idle: bool = False

    @cached_property
    def own_systems(self) -> dict[str, System]:
        """The special systems that are in play, by id."""
        return {} if self.idle else {f"system{n}": each for n, each in enumerate(self.special, 1)}

    @cached_property
    def systems(self) -> tuple[str, ...]:
        """The ids of all the systems that can be aimed at, weapons first."""
        return (*map(weapon_system, range(len(self.weapons))), *SYSTEMS, *self.own_systems)

    def under(self, rules: "HouseRules") -> "ShipClass":
        """Return the class with its own systems in play or idle, as these house rules say."""
        idle = self.optional and not (rules.systems or rules.full_bridge)
        return self if idle == self.idle else evolve(self, idle=idle)

    @cached_property
    def boxes(self) -> dict[str, int]:
        """The full number of boxes in each shield and in Structure."""
        return {"fore": self.fore, "aft": self.aft, "structure": self.structure}


@frozen
class Aspect:
    """A phrase on an officer's sheet, with the kinds of roll that it helps and hinders."""

    text: str
    helps: tuple[RollKind, ...] = ()
    hinders: tuple[RollKind, ...] = ()


@frozen
class Sheet:
    """One officer's character sheet. `dots` holds every Attribute, and the rulebook's Skills."""

    name: str
    # What the officer is known by in a crew: their first station, or else a role such as "doctor".
    station: str
    dots: dict[str, int]
    aspects: tuple[Aspect, ...] = ()
    nature: str = ""
    # What other kinds of scene add to the sheet, each under its name.
    extras: dict[str, SceneDetail] = field(factory=dict)
    further_stations: tuple[str, ...] = ()
    other_skills: dict[str, int] = field(factory=dict)
    # By the Skill's key, or by the name of one of the others.
    specialties: dict[str, tuple[str, ...]] = field(factory=dict)
    # These take the place of the crew's.
    values: tuple[str, ...] = ()
    experience: int = 0

    @cached_property
    def stations(self) -> tuple[str, ...]:
        """The stations that the officer was given, of which there may be none."""
        return (self.station, *self.further_stations) if self.station in STATIONS else ()

    @cached_property
    def skill(self) -> str:
        """The officer's station skill: their first station's, or with none their best Skill."""
        return STATION_SKILL.get(self.station) or max(SKILLS, key=self.dots.__getitem__)

    @property
    def post(self) -> str:
        """The officer's stations or role, in words."""
        return " and ".join(self.stations) or self.station.replace("_", " ")

    @property
    def health(self) -> int:
        """The officer's full Health."""
        return self.dots["stamina"] + 5

    @property
    def defence(self) -> int:
        """The dice that come off an intruder's attack on the officer."""
        return min(self.dots["wits"], self.dots["dexterity"])


@frozen
class Crew:
    """A ship's officers, as their sheets by key, and the Values that they share."""

    name: str
    sheets: dict[str, Sheet]
    values: tuple[str, ...] = ()
    base: str = "regular"
    description: str = ""
    # What its captain says on the channel, by the occasion.
    lines: dict[str, tuple[str, ...]] = field(factory=dict)

    @cached_property
    def posts(self) -> dict[str, str]:
        """The key of each station's officer.

        A station that nobody has goes to the best at its skill.
        """
        given = {station: key for key, sheet in self.sheets.items() for station in sheet.stations}
        return {at: given.get(at) or self.best_at(at, self.sheets) for at in STATIONS}

    def best_at(self, station: str, among: Iterable[str]) -> str:
        """Return which of these officers has the most dots in a station's skill."""
        return max(among, key=lambda key: self.sheets[key].dots[STATION_SKILL[station]])

    def values_of(self, officer: str) -> tuple[str, ...]:
        """Return an officer's own Values, or else the crew's."""
        return self.sheets[officer].values or self.values

    def with_sheet(self, sheet: Sheet) -> "Crew":
        """Return the crew with one officer's sheet replaced."""
        return evolve(self, sheets=self.sheets | {sheet.station: sheet})


@frozen
class HouseRules:
    """The settings of section 12. Each default is the rulebook's rule."""

    action_limit: int = 2
    action_order: ActionOrder = "low_first"
    forced_move_cost: int = 1
    forced_moves: ForcedMoves = "any"
    range_penalty: int = 2
    weapon_fires_once: bool = False
    paid_speeches: bool = False
    recharge_limit: int | None = None
    repair_rolls: int = 3
    escape_successes: int = 2
    scatter_at: int = 5
    crowded_fire: int = 3
    courage: int = 5
    systems: bool = False
    full_bridge: bool = False
    aspects_repeat: bool = False
    courage_repeats: bool = False
    escape_any_condition: bool = False
    anyone_hails: bool = False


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


@frozen
class Clue:
    """The text that a Lucky Break finds, and the hidden ship that it reveals, if any."""

    text: str
    reveals: str = ""


@frozen
class EpilogueSpec:
    """The texts that are told after a battle, by whether this side has won, lost or drawn."""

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

    @property
    def sides(self) -> tuple[str, ...]:
        """The sides that have a ship, in the order of their first ships."""
        return tuple(dict.fromkeys(ship.side for ship in self.ships))


EMPTY_MAP = Scenario("At the table", ())

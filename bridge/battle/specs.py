"""Ship classes, crews and house rules as their files describe them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple

from attrs import evolve, field, frozen

from bridge.core.dice import Part
from bridge.core.memo import fingerprint
from bridge.core.records import SceneDetail
from bridge.core.terms import (
    SKILLS,
    STATION_SKILL,
    STATIONS,
    SYSTEMS,
    Arc,
    RollKind,
    system_name,
    weapon_system,
)

from .effects import Mark, System
from .triggers import Action, Trigger

WeaponKind = Literal["beam", "missile"]
WeaponArc = Literal[Arc, "both"]
ActionOrder = Literal["low_first", "high_first"]
ForcedMoves = Literal["any", "beaten"]


@frozen(cache_hash=True)
class Weapon:
    """One of a class's weapons, whose ideal range is from `near` to `far`.

    A beam has a `bonus`, and a missile has `damage` and `salvos`.
    """

    name: str
    kind: WeaponKind
    arc: WeaponArc
    near: int
    far: int
    bonus: int = 0
    damage: int = 0
    salvos: int = 0
    # What it does besides its damage. Unless they say otherwise, these are done to the ship hit.
    on_hit: tuple[Action, ...] = ()

    def bears(self, arcs: tuple[Arc, ...]) -> bool:
        """Whether the weapon can fire from any of these arcs."""
        return self.arc in arcs or self.arc == "both"


class HeldTrigger(NamedTuple):
    """One of a class's triggers, with the id of the system that holds it, if one does."""

    trigger: Trigger
    system: str
    # The name of that system or weapon.
    source: str


# With slots, a class that has a cached property is slow to give any of its attributes.
@frozen(slots=False)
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
    # Its own triggers, such as a refit's, which belong to none of its systems.
    triggers: tuple[Trigger, ...] = ()
    # An object has no crew, no turn and no system but its hull.
    is_object: bool = False

    @cached_property
    def own_systems(self) -> dict[str, System]:
        """The special systems that are in play, by id."""
        return {} if self.idle else {f"system{n}": each for n, each in enumerate(self.special, 1)}

    @cached_property
    def always_on(self) -> dict[str, Mark]:
        """The marks of those own systems that work without being used, by the system's id."""
        return {key: each.mark for key, each in self.own_systems.items() if not each.target}

    @cached_property
    def fingerprint(self) -> bytes:
        """What stands for the whole class in a memo's key."""
        return fingerprint(self)

    @cached_property
    def systems(self) -> tuple[str, ...]:
        """The ids of all the systems that can be aimed at, weapons first."""
        if self.is_object:
            return ("hull",)
        return (*map(weapon_system, range(len(self.weapons))), *SYSTEMS, *self.own_systems)

    @cached_property
    def all_triggers(self) -> tuple[HeldTrigger, ...]:
        """The triggers of the class, of its systems that are in play, and of its weapons' hits."""
        found = [HeldTrigger(trigger, "", "") for trigger in self.triggers]
        for key, system in self.own_systems.items():
            for trigger in system.triggers:
                own_use = trigger.when == "uses" and not (trigger.system or trigger.watches)
                narrowed = evolve(trigger, system=key) if own_use else trigger
                found.append(HeldTrigger(narrowed, key, system.name))
        for index, weapon in enumerate(self.weapons):
            if weapon.on_hit:
                key = weapon_system(index)
                do = tuple(a if a.picks_ships else evolve(a, role="other") for a in weapon.on_hit)
                found.append(HeldTrigger(Trigger("hits", do, weapon=key), key, weapon.name))
        return tuple(found)

    def system_name(self, system: str) -> str:
        """Return the name that is shown for one of the class's systems, given its id."""
        weapons, own = ([each.name for each in parts] for parts in (self.weapons, self.special))
        return system_name(system, weapons, own)

    def system_called(self, word: str) -> str:
        """Return the id of the system that has this id or this name, or "" if there is none."""
        return self._systems_by_word.get(word.casefold(), "")

    def full_salvos(self) -> dict[str, int]:
        """Return each weapon's salvos when none is spent, by its system's id."""
        return {weapon_system(at): weapon.salvos for at, weapon in enumerate(self.weapons)}

    @cached_property
    def _systems_by_word(self) -> dict[str, str]:
        """Each system's id, by itself and by its name in lower case. The first of a name has it."""
        names = {weapon_system(index): each.name for index, each in enumerate(self.weapons)}
        names |= {key: each.name for key, each in self.own_systems.items()}
        return {word: k for k in reversed(self.systems) for word in (k, names.get(k, k).casefold())}

    def under(self, rules: "HouseRules") -> "ShipClass":
        """Return the class with its own systems in play or idle, as these house rules say."""
        idle = self.optional and not (rules.systems or rules.full_bridge)
        return self if idle == self.idle else self._switched

    @cached_property
    def _switched(self) -> "ShipClass":
        """The class with its idle systems in play, or the reverse. Its ships all share this."""
        return evolve(self, idle=not self.idle)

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


@frozen(slots=False)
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

    @cached_property
    def pools(self) -> dict[tuple[str, str], tuple[Part, ...]]:
        """The parts of each pool of an Attribute and a Skill, as the rules have asked for them."""
        return {}

    @property
    def post(self) -> str:
        """The officer's stations or role, in words."""
        return " and ".join(self.stations) or self.station.replace("_", " ")

    @cached_property
    def health(self) -> int:
        """The officer's full Health."""
        return self.dots["stamina"] + 5

    @property
    def defence(self) -> int:
        """The dice that come off an intruder's attack on the officer."""
        return min(self.dots["wits"], self.dots["dexterity"])


@frozen(slots=False)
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


class HitRules(NamedTuple):
    """The house rules that bear on what a hit does. They are small enough for a cache's key."""

    scatter_at: int
    condition_needs_shield_down: bool


@frozen(slots=False)
class HouseRules:
    """The settings of section 12, as they are in force. Each default is the rulebook's rule.

    No rule reads `as_written`: `content/house_rules.py` has already set the others by it.
    """

    as_written: bool = False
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
    blind_fire: bool = False
    condition_needs_shield_down: bool = False
    # The settings that somebody gave by name, even if at their defaults. It changes no battle.
    named: tuple[str, ...] = field(default=(), eq=False, repr=False)

    @cached_property
    def hits(self) -> HitRules:
        """The settings that bear on what a hit does."""
        return HitRules(self.scatter_at, self.condition_needs_shield_down)

    @cached_property
    def fingerprint(self) -> bytes:
        """What stands for all the settings in a memo's key."""
        return fingerprint(self)


NO_CREW = Crew("", {})
USUAL_HITS = HouseRules().hits

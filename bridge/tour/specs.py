"""The content that tours are made from, as its files describe it, and one tour's settings."""

from typing import Literal, get_args

from attrs import asdict, field, frozen

from bridge.battle.effects import Mark, System, Terrain
from bridge.battle.scenario import Scenario
from bridge.battle.specs import Crew, HouseRules, ShipClass, Weapon
from bridge.battle.triggers import Trigger
from bridge.core.records import SceneDetail
from bridge.core.terms import Control, TourDifficulty
from bridge.scenes.episode import OPPOSITION

from .captains import Captain

PLAYERS, ENEMY = "blue", "red"
OWN_SHIP, ENEMY_SHIP = "crew", "captain"
USUAL_RULES = HouseRules(full_bridge=True)
# How a fight begins: on even terms, with the enemy surprised, or with the crew's shields down.
BattleStart = Literal["even", "surprise", "ambush"]
BATTLE_STARTS: tuple[BattleStart, ...] = get_args(BattleStart)
# What the chart calls the stop of an event.
Sign = Literal["signal", "world", "wreck", "unknown"]
SIGNS: tuple[Sign, ...] = get_args(Sign)


@frozen
class Gains:
    """Changes to the ship, the crew and the tour that something brings. Below 0 is a loss."""

    prize: int = 0
    structure: int = 0
    # For each launcher, and for each officer.
    salvos: int = 0
    courage: int = 0
    health: int = 0
    # How many officers are wounded.
    wounds: int = 0
    # A choice of three.
    refit: bool = False
    promotion: bool = False
    # The flagship's Structure.
    flagship: int = 0
    fight: Literal[BattleStart, ""] = ""


@frozen
class ChoiceResult:
    """What comes of an event's choice: the text that tells it, and its gains and losses."""

    text: str
    gains: Gains = Gains()


@frozen
class EventChoice:
    """One option that a tour's event offers.

    If it has a check, a parley or an away mission (`kind` and `detail`), that decides between `won`
    and `lost`. Otherwise `won` is its result.
    """

    text: str
    won: ChoiceResult
    lost: ChoiceResult | None = None
    cost: int = 0
    kind: str = ""
    detail: SceneDetail | None = None
    # What that scene begins with.
    opening: str = ""


@frozen
class TourEvent:
    """A story event at a stop, with the choices that it offers.

    `sign` is its label on the chart, and `rumour` is what is known from one stop away.
    """

    title: str
    sign: Sign
    rumour: str
    text: str
    approaches: tuple[EventChoice, ...]
    picture: str = ""


@frozen
class Tuning:
    """A refit's change to each weapon of one kind and arc. An empty kind or arc means any."""

    kind: str = ""
    arc: str = ""
    # Dice for a beam, and damage for a missile.
    power: int = 0
    salvos: int = 0
    near: int = 0
    far: int = 0


@frozen
class Refit:
    """An upgrade to the ship. Its numbers, weapons and systems are added to the class's."""

    name: str
    text: str
    structure: int = 0
    initiative: int = 0
    fore: int = 0
    aft: int = 0
    tunings: tuple[Tuning, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    systems: tuple[System, ...] = ()
    each_stop: Gains = Gains()
    # These take none of the ship's room for systems.
    triggers: tuple[Trigger, ...] = ()
    # The id of its family, if it has one.
    family: str = ""


@frozen
class Family:
    """Refits that work together. A ship that has enough of them gains the `bonus` too."""

    name: str
    bonus: Refit


@frozen
class Knack:
    """Something that a station's officer can learn in place of a dot, as triggers for the ship."""

    name: str
    text: str
    station: str
    triggers: tuple[Trigger, ...]


@frozen
class Hull:
    """A ship that a tour can begin with: a class, and the refit that it gets for a tour."""

    ship_class: ShipClass
    fitting: Refit


@frozen
class Twist:
    """Something more in a tour's battle: the objects, tasks, triggers and so on of a scenario.

    That has no ships, and calls those of the battle `OWN_SHIP` and `ENEMY_SHIP`. `reward` is for
    meeting all its optional objectives.
    """

    scenario: Scenario
    reward: ChoiceResult | None = None


@frozen
class TourPack:
    """The events, refits, captains and so on of one file or of several, each by its id."""

    events: dict[str, TourEvent] = field(factory=dict)
    refits: dict[str, Refit] = field(factory=dict)
    captains: dict[str, Captain] = field(factory=dict)
    hulls: dict[str, Hull] = field(factory=dict)
    families: dict[str, Family] = field(factory=dict)
    knacks: dict[str, Knack] = field(factory=dict)
    twists: dict[str, Twist] = field(factory=dict)

    def plus(self, other: "TourPack") -> "TourPack":
        """Return this pack with another's entries, which replace any of the same id."""
        lists = asdict(self, recurse=False).items()
        return TourPack(**{name: entries | getattr(other, name) for name, entries in lists})


@frozen
class BattleParts:
    """The bundled crew, ships, terrain and marks from which a tour's battles are generated."""

    crew: Crew
    freighter: ShipClass
    escorts: tuple[ShipClass, ...]
    terrain: dict[str, Terrain]
    marks: dict[str, Mark]


@frozen
class Tour:
    """The content and settings from which, with a seed, a tour is generated. A save holds it
    whole.
    """

    pack: TourPack
    stock: BattleParts
    ship_name: str
    crew: Crew
    difficulty: TourDifficulty = "normal"
    # Empty if the crew is to choose, with the chart in front of them.
    hull: str = ""
    rules: HouseRules = USUAL_RULES
    # The date whose tour it is, if it is a day's.
    daily: str = ""
    # By side, where it is not as usual.
    control: dict[str, Control] = field(factory=dict)

    title = "Tour of duty"
    sides = (PLAYERS, ENEMY, OPPOSITION)

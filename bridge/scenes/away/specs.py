"""Foes, classes and missions as their files describe them."""

from collections.abc import Sequence
from typing import Literal, get_args

from attrs import field, frozen

from bridge.core.records import SceneDetail, record
from bridge.core.terms import SKILLS as SHEET_SKILLS
from bridge.core.terms import Attribute

KIND = "away"
# The finer word for a mission that is lost with the team on its feet.
WITHDREW = "withdrew"
SKILLS = ("combat", "perception", *(skill for skill in SHEET_SKILLS if skill != "combat"))
UNTRAINED = -1
TOP_LEVEL = 10
UNARMOURED = 9
GUARD_ATTRIBUTE, GUARD_SKILL = "stamina", "combat"
# Feet a round, for officers and for a foe that states no move.
USUAL_MOVE = 30
Knack = Literal["evade", "reroll", "mind"]
KNACKS: tuple[Knack, ...] = get_args(Knack)
# The rolls that a package's own feature may help.
HELPED = ("melee", "volley", "defend", "save", "notice", "aid", "task", "retreat")
ListedMove = Literal["attack", "danger", "ammunition", "ward"]
GM_MOVES: tuple[ListedMove, ...] = get_args(ListedMove)
# Each category of saving throw, and the Attributes that may fit it.
SAVES: dict[str, tuple[Attribute, ...]] = {
    "evasion": ("dexterity", "wits"),
    "physical": ("stamina", "strength"),
    "mental": ("resolve", "presence"),
    "tech": ("intelligence", "wits"),
    "luck": ("wits", "resolve"),
}


@frozen
class DamageDice:
    """Dice for damage, such as 2d6+1."""

    count: int = 1
    sides: int = 6
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    def plus(self, more: int) -> "DamageDice":
        """Return the same dice with a higher bonus."""
        return DamageDice(self.count, self.sides, self.bonus + more)


def smallest(dice: tuple[DamageDice, ...]) -> DamageDice:
    """Return the dice with the lowest maximum, before their bonus."""
    return min(dice, key=lambda each: (each.count * each.sides, each.bonus))


@frozen
class FoeKind:
    """The figures of one kind of enemy on an away mission."""

    name: str
    hit_dice: int
    hit_points: int
    armour_class: int
    attack_bonus: int
    attacks: tuple[DamageDice, ...]
    save: int
    morale: int
    hug: DamageDice | None = None
    description: str = ""
    # The name of its mount, which is another foe of the scene.
    rides: str = ""
    move: int | None = None
    alignment: str = ""
    experience: int | None = None

    @property
    def damage(self) -> DamageDice:
        """The dice of its one combined attack (rule 7)."""
        return smallest(self.attacks).plus(self.attack_bonus + len(self.attacks) - 1)


def mounts(foes: Sequence[FoeKind]) -> dict[int, int]:
    """Return each rider's mount, by index: the first of that name that is free and on foot."""
    found: dict[int, int] = {}
    for rider, kind in enumerate(foes):
        named = (at for at, foe in enumerate(foes) if foe.name == kind.rides and not foe.rides)
        if free := [at for at in named if at not in found.values()]:
            found[rider] = free[0]
    return found


@frozen
class Kit:
    """An officer's armour, ammunition and weapons on an away mission."""

    armour_class: int
    armour: int
    ammunition: int
    melee: DamageDice
    volley: DamageDice


@frozen
class CharacterClass:
    """An away mission's class, such as warrior.

    `attack` is its bonus at each level, `saves` are those of level 1, and `knack` is its feature.
    """

    name: str
    knack: Knack
    pips: int
    primes: tuple[str, ...]
    attack: tuple[int, ...]
    saves: dict[str, int]
    kit: Kit


@frozen
class Feature:
    """A training package's replacement for a class's feature: another's, or a roll bonus."""

    # A Knack, or else the name of the bonus.
    name: str
    helps: tuple[str, ...] = ()
    bonus: int = 0


@frozen
class Package:
    """A background or a training package that a crew file has written out."""

    name: str
    skills: tuple[str, ...]
    feature: Feature | None = None


@record("away_profile")
class AwayProfile(SceneDetail):
    """What a crew file says of an officer on the ground. The rest is derived from the sheet."""

    calling: str = ""
    background: str = ""
    training: str = ""
    specialty: str = ""
    modifiers: dict[str, int] = field(factory=dict)
    skills: dict[str, int] = field(factory=dict)
    # By name: level, hit_points, armour_class, armour, ammunition.
    numbers: dict[str, int] = field(factory=dict)
    # By name: melee, volley.
    weapons: dict[str, DamageDice] = field(factory=dict)
    # By kind: background, training. Each takes the place of a bundled one.
    packages: dict[str, Package] = field(factory=dict)


@record("away_record")
class AwayRecord(SceneDetail):
    """What an officer has learned on earlier missions."""

    level: int
    experience: int = 0
    pips: int = 0
    bought: dict[str, int] = field(factory=dict)


@frozen
class Handbook:
    """The classes and packages. A scene carries them, so that its save stands alone."""

    classes: dict[str, CharacterClass]
    backgrounds: dict[str, tuple[str, ...]]
    trainings: dict[str, tuple[str, ...]]
    stations: dict[str, AwayProfile]


@frozen
class Danger:
    """A hazard of the scene, which hurts an officer who fails a saving throw."""

    name: str = "Crossfire"
    save: str = "evasion"
    damage: DamageDice = DamageDice()


@frozen
class Task:
    """A series of skill checks that wins the mission without beating the foes."""

    name: str
    skill: str
    attribute: str
    difficulty: int
    successes: int


@frozen
class Ward:
    """An item or a place that the team must not lose."""

    name: str
    hit_points: int
    # What guarding it takes, unless a player's description earns something else.
    attribute: str = GUARD_ATTRIBUTE
    skill: str = GUARD_SKILL


@record("away_scene")
class AwayScene(SceneDetail):
    """An away mission as an episode's file sets it up."""

    handbook: Handbook
    # Stations. With none, the whole crew goes.
    team: tuple[str, ...]
    foes: tuple[FoeKind, ...]
    # The difficulty of noticing the ambush, if there is one.
    ambush: int | None = None
    # The AI draws the GM's move from these.
    moves: tuple[ListedMove, ...] = ("attack",)
    danger: Danger = Danger()
    task: Task | None = None
    rounds: int = 8
    wards: tuple[Ward, ...] = ()

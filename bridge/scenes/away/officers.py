"""A bridge officer on an away mission: what the sheet gives and experience adds (rules 8, 9)."""

from typing import Literal

from attrs import define, field

from bridge.battle.specs import Sheet
from bridge.core.terms import ATTRIBUTES
from bridge.scenes.party import Party

from .records import NOBODY
from .specs import (
    KIND,
    SKILLS,
    TOP_LEVEL,
    UNTRAINED,
    AwayProfile,
    AwayRecord,
    CharacterClass,
    Feature,
    Handbook,
    Kit,
    Knack,
)

# An officer with no station has this one's class and packages.
_WITHOUT_A_STATION = "science"


@define(kw_only=True)
class AwayOfficer:
    """An officer on an away mission: their class, kit, skills and changing state."""

    station: str
    name: str
    calling: CharacterClass
    kit: Kit
    modifiers: dict[str, int]
    # Without the levels that pips have bought.
    skills: dict[str, int]
    specialty: str
    level: int
    experience: int
    pips: int
    bought: dict[str, int]
    health: int
    most_health: int
    armour: int
    ammunition: int
    knack_ready: bool = True
    acted: bool = True
    # After an ambush, for the first round.
    footing: Literal["", "wary", "flat"] = ""
    in_cover: bool = False
    treated: bool = False
    # How many options a Defend has left, and those that it has used.
    guard: int = 0
    guarded: list[str] = field(factory=list)
    # A foe's place for each +1 that is owed against it.
    openings: list[int] = field(factory=list)
    # The ward that their Defend guards, in place of the team.
    ward: int = NOBODY
    # From a training package, in place of the class's.
    feature: Feature | None = None

    def skill(self, name: str) -> int:
        """Return the officer's level in a skill, with any that pips have bought."""
        return self.skills.get(name, UNTRAINED) + self.bought.get(name, 0)

    @property
    def skill_keys(self) -> list[str]:
        """The keys of the usual skills, and then of the officer's own."""
        return list(dict.fromkeys((*SKILLS, *self.skills, *self.bought)))

    @property
    def knack(self) -> str:
        """The officer's class feature, or "" if a package has replaced it with a bonus."""
        if self.feature is None:
            return self.calling.knack
        return "" if self.feature.helps else self.feature.name

    @property
    def attack_bonus(self) -> int:
        """The class's attack bonus at the officer's level."""
        return self.calling.attack[self.level - 1]

    @property
    def ranged_bonus(self) -> int:
        """The attack bonus with Dexterity and Combat, which a toss at quoits adds."""
        return self.attack_bonus + self.modifiers["dexterity"] + self.skill("combat")

    def save(self, category: str) -> int:
        """Return the officer's save number against a kind of danger. Lower is better."""
        return self.calling.saves[category] - (self.level - 1) // 2

    def can(self, knack: Knack) -> bool:
        """Whether the officer has this class feature, and has not used it in this scene."""
        return self.knack_ready and self.knack == knack

    def cap(self, skill: str) -> int:
        """Return the highest level to which pips can raise a skill at the officer's level."""
        return 1 + self.level // 3 + (skill == self.specialty)

    @property
    def next_level_at(self) -> int:
        """The experience that the next level costs."""
        return self.level + 2

    def gain_level(self) -> int:
        """Gain a level if one is due, and return the pips that it brings, or else 0."""
        if self.level == TOP_LEVEL or self.experience < self.next_level_at:
            return 0
        pips = self.calling.pips + max(0, *(self.modifiers[key] for key in self.calling.primes))
        self.experience -= self.next_level_at
        self.level += 1
        self.pips += pips
        return pips

    @property
    def record(self) -> AwayRecord:
        """The level, experience and pips that the officer takes to later missions."""
        return AwayRecord(self.level, self.experience, self.pips, dict(self.bought))


def _skills(sheet: Sheet, own: AwayProfile, usual: AwayProfile, book: Handbook) -> dict[str, int]:
    """Work out an officer's skill levels from their dots, unless the file names a package."""
    packages = {
        "background": book.backgrounds[own.background or usual.background],
        "training": book.trainings[own.training or usual.training],
    } | {kind: package.skills for kind, package in own.packages.items()}
    taught = [key for keys in packages.values() for key in keys]
    specialty = own.specialty or sheet.skill
    skills = {
        key: UNTRAINED + taught.count(key) + (key == specialty)
        for key in (*SKILLS, *taught, specialty)
    }
    dots = {name.lower().replace(" ", "_"): n for name, n in sheet.other_skills.items()}
    if own.background or own.training or own.packages:
        dots = {key: n for key, n in dots.items() if key not in (*SKILLS, *taught)}
    else:
        dots |= {key: sheet.dots[key] for key in SKILLS if key in sheet.dots}
    return skills | {key: n - 1 for key, n in dots.items()} | own.skills


def away_officer(party: Party, station: str, book: Handbook) -> AwayOfficer:
    """Build an officer for an away mission from their sheet, wounds and past missions."""
    sheet, member = party.crew.sheets[station], party.members[station]
    own, record = sheet.extras.get(KIND), member.records.get(KIND)
    if not isinstance(own, AwayProfile):
        own = AwayProfile()
    if not isinstance(record, AwayRecord):
        record = AwayRecord(own.numbers.get("level", 1))
    usual = book.stations[station if sheet.stations else _WITHOUT_A_STATION]
    training = own.packages.get("training")
    calling = book.classes[own.calling or usual.calling]
    kit = Kit(
        own.numbers.get("armour_class", calling.kit.armour_class),
        own.numbers.get("armour", calling.kit.armour),
        own.numbers.get("ammunition", calling.kit.ammunition),
        own.weapons.get("melee", calling.kit.melee),
        own.weapons.get("volley", calling.kit.volley),
    )
    most = own.numbers.get("hit_points", sheet.health)
    return AwayOfficer(
        station=station,
        name=sheet.name,
        calling=calling,
        kit=kit,
        modifiers={key: sheet.dots[key] - 2 for key in ATTRIBUTES} | own.modifiers,
        skills=_skills(sheet, own, usual, book),
        specialty=own.specialty or sheet.skill,
        level=record.level,
        experience=record.experience,
        pips=record.pips,
        bought=dict(record.bought),
        health=max(1, most - (sheet.health - member.health)),
        most_health=most,
        armour=kit.armour,
        ammunition=kit.ammunition,
        feature=training.feature if training else None,
    )


def with_officer_back(party: Party, officer: AwayOfficer) -> Party:
    """Return the party with an officer's wounds and experience from the mission.

    A lost hit point costs 1 Health, and only an officer who is down has 0.
    """
    health = party.crew.sheets[officer.station].health - (officer.most_health - officer.health)
    records = party.members[officer.station].records | {KIND: officer.record}
    return party.with_member(
        officer.station, health=max(1, health) if officer.health else 0, records=records
    )

"""One party to a parley: the traits that they hold, and what they have thrown so far."""

from collections.abc import Iterable
from typing import Literal

from attrs import define, evolve, field, frozen

from bridge.battle.specs import Sheet
from bridge.scenes.party import Complication, Party

from .scene import Opponent, ParleyScene
from .traits import (
    ATTRIBUTES,
    DEPARTMENTS,
    NEGOTIATION_SKILLS,
    STATEMENTS,
    VALUES,
    ParleyProfile,
    Trait,
    die_for,
    personal_values,
    profile_of,
    stepped,
)

SPECIALTY, HINDERING, HELPFUL = 6, 4, 8
COVER, STUN, KILL = 6, 8, 10
SETTINGS = {COVER: "covering fire", STUN: "stun", KILL: "kill"}
WEAPON = "weapon"
_DEFAULT_DIE = 6
Group = Literal[
    "value",
    "attribute",
    "department",
    "distinction",
    "asset",
    "complication",
    "threat",
    "personal",
    "talent",
]
# What an opening roll is made of.
OPENERS = ("value", "personal", "attribute")


@frozen
class HeldTrait:
    """A trait that a contestant can throw. A Complication is held by its bearer's opponent."""

    key: str
    group: Group
    name: str
    # A Talent has no die, and 0 here.
    sides: int
    # A Value's statement, a Department's Specialty, or a Talent's Department.
    note: str = ""


@frozen
class ThrownDie:
    """One die as it fell, and whether it counts toward the total."""

    label: str
    sides: int
    face: int
    counts: bool


@define
class Contestant:
    """One of the two parties to a parley, with their traits, their throws and their total."""

    name: str
    intent: str
    cards: dict[str, HeldTrait]
    plot_points: int
    # None for the opposition.
    station: str | None = None
    complications: tuple[Complication, ...] = ()
    # The names of the Values that are challenged.
    challenged: tuple[str, ...] = ()
    ruthless: bool = False
    dead: bool = False
    used: list[str] = field(factory=list)
    # The opening roll, and then each escalation.
    throws: list[tuple[ThrownDie, ...]] = field(factory=list)
    total: int = 0
    ones: int = 0
    # The highest that their weapon has been set to.
    setting: int = 0
    # An officer's stations or role, in words.
    post: str = ""

    @property
    def person(self) -> bool:
        """Whether the contestant is a person, and not a threat such as a storm."""
        return not self.held("threat")

    def held(self, *groups: str) -> list[HeldTrait]:
        """List the contestant's traits in these groups."""
        return [card for card in self.cards.values() if card.group in groups]

    @property
    def hindrance(self) -> HeldTrait | None:
        """The Distinction that is waiting to join the opening roll."""
        chosen = (card for card in self.held("distinction") if card.key in self.used)
        return None if self.throws else next(chosen, None)


def _numbered(group: Group, traits: Iterable[Trait | Complication]) -> dict[str, HeldTrait]:
    """Return traits as held traits of one group, under keys such as "asset1"."""
    cards = (HeldTrait(f"{group}{n}", group, t.name, t.sides) for n, t in enumerate(traits, 1))
    return {card.key: card for card in cards}


def _held_traits(profile: ParleyProfile, challenged: tuple[str, ...] = ()) -> dict[str, HeldTrait]:
    """Return all the traits of a profile by key. A challenged Value is one size smaller."""
    cards = {}
    for key in VALUES:
        sides = stepped(profile.dice.get(key, _DEFAULT_DIE), -(key.title() in challenged))
        statement = profile.statements.get(key, STATEMENTS[key])
        cards[key] = HeldTrait(key, "value", key.title(), sides, statement)
    for key in ATTRIBUTES:
        cards[key] = HeldTrait(key, "attribute", key.title(), profile.dice.get(key, _DEFAULT_DIE))
    for key in DEPARTMENTS:
        if key in profile.dice or key in profile.specialties:
            sides, specialty = profile.dice.get(key, _DEFAULT_DIE), profile.specialties.get(key)
            cards[key] = HeldTrait(key, "department", key.title(), sides, specialty or "")
    cards |= _numbered("distinction", (Trait(text, HELPFUL) for text in profile.distinctions))
    for n, talent in enumerate(profile.talents, 1):
        cards[f"talent{n}"] = HeldTrait(f"talent{n}", "talent", talent.name, 0, talent.department)
    return cards | _numbered("asset", profile.assets)


def complication_traits(complications: Iterable[Trait | Complication]) -> dict[str, HeldTrait]:
    """Return one contestant's Complications as traits for the other to throw."""
    return _numbered("complication", complications)


def _for_negotiation(cards: dict[str, HeldTrait], sheet: Sheet) -> dict[str, HeldTrait]:
    """Return an officer's traits with Persuasion and Leadership in place of the Departments.

    No Attribute is a larger die than the better of those two.
    """
    skills = {
        key: HeldTrait(key, "department", key.title(), die_for(sheet.dots[key]))
        for key in NEGOTIATION_SKILLS
    }
    most = max(each.sides for each in skills.values())
    return {
        key: evolve(card, sides=min(card.sides, most)) if card.group == "attribute" else card
        for key, card in cards.items()
        if card.group != "department" and not (card.group == "talent" and card.note)
    } | skills


def officer_contestant(party: Party, station: str, scene: ParleyScene) -> Contestant:
    """Build an officer's side of a parley, from their sheet and their state in the party."""
    sheet, member = party.crew.sheets[station], party.members[station]
    cards = _held_traits(profile_of(sheet, party.crew), member.challenged)
    cards |= _numbered("personal", personal_values(sheet))
    if scene.negotiation:
        cards = _for_negotiation(cards, sheet)
    return Contestant(
        sheet.name,
        scene.intent,
        cards | complication_traits(scene.opponent.complications),
        member.plot_points,
        station,
        member.complications,
        member.challenged,
        post=sheet.post,
    )


def opposition_contestant(opponent: Opponent) -> Contestant:
    """Build the opposition's side of a parley."""
    if opponent.threat:
        cards = _numbered("threat", opponent.threat) | _numbered("asset", opponent.profile.assets)
        return Contestant(opponent.name, opponent.intent, cards, 0)
    cards, points = _held_traits(opponent.profile), opponent.plot_points
    return Contestant(opponent.name, opponent.intent, cards, points, ruthless=opponent.ruthless)

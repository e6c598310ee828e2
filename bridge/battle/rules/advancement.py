"""What experience buys, and Skills beyond the rulebook's (2.6, 2.7)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from bridge.battle.specs import Crew, Sheet
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.terms import ATTRIBUTES, SKILLS, TRAIT_NAMES

MOST_DOTS, MOST_OTHER_SKILLS, MOST_SPECIALTIES = 5, 30, 5
# For each dot of the new rating, and for a specialty.
ATTRIBUTE_COST, SKILL_COST, SPECIALTY_COST = 5, 3, 3
_LONGEST_SKILL = 30


class Purchase(NamedTuple):
    """The next dot of a Skill or an Attribute: the rating that it reaches, and its cost."""

    trait: str
    dots: int
    cost: int


def skill_name(text: str) -> str:
    """Return a typed Skill's name as it is shown, with capitals and single spaces."""
    return " ".join(part.capitalize() for part in re.split(r"[\s_-]+", text.strip()))


def why_not_a_skill(name: str) -> str | None:
    """Return why a new Skill cannot have this name, or None. Rolls are typed by these names."""
    if name in TRAIT_NAMES.values():
        return f"{name} is one of the rulebook's Attributes and Skills"
    if len(name) > _LONGEST_SKILL or not re.fullmatch(r"[^\W\d][\w '’]*", name):
        return f"a Skill's name is up to {_LONGEST_SKILL} letters, digits and spaces"
    return limits.text_problem(name, "the name")


def dots_in(sheet: Sheet, trait: str) -> int:
    """Return an officer's dots in any Attribute or Skill, or 0 for one that they lack."""
    return sheet.dots[trait] if trait in sheet.dots else sheet.other_skills.get(trait, 0)


def skills_of(sheet: Sheet) -> tuple[str, ...]:
    """Return the rulebook's Skills, and then the sheet's other ones."""
    return (*SKILLS, *sheet.other_skills)


def with_dots(sheet: Sheet, trait: str, dots: int) -> Sheet:
    """Return the sheet with a trait at this rating, adding it if it is a new Skill."""
    if trait in sheet.dots:
        return evolve(sheet, dots=sheet.dots | {trait: dots})
    if trait not in sheet.other_skills and len(sheet.other_skills) >= MOST_OTHER_SKILLS:
        raise Refused(f"a sheet has room for {MOST_OTHER_SKILLS} other Skills")
    return evolve(sheet, other_skills=sheet.other_skills | {trait: dots})


def with_specialty(sheet: Sheet, skill: str, name: str) -> Sheet:
    """Return the sheet with a specialty added to a Skill. Raises Refused if it cannot be."""
    own = sheet.specialties.get(skill, ())
    if name.casefold() in map(str.casefold, own):
        raise Refused(f"{sheet.name} has that specialty")
    if len(own) >= MOST_SPECIALTIES:
        raise Refused(f"a Skill has room for {MOST_SPECIALTIES} specialties")
    return evolve(sheet, specialties=sheet.specialties | {skill: (*own, name)})


def next_dot(sheet: Sheet, trait: str) -> Purchase:
    """Return the purchase that would raise a trait by one dot."""
    dots = dots_in(sheet, trait) + 1
    return Purchase(trait, dots, dots * (ATTRIBUTE_COST if trait in ATTRIBUTES else SKILL_COST))


def purchases(sheet: Sheet) -> Iterator[Purchase]:
    """Yield the next dot of each Skill and Attribute, whether or not it can be afforded."""
    dots = (next_dot(sheet, trait) for trait in (*skills_of(sheet), *ATTRIBUTES))
    return (each for each in dots if each.dots <= MOST_DOTS)


def with_experience(sheet: Sheet, points: int) -> Sheet:
    """Return the sheet with experience added or, below 0, spent. Raises Refused if it is short."""
    if sheet.experience + points < 0:
        raise Refused(f"that costs {-points} experience, and {sheet.name} has {sheet.experience}")
    return evolve(sheet, experience=min(limits.EXPERIENCE, sheet.experience + points))


def with_purchase(sheet: Sheet, purchase: Purchase) -> Sheet:
    """Return the sheet with a dot bought and its cost paid."""
    return with_dots(with_experience(sheet, -purchase.cost), purchase.trait, purchase.dots)


def why_not_rewrite(crew: Crew, sheet: Sheet) -> str | None:
    """Return why a sheet cannot replace its officer's present one, or None."""
    was = crew.sheets.get(sheet.station)
    if was is None or was.stations != sheet.stations or was.dots.keys() != sheet.dots.keys():
        return "a sheet keeps its stations, and all its Attributes and Skills"
    return limits.text_problem(sheet.name, "the name")


def health_after(was: Sheet, now: Sheet, health: int) -> int:
    """Return an officer's Health after a change of sheet: wounds stay, and nobody drops out."""
    return health and max(1, health + now.health - was.health)

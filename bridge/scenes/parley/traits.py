"""The dice that someone brings to a parley, and how an officer's come from the one sheet."""

from attrs import evolve, field, frozen

from bridge.battle.specs import Crew, Sheet
from bridge.core.records import SceneDetail, record

SIZES = (4, 6, 8, 10, 12)
OWN_VALUE_DIE = 8
VALUES = ("ambition", "compassion", "curiosity", "duty")
# Each with the dots that it comes from; of several, the best.
ATTRIBUTES = {
    "bravado": ("presence",),
    "ingenuity": ("intelligence",),
    "fellowship": ("manipulation",),
    "perception": ("wits",),
}
DEPARTMENTS = {
    "medicine": ("medicine",),
    "science": ("science",),
    "security": ("combat",),
    "operations": ("engineering", "helm_control"),
}
# These stand in for an officer's Departments in a negotiation.
NEGOTIATION_SKILLS = ("persuasion", "leadership")
TRAITS = (*VALUES, *ATTRIBUTES, *DEPARTMENTS)
STATEMENTS = {
    "ambition": "I mean to be remembered.",
    "compassion": "Nobody gets left behind.",
    "curiosity": "There is always more to learn.",
    "duty": "I keep my word and my post.",
}


@frozen
class Trait:
    """A named die in a parley, such as an Asset."""

    name: str
    sides: int


@frozen
class Talent:
    """A named ability to reroll one escalation that falls short."""

    name: str
    # It works only with this Department, if it names one.
    department: str = ""


@record("parley_profile")
class ParleyProfile(SceneDetail):
    """A person's parley traits. On a sheet, it holds only what the crew file overrides."""

    dice: dict[str, int] = field(factory=dict)
    # By Value.
    statements: dict[str, str] = field(factory=dict)
    # By Department.
    specialties: dict[str, str] = field(factory=dict)
    assets: tuple[Trait, ...] = ()
    distinctions: tuple[str, ...] = ()
    talents: tuple[Talent, ...] = ()


def die_for(dots: int) -> int:
    """Return the sides of the die that this many dots give: a d4 for 0 or 1, up to a d12 for 5."""
    return SIZES[max(1, dots) - 1]


def stepped(sides: int, steps: int) -> int:
    """Return the die that is so many sizes larger or smaller, within d4 to d12."""
    return max(SIZES[0], min(SIZES[-1], sides + 2 * steps))


def overrides(sheet: Sheet) -> ParleyProfile:
    """Return the parley traits that an officer's crew file writes out, which may be none."""
    written = sheet.extras.get("parley")
    return written if isinstance(written, ParleyProfile) else ParleyProfile()


def personal_values(sheet: Sheet) -> list[Trait]:
    """List the officer's own Values that are none of the four, each as a d8."""
    return [Trait(text, OWN_VALUE_DIE) for text in sheet.values if text.casefold() not in VALUES]


def profile_of(sheet: Sheet, crew: Crew) -> ParleyProfile:
    """Work out an officer's parley traits from their sheet, with the crew file's overrides."""
    held = {value.casefold() for value in crew.values_of(sheet.station)}
    dice, written = {v: OWN_VALUE_DIE if v in held else 6 for v in VALUES}, overrides(sheet)
    for trait, sources in (ATTRIBUTES | DEPARTMENTS).items():
        dice[trait] = die_for(max(sheet.dots[source] for source in sources))
    return evolve(
        written,
        dice=dice | written.dice,
        statements=STATEMENTS | written.statements,
        distinctions=written.distinctions or tuple(aspect.text for aspect in sheet.aspects),
    )

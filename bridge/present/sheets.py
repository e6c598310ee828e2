"""An officer's whole sheet, in lines of text."""

from collections.abc import Iterator

from bridge.battle.rules.advancement import dots_in, skills_of
from bridge.battle.specs import Crew, Sheet
from bridge.core.terms import ATTRIBUTES, TRAIT_NAMES


def trait_name(key: str) -> str:
    """Return the name that is shown for an Attribute or a Skill, given its key."""
    return TRAIT_NAMES.get(key, key)


def _skill_text(sheet: Sheet, key: str) -> str:
    """Return one Skill of a sheet in words, with its dots and any specialties."""
    specialties = ", ".join(sheet.specialties.get(key, ()))
    return f"{trait_name(key)} {dots_in(sheet, key)}{f' ({specialties})' if specialties else ''}"


def sheet_lines(crew: Crew, officer: str) -> Iterator[str]:
    """Yield an officer's Attributes, Skills, Nature, Values and Aspects, as lines of text."""
    sheet = crew.sheets[officer]
    known = [key for key in skills_of(sheet) if dots_in(sheet, key) or key in sheet.specialties]
    yield ", ".join(f"{trait_name(key)} {sheet.dots[key]}" for key in ATTRIBUTES)
    yield ", ".join(_skill_text(sheet, key) for key in known) or "No Skills"
    facts = {
        "Nature": sheet.nature,
        "Values": ", ".join(sheet.values),
        "Defence": str(sheet.defence),
        "Experience": str(sheet.experience or ""),
    }
    yield " · ".join(f"{name}: {text}" for name, text in facts.items() if text)
    for aspect in sheet.aspects:
        uses = [f"+{roll}" for roll in aspect.helps] + [f"-{roll}" for roll in aspect.hinders]
        yield " ".join((f'"{aspect.text}"', *uses))

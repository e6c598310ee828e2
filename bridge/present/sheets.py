"""An officer's whole sheet, in lines of text."""

from collections.abc import Iterator

from bridge.battle.rules.advancement import dots_in, skills_of
from bridge.battle.specs import Crew, Sheet
from bridge.core.terms import ATTRIBUTES, TRAIT_NAMES


def trait_name(key: str) -> str:
    return TRAIT_NAMES.get(key, key)


def _skill(sheet: Sheet, key: str) -> str:
    specialties = ", ".join(sheet.specialties.get(key, ()))
    return f"{trait_name(key)} {dots_in(sheet, key)}{f' ({specialties})' if specialties else ''}"


def sheet_lines(crew: Crew, officer: str) -> Iterator[str]:
    """All but the name, and what changes from turn to turn."""
    sheet = crew.sheets[officer]
    known = [key for key in skills_of(sheet) if dots_in(sheet, key) or key in sheet.specialties]
    yield ", ".join(f"{trait_name(key)} {sheet.dots[key]}" for key in ATTRIBUTES)
    yield ", ".join(_skill(sheet, key) for key in known) or "No Skills"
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

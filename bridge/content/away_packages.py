"""Backgrounds, training packages and away skills that a user's file writes out."""

from difflib import get_close_matches
from typing import Any

from bridge.battle.rules.advancement import MOST_OTHER_SKILLS, skill_name, why_not_a_skill
from bridge.scenes.away.specs import HELPED, KNACKS, SKILLS, UNTRAINED, Feature, Package

from .table import Table, fields, normalize_key, quote_value

MOST_IN_A_PACKAGE = 12
# A new name that is this like a usual skill's is taken for a slip.
_ALIKE = 0.85


def _as_skill(table: Table, key: str, value: Any) -> str:
    """Return the key of a usual skill or of a new one, complaining of a likely misspelling."""
    skill = normalize_key(table.as_text(key, value))
    if not skill or skill in SKILLS:
        return skill
    if close := get_close_matches(skill, SKILLS, 1, _ALIKE):
        table.complain(key, f"{quote_value(value)} is not known; did you mean `{close[0]}`?")
    elif problem := why_not_a_skill(skill_name(skill)):
        table.complain(key, problem)
    return skill


def read_skill(table: Table, key: str) -> str:
    """Read the name of an away skill, as its key."""
    value = table.raw(key)
    return "" if value is None else _as_skill(table, key, value)


def read_skills(table: Table) -> dict[str, int]:
    """Read a table of skill levels."""
    keys = table.user_named_keys(len(SKILLS) + MOST_OTHER_SKILLS)
    return {_as_skill(table, key, key): table.number(key, UNTRAINED, 5) for key in keys}


def _bonus(table: Table) -> Feature:
    """Read a package's own feature, which is a bonus to some rolls."""
    name, helps = table.text("name"), table.choices("helps", HELPED)
    if not table.raw("helps", []):
        table.complain("helps", f"needs at least one of: {', '.join(HELPED)}")
    return Feature(name, helps, table.number("bonus", 1, 5, 1))


def _feature(table: Table) -> Feature | None:
    """Read a training package's feature, if it has one: another class's, or a bonus."""
    if not table.has("feature"):
        return None
    if isinstance(table.raw("feature"), dict):
        return table.table("feature").read(_bonus)
    return Feature(table.choice("feature", KNACKS))


def read_package(table: Table, kind: str) -> Package:
    """Read a package whose `kind` is "background" or "training"."""
    name = table.text("name")
    skills = [_as_skill(table, "skills", each) for each in table.items("skills", MOST_IN_A_PACKAGE)]
    if not skills:
        table.complain("skills", "needs at least one")
    if kind == "background":
        table.forbid("feature", "is only for a training package")
    return Package(name, tuple(dict.fromkeys(skills)), _feature(table))


def package_data(package: Package) -> dict[str, Any]:
    """Return a package as a file's data."""
    data: dict[str, Any] = {"name": package.name, "skills": list(package.skills)}
    if feature := package.feature:
        bonus = fields(feature, "name", "bonus") | {"helps": list(feature.helps)}
        data["feature"] = bonus if feature.helps else feature.name
    return data

"""Parley traits as a file writes them, for an officer or for the opposition."""

from collections.abc import Iterable
from typing import Any

from bridge.scenes.parley.traits import (
    DEPARTMENTS,
    SIZES,
    TRAITS,
    VALUES,
    ParleyProfile,
    Talent,
    Trait,
)

from .table import Table, fields, normalize_key, quote_value, whole_number, without_empty

MOST_TRAITS, MOST_TALENTS = 5, 3


def read_die(table: Table, key: str) -> int:
    """Read the sides of a die, written "d8" or 8."""
    value = table.raw(key)
    sides = whole_number(
        normalize_key(value).removeprefix("d") if isinstance(value, str) else value
    )
    if sides is not None and sides in SIZES:
        return sides
    if value is not None:
        table.complain(key, f"must be d4, d6, d8, d10 or d12, not {quote_value(value)}")
    return SIZES[0]


def read_traits(table: Table, key: str) -> tuple[Trait, ...]:
    """Read a list of traits, each a `name` and a `die`."""
    return table.read_each(key, MOST_TRAITS, lambda t: Trait(t.text("name"), read_die(t, "die")))


def _talent(table: Table) -> Talent:
    """Read one Talent."""
    return Talent(table.text("name"), table.choice("department", DEPARTMENTS, ""))


def read_profile(table: Table) -> ParleyProfile:
    """Read a person's parley traits."""
    return ParleyProfile(
        table.table("traits").read_optional(TRAITS, read_die),
        table.table("statements").read_optional(VALUES, Table.text),
        table.table("specialties").read_optional(DEPARTMENTS, Table.text),
        read_traits(table, "assets"),
        tuple(table.as_text("distinctions", t) for t in table.items("distinctions", MOST_TRAITS)),
        table.read_each("talents", MOST_TALENTS, _talent),
    )


def traits_data(traits: Iterable[Trait]) -> list[dict[str, str]]:
    """Return a list of traits as a file's data."""
    return [{"name": trait.name, "die": f"d{trait.sides}"} for trait in traits]


def profile_data(profile: ParleyProfile) -> dict[str, Any]:
    """Return a person's parley traits as a file's data, with only what was written."""
    data = {
        "traits": {key: f"d{sides}" for key, sides in profile.dice.items()},
        "statements": dict(profile.statements),
        "specialties": dict(profile.specialties),
        "assets": traits_data(profile.assets),
        "distinctions": list(profile.distinctions),
        "talents": [
            without_empty(fields(talent, "name", "department")) for talent in profile.talents
        ],
    }
    return without_empty(data)

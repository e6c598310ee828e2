"""What to call the ships and the systems that a trigger names."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from bridge.battle.specs import ShipClass
from bridge.core.terms import system_name


class Cast(NamedTuple):
    """What to call the ships in a description: a trigger's own, the other, and any by its id."""

    own: str = "the ship"
    other: str = "the other ship"
    # With none, as in a scenario, a reference is already a name.
    names: Mapping[str, str] = MappingProxyType({})
    # The classes of those that are known, by the same keys, which give their weapons' names.
    classes: Mapping[str, ShipClass] = MappingProxyType({})

    def name(self, key: str) -> str:
        """Return what to call a ship that is given by its id, or as "self" or "other"."""
        return self.names.get(key) or {"self": self.own, "other": self.other}.get(key, key)


ANY_SHIP = Cast()


def named_system_text(word: str) -> str:
    """Return the name of a system that a trigger gives by its id or by its name."""
    for noun in ("weapon", "system"):
        if word.startswith(noun) and word.removeprefix(noun).isdigit():
            return f"{noun} {word.removeprefix(noun)}"
    return (
        "systems"
        if word == "all"
        else word
        if word.startswith(("weapon", "system"))
        else system_name(word, (), ())
    )

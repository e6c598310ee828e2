"""What the highest Initiative and the lowest mean for moving and for shooting."""

from typing import NamedTuple

from bridge.battle.rules import initiative
from bridge.battle.state import Battle


class InitiativePlace(NamedTuple):
    """When a ship would move and when it would shoot, each as "first" or "last"."""

    moves: str
    shoots: str


def places_in(battle: Battle) -> tuple[InitiativePlace, InitiativePlace]:
    """The place of the highest Initiative under a battle's rules, and that of the lowest."""
    high, low = ("first", "last") if initiative.highest_acts_first(battle) else ("last", "first")
    return InitiativePlace("last", high), InitiativePlace("first", low)

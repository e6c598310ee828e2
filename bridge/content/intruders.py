"""Reading and writing intruders, and reading the name of a side."""

from collections.abc import Sequence
from typing import Any, get_args

from attrs import asdict

from bridge.battle.scenario import Intruder, IntruderGoal
from bridge.core import limits
from bridge.core.records import GM
from bridge.core.terms import STATIONS, SYSTEMS

from .crews import STATION_ALIASES
from .table import Table


def read_side(table: Table) -> str:
    """Read a side's name, in lower case and with single spaces."""
    # Sides that look alike must not be enemies over a doubled or no-break space.
    side = " ".join(table.text("side").lower().split())
    if side == GM:
        table.complain("side", f'cannot be "{GM}"')
    return side


def read_intruder(
    table: Table, side: str, systems: Sequence[str] = SYSTEMS, officers: Sequence[str] = ()
) -> Intruder:
    """Read an intruder of a side, aboard a ship with these systems and further officers."""
    name = table.text("name")
    goal: IntruderGoal = table.term("goal", get_args(IntruderGoal), "attack")
    targets = systems if goal == "sabotage" else (*STATIONS, *officers)
    return Intruder(
        name=name,
        side=side,
        pool=table.number("pool", 0, limits.POOL),
        defence=table.number("defence", 0, limits.BOXES),
        health=table.number("health", 1, limits.BOXES),
        goal=goal,
        target=table.choice("target", targets, "", STATION_ALIASES),
    )


def intruder_data(intruder: Intruder) -> dict[str, Any]:
    """Return an intruder as a file's data."""
    return asdict(intruder, filter=lambda _, value: value not in ("", None))

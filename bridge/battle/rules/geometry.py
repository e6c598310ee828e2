"""Range, facing and arcs (section 3)."""

from bridge.battle.state import Ship
from bridge.core.terms import ARCS


def distance(ship: Ship, other: Ship) -> int:
    return abs(ship.band - other.band)


def about(facing: str) -> str:
    return "left" if facing == "right" else "right"


def aspect(
    band: int, facing: str, target_band: int, target_facing: str
) -> tuple[tuple[str, ...], str]:
    """The attacker's arcs that bear, and the target's arc that is hit."""
    if band == target_band:
        return ARCS, "aft" if facing == target_facing else "fore"
    toward = "right" if target_band > band else "left"
    bearing = ("fore",) if facing == toward else ("aft",)
    return bearing, "aft" if target_facing == toward else "fore"


def arcs_bearing(ship: Ship, target: Ship) -> tuple[str, ...]:
    return aspect(ship.band, ship.facing, target.band, target.facing)[0]


def arc_hit(ship: Ship, target: Ship) -> str:
    return aspect(ship.band, ship.facing, target.band, target.facing)[1]

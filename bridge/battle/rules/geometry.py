"""Range, facing and arcs (section 3)."""

from bridge.battle.state import Ship
from bridge.core.terms import ARCS, Arc, Facing


def distance(ship: Ship, other: Ship) -> int:
    """Return the range between two ships."""
    return abs(ship.band - other.band)


def opposite_facing(facing: Facing) -> Facing:
    """Return the way that a ship faces after it is turned around."""
    return "left" if facing == "right" else "right"


def firing_arcs(
    band: int, facing: Facing, target_band: int, target_facing: Facing
) -> tuple[tuple[Arc, ...], Arc]:
    """Return the attacker's arcs that bear, and the target's arc that is hit."""
    if band == target_band:
        return ARCS, "aft" if facing == target_facing else "fore"
    toward = "right" if target_band > band else "left"
    bearing: tuple[Arc] = ("fore",) if facing == toward else ("aft",)
    return bearing, "aft" if target_facing == toward else "fore"


def arcs_bearing(ship: Ship, target: Ship) -> tuple[Arc, ...]:
    """Return the arcs from which a ship can fire at a target."""
    return firing_arcs(ship.band, ship.facing, target.band, target.facing)[0]


def arc_hit(ship: Ship, target: Ship) -> Arc:
    """Return the target's arc that this ship's shots would strike."""
    return firing_arcs(ship.band, ship.facing, target.band, target.facing)[1]

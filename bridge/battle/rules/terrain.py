"""What effects do to a ship as it enters a band, and as the turn ends (14.3, 14.4)."""

from collections.abc import Sequence

from attrs import evolve

from bridge.battle.effects import HARMS, Effect, Mark, Moment, Terrain
from bridge.battle.events import Drained, Moved, TerrainGone, TerrainMoved
from bridge.battle.state import Battle, Ship
from bridge.core.records import Event
from bridge.core.terms import ARCS, BANDS, Arc, Facing

from . import damage, marks, overlaps
from .marks import MarkedEffect


def harms(battle: Battle, ship: Ship, when: Moment, band: int = 0) -> list[MarkedEffect]:
    """List the effects that would hurt a ship at that moment, in its own band or another."""
    if when == "enter" and (ship.tally.scraped or marks.has_only_conditions(battle, ship)):
        return []
    in_force = marks.in_force(battle, ship, band)
    return [(m, e) for m in in_force for e in m.effects if e.when == when and e.kind in HARMS]


def leading_arc(facing: Facing, step: int) -> Arc:
    """Return the shield that faces a ship's travel."""
    return "fore" if (step > 0) == (facing == "right") else "aft"


def harm(
    battle: Battle, ship: Ship, mark: Mark, effect: Effect, arc: Arc, log: list[Event]
) -> None:
    """Apply one effect's damage, burn or drain to a ship."""
    if not ship.active:
        return
    if effect.kind == "damage":
        damage.deal_effect_damage(battle, ship, effect.amount, arc, mark.name, log)
    elif effect.kind == "burn":
        damage.burn(battle, ship, effect.amount, mark, log)
    elif any(ship.boxes[each] for each in ARCS):
        for each in ARCS:
            ship.boxes[each] = max(0, ship.boxes[each] - effect.amount)
        log.append(Drained(ship.id, mark.name, effect.amount))


def enter(battle: Battle, ship: Ship, band: int, by: str, cause: str, log: list[Event]) -> None:
    """Put a ship in another band, and do to it what entering that band does."""
    arc = leading_arc(ship.facing, band - ship.band)
    ship.band = band
    log.append(Moved(ship.id, by, band, cause))
    if found := harms(battle, ship, "enter"):
        ship.tally.scraped = True
        for mark, effect in found:
            harm(battle, ship, mark, effect, arc, log)
        marks.use_up(battle, ship, [mark for mark, _ in found], log)


def draw(battle: Battle, ship: Ship, toward: int, bands: int, cause: str, log: list[Event]) -> None:
    """Move a ship band by band toward one, and no further; or away from it, if `bands` is < 0."""
    for _ in range(0 if ship.spec.immobile else abs(bands)):
        band = ship.band + (1 if (toward > ship.band) == (bands > 0) else -1)
        if ship.active and ship.band != toward and 1 <= band <= BANDS:
            enter(battle, ship, band, "", cause, log)


def pulling(battle: Battle, ship: Ship) -> list[Terrain]:
    """List the terrain that draws or repels a ship. Of each name, only the nearest does."""
    pieces = [each for each in overlaps.merged(battle.terrain, ship.side) if "pull" in each.by_kind]
    if not pieces:
        return []

    def nearest(name: str) -> Terrain:
        named = (each for each in pieces if each.name == name)
        return min(named, key=lambda each: abs(_nearest_band(each, ship) - ship.band))

    return [nearest(name) for name in dict.fromkeys(each.name for each in pieces)]


def _nearest_band(terrain: Terrain, ship: Ship) -> int:
    """Return the band of a piece of terrain that is nearest to a ship."""
    return max(terrain.first, min(terrain.last, ship.band))


def end_turn(battle: Battle, ships: Sequence[Ship], log: list[Event]) -> None:
    """Apply the turn's end to each ship: terrain draws it, and then it is hurt where it lies."""
    # A one-use pull draws every ship before it is gone.
    pulls, used = [pulling(battle, ship) for ship in ships], []
    for ship, pieces in zip(ships, pulls, strict=True):
        for piece in pieces:
            was = ship.band
            for effect in piece.by_kind["pull"]:
                draw(battle, ship, _nearest_band(piece, ship), effect.amount, piece.name, log)
            if piece.once and ship.band != was:
                used.append(piece)
        found = harms(battle, ship, "turn_end")
        for mark, effect in found:
            harm(battle, ship, mark, effect, damage.weaker_arc(ship), log)
        marks.use_up(battle, ship, [mark for mark, _ in found], log)
    for at, each in reversed(list(enumerate(battle.terrain))) if used else ():
        if each.once and "pull" in each.by_kind and any(each.name == u.name for u in used):
            marks.remove(battle, at, log)


def next_turn(piece: Terrain) -> Terrain | None:
    """Return terrain as it will lie after one drift and spread, or None if it leaves the map."""
    step = {"left": -1, "right": 1}.get(piece.drifts, 0)
    first = piece.first + step - (piece.spreads in ("left", "both"))
    last = piece.last + step + (piece.spreads in ("right", "both"))
    return (
        evolve(piece, first=max(1, first), last=min(BANDS, last))
        if last >= 1 and first <= BANDS
        else None
    )


def drift(battle: Battle, log: list[Event]) -> None:
    """Move and grow the terrain that does so. A ship that it reaches has not entered a band."""
    if not any(piece.drifts or piece.spreads for piece in battle.terrain):
        return
    sides, moved = marks.known_sides(battle), [next_turn(piece) for piece in battle.terrain]
    for piece, now in zip(battle.terrain, moved, strict=True):
        if now != piece:
            log.append(
                TerrainMoved(marks.as_known(now, sides))
                if now
                else TerrainGone(marks.as_known(piece, sides))
            )
    battle.terrain = tuple(filter(None, moved))

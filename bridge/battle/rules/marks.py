"""Which effects are in force on a ship, and how they begin and end (section 14)."""

from collections.abc import Container, Iterable
from functools import lru_cache

from attrs import evolve

from bridge.battle.effects import CONDITIONS, Effect, EffectKind, Mark, Terrain
from bridge.battle.events import MarkBegan, MarkEnded, TerrainGone, TerrainPlaced
from bridge.battle.state import Battle, Ship
from bridge.core import limits
from bridge.core.dice import Part
from bridge.core.records import Event

from . import overlaps

MarkedEffect = tuple[Mark, Effect]
_OF_CONDITIONS = {kind for condition in CONDITIONS.values() for kind in condition.by_kind}
# The rolls and orders that a Condition changes or forbids.
_NAMED_BY_CONDITIONS = {
    what for each in CONDITIONS.values() for effect in each.effects for what in effect.on
}


def in_force(battle: Battle, ship: Ship, band: int = 0) -> tuple[Mark, ...]:
    """List all that affects a ship: Conditions, marks, always-on systems and terrain.

    The terrain is that of `band`, or else of the ship's own.
    """
    found, conditions, always_on = ship.marks, ship.conditions, ship.spec.always_on
    if always_on:
        found = (*[mark for key, mark in always_on.items() if key not in conditions], *found)
    if conditions:
        found = _marks_of_conditions(*conditions) + found
    if battle.terrain:
        found += overlaps.acting_in(battle.terrain, ship.side, band or ship.band)
    return found


@lru_cache(maxsize=1024)
def _marks_of_conditions(*systems: str) -> tuple[Mark, ...]:
    """Return the marks of those of these systems whose Conditions have effects."""
    return tuple([CONDITIONS[system] for system in systems if system in CONDITIONS])


def has_only_conditions(battle: Battle, ship: Ship) -> bool:
    """Whether nothing but Conditions can be in force on a ship, so that a search can be skipped."""
    return not (battle.terrain or ship.marks or ship.spec.always_on)


def find(battle: Battle, ship: Ship, kind: EffectKind, band: int = 0) -> list[MarkedEffect]:
    """List the effects of one kind that are in force on a ship, each with its mark."""
    found = []
    # The AI asks this very often, and most often only the ship's own marks need be looked at.
    suffers = ship.conditions and kind in _OF_CONDITIONS
    has_more = suffers or battle.terrain or ship.spec.always_on
    for mark in in_force(battle, ship, band) if has_more else ship.marks:
        if kind in mark.by_kind:
            for effect in mark.by_kind[kind]:
                found.append((mark, effect))
    return found


def total(battle: Battle, ship: Ship, kind: EffectKind, band: int = 0) -> int:
    """Return the sum of the amounts of one kind of effect on a ship."""
    amount = 0
    for _, effect in find(battle, ship, kind, band):
        amount += effect.amount
    return amount


def forbidding(battle: Battle, ship: Ship, order: str) -> Mark | None:
    """Return a mark that forbids the ship this kind of order, or None."""
    suffers = ship.conditions and order in _NAMED_BY_CONDITIONS
    has_more = suffers or battle.terrain or ship.spec.always_on
    for mark in in_force(battle, ship) if has_more else ship.marks:
        if order in mark.forbidden:
            return mark
    return None


def why_forbidden(battle: Battle, ship: Ship, order: str) -> str | None:
    """Return the refusal of a mark that forbids the ship this kind of order, or None."""
    mark = forbidding(battle, ship, order)
    return mark.refusal if mark else None


def blocking(battle: Battle, ship: Ship, what: str, by: str) -> Mark | None:
    """Return the mark that shelters a ship from `what` by another, or None.

    One that lasts is preferred to a one-use mark.
    """
    found = None
    for mark, effect in find(battle, ship, "blocks"):
        if what in effect.on and mark.other in ("", by):
            if not mark.once:
                return mark
            found = found or mark
    return found


def barring(battle: Battle, ship: Ship, what: str, by: str) -> Mark | None:
    """Return the mark that keeps another ship from even trying `what` on this one, or None.

    A one-use shelter does not count: it can be tried, and is used up by that.
    """
    mark = blocking(battle, ship, what, by)
    return None if mark is None or mark.once else mark


def dice(battle: Battle, ship: Ship, roll: str, target: Ship | None = None) -> tuple[Part, ...]:
    """Return the dice that effects add to a kind of roll, by name. Terrain of one name counts
    once.
    """
    if not (ship.marks or battle.terrain or ship.spec.always_on):
        suffers = ship.conditions and roll in _NAMED_BY_CONDITIONS
        if not (suffers or (target and (target.marks or target.spec.always_on))):
            return ()
    found = find(battle, ship, "dice")
    if target is not None:
        if found:
            found = [(mark, effect) for mark, effect in found if mark.other in ("", target.id)]
        for mark, effect in find(battle, target, "dice_against"):
            if not ("evades" in mark.by_kind and acts_before(battle, target, ship)):
                found.append((mark, effect))
    if not found:
        return ()
    parts, counted = [], set()
    for mark, effect in found:
        if roll in effect.on and not (isinstance(mark, Terrain) and mark.name in counted):
            parts.append((mark.name, effect.amount))
            counted.add(mark.name)
    return tuple(parts)


def acts_before(battle: Battle, ship: Ship, other: Ship) -> bool:
    """Whether it is Movement, and a ship's Action will come first. Its Evade is over by then."""
    if battle.phase != "movement":
        return False
    order = [place.ship for place in battle.places if place.ship in (ship.id, other.id)]
    return bool(order) and order[0 if battle.rules.action_order == "low_first" else -1] == ship.id


def in_pool(battle: Battle, ship: Ship, kind: EffectKind, parts: Iterable[Part]) -> list[Mark]:
    """List the one-use marks that gave any of these parts of a pool."""
    names = {name for name, _ in parts}
    return [mark for mark, _ in find(battle, ship, kind) if mark.once and mark.name in names]


def named(ship: Ship, name: str) -> Mark | None:
    """Return the ship's mark with this name, or None."""
    return next((mark for mark in ship.marks if mark.name == name), None)


def put(ship: Ship, mark: Mark, log: list[Event]) -> None:
    """Put a mark on a ship, in place of its namesake, or of the oldest if there is no room."""
    others = [each for each in ship.marks if each.name != mark.name]
    ship.marks = (*others[1 - limits.MARKS :], mark)
    log.append(MarkBegan(ship.id, mark))


def lift(ship: Ship, name: str, log: list[Event]) -> None:
    """Take the mark with this name off a ship, if it has one."""
    if named(ship, name):
        ship.marks = tuple([each for each in ship.marks if each.name != name])
        log.append(MarkEnded(ship.id, name))


def known_sides(battle: Battle) -> set[str]:
    """Return the sides of the ships that everyone has seen, and of the intruders aboard those."""
    # Until the fight begins, the GM may yet hide any ship.
    seen = [ship for ship in battle.ships.values() if ship.status != "hidden" and battle.turn]
    return {ship.side for ship in seen} | {each.side for ship in seen for each in ship.intruders}


def as_known(terrain: Terrain, sides: Container[str]) -> Terrain:
    """Return terrain without the name of the side that it spares, unless that side is known."""
    return evolve(terrain, spares="") if terrain.spares and terrain.spares not in sides else terrain


def place(battle: Battle, terrain: Terrain, log: list[Event]) -> None:
    """Put terrain on the map, and log it."""
    battle.terrain += (terrain,)
    log.append(TerrainPlaced(as_known(terrain, known_sides(battle))))


def remove(battle: Battle, at: int, log: list[Event], band: int = 0) -> None:
    """Take the terrain at this place in the list off the map, or off one of its bands."""
    piece = battle.terrain[at]
    gone = evolve(piece, first=band, last=band) if band else piece
    sides = evolve(piece, last=gone.first - 1), evolve(piece, first=gone.last + 1)
    left = [side for side in sides if side.first <= side.last]
    battle.terrain = (*battle.terrain[:at], *left, *battle.terrain[at + 1 :])
    log.append(TerrainGone(as_known(gone, known_sides(battle))))


def use_up(
    battle: Battle, ship: Ship, marks: Iterable[Mark], log: list[Event], *, announce: bool = False
) -> None:
    """End those of these marks that are good for one use. Terrain goes from the ship's band alone.

    `announce` logs the end of a mark, where nothing else would show that it has been used.
    """
    for mark in marks:
        if not mark.once:
            continue
        if isinstance(mark, Terrain):
            _clear_band(battle, ship, mark.name, log)
        elif announce:
            lift(ship, mark.name, log)
        else:
            ship.marks = tuple([each for each in ship.marks if each is not mark])


def use_up_kind(battle: Battle, ship: Ship, kind: EffectKind, log: list[Event]) -> None:
    """End every one-use mark that has this kind of effect on the ship."""
    use_up(battle, ship, [mark for mark, _ in find(battle, ship, kind)], log, announce=True)


def _clear_band(battle: Battle, ship: Ship, name: str, log: list[Event]) -> None:
    """Remove all one-use terrain of this name from the ship's band, since it counted as one."""
    removals: list[Event] = []
    for at, each in reversed(list(enumerate(battle.terrain))):
        here = each.first <= ship.band <= each.last and each.spares != ship.side
        if here and each.once and each.name == name:
            remove(battle, at, removals, ship.band)
    log += removals[:1]


def end_evasion(ship: Ship) -> None:
    """End a ship's Evade, if it has one."""
    if ship.marks:
        ship.marks = tuple([mark for mark in ship.marks if "evades" not in mark.by_kind])


def end_action(battle: Battle, actor: Ship) -> None:
    """End what was done against a ship's Action: a Taunt on it, and any Jam of it."""

    def spent(ship: Ship, mark: Mark) -> bool:
        jammed = mark.other == actor.id and "blocks" in mark.by_kind
        return jammed or (ship is actor and "provoked" in mark.by_kind)

    for ship in battle.ships.values():
        if ship.marks:
            ship.marks = tuple([mark for mark in ship.marks if not spent(ship, mark)])


@lru_cache(maxsize=256)
def _aged(mark: Mark) -> Mark:
    """Return a mark with one turn fewer left, if its turns are limited."""
    return evolve(mark, turns=mark.turns - 1) if mark.turns else mark


def age(battle: Battle, log: list[Event]) -> None:
    """Count off a turn from every timed mark and terrain, and end those that run out."""
    for ship in battle.ships.values():
        if ship.marks and ship.active:
            log += [MarkEnded(ship.id, mark.name) for mark in ship.marks if mark.turns == 1]
            left = (mark for mark in ship.marks if mark.turns != 1)
            ship.marks = tuple(map(_aged, left))
    if battle.terrain:
        sides = known_sides(battle)
        log += [TerrainGone(as_known(each, sides)) for each in battle.terrain if each.turns == 1]
        kept = (each for each in battle.terrain if each.turns != 1)
        battle.terrain = tuple(evolve(t, turns=t.turns - 1) if t.turns else t for t in kept)

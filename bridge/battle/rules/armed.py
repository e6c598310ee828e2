"""Which triggers are at work in a battle, and whether a moment is the one that they wait for."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from bridge.battle.effects import Mark, Terrain
from bridge.battle.state import Battle, Ship
from bridge.battle.triggers import Firing, Span, Trigger, TriggerUse, within
from bridge.core import limits
from bridge.core.terms import weapon_index

from . import geometry
from .moments import MOMENTS, TIMED, Moment

_UNUSED = TriggerUse()


class Armed(NamedTuple):
    """A trigger, with what holds it. One of the scenario's has no `holder` and no `mark`."""

    trigger: Trigger
    # What its use is recorded under.
    key: str
    name: str
    holder: Ship | None = None
    system: str = ""
    # The mark or the terrain that holds it.
    mark: Mark | None = None
    # What its damage is said to come from.
    source: str = ""

    def firing(self, own: Ship | None, other: Ship | None) -> Firing:
        """Return the circumstances of this trigger's firing for these ships."""
        own_id, other_id, holder_id = (
            ship.id if ship else "" for ship in (own, other, self.holder)
        )
        return Firing(self.name, own_id, other_id, holder_id, self.system, source=self.source)


def scenario_key(index: int) -> str:
    """Return the key of the scenario's trigger at this index."""
    return f"/{index}"


def are_any(battle: Battle) -> bool:
    """Whether a battle has any trigger, delayed action or task. The rulebook's game has none."""
    if battle.triggers or battle.delayed or battle.tasks:
        return True
    for ship in battle.ships.values():
        if ship.spec.all_triggers:
            return True
        for mark in ship.marks:
            if mark.triggers:
                return True
    return bool(battle.terrain) and any(piece.triggers for piece in battle.terrain)


def held_by(ship: Ship, whens: Container[str] = MOMENTS) -> Iterator[Armed]:
    """Yield the triggers of a ship's class, of its working systems and of its marks.

    `whens` keeps to those that wait for some kinds of moment.
    """
    for index, (trigger, system, source) in enumerate(ship.spec.all_triggers):
        if trigger.when in whens and system not in ship.conditions:
            key, name = f"{ship.id}/{system}/{index}", trigger.name or source or ship.name
            yield Armed(trigger, key, name, ship, system, None, source or name)
    for mark in ship.marks:
        for index, trigger in enumerate(mark.triggers) if mark.triggers else ():
            if trigger.when in whens:
                key, name = f"{ship.id}/mark {mark.name}/{index}", trigger.name or mark.name
                yield Armed(trigger, key, name, ship, "", mark, name)


def every_trigger(battle: Battle, whens: Container[str] = MOMENTS) -> Iterator[Armed]:
    """Yield the scenario's triggers, then the terrain's, then each ship's, spent or not.

    `whens` keeps to those that wait for some kinds of moment.
    """
    for index, trigger in enumerate(battle.triggers):
        if trigger.when in whens:
            yield Armed(trigger, scenario_key(index), trigger.name)
    if battle.terrain:
        yield from _of_terrain(battle.terrain, whens)
    for ship in battle.ships.values():
        if (ship.marks or ship.spec.all_triggers) and ship.status not in ("hidden", "removed"):
            yield from held_by(ship, whens)


def _of_terrain(terrain: tuple[Terrain, ...], whens: Container[str]) -> Iterator[Armed]:
    """Yield the triggers of terrain. That of one name counts once, so its pieces share keys."""
    for piece in {each.name: each for each in terrain if each.triggers}.values():
        for index, trigger in enumerate(piece.triggers):
            if trigger.when in whens:
                key, name = f"/terrain {piece.name}/{index}", trigger.name or piece.name
                yield Armed(trigger, key, name, mark=piece, source=piece.name)


def use_of(battle: Battle, armed: Armed) -> TriggerUse:
    """Return how a trigger has been used so far."""
    return battle.trigger_uses.get(armed.key, _UNUSED)


def uses_left(battle: Battle, armed: Armed) -> int | None:
    """Return how many more times a trigger may fire in this battle, or None for no limit."""
    most = armed.trigger.uses
    return None if most is None else max(0, most - use_of(battle, armed).times)


def flags_allow(battle: Battle, trigger: Trigger) -> bool:
    """Whether the flag that a trigger needs is set, and the one that stops it is not."""
    return (not trigger.flag or trigger.flag in battle.flags) and trigger.unless not in battle.flags


def can_fire(battle: Battle, armed: Armed, turn: int) -> bool:
    """Whether a trigger could fire in a turn: it is armed, it is not spent, and the flags agree."""
    trigger, use = armed.trigger, use_of(battle, armed)
    most = 1 if trigger.once_a_turn else limits.FIRINGS
    return (
        trigger.armed
        and trigger.is_for_turn(turn)
        and uses_left(battle, armed) != 0
        and not (use.turn == turn and use.times_that_turn >= most)
        and flags_allow(battle, trigger)
    )


def _is_in_terrain(battle: Battle, name: str, ship: Ship, band: int) -> bool:
    """Whether a ship in this band is in terrain of this name that does not spare it."""
    pieces = (each for each in battle.terrain if each.name == name and each.spares != ship.side)
    return any(each.first <= band <= each.last for each in pieces)


def is_about(battle: Battle, armed: Armed, ship: Ship, band: int = 0) -> bool:
    """Whether a trigger waits for this ship's moments, with the ship in this band or its own."""
    trigger, holder, band = armed.trigger, armed.holder, band or ship.band
    if not within(trigger.bands, band) or (
        trigger.side and (trigger.side != ship.side or ship.is_object)
    ):
        return False
    if isinstance(armed.mark, Terrain):
        return _is_in_terrain(battle, armed.mark.name, ship, band)
    if holder is None:
        return trigger.ship in ("", ship.id)
    if not trigger.watches or ship.id == holder.id:
        return ship.id == holder.id and not trigger.watches
    related = battle.opposed if trigger.watches == "enemy" else battle.allied
    return not ship.is_object and (trigger.watches == "any" or related(holder.side, ship.side))


def _is_weapon(battle: Battle, word: str, moment: Moment) -> bool:
    """Whether a moment's weapon is the one that this id, name or kind of weapon means."""
    index = weapon_index(moment.weapon)
    if index is None:
        return False
    spec = battle.ships[moment.armed_ship].spec
    return word == spec.weapons[index].kind or spec.system_called(word) == moment.weapon


def _details_agree(battle: Battle, trigger: Trigger, moment: Moment) -> bool:
    """Whether a moment has the task, the outcome, the weapon and the system that are waited for."""
    if trigger.task not in ("", moment.task) or trigger.how not in ("", moment.how):
        return False
    if moment.maneuvers < trigger.maneuvers:
        return False
    if trigger.weapon and not _is_weapon(battle, trigger.weapon, moment):
        return False
    owner = battle.ships.get(moment.system_ship)
    return not trigger.system or bool(
        owner and owner.spec.system_called(trigger.system) == moment.system
    )


def other_ship(battle: Battle, trigger: Trigger, own: Ship, moment: Moment) -> Ship | None:
    """Return the other ship of a firing: the moment's, the one named, or the nearest enemy."""
    if moment.other:
        return battle.ships[moment.other]
    if trigger.other and moment.when in (*TIMED, "enters"):
        named = battle.ships.get(trigger.other)
        return named if named and named.active else None
    if moment.when == "hit":
        # A hazard has no attacker to answer.
        return None
    return nearest_enemy(battle, own, trigger.range)


def nearest_enemy(battle: Battle, own: Ship, ranges: Span | None = None) -> Ship | None:
    """Return the nearest enemy that a ship can see, at these ranges or at any, or None."""
    seen = (each for each in battle.enemies(own) if not each.last_seen)
    in_range = (each for each in seen if within(ranges, geometry.distance(own, each)))
    return min(in_range, key=lambda each: geometry.distance(own, each), default=None)


def firing_for(battle: Battle, armed: Armed, moment: Moment) -> Firing | None:
    """Return the circumstances in which a trigger fires at a moment, or None if it does not."""
    trigger, holder, ship = armed.trigger, armed.holder, battle.ships.get(moment.ship)
    if not _details_agree(battle, trigger, moment):
        return None
    if ship is None:
        for_anyone = not (holder or armed.mark or trigger.ship or trigger.asks_how_a_ship_stands)
        return (
            armed.firing(None, None) if for_anyone and trigger.side in ("", moment.side) else None
        )
    if not is_about(battle, armed, ship, moment.band):
        return None
    if holder and not (holder.active or (moment.when == "out" and holder is ship)):
        return None
    own = holder or ship
    if not within(trigger.structure, own.structure):
        return None
    other = ship if own is not ship else other_ship(battle, trigger, own, moment)
    if trigger.other and not (other and other.id == trigger.other):
        return None
    if trigger.range and not (other and within(trigger.range, geometry.distance(own, other))):
        return None
    return armed.firing(own, other)


def timed_moments(battle: Battle, armed: Armed) -> list[Moment]:
    """List the moments of a turn's start or end for a trigger: one a ship, if it is about ships."""
    trigger = armed.trigger
    if armed.holder or armed.mark or trigger.ship or trigger.side or trigger.asks_how_a_ship_stands:
        return [Moment(trigger.when, ship.id) for ship in battle.ships.values() if ship.active]
    return [Moment(trigger.when)]

"""Reducing a position to what can bear on the goal, so that alike ones are solved only once."""

from collections.abc import Hashable
from operator import attrgetter

from attrs import fields

from bridge.battle.effects import HARMS
from bridge.battle.orders import Order
from bridge.battle.rules import armed, crew, geometry, helm_orders, marks
from bridge.battle.rules.damage import EXPLOSION_HEALTH
from bridge.battle.rules.moments import TIMED
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Battle, Officer, Ship, TurnUsage
from bridge.battle.triggers import every_action
from bridge.core.terms import ARCS, STATIONS

from . import replies
from .goals import Goal

_LEFT_OUT = ("spec", "crew", "officers", "tally", "salvos", "last_seen")
_SHIP = attrgetter(*(each.name for each in fields(Ship) if each.name not in _LEFT_OUT))
_TALLY = attrgetter(*(each.name for each in fields(TurnUsage)))
_OFFICER = attrgetter(*(each.name for each in fields(Officer)))


def is_solvable(battle: Battle) -> bool:
    """Return whether the solver can handle a battle.

    It must have no secrets, boarders, tasks or choices, and no officer whom an exploding station
    could put out. Its triggers must wait only for a turn's start or end, since any other could give
    a use to an order that the solver leaves out.
    """
    triggers = [each.trigger for each in armed.every_trigger(battle)]
    lists = [each.do for each in triggers] + [each.do for each in battle.delayed]
    actions = [action for each in lists for action in every_action(each)]
    if any(each.when not in TIMED for each in triggers) or battle.tasks:
        return False
    if any(action.kind in ("ask", "board") or action.secret for action in actions):
        return False
    for ship in battle.ships.values():
        if ship.status == "hidden" or ship.last_seen or ship.intruders or ship.boarders_due:
            return False
        if any("boards" in each.mark.by_kind for each in ship.spec.own_systems.values()):
            return False
        if any(officer.health <= 2 * EXPLOSION_HEALTH for officer in ship.officers.values()):
            return False
    return not battle.clues


def passive_systems(ship: Ship) -> list[str]:
    """Return a ship's own systems that do something even if it gives no more orders."""
    own = ship.spec.own_systems.items()
    return [key for key, each in own if not each.target or marks.named(ship, each.name)]


def can_hurt_itself(ship: Ship) -> bool:
    """Return whether a ship has a system that damages it when used, as a ram does."""
    return any("recoil" in each.mark.by_kind for each in ship.spec.own_systems.values())


def threatening_systems(battle: Battle, ship: Ship) -> list[str]:
    """Return a ship's systems whose loss would call off a warning."""
    own = (each.using for each in battle.delayed if each.by == ship.id and each.using)
    return [ship.spec.system_called(name) for name in own]


def is_safe_at_turn_end(battle: Battle, ship: Ship, floor: int, *, under_fire: bool) -> bool:
    """Return whether the turn's end is sure to leave a ship this much Structure, if it has it then.

    An enemy's reply opens no breach, since it is never aimed at the hull.
    """
    harmful = any({*HARMS} & {*each.by_kind} for each in (*battle.terrain, *ship.marks))
    if harmful or armed.are_any(battle):
        return False
    return "hull" not in ship.conditions or (ship.structure > floor and not under_fire)


def has_no_useful_order(battle: Battle, goal: Goal) -> bool:
    """Return whether no order that the player still has to give could make any difference."""
    ship, to_come = battle.ships[goal.ship], goal.to_come(battle)
    if battle.phase != "action" or to_come[-1:] != (ship.id,) or goal.kind == "jump":
        return False
    if goal.defensive:
        subject = battle.ships[goal.subject]
        return is_safe_at_turn_end(battle, subject, goal.floor, under_fire=bool(to_come[1:]))
    if to_come[1:] or battle.delayed or not crew.why_no_ship_action(battle, ship):
        return False
    at_once = (e.when == "use" for s in ship.spec.own_systems.values() for e in s.mark.effects)
    able = any(at_once) or any(enemy.morale for enemy in battle.enemies(ship))
    return not (able and len(ship.tally.acted) < crew.CREW_ACTIONS)


def ships_that_matter(battle: Battle, goal: Goal) -> tuple[str, ...]:
    """Return the ids of the ships whose orders can still bear on the goal."""
    to_come = goal.to_come(battle)
    return to_come[:-1] if has_no_useful_order(battle, goal) else to_come


def conditions_matter(battle: Battle, goal: Goal, ship: Ship, to_come: tuple[str, ...]) -> bool:
    """Return whether it can bear on the goal which of a ship's systems are out, but for its hull.

    `to_come` is the ships that matter.
    """
    if battle.phase != "action" or passive_systems(ship) or threatening_systems(battle, ship):
        return True
    if ship.id == goal.subject and (goal.system or goal.kind in ("stop", "jump")):
        return True
    return ship.id in to_come


def _forget_damage(battle: Battle, ship: Ship, goal: Goal, to_come: tuple[str, ...]) -> None:
    """Drop, in place, the damage to a ship that can no longer bear on the goal."""
    if not conditions_matter(battle, goal, ship, to_come):
        ship.conditions = {"hull": 0} if "hull" in ship.conditions else {}
    if not goal.defensive or goal.ship in to_come:
        return
    if not is_safe_at_turn_end(battle, ship, 1, under_fire=False):
        return
    if ship.id == goal.subject:
        struck = {geometry.arc_hit(battle.ships[key], ship) for key in to_come}
        ship.boxes |= {arc: 0 for arc in ARCS if arc not in struck}
    else:
        ship.boxes = {**ship.spec.boxes}


def _forget_spare_maneuvers(battle: Battle, ship: Ship) -> None:
    """Drop, in place, the Maneuvers that neither a ship action nor the helm's order could use."""
    usable = crew.ship_actions_left(battle, ship)
    if helm_orders.why_no_order(battle, ship):
        ship.tally.movement = 0
    else:
        usable += helm_orders.MOST_MANEUVERS
    ship.maneuvers = min(ship.maneuvers, usable)


def _forget_all_but_the_gunner(ship: Ship) -> None:
    """Drop, in place, what an enemy's reply makes no use of."""
    gunner = crew.holder(ship, "tactical")
    prone = ship.officers[gunner].prone
    _forget_officers(ship)
    ship.officers[gunner].misses_action = prone


def _forget_officers(ship: Ship) -> None:
    """Put a ship's officers on their feet in place, with no Courage and no Speech dice."""
    ship.speech_dice = ()
    ship.officers = {at: Officer(at, sheet.health, 0) for at, sheet in ship.crew.sheets.items()}


def _shift_left(battle: Battle) -> None:
    """Move all ships to the map's left end, unless some system depends on the bands themselves."""
    ships = battle.ships.values()
    own = [each for ship in ships for each in ship.spec.own_systems.values()]
    if not any(each.target == "band" or {"leap", "hides"} & {*each.mark.by_kind} for each in own):
        spare = min([ship.band for ship in ships]) - 1
        for ship in ships:
            ship.band -= spare


def reduce_position(battle: Battle, goal: Goal) -> Battle:
    """Drop, in place, what only later turns would read, and return the battle."""
    to_come = ships_that_matter(battle, goal)
    for ship in battle.ships.values():
        tally = ship.tally
        # Whether an enemy has any Speech dice to come decides if it can be cut in on.
        ship.speech_next = ("captain",) if ship.speech_next and ship.id != goal.ship else ()
        ship.points_made = ()
        if battle.phase == "action" and ship.active:
            _forget_damage(battle, ship, goal, to_come)
        if ship.id in to_come or battle.phase == "movement":
            tally.orders, tally.rolls, tally.steered = 0, {}, ()
            tally.acted, tally.inspired = tuple(sorted(tally.acted)), tuple(sorted(tally.inspired))
            if not battle.rules.weapon_fires_once:
                tally.weapons_fired = ()
            if battle.phase == "action":
                _forget_spare_maneuvers(battle, ship)
            if ship.id != goal.ship and not ship.is_object:
                _forget_all_but_the_gunner(ship)
            continue
        ship.tally = TurnUsage(
            acted=STATIONS,
            fired_on_by=tally.fired_on_by,
            crew_done=tally.crew_done,
            scraped=tally.scraped,
            exposed=tally.exposed,
        )
        if ship.id == goal.ship:
            ship.salvos = [0] * len(ship.salvos)
        ship.maneuvers, ship.scans, ship.rattled = 0, {}, None
        _forget_officers(ship)
    if battle.phase == "action" and not (battle.terrain or armed.are_any(battle)):
        _shift_left(battle)
    return battle


def position_key(battle: Battle) -> Hashable:
    """Return a cache key that is equal for equal positions of one turn."""
    found: list[object] = [battle.phase, battle.up, battle.queue, battle.terrain]
    found += battle.delayed, battle.flags, frozenset(battle.trigger_uses.items())
    for ship in battle.ships.values():
        for value in (*_SHIP(ship), *_TALLY(ship.tally)):
            found.append(frozenset(value.items()) if type(value) is dict else value)
        found += (*ship.salvos, repr(ship.last_seen), *map(_OFFICER, ship.officers.values()))
    return tuple(found)


def automatic_order(reduced: Battle, goal: Goal) -> Order | None:
    """Return the next order in a reduced position, or None if it is for the player to choose."""
    if reduced.up != goal.ship:
        return replies.reply(reduced, goal)
    return (
        end_phase(reduced.ships[goal.ship], "action")
        if has_no_useful_order(reduced, goal)
        else None
    )

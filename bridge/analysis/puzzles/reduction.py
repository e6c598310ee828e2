"""Reducing a position to what can bear on the goal, so that alike ones are solved only once."""

from collections.abc import Hashable
from operator import attrgetter

from attrs import fields

from bridge.ai.routine.commander import Commander
from bridge.battle.effects import HARMS
from bridge.battle.orders import Order
from bridge.battle.rules import crew, engine, helm_orders, marks
from bridge.battle.rules.damage import CONDITION_THROUGH, EXPLOSION_HEALTH
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Battle, Officer, Ship, TurnUsage
from bridge.core.terms import STATIONS

from .goals import Goal

_LEFT_OUT = ("spec", "crew", "officers", "tally", "salvos", "last_seen")
_SHIP = attrgetter(*(each.name for each in fields(Ship) if each.name not in _LEFT_OUT))
_TALLY = attrgetter(*(each.name for each in fields(TurnUsage)))
_OFFICER = attrgetter(*(each.name for each in fields(Officer)))


def is_solvable(battle: Battle) -> bool:
    """Return whether the solver can handle a battle.

    It must have no secrets or boarders, and no officer whom an exploding station could put out.
    """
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


def _survives_turn_end(battle: Battle, ship: Ship, *, under_fire: bool = False) -> bool:
    """Return whether a ship is sure to survive the turn's end, if it gets that far."""
    if any({*HARMS} & {*each.by_kind} for each in (*battle.terrain, *ship.marks)):
        return False
    if "hull" in ship.conditions:
        return ship.structure > 1 and not under_fire
    # A hit that could breach so weak a ship would put it out.
    return not under_fire or ship.structure <= CONDITION_THROUGH


def has_no_useful_order(battle: Battle, goal: Goal) -> bool:
    """Return whether no order that the player still has to give could make any difference."""
    ship, to_come = battle.ships[goal.ship], goal.to_come(battle)
    if battle.phase != "action" or to_come[-1:] != (ship.id,) or goal.kind == "jump":
        return False
    if goal.defensive:
        return _survives_turn_end(battle, battle.ships[goal.subject], under_fire=bool(to_come[1:]))
    if to_come[1:] or not crew.why_no_ship_action(battle, ship):
        return False
    at_once = (e.when == "use" for s in ship.spec.own_systems.values() for e in s.mark.effects)
    able = any(at_once) or any(enemy.morale for enemy in battle.enemies(ship))
    return not (able and len(ship.tally.acted) < crew.CREW_ACTIONS)


def ships_that_matter(battle: Battle, goal: Goal) -> tuple[str, ...]:
    """Return the ids of the ships whose orders can still bear on the goal."""
    to_come = goal.to_come(battle)
    return to_come[:-1] if has_no_useful_order(battle, goal) else to_come


def _forget_damage(battle: Battle, ship: Ship, goal: Goal, to_come: tuple[str, ...]) -> None:
    """Drop, in place, the damage to an enemy that can no longer bear on the goal."""
    if goal.defensive:
        shot_at = any(enemy.id in to_come for enemy in battle.enemies(ship))
        if not (shot_at or can_hurt_itself(ship)) and _survives_turn_end(battle, ship):
            ship.boxes = {**ship.spec.boxes}
        return
    # When no system matters, neither does the one that a hit has scattered to.
    matters = goal.system or goal.kind == "stop" or passive_systems(ship)
    if to_come in ((), (goal.ship,)) and not matters:
        ship.conditions = {"hull": 0} if "hull" in ship.conditions else {}


def _forget_spare_maneuvers(battle: Battle, ship: Ship) -> None:
    """Drop, in place, the Maneuvers that neither a ship action nor the helm's order could use."""
    usable = crew.ship_actions_left(battle, ship)
    if helm_orders.why_no_order(battle, ship):
        ship.tally.movement = 0
    else:
        usable += helm_orders.MOST_MANEUVERS
    ship.maneuvers = min(ship.maneuvers, usable)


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
    to_come, side = ships_that_matter(battle, goal), battle.ships[goal.ship].side
    for ship in battle.ships.values():
        tally = ship.tally
        # Whether an enemy has any Speech dice to come decides if it can be cut in on.
        ship.speech_next = ("captain",) if ship.speech_next and ship.id != goal.ship else ()
        ship.points_made = ()
        if battle.phase == "action" and ship.active and battle.opposed(ship.side, side):
            _forget_damage(battle, ship, goal, to_come)
        if ship.id in to_come or battle.phase == "movement":
            tally.orders, tally.rolls, tally.steered = 0, {}, ()
            tally.acted, tally.inspired = tuple(sorted(tally.acted)), tuple(sorted(tally.inspired))
            if not battle.rules.weapon_fires_once:
                tally.weapons_fired = ()
            if battle.phase == "action":
                _forget_spare_maneuvers(battle, ship)
            continue
        ship.tally = TurnUsage(
            acted=STATIONS,
            fired_on_by=tally.fired_on_by,
            crew_done=tally.crew_done,
            scraped=tally.scraped,
            exposed=tally.exposed,
        )
        if ship.id == goal.ship and not to_come:
            ship.salvos = [0] * len(ship.salvos)
        ship.maneuvers, ship.speech_dice, ship.scans, ship.rattled = 0, (), {}, None
        ship.officers = {at: Officer(at, sheet.health, 0) for at, sheet in ship.crew.sheets.items()}
    if battle.phase == "action" and not battle.terrain:
        _shift_left(battle)
    return battle


def position_key(battle: Battle) -> Hashable:
    """Return a cache key that is equal for equal positions of one turn."""
    found: list[object] = [battle.phase, battle.up, battle.queue, battle.terrain]
    for ship in battle.ships.values():
        for value in (*_SHIP(ship), *_TALLY(ship.tally)):
            found.append(frozenset(value.items()) if type(value) is dict else value)
        found += (*ship.salvos, repr(ship.last_seen), *map(_OFFICER, ship.officers.values()))
    return tuple(found)


def commanders_order(reduced: Battle) -> Order:
    """Return the commander's order in a reduced position, which is all that it sees in play too."""
    decision = engine.prompt(reduced)
    assert isinstance(decision, engine.BattleDecision)
    return Commander(engine.as_known_to_side(decision)).order()


def automatic_order(reduced: Battle, goal: Goal) -> Order | None:
    """Return the next order in a reduced position, or None if it is for the player to choose."""
    if reduced.up != goal.ship:
        return commanders_order(reduced)
    return (
        end_phase(reduced.ships[goal.ship], "action")
        if has_no_useful_order(reduced, goal)
        else None
    )

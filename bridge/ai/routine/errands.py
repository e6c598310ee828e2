"""The helm's work that is not against an enemy's guns: steering alone, and moving objects."""

from collections.abc import Iterator
from operator import itemgetter

from bridge.battle.orders import Move, Order
from bridge.battle.rules import crew, movement
from bridge.battle.state import Battle, Ship

from . import helm, postures
from .action_prices import regard
from .firepower import VOLLEY_SHOTS, volley_shots
from .objectives import Intent
from .places import ALL_BANDS, Places, best_within, places_for, with_ship_in
from .postures import Plan, Spot, posture
from .terrain_map import TerrainCosts

_MANEUVER_COST = 0.001
# What a Maneuver that moves an object would have been worth against an enemy, or as a shot.
_MANEUVER_VALUE = 1.0
_FARTHEST_PUSH = 3


def _lone_plan(battle: Battle, ship: Ship, places: Places, maneuvers: int, budget: int) -> Plan:
    """Return the best place for a ship that has no enemy, within a budget of its Maneuvers."""
    terrain, journeys = TerrainCosts(battle, ship), places.journeys(ship)
    most = volley_shots(battle, ship)

    def value(entry: tuple[int, Spot]) -> float:
        cost, (band, _) = entry
        fire = places.volley(entry[1], min(most, maneuvers - cost))
        harm = terrain.boxes_lost(entry[1], band)
        return journeys[band][band] + fire - harm - _MANEUVER_COST * cost

    here, price = helm.spot(ship), helm.move_costs(battle, ship, ship)[0]
    spots = [
        each for each in postures.spots_by_cost(here, price, terrain.tolls) if each[0] <= budget
    ]
    plans = [
        Plan(cost, there, here, posture(there, here), posture(here, there))
        for cost, there in sorted(spots, key=value, reverse=True)
    ]
    return next(
        plan
        for plan in plans
        if not any(helm.is_retracing(ship, step) for step in helm.orders_for(ship, ship, plan))
    )


def lone_course(battle: Battle, ship: Ship, budget: int, intent: Intent) -> list[Order]:
    """Return the course of a ship that has no enemy: to its task, and out of harm's way."""
    places = Places(battle, ship, intent)
    return helm.orders_for(ship, ship, _lone_plan(battle, ship, places, ship.maneuvers, budget))


def lone_trade(battle: Battle, ship: Ship, intent: Intent) -> int:
    """Return the dice that a ship with no enemy must trade, to get where it should be and fire."""
    places = places_for(battle, ship, intent)
    if places is None:
        return 0
    plenty = len(ALL_BANDS) + VOLLEY_SHOTS
    steps = _lone_plan(battle, ship, places, plenty + VOLLEY_SHOTS, plenty).cost
    return steps + crew.ship_actions(battle, ship) * bool(places.targets) - ship.maneuvers


def _prospects(battle: Battle, ship: Ship, intent: Intent, budget: int) -> float:
    """Return the best that a helm could make of tasks and warnings by moving ships alone."""
    places = Places(battle, ship, intent)
    total, gains = places.as_it_stands(), [0.0]
    for moved in (ship, *battle.enemies(ship)):
        if price := helm.move_costs(battle, ship, moved)[1]:
            values = places.ending(moved)
            gains += [
                best_within(values, moved.band, steps) - _MANEUVER_VALUE * price * steps
                for steps in range(1, budget // price + 1)
            ]
    return total + max(gains)


def _is_worth_moving(battle: Battle, thing: Ship) -> bool:
    """Return whether this is an object whose band may matter to a task, a warning or a trigger."""
    worked_at = any(task.near == thing.id and task.state == "open" for task in battle.tasks)
    in_play = worked_at or battle.delayed or thing.spec.all_triggers or battle.terrain
    return thing.is_object and bool(in_play)


def _pushes(battle: Battle, ship: Ship, thing: Ship, budget: int) -> Iterator[tuple[int, int]]:
    """Yield each band to which a helm could push an object within a budget, with the cost."""
    price = helm.move_costs(battle, ship, thing)[1]
    tolls = tuple([movement.entry_cost(battle, thing, band) for band in ALL_BANDS])
    for cost, (band, facing) in postures.spots_by_cost(helm.spot(thing), price, tolls):
        way = 1 if band > thing.band else -1
        back = (thing.id, -way) in ship.tally.steered
        near = 0 < abs(band - thing.band) <= _FARTHEST_PUSH
        if cost <= budget and facing == thing.facing and near and not back:
            yield band, cost


def object_push(battle: Battle, ship: Ship, budget: int, intent: Intent) -> list[Order]:
    """Return the moves of an object that would do more good than any move of a ship, if any do.

    They take it from an enemy's reach or out of harm's way, or a danger away from the ship.
    """
    # Objects are moved first or not at all, so that this is not weighed again at every step.
    moved = (battle.ships.get(key) for key, _ in ship.tally.steered)
    if not all(each and each.is_object for each in moved):
        return []
    things = [each for each in movement.pushable(battle, ship) if _is_worth_moving(battle, each)]
    pushes = [(it, *push) for it in things for push in _pushes(battle, ship, it, budget)]
    if not pushes:
        return []
    places = Places(battle, ship, intent)

    def value(push: tuple[Ship, int, int]) -> float:
        thing, band, cost = push
        prospects = _prospects(with_ship_in(battle, thing, band), ship, intent, budget - cost)
        set_off = sum([places.entering(thing)[b] for b in postures.bands_entered(thing.band, band)])
        terrain = TerrainCosts(battle, thing)
        harm = terrain.boxes_lost((band, thing.facing), band) - terrain.turn_end_damage[thing.band]
        prospects += set_off + places.pushing(thing) - regard(battle, ship.side, thing) * harm
        return prospects - _MANEUVER_VALUE * cost

    best, (thing, band, _) = max([(value(push), push) for push in pushes], key=itemgetter(0))
    if best <= _prospects(battle, ship, intent, budget) + _MANEUVER_COST:
        return []
    step = Move(ship.id, crew.holder(ship, "helm"), thing.id, 1 if band > thing.band else -1)
    return [step] * abs(band - thing.band)

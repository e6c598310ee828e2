"""Engineering on the full bridge: power to weapons, engines or shields, and Overload (17.1)."""

from collections.abc import Iterator
from functools import cache
from typing import get_args

from bridge.battle.effects import Effect, Mark
from bridge.battle.events import Attempted
from bridge.battle.orders import Power, Powered
from bridge.battle.state import Battle, Ship
from bridge.core import odds
from bridge.core.records import Event
from bridge.core.terms import ARCS, weapon_system

from . import conditions, crew, marks, repair, weapons
from .rule import IN_ACTION, TO_NEXT_TURN, Figure, Rule, up_to

CAP = 3
# An Overload with fewer successes than this knocks out the system.
SAFE = 3
POWERED: tuple[Powered, ...] = get_args(Powered)


def system_of(battle: Battle, ship: Ship, to: Powered) -> str | None:
    """Return the system that takes the power: of the weapons, the first that bears or is ready."""
    if to != "weapons":
        return "engines" if to == "engines" else "shields"
    bearing = [
        at for enemy in battle.enemies(ship) for at in weapons.bearing_on(battle, ship, enemy)
    ]
    index = min(bearing or weapons.ready(battle, ship), default=None)
    return None if index is None else weapon_system(index)


def why_not(battle: Battle, ship: Ship, order: Power) -> str | None:
    """Return why sending power is refused, or None."""
    if reason := crew.why_no_full_bridge(battle):
        return reason
    if order.to not in POWERED:
        return "power goes to the weapons, the engines, or the fore or aft shield"
    system = system_of(battle, ship, order.to)
    if system is None:
        return "no weapon can fire"
    if system in ship.conditions:
        return "that system is out"
    return crew.why_no_station_action(ship, order.officer, "engineering")


def begin(battle: Battle, ship: Ship, order: Power, log: list[Event]) -> None:
    """Spend the engineering station's crew action on sending power."""
    crew.take_crew_action(battle, ship, order.officer, log, "engineering")


def points(order: Power, successes: int) -> int:
    """Return the dice, Maneuvers or soak that a power order gives for this many successes."""
    more = successes > 0 and order.to not in ARCS
    return (min(CAP, successes) + more) * (2 if order.overload else 1)


@cache
def _mark(to: Powered, amount: int) -> Mark:
    """Return the one-use mark that gives a system this much power."""
    if to == "weapons":
        effect = Effect("dice", amount, ("attack",))
    else:
        effect = Effect("maneuvers", amount) if to == "engines" else Effect("soak", amount, (to,))
    name = f"Power to {to if to in ('weapons', 'engines') else 'shields'}"
    return Mark(name, (effect,), TO_NEXT_TURN, once=True)


def result(battle: Battle, ship: Ship, order: Power, successes: int, log: list[Event]) -> None:
    """Give the power that the roll earned. An Overload that falls short knocks out the system."""
    amount, falls_short = points(order, successes), order.overload and successes < SAFE
    system = system_of(battle, ship, order.to) if falls_short else None
    log.append(
        Attempted(
            ship.id, order.officer, "overload" if order.overload else "power", ship.id, amount > 0
        )
    )
    if amount:
        marks.put(ship, _mark(order.to, amount), log)
    if system:
        conditions.inflict(battle, ship, system, "overload", log)


def _odds(battle: Battle, ship: Ship, order: Power, pool: int) -> Iterator[Figure]:
    """Yield the average power that an order gives, and the risk of an Overload."""
    unit = {"weapons": "extra dice", "engines": "extra Maneuvers"}.get(order.to, "soaked")
    yield Figure(unit, odds.expected(pool, lambda n: points(order, n)), "mean")
    if order.overload:
        yield Figure("risk", 1 - odds.at_least(pool, SAFE), "chance")


def _orders(battle: Battle, ship: Ship, officer: str) -> Iterator[Power]:
    """Yield each use of power, with and without Overload, for an officer at engineering."""
    if battle.rules.full_bridge and "engineering" in crew.workable_stations(ship, officer):
        for to in POWERED:
            yield from (Power(ship.id, officer, to, overload) for overload in (False, True))


RULES = {
    Power: Rule(
        IN_ACTION,
        _orders,
        why_not,
        begin,
        "power",
        repair.repair_parts,
        _odds,
        result=result,
        most=up_to(max(CAP, SAFE)),
    )
}

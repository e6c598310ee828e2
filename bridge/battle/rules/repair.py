"""Repairs and escape rolls (8.1, 8.2)."""

from collections.abc import Iterator

from bridge.battle.events import Repaired
from bridge.battle.orders import Escape, Repair
from bridge.battle.state import Battle, Rolling, Ship
from bridge.core import odds
from bridge.core.dice import Part, Rolled
from bridge.core.records import Event
from bridge.core.terms import STATION_SKILL, TRACKS

from . import conditions, crew
from .rule import IN_ACTION, Figure, Rule, works

CAP = 2
_PAST_REPAIR = "the ship is past repair"
_WORKING = "that system is working"


def qualified(ship: Ship, officer: str) -> bool:
    return ship.crew.sheets[officer].dots["engineering"] >= 1


def why_not_restore(ship: Ship, track: str) -> str | None:
    """Why no box of this track can come back, by repair or by recharge."""
    if not ship.active:
        return _PAST_REPAIR
    if not ship.missing(track):
        return "undamaged"
    if track != "structure" and "shields" in ship.conditions:
        return "the shield generator is down"
    return None


def boxes_repaired(ship: Ship, order: Repair, successes: int) -> int:
    return min(successes if order.lift_cap else min(successes, CAP), ship.missing(order.what))


def why_not_repair(battle: Battle, ship: Ship, order: Repair) -> str | None:
    if order.what in TRACKS:
        if reason := why_not_restore(ship, order.what):
            return reason
    elif not ship.active:
        return _PAST_REPAIR
    elif order.what not in ship.conditions:
        return _WORKING
    elif order.lift_cap:
        return "an escape roll has no cap to lift"
    if not qualified(ship, order.officer):
        return "needs Engineering 1"
    if reason := crew.why_no_crew_action(ship, order.officer):
        return reason
    if ship.tally.repair_rolls >= battle.rules.repair_rolls:
        return "no repair rolls left"
    return crew.why_no_ship_action(battle, ship) if order.lift_cap else None


def repair_parts(battle: Battle, ship: Ship, order: Repair) -> tuple[Part, ...]:
    return crew.traits(ship, order.officer, "wits", "engineering")


def repair(battle: Battle, ship: Ship, order: Repair, log: list[Event]) -> None:
    crew.take_crew_action(battle, ship, order.officer, log)
    ship.tally.repair_rolls += 1
    if order.lift_cap:
        crew.spend_ship_action(ship)


def why_not_escape(battle: Battle, ship: Ship, order: Escape) -> str | None:
    if not ship.active:
        return _PAST_REPAIR
    if order.system not in ship.conditions:
        return _WORKING
    station = conditions.own_station(order.system)
    if station is None:
        return "only a repair clears that"
    return crew.why_no_station_action(ship, order.officer, station)


def escape_parts(battle: Battle, ship: Ship, order: Escape) -> tuple[Part, ...]:
    station = conditions.own_station(order.system) or order.officer
    return crew.traits(ship, order.officer, "wits", STATION_SKILL[station])


def escape(battle: Battle, ship: Ship, order: Escape, log: list[Event]) -> None:
    crew.take_crew_action(battle, ship, order.officer, log, conditions.own_station(order.system))


def rolled(battle: Battle, task: Rolling, results: list[Rolled], log: list[Event]) -> None:
    order, successes = task.order, results[0].successes
    assert isinstance(order, Repair | Escape)
    ship = battle.ships[order.ship]
    if isinstance(order, Repair) and order.what in TRACKS:
        boxes = boxes_repaired(ship, order, successes)
        ship.boxes[order.what] += boxes
        log.append(Repaired(ship.id, order.officer, order.what, boxes))
    else:
        system = order.what if isinstance(order, Repair) else order.system
        conditions.work_on(battle, ship, order.officer, system, successes, log)


def _odds(battle: Battle, ship: Ship, order: Repair | Escape, pool: int) -> Iterator[Figure]:
    what = order.what if isinstance(order, Repair) else order.system
    if isinstance(order, Repair) and what in TRACKS:
        yield works(odds.at_least(pool, 1))
        yield Figure("boxes", odds.expected(pool, lambda n: boxes_repaired(ship, order, n)), "mean")
    else:
        yield works(odds.at_least(pool, conditions.still_needed(battle, ship, what)))


def _repairs(battle: Battle, ship: Ship, officer: str) -> Iterator[Repair]:
    if qualified(ship, officer):
        yield from (Repair(ship.id, officer, what) for what in (*TRACKS, *ship.conditions))
        yield from (Repair(ship.id, officer, track, lift_cap=True) for track in TRACKS)


def _escapes(battle: Battle, ship: Ship, officer: str) -> Iterator[Escape]:
    for system in ship.conditions:
        if conditions.own_station(system) in crew.workable(ship, officer):
            yield Escape(ship.id, officer, system)


RULES = {
    Repair: Rule(IN_ACTION, _repairs, why_not_repair, repair, "repair", repair_parts, _odds),
    Escape: Rule(IN_ACTION, _escapes, why_not_escape, escape, "repair", escape_parts, _odds),
}
ROLLS = {"repair": rolled}

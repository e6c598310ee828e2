"""Repairs and escape rolls (8.1, 8.2)."""

from collections.abc import Iterator

from bridge.battle.events import Repaired
from bridge.battle.orders import Escape, Order, Repair
from bridge.battle.state import Battle, Ship
from bridge.core import limits, odds
from bridge.core.dice import Part
from bridge.core.records import Event
from bridge.core.terms import STATION_SKILL, TRACKS

from . import conditions, crew, marks
from .rule import IN_ACTION, Figure, Rule, success_figure

CAP = 2
_PAST_REPAIR = "the ship is past repair"
_WORKING = "that system is working"


def is_qualified(ship: Ship, officer: str) -> bool:
    """Whether an officer has the dot of Engineering that a repair needs."""
    return ship.crew.sheets[officer].dots["engineering"] >= 1


def why_not_restore(battle: Battle, ship: Ship, track: str) -> str | None:
    """Return why no box of this track can come back, by repair or by recharge; or None."""
    if not ship.active:
        return _PAST_REPAIR
    if not ship.missing(track):
        return "undamaged"
    return None if track == "structure" else marks.why_forbidden(battle, ship, "recharge")


def why_no_repair_roll(
    battle: Battle, ship: Ship, officer: str, *, mending: bool = False
) -> str | None:
    """Return why an officer cannot make a repair roll now, or None.

    Marks that last until they are repaired do not forbid `mending` a mark, or none would end.
    """
    if not is_qualified(ship, officer):
        return "needs Engineering 1"
    if reason := crew.why_no_crew_action(ship, officer):
        return reason
    if ship.tally.repair_rolls >= battle.rules.repair_rolls:
        return "no repair rolls left"
    if not mending:
        return marks.why_forbidden(battle, ship, "repair")
    others = (mark for mark in marks.in_force(battle, ship) if not mark.repair)
    return next((mark.refusal for mark in others if "repair" in mark.forbidden), None)


def boxes_repaired(ship: Ship, order: Repair, successes: int) -> int:
    """Return the boxes that a repair restores with this many successes."""
    return min(successes if order.lift_cap else min(successes, CAP), ship.missing(order.what))


def why_not_repair(battle: Battle, ship: Ship, order: Repair) -> str | None:
    if order.what in TRACKS:
        if reason := why_not_restore(battle, ship, order.what):
            return reason
    elif not ship.active:
        return _PAST_REPAIR
    elif order.what not in ship.conditions:
        return _WORKING
    elif order.lift_cap:
        return "an escape roll has no cap to lift"
    if reason := why_no_repair_roll(battle, ship, order.officer):
        return reason
    return crew.why_no_ship_action(battle, ship) if order.lift_cap else None


def repair_parts(battle: Battle, ship: Ship, order: Order) -> tuple[Part, ...]:
    """Return the dice of a repair: Wits + Engineering."""
    return crew.traits(ship, order.officer, "wits", "engineering")


def begin(battle: Battle, ship: Ship, order: Order, log: list[Event]) -> None:
    """Spend the crew action and the repair roll, and a ship action if the cap is lifted."""
    crew.take_crew_action(battle, ship, order.officer, log)
    ship.tally.repair_rolls += 1
    if isinstance(order, Repair) and order.lift_cap:
        crew.spend_ship_action(ship)


def why_not_escape(battle: Battle, ship: Ship, order: Escape) -> str | None:
    if not ship.active:
        return _PAST_REPAIR
    if order.system not in ship.conditions:
        return _WORKING
    station = conditions.own_station(ship, order.system)
    if station is None:
        return "only a repair clears that"
    reason = crew.why_no_station_action(ship, order.officer, station)
    return reason or marks.why_forbidden(battle, ship, "repair")


def escape_parts(battle: Battle, ship: Ship, order: Escape) -> tuple[Part, ...]:
    """Return the dice of an escape roll by a system's own officer: Wits + station skill."""
    station = conditions.own_station(ship, order.system) or order.officer
    return crew.traits(ship, order.officer, "wits", STATION_SKILL[station])


def escape(battle: Battle, ship: Ship, order: Escape, log: list[Event]) -> None:
    """Spend the crew action for an escape roll, at the system's own station."""
    crew.take_crew_action(
        battle, ship, order.officer, log, conditions.own_station(ship, order.system)
    )


def result(
    battle: Battle, ship: Ship, order: Repair | Escape, successes: int, log: list[Event]
) -> None:
    """Restore boxes, or count the successes toward clearing a Condition."""
    if isinstance(order, Repair) and order.what in TRACKS:
        boxes = boxes_repaired(ship, order, successes)
        ship.boxes[order.what] += boxes
        log.append(Repaired(ship.id, order.officer, order.what, boxes))
    else:
        system = order.what if isinstance(order, Repair) else order.system
        conditions.work_on(battle, ship, order.officer, system, successes, log)


def _most(battle: Battle, ship: Ship, order: Repair | Escape) -> int:
    """Return the most successes that make a difference to a repair or an escape roll."""
    if isinstance(order, Repair) and order.what in TRACKS:
        return boxes_repaired(ship, order, limits.POOL)
    return battle.rules.escape_successes


def _odds(battle: Battle, ship: Ship, order: Repair | Escape, pool: int) -> Iterator[Figure]:
    """Yield the chance that a repair or an escape roll works, and the average boxes restored."""
    what = order.what if isinstance(order, Repair) else order.system
    if isinstance(order, Repair) and what in TRACKS:
        yield success_figure(odds.at_least(pool, 1))
        yield Figure("boxes", odds.expected(pool, lambda n: boxes_repaired(ship, order, n)), "mean")
    else:
        yield success_figure(odds.at_least(pool, conditions.still_needed(battle, ship, what)))


def _repairs(battle: Battle, ship: Ship, officer: str) -> Iterator[Repair]:
    """Yield the repairs to offer a qualified officer: each track and each Condition."""
    if is_qualified(ship, officer):
        yield from (Repair(ship.id, officer, what) for what in (*TRACKS, *ship.conditions))
        yield from (Repair(ship.id, officer, track, lift_cap=True) for track in TRACKS)


def _escapes(battle: Battle, ship: Ship, officer: str) -> Iterator[Escape]:
    """Yield an escape roll for each Condition whose station this officer can work."""
    for system in ship.conditions:
        if conditions.own_station(ship, system) in crew.workable_stations(ship, officer):
            yield Escape(ship.id, officer, system)


RULES = {
    Repair: Rule(
        IN_ACTION,
        _repairs,
        why_not_repair,
        begin,
        "repair",
        repair_parts,
        _odds,
        result=result,
        most=_most,
    ),
    Escape: Rule(
        IN_ACTION,
        _escapes,
        why_not_escape,
        escape,
        "repair",
        escape_parts,
        _odds,
        result=result,
        most=_most,
    ),
}

"""Ending a mark that lasts until it is repaired, or until an order is given (14.2)."""

from collections.abc import Iterator

from attrs import evolve

from bridge.battle.effects import Mark
from bridge.battle.events import Mended
from bridge.battle.orders import Mend, Remedy
from bridge.battle.state import Battle, PendingRoll, Ship
from bridge.core import odds
from bridge.core.records import Event

from . import crew, marks, repair, rolls
from .rule import IN_ACTION, Figure, Rule, success_figure


def _successes_needed(battle: Battle, ship: Ship, order: Mend | Remedy) -> int:
    """Return the successes that the order's mark still needs to be repaired."""
    mark = marks.named(ship, order.mark)
    return (mark.repair or 0) if mark else 0


def why_not(battle: Battle, ship: Ship, order: Mend | Remedy) -> str | None:
    """Return why the order to repair or end a mark is refused, or None."""
    mark, rolled = marks.named(ship, order.mark), isinstance(order, Mend)
    if mark is None or mark.repair is None or bool(mark.repair) != rolled:
        return "there is no such effect to repair"
    if rolled:
        return repair.why_no_repair_roll(battle, ship, order.officer, mending=True)
    return crew.why_no_crew_action(ship, order.officer)


def result(
    battle: Battle, ship: Ship, order: Mend | Remedy, successes: int, log: list[Event]
) -> None:
    """Count successes toward repairing a mark, and end it if they are enough."""
    if (mark := marks.named(ship, order.mark)) is None:
        return
    needed = max(0, _successes_needed(battle, ship, order) - successes)
    log.append(Mended(ship.id, order.officer, mark.name, needed))
    marks.lift(ship, mark.name, [])
    if needed:
        marks.put(ship, evolve(mark, repair=needed), [])


def remedy(battle: Battle, ship: Ship, order: Remedy, log: list[Event]) -> None:
    """Spend a crew action to end a mark that needs no roll."""
    crew.take_crew_action(battle, ship, order.officer, log)
    result(battle, ship, order, 0, log)


def in_place_of_action(battle: Battle, ship: Ship, mark: Mark, log: list[Event]) -> None:
    """Have the crew work on the mark that cost it its Action, which could otherwise never end."""
    able = [officer for officer in ship.officers if not crew.why_down(ship, officer)]
    if mark.repair:
        able = [officer for officer in able if repair.is_qualified(ship, officer)]
    if mark.repair is None or mark not in ship.marks or not (able and ship.active):
        return
    order = Mend(ship.id, ship.crew.best_at("engineering", able), mark.name)
    if mark.repair:
        parts = repair.repair_parts(battle, ship, order) + marks.dice(battle, ship, "repair")
        pool = rolls.pool(battle, ship, order.officer, "repair", parts)
        battle.pending += (PendingRoll("repair", (pool,), order),)
    else:
        result(battle, ship, order, 0, log)


def _odds(battle: Battle, ship: Ship, order: Mend, pool: int) -> Iterator[Figure]:
    """Yield the chance that one roll repairs the mark."""
    yield success_figure(odds.at_least(pool, _successes_needed(battle, ship, order)))


def _orders(battle: Battle, ship: Ship, officer: str) -> Iterator[Mend | Remedy]:
    """Yield an order to repair or end each mark that this officer could."""
    for mark in ship.marks:
        if mark.repair == 0:
            yield Remedy(ship.id, officer, mark.name)
        elif mark.repair and repair.is_qualified(ship, officer):
            yield Mend(ship.id, officer, mark.name)


RULES = {
    Mend: Rule(
        IN_ACTION,
        _orders,
        why_not,
        repair.begin,
        "repair",
        repair.repair_parts,
        _odds,
        result=result,
        most=_successes_needed,
    ),
    Remedy: Rule(IN_ACTION, _orders, why_not, remedy),
}

"""Scanning an enemy (8.4)."""

from collections.abc import Iterator

from bridge.battle.events import Scanned
from bridge.battle.orders import Scan
from bridge.battle.state import Battle, Edge, Rolling, Ship
from bridge.core import odds
from bridge.core.dice import Part, Rolled
from bridge.core.records import Event

from . import courage, crew
from .rule import IN_ACTION, Figure, Rule, works

CAP = 2


def why_not(battle: Battle, ship: Ship, order: Scan) -> str | None:
    if "sensors" in ship.conditions:
        return "the sensors are down"
    return crew.why_not_enemy(battle, ship, order.target) or crew.why_no_station_action(
        ship, order.officer, "science"
    )


def parts(battle: Battle, ship: Ship, order: Scan) -> tuple[Part, ...]:
    return crew.traits(ship, order.officer, "intelligence", "science")


def begin(battle: Battle, ship: Ship, order: Scan, log: list[Event]) -> None:
    crew.take_crew_action(battle, ship, order.officer, log, "science")


def renewed(battle: Battle, old: Edge | None, dice: int) -> Edge:
    """The better of an old Scan or rattle and a new one, which lasts through the next turn."""
    return old if old and old.dice > dice else Edge(dice, battle.turn + 1)


def rolled(battle: Battle, task: Rolling, results: list[Rolled], log: list[Event]) -> None:
    order = task.order
    assert isinstance(order, Scan)
    ship, dice = battle.ships[order.ship], min(CAP, results[0].successes)
    log.append(Scanned(ship.id, order.officer, order.target, dice))
    if dice:
        ship.scans[order.target] = renewed(battle, ship.scans.get(order.target), dice)
        courage.deed(battle, ship, order.officer, "scan", log)


def _odds(battle: Battle, ship: Ship, order: Scan, pool: int) -> Iterator[Figure]:
    yield works(odds.at_least(pool, 1))
    yield Figure("extra dice", odds.expected(pool, lambda n: min(CAP, n)), "mean")


def _scans(battle: Battle, ship: Ship, officer: str) -> Iterator[Scan]:
    if "science" in crew.workable(ship, officer):
        yield from (Scan(ship.id, officer, target.id) for target in battle.enemies(ship))


RULES = {Scan: Rule(IN_ACTION, _scans, why_not, begin, "scan", parts, _odds)}
ROLLS = {"scan": rolled}

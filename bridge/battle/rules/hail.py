"""Hailing an enemy, to rattle it or to demand its surrender (8.5)."""

from collections.abc import Iterator
from typing import get_args

from bridge.battle.events import Hailed
from bridge.battle.orders import Hail, HailAim
from bridge.battle.state import Battle, Rolling, Ship
from bridge.core import odds
from bridge.core.dice import Part, Pool, Rolled
from bridge.core.records import Event

from . import courage, crew, endings, rolls, scan
from .rule import IN_ACTION, Figure, Rule, works

RATTLE_CAP = 2
AIMS: tuple[HailAim, ...] = get_args(HailAim)
_STATIONS = ("comms", "captain")


def _station(ship: Ship, officer: str) -> str:
    """The station that this officer hails from: their own, or else one that they can cover."""
    own = [station for station in _STATIONS if crew.holder(ship, station) == officer]
    free = [station for station in _STATIONS if not crew.why_not_station(ship, officer, station)]
    return (own or free or ["comms"])[0]


def why_not_demand(target: Ship) -> str | None:
    if target.morale is None:
        return f"{target.name} will not surrender"
    if 2 * target.structure > target.spec.structure:
        return f"{target.name} has over half its Structure"
    return None


def why_not(battle: Battle, ship: Ship, order: Hail) -> str | None:
    if order.aim not in AIMS:
        return "a Hail aims to rattle or to demand surrender"
    if "comms" in ship.conditions:
        return "comms are down"
    if reason := crew.why_not_enemy(battle, ship, order.target):
        return reason
    if order.aim == "surrender" and (reason := why_not_demand(battle.ships[order.target])):
        return reason
    return crew.why_no_station_action(ship, order.officer, _station(ship, order.officer))


def parts(battle: Battle, ship: Ship, order: Hail) -> tuple[Part, ...]:
    return crew.traits(ship, order.officer, "presence", "persuasion")


def resistance(target: Ship) -> tuple[Part, ...]:
    captain = crew.holder(target, "captain")
    return crew.trait(target, captain, "resolve"), crew.trait(target, captain, "composure")


def resisting_pool(battle: Battle, order: Hail) -> Pool:
    target = battle.ships[order.target]
    return rolls.pool(battle, target, crew.holder(target, "captain"), "resist", resistance(target))


def begin(battle: Battle, ship: Ship, order: Hail, log: list[Event]) -> None:
    crew.take_crew_action(battle, ship, order.officer, log, _station(ship, order.officer))


def effect(target: Ship, aim: HailAim, net: int) -> int:
    """The dice or the Morale that this many net successes take."""
    return max(0, min(net, RATTLE_CAP if aim == "rattle" else target.morale or 0))


def rolled(battle: Battle, task: Rolling, results: list[Rolled], log: list[Event]) -> None:
    order = task.order
    assert isinstance(order, Hail)
    ship, target = battle.ships[order.ship], battle.ships[order.target]
    net = results[0].successes - results[1].successes
    taken = effect(target, order.aim, net)
    log.append(Hailed(ship.id, order.officer, target.id, order.aim, taken))
    if net <= 0:
        return
    if order.aim == "rattle":
        target.rattled = scan.renewed(battle, target.rattled, taken)
    elif target.morale is not None:
        target.morale -= taken
        if not target.morale:
            endings.put_out(target, "surrendered", log)
            courage.deed(battle, ship, order.officer, "surrender", log)
    courage.deed(battle, ship, order.officer, "hail", log)


def _odds(battle: Battle, ship: Ship, order: Hail, pool: int) -> Iterator[Figure]:
    target = battle.ships[order.target]
    margins = odds.margins(pool, rolls.size(resistance(target)))
    taken = sum(chance * effect(target, order.aim, net) for net, chance in enumerate(margins))
    yield works(1 - margins[0])
    yield Figure("dice off" if order.aim == "rattle" else "Morale", taken, "mean")


def _hails(battle: Battle, ship: Ship, officer: str) -> Iterator[Hail]:
    for target in battle.enemies(ship) if {*_STATIONS} & {*crew.workable(ship, officer)} else ():
        yield Hail(ship.id, officer, target.id, "rattle")
        if target.morale is not None:
            yield Hail(ship.id, officer, target.id, "surrender")


RULES = {Hail: Rule(IN_ACTION, _hails, why_not, begin, "hail", parts, _odds)}
ROLLS = {"hail": rolled}

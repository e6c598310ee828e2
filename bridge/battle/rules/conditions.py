"""Giving and clearing Conditions (section 6). What each one does is in effects.py."""

from collections.abc import Iterator

from bridge.battle.events import Cause, ConditionBegan, ConditionCleared, ConditionWorked
from bridge.battle.orders import ShrugOff
from bridge.battle.state import Battle, Ship
from bridge.core.records import Event

from . import courage, crew, marks
from .rule import OWN_DECISIONS, Rule

_OWN_STATION = {"engines": "helm", "shields": "science", "sensors": "science", "comms": "comms"}


def own_station(ship: Ship, system: str) -> str | None:
    """Return the station whose officer may make escape rolls for a system, or None."""
    if own := ship.spec.own_systems.get(system):
        return own.station
    return "tactical" if system.startswith("weapon") else _OWN_STATION.get(system)


def inflict(ship: Ship, system: str, cause: Cause, log: list[Event]) -> None:
    """Give a system its Condition, or reset the progress on one that it has, and log it."""
    log.append(ConditionBegan(ship.id, system, cause, system in ship.conditions))
    knock_out(ship, system, 0, log)


def knock_out(ship: Ship, system: str, progress: int, log: list[Event]) -> None:
    """Set a system's Condition with this much progress. A class's own system loses its mark."""
    ship.conditions[system] = progress
    if own := ship.spec.own_systems.get(system):
        marks.lift(ship, own.name, log)


def still_needed(battle: Battle, ship: Ship, system: str) -> int:
    """Return the successes that are still needed to clear a system's Condition."""
    return battle.rules.escape_successes - ship.conditions[system]


def work_on(
    battle: Battle, ship: Ship, officer: str, system: str, successes: int, log: list[Event]
) -> None:
    """Add an escape roll's successes to a Condition, and clear it if they are enough."""
    if system not in ship.conditions:
        return
    if successes >= still_needed(battle, ship, system):
        del ship.conditions[system]
        log.append(ConditionCleared(ship.id, officer, system))
        courage.reward_deed(battle, ship, officer, "clear", log)
    else:
        ship.conditions[system] += successes
        needed = battle.rules.escape_successes
        log.append(ConditionWorked(ship.id, officer, system, ship.conditions[system], needed))


def why_not_shrug_off(battle: Battle, ship: Ship, order: ShrugOff) -> str | None:
    if not battle.rules.escape_any_condition:
        return "that needs the house rule that lets Courage clear any Condition"
    if order.system not in ship.conditions or not ship.active:
        return "there is no such Condition to escape"
    return crew.why_down(ship, order.officer) or courage.why_no_courage(ship, order.officer)


def shrug_off(battle: Battle, ship: Ship, order: ShrugOff, log: list[Event]) -> None:
    """Spend Courage to clear a Condition. It fulfils no Value, or Duty would pay it back."""
    courage.spend(ship, order.officer, "escape", log)
    del ship.conditions[order.system]
    log.append(ConditionCleared(ship.id, order.officer, order.system))


def who_can_shrug_off(battle: Battle, ship: Ship, system: str) -> list[str]:
    """List the officers who could spend Courage to clear a Condition, the most Courage first."""
    if not battle.rules.escape_any_condition:
        return []
    able = [
        officer
        for officer in ship.officers
        if not why_not_shrug_off(battle, ship, ShrugOff(ship.id, officer, system))
    ]
    return sorted(able, key=lambda officer: -ship.officers[officer].courage)


def _shrug_off_orders(battle: Battle, ship: Ship, officer: str) -> Iterator[ShrugOff]:
    """Yield an order to clear each Condition with Courage, if the house rule allows it."""
    if battle.rules.escape_any_condition and not ship.minor:
        yield from (ShrugOff(ship.id, officer, system) for system in ship.conditions)


RULES = {ShrugOff: Rule(OWN_DECISIONS, _shrug_off_orders, why_not_shrug_off, shrug_off)}

"""Giving and clearing Conditions (section 6). Each one's effect is with the rule it affects."""

from bridge.battle.events import Cause, ConditionBegan, ConditionCleared, ConditionWorked
from bridge.battle.state import Battle, Ship
from bridge.core.records import Event

from . import courage

_OWN_STATION = {"engines": "helm", "shields": "science", "sensors": "science", "comms": "comms"}


def own_station(system: str) -> str | None:
    return "tactical" if system.startswith("weapon") else _OWN_STATION.get(system)


def inflict(ship: Ship, system: str, cause: Cause, log: list[Event]) -> None:
    log.append(ConditionBegan(ship.id, system, cause, system in ship.conditions))
    ship.conditions[system] = 0


def still_needed(battle: Battle, ship: Ship, system: str) -> int:
    return battle.rules.escape_successes - ship.conditions[system]


def work_on(
    battle: Battle, ship: Ship, officer: str, system: str, successes: int, log: list[Event]
) -> None:
    if system not in ship.conditions:
        return
    if successes >= still_needed(battle, ship, system):
        del ship.conditions[system]
        log.append(ConditionCleared(ship.id, officer, system))
        courage.deed(battle, ship, officer, "clear", log)
    else:
        ship.conditions[system] += successes
        needed = battle.rules.escape_successes
        log.append(ConditionWorked(ship.id, officer, system, ship.conditions[system], needed))

"""Giving and clearing Conditions (section 6, 17.7). What each one does is in effects.py."""

from collections.abc import Iterator

from bridge.battle.effects import Effect, Mark
from bridge.battle.events import (
    Cause,
    ConditionBegan,
    ConditionCleared,
    ConditionWorked,
    Spared,
    SpeechDiceLost,
)
from bridge.battle.orders import ShrugOff
from bridge.battle.state import Battle, Ship
from bridge.core.records import Event

from . import courage, crew, marks
from .rule import OWN_DECISIONS, TO_NEXT_TURN, Rule

_OWN_STATION = {"engines": "helm", "shields": "science", "sensors": "science", "comms": "comms"}
# On the full bridge: the dice that the next shot loses with the sensors, and the Speech dice that
# are lost with comms. A quick repair brings back neither.
LOST_TRACK_DICE = 3
LOST_SPEECH_DICE = 2
_LOST_TRACK = Mark(
    "Lost track", (Effect("dice", -LOST_TRACK_DICE, ("attack",)),), TO_NEXT_TURN, once=True
)


def own_station(ship: Ship, system: str) -> str | None:
    """Return the station whose officer may make escape rolls for a system, or None."""
    if own := ship.spec.own_systems.get(system):
        return own.station
    return "tactical" if system.startswith("weapon") else _OWN_STATION.get(system)


def hardening_of(ship: Ship, system: str) -> Mark | None:
    """Return the mark that keeps a lately cleared system from a new Condition, or None."""
    found = ((mark, each) for mark in ship.marks for each in mark.by_kind.get("hardened", ()))
    return next((mark for mark, effect in found if system in effect.on), None)


def can_suffer(battle: Battle, ship: Ship, system: str) -> bool:
    """Whether a Condition would do anything to a system.

    On the full bridge it does nothing to one that is out already, or that is hardened.
    """
    if not battle.rules.full_bridge:
        return True
    return system not in ship.conditions and not hardening_of(ship, system)


def inflict(battle: Battle, ship: Ship, system: str, cause: Cause, log: list[Event]) -> None:
    """Give a system its Condition, or reset the progress on one that it has, and log it.

    Hardening is no help against the ship's own Overload.
    """
    if cause != "overload" and not can_suffer(battle, ship, system):
        if system not in ship.conditions and (mark := hardening_of(ship, system)):
            log.append(Spared(ship.id, mark.name))
        return
    log.append(ConditionBegan(ship.id, system, cause, system in ship.conditions))
    knock_out(ship, system, 0, log)
    if battle.rules.full_bridge and system == "sensors":
        marks.put(ship, _LOST_TRACK, log)
    elif battle.rules.full_bridge and system == "comms":
        _lose_speech_dice(ship, log)


def speech_dice_at_stake(ship: Ship) -> int:
    """Return the Speech dice that a ship on the full bridge would lose with its comms."""
    return min(LOST_SPEECH_DICE, len(_spendable(ship)) + len(ship.speech_next))


def _spendable(ship: Ship) -> tuple[str, ...]:
    """Return this turn's Speech dice, unless the Action in which to spend them is over."""
    return () if ship.tally.crew_done else ship.speech_dice


def _lose_speech_dice(ship: Ship, log: list[Event]) -> None:
    """Take the Speech dice that go with comms: this turn's first, and then the next's."""
    if lost := speech_dice_at_stake(ship):
        now = min(lost, len(_spendable(ship)))
        ship.speech_dice, ship.speech_next = ship.speech_dice[now:], ship.speech_next[lost - now :]
        log.append(SpeechDiceLost(ship.id, lost))


def _clear(battle: Battle, ship: Ship, officer: str, system: str, log: list[Event]) -> None:
    """Clear a system's Condition. On the full bridge, that hardens the system."""
    del ship.conditions[system]
    log.append(ConditionCleared(ship.id, officer, system))
    if battle.rules.full_bridge:
        name = f"Hardened {ship.spec.system_name(system)}"
        marks.put(ship, Mark(name, (Effect("hardened", on=(system,)),), TO_NEXT_TURN), [])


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
        _clear(battle, ship, officer, system, log)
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
    _clear(battle, ship, order.officer, order.system, log)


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

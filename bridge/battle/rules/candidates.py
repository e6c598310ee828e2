"""The orders worth asking about at a decision. The rules then say which are allowed."""

from collections.abc import Iterator

from bridge.battle import orders as o
from bridge.battle.state import Battle, Blow, Ship
from bridge.core.terms import ARCS, TRACKS

from . import crew, hail, initiative, intruders, repair, speech, weapons
from .book import OWN_DECISIONS


def candidates(battle: Battle, ship: Ship, kind: str) -> Iterator[o.Order]:
    yield from _BY_KIND[kind](battle, ship)
    if kind in OWN_DECISIONS:
        yield from _at_any_decision(battle, ship)


def end_phase(ship: Ship, kind: str) -> o.EndPhase:
    station = {"movement": "helm", "action": "captain"}.get(kind)
    return o.EndPhase(ship.id, crew.holder(ship, station) if station else "")


def _trades(battle: Battle, ship: Ship) -> Iterator[o.Order]:
    captain = crew.holder(ship, "captain")
    for dice in range(initiative.tradable(ship) + 1):
        yield o.Trade(ship.id, captain, dice)


def _moves(battle: Battle, ship: Ship) -> Iterator[o.Order]:
    helm = crew.holder(ship, "helm")
    for target in (ship, *battle.enemies(ship)):
        yield o.Move(ship.id, helm, target.id, -1)
        yield o.Move(ship.id, helm, target.id, 1)
        yield o.Turn(ship.id, helm, target.id)
    yield o.Spool(ship.id, helm)
    yield end_phase(ship, "movement")


def _actions(battle: Battle, ship: Ship) -> Iterator[o.Order]:
    enemies = battle.enemies(ship)
    for officer in ship.officers:
        if not weapons.why_not_gunner(ship, officer):
            for target in enemies:
                for weapon in range(len(ship.spec.weapons)):
                    for aim in target.spec.systems:
                        yield o.Fire(ship.id, officer, target.id, weapon, aim)
        if not crew.why_no_crew_action(ship, officer):
            yield from _crew_actions(battle, ship, officer, enemies)
        yield o.Speak(ship.id, officer)
    yield o.Surrender(ship.id, crew.holder(ship, "captain"))
    yield end_phase(ship, "action")


def _crew_actions(
    battle: Battle, ship: Ship, officer: str, enemies: list[Ship]
) -> Iterator[o.Order]:
    if repair.qualified(ship, officer):
        for what in (*TRACKS, *ship.conditions):
            yield o.Repair(ship.id, officer, what)
        for track in TRACKS:
            yield o.Repair(ship.id, officer, track, lift_cap=True)
    for system in ship.conditions:
        yield o.Escape(ship.id, officer, system)
    for target in enemies:
        yield o.Scan(ship.id, officer, target.id)
        for aim in hail.AIMS:
            yield o.Hail(ship.id, officer, target.id, aim)
    for intruder in intruders.aboard(battle, ship):
        yield o.Fight(ship.id, officer, intruder)
    for patient in ship.officers:
        yield o.Treat(ship.id, officer, patient)


def _at_any_decision(battle: Battle, ship: Ship) -> Iterator[o.Order]:
    for arc in ARCS:
        for boxes in range(1, speech.rechargeable(battle, ship, arc) + 1):
            yield o.Recharge(ship.id, ship.speech_dice[0], arc, boxes)
    for officer in ship.officers:
        yield o.StandUp(ship.id, officer)
        yield o.LuckyBreak(ship.id, officer)
        yield o.Claim(ship.id, officer, "value")
        yield o.Claim(ship.id, officer, "nature")


def _intrusions(battle: Battle, ship: Ship) -> Iterator[o.Order]:
    for intruder in intruders.ready(battle, ship):
        for officer in ship.officers:
            yield o.Assault(ship.id, officer, intruder)
        for system in ship.spec.systems:
            yield o.Sabotage(ship.id, "", intruder, system)
    yield end_phase(ship, "intruders")


def _defenses(battle: Battle, ship: Ship) -> Iterator[o.Order]:
    blow = battle.pending[0]
    assert isinstance(blow, Blow)
    yield o.Defend(ship.id, blow.officer, True)
    yield o.Defend(ship.id, blow.officer, False)


_BY_KIND = {
    "initiative": _trades,
    "movement": _moves,
    "action": _actions,
    "intruders": _intrusions,
    "defense": _defenses,
}

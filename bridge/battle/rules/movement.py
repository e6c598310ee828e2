"""Moving and turning ships, and spooling the warp drive (4.3, 11.1)."""

from collections.abc import Iterator

from bridge.battle.events import Moved, Spooled, Turned
from bridge.battle.orders import Move, Order, Spool, Turn
from bridge.battle.state import Battle, Ship
from bridge.core.records import Event
from bridge.core.terms import BANDS

from . import crew, geometry, initiative
from .rule import IN_MOVEMENT, Rule

DAMAGED_ENGINES_MANEUVERS = 1
JUMP_RANGE = 3


def budget(ship: Ship) -> int:
    """The Maneuvers that the helm can still spend in this Movement."""
    if "engines" in ship.conditions:
        return max(0, min(ship.maneuvers, DAMAGED_ENGINES_MANEUVERS - ship.tally.movement))
    return ship.maneuvers


def cost(battle: Battle, ship: Ship, target: Ship) -> int:
    return 1 if target is ship else battle.rules.forced_move_cost


def why_not_movable(battle: Battle, ship: Ship, target: Ship) -> str | None:
    if target.spec.immobile:
        return f"{target.name} is immobile"
    beaten_only = target is not ship and battle.rules.forced_moves == "beaten"
    if beaten_only and not initiative.beats(battle, ship, target):
        return f"{target.name} has the higher Initiative"
    return None


def _why_not_helm(ship: Ship, order: Order, maneuvers: int) -> str | None:
    if order.officer != crew.holder(ship, "helm"):
        return "that is for the helm"
    if reason := crew.why_down(ship, order.officer):
        return reason
    if maneuvers > ship.maneuvers:
        return f"needs {maneuvers} Maneuvers" if ship.maneuvers else "no Maneuvers left"
    return "damaged engines allow 1 Maneuver" if maneuvers > budget(ship) else None


def why_not_turn(battle: Battle, ship: Ship, order: Move | Turn) -> str | None:
    if order.target != ship.id and (reason := crew.why_not_enemy(battle, ship, order.target)):
        return reason
    target = battle.ships[order.target]
    return _why_not_helm(ship, order, cost(battle, ship, target)) or why_not_movable(
        battle, ship, target
    )


def why_not_move(battle: Battle, ship: Ship, order: Move) -> str | None:
    if order.step not in (-1, 1):
        return "a move is one band: -1 or 1"
    if reason := why_not_turn(battle, ship, order):
        return reason
    on_map = 1 <= battle.ships[order.target].band + order.step <= BANDS
    return None if on_map else "that is off the map"


def why_not_spool(battle: Battle, ship: Ship, order: Spool) -> str | None:
    if battle.turn in ship.spooled:
        return "already spooled this turn"
    return why_not_movable(battle, ship, ship) or _why_not_helm(ship, order, 1)


def _pay(ship: Ship, maneuvers: int) -> None:
    ship.maneuvers -= maneuvers
    ship.tally.movement += maneuvers


def move(battle: Battle, ship: Ship, order: Move, log: list[Event]) -> None:
    target = battle.ships[order.target]
    _pay(ship, cost(battle, ship, target))
    target.band += order.step
    log.append(Moved(target.id, ship.id, target.band))


def turn(battle: Battle, ship: Ship, order: Turn, log: list[Event]) -> None:
    target = battle.ships[order.target]
    _pay(ship, cost(battle, ship, target))
    target.facing = geometry.about(target.facing)
    log.append(Turned(target.id, ship.id, target.facing))


def spool(battle: Battle, ship: Ship, order: Spool, log: list[Event]) -> None:
    _pay(ship, 1)
    ship.spooled = (*ship.spooled[-1:], battle.turn)
    log.append(Spooled(ship.id, fully_spooled(battle, ship)))


def fully_spooled(battle: Battle, ship: Ship) -> bool:
    return ship.spooled == (battle.turn - 1, battle.turn)


def jumps(battle: Battle, ship: Ship) -> bool:
    """Whether the ship would leave if the turn ended now."""
    return (
        fully_spooled(battle, ship)
        and "warp" not in ship.conditions
        and all(geometry.distance(ship, enemy) >= JUMP_RANGE for enemy in battle.enemies(ship))
    )


def _steering(battle: Battle, ship: Ship, officer: str) -> Iterator[Order]:
    if officer == crew.holder(ship, "helm"):
        for target in (ship, *battle.enemies(ship)):
            yield Move(ship.id, officer, target.id, -1)
            yield Move(ship.id, officer, target.id, 1)
            yield Turn(ship.id, officer, target.id)
        yield Spool(ship.id, officer)


RULES = {
    Move: Rule(IN_MOVEMENT, _steering, why_not_move, move),
    Turn: Rule(IN_MOVEMENT, _steering, why_not_turn, turn),
    Spool: Rule(IN_MOVEMENT, _steering, why_not_spool, spool),
}

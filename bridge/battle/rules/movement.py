"""Moving and turning ships, and spooling the warp drive (4.3, 11.1)."""

from collections.abc import Iterator

from bridge.battle.events import HeldFast, Spooled, Turned
from bridge.battle.orders import Move, Order, Spool, Turn
from bridge.battle.state import Battle, Ship
from bridge.core.records import Event
from bridge.core.terms import BANDS

from . import crew, geometry, initiative, marks, terrain
from .rule import IN_MOVEMENT, Rule

JUMP_RANGE = 3
# What it costs to spool in defiance of a Taunt.
DEFIANT_SPOOL = 2


def limit(battle: Battle, ship: Ship) -> marks.MarkedEffect | None:
    """Return the effect that most limits the Maneuvers of a ship's Movement, or None."""
    found = marks.find(battle, ship, "movement_limit")
    return min(found, key=lambda each: each[1].amount) if found else None


def budget(battle: Battle, ship: Ship) -> int:
    """Return the Maneuvers that the helm can still spend in this Movement."""
    if tightest := limit(battle, ship):
        return max(0, min(ship.maneuvers, tightest[1].amount - ship.tally.movement))
    return ship.maneuvers


def cost(battle: Battle, ship: Ship, target: Ship) -> int:
    """Return the Maneuvers that a ship pays to turn or move a target, before any entry cost."""
    return 1 if target is ship else battle.rules.forced_move_cost


def entry_cost(battle: Battle, ship: Ship, band: int) -> int:
    """Return the extra Maneuvers that it takes to move a ship into a band."""
    return (
        0
        if marks.has_only_conditions(battle, ship)
        else marks.total(battle, ship, "entry_cost", band)
    )


def _price(battle: Battle, ship: Ship, order: Move | Turn) -> int:
    """Return all the Maneuvers that a move or a turn costs."""
    target = battle.ships[order.target]
    more = entry_cost(battle, target, target.band + order.step) if isinstance(order, Move) else 0
    return cost(battle, ship, target) + more


def why_not_movable(battle: Battle, ship: Ship, target: Ship) -> str | None:
    """Return why a ship cannot move or turn this target at any price, or None."""
    if target.spec.immobile:
        return f"{target.name} is immobile"
    beaten_only = target is not ship and battle.rules.forced_moves == "beaten"
    if beaten_only and not initiative.beats(battle, ship, target):
        return f"{target.name} has the higher Initiative"
    if target is not ship and target.last_seen:
        return f"{target.name} is cloaked"
    if marks.has_only_conditions(battle, ship) and marks.has_only_conditions(battle, target):
        return None
    if target is not ship and (mark := marks.barring(battle, target, "push", ship.id)):
        return mark.refusal
    return marks.why_forbidden(battle, ship, "move" if target is ship else "push")


def why_not_helm(battle: Battle, ship: Ship, order: Order, maneuvers: int) -> str | None:
    """Return why this officer cannot steer at a cost of so many Maneuvers, or None."""
    if order.officer != crew.holder(ship, "helm"):
        return "only the helm can do that"
    if reason := crew.why_down(ship, order.officer):
        return reason
    if maneuvers > ship.maneuvers:
        return f"needs {maneuvers} Maneuvers" if ship.maneuvers else "no Maneuvers left"
    tightest = limit(battle, ship)
    return tightest[0].refusal if tightest and maneuvers > budget(battle, ship) else None


def why_not_turn(battle: Battle, ship: Ship, order: Move | Turn) -> str | None:
    """Return why a ship cannot be turned, or None. A move must pass the same checks."""
    target = battle.ships.get(order.target)
    why_not_aim = crew.why_not_target if target and target.is_object else crew.why_not_enemy
    if target is not ship and (reason := why_not_aim(battle, ship, order.target)):
        return reason
    reason = why_not_helm(battle, ship, order, _price(battle, ship, order))
    return reason or why_not_movable(battle, ship, battle.ships[order.target])


def why_not_move(battle: Battle, ship: Ship, order: Move) -> str | None:
    if order.step not in (-1, 1):
        return "a move is one band: -1 or 1"
    if reason := why_not_turn(battle, ship, order):
        return reason
    on_map = 1 <= battle.ships[order.target].band + order.step <= BANDS
    return None if on_map else "that is off the map"


def why_no_warp(battle: Battle, ship: Ship) -> str | None:
    """Return why the drive cannot be spooled, whatever the helm can do; or None."""
    if battle.turn in ship.spooled:
        return "already spooled this turn"
    if ship.spec.immobile:
        return f"{ship.name} is immobile"
    return marks.why_forbidden(battle, ship, "spool")


def spool_cost(battle: Battle, ship: Ship) -> int:
    """Return the Maneuvers that it takes to spool the drive, which are more under a Taunt."""
    return DEFIANT_SPOOL if marks.find(battle, ship, "provoked") else 1


def why_not_spool(battle: Battle, ship: Ship, order: Spool) -> str | None:
    return why_no_warp(battle, ship) or why_not_helm(battle, ship, order, spool_cost(battle, ship))


def _pay(ship: Ship, maneuvers: int) -> None:
    """Spend Maneuvers in Movement."""
    ship.maneuvers -= maneuvers
    ship.tally.movement += maneuvers


def _try_shelter(battle: Battle, ship: Ship, target: Ship, log: list[Event]) -> bool:
    """Use up a one-use shelter against a forced move. Returns whether the target had one."""
    mark = None if target is ship else marks.blocking(battle, target, "push", ship.id)
    if mark:
        log.append(HeldFast(target.id, mark.name))
        marks.use_up(battle, target, [mark], log, announce=True)
    return mark is not None


def move(battle: Battle, ship: Ship, order: Move, log: list[Event]) -> None:
    """Pay for a move and shift its target one band, unless a shelter stops it."""
    target = battle.ships[order.target]
    _pay(ship, _price(battle, ship, order))
    ship.tally.steered += ((target.id, order.step),)
    if not _try_shelter(battle, ship, target, log):
        tolls = marks.find(battle, target, "entry_cost", target.band + order.step)
        terrain.enter(battle, target, target.band + order.step, ship.id, "", log)
        marks.use_up(battle, target, [mark for mark, _ in tolls], log, announce=True)


def turn(battle: Battle, ship: Ship, order: Turn, log: list[Event]) -> None:
    """Pay for a turn and reverse its target's facing, unless a shelter stops it."""
    target = battle.ships[order.target]
    _pay(ship, _price(battle, ship, order))
    ship.tally.steered += ((target.id, 0),)
    if not _try_shelter(battle, ship, target, log):
        target.facing = geometry.opposite_facing(target.facing)
        log.append(Turned(target.id, ship.id, target.facing))


def spool(battle: Battle, ship: Ship, order: Spool, log: list[Event]) -> None:
    """Pay to spool the warp drive in this turn."""
    _pay(ship, spool_cost(battle, ship))
    earlier = (battle.turn - 1,) if ship.warm_drive else ship.spooled[-1:]
    ship.spooled = (*earlier, battle.turn)
    log.append(Spooled(ship.id, is_fully_spooled(battle, ship)))


def is_fully_spooled(battle: Battle, ship: Ship) -> bool:
    """Whether the ship has spooled for long enough to jump at the end of this turn."""
    return ship.spooled == (battle.turn - 1, battle.turn)


def is_spooling(battle: Battle, ship: Ship) -> bool:
    """Whether the ship has spooled in this turn, or has a spool from the last to build on."""
    lately = battle.turn if ship.warm_drive else battle.turn - 1
    return bool(ship.spooled) and ship.spooled[-1] >= lately


def turns_to_spool(ship: Ship) -> int:
    """Return how many turns running the ship must spool before it can jump."""
    return 1 if ship.warm_drive else 2


def is_clear(battle: Battle, ship: Ship) -> bool:
    """Whether the ship is spooled, and far enough from every enemy to jump."""
    return is_fully_spooled(battle, ship) and all(
        geometry.distance(ship, enemy) >= JUMP_RANGE for enemy in battle.enemies(ship)
    )


def would_jump(battle: Battle, ship: Ship) -> bool:
    """Whether the ship would leave if the turn ended now."""
    return is_clear(battle, ship) and not marks.forbidding(battle, ship, "withdraw")


def pushable(battle: Battle, ship: Ship) -> list[Ship]:
    """List what a ship's helm may try to move besides its own ship: enemies and objects."""
    return [
        each
        for each in battle.targets(ship)
        if each.is_object or battle.opposed(ship.side, each.side)
    ]


def _helm_orders(battle: Battle, ship: Ship, officer: str) -> Iterator[Order]:
    """Yield every move and turn of this ship and of others, and spooling, for the helm."""
    if officer == crew.holder(ship, "helm"):
        for target in (ship, *pushable(battle, ship)):
            yield Move(ship.id, officer, target.id, -1)
            yield Move(ship.id, officer, target.id, 1)
            yield Turn(ship.id, officer, target.id)
        yield Spool(ship.id, officer)


RULES = {
    Move: Rule(IN_MOVEMENT, _helm_orders, why_not_move, move),
    Turn: Rule(IN_MOVEMENT, _helm_orders, why_not_turn, turn),
    Spool: Rule(IN_MOVEMENT, _helm_orders, why_not_spool, spool),
}

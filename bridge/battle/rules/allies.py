"""Orders to friends: Coordinate on the full bridge (17.3), and signals under any rules (17.5)."""

from collections.abc import Iterator
from typing import get_args

from bridge.battle.effects import Effect, Mark
from bridge.battle.events import Attempted, Signalled
from bridge.battle.orders import Coordinate, Message, Signal
from bridge.battle.state import Battle, Ship
from bridge.core import odds
from bridge.core.records import Event
from bridge.core.terms import STANCES

from . import crew, hail, marks, scan
from .rule import IN_ACTION, OWN_DECISIONS, TO_NEXT_TURN, Figure, Rule, success_figure, up_to

_COORDINATED = Mark("Coordinated", (Effect("coordinated"),), TO_NEXT_TURN, once=True)


def _why_not_ally(battle: Battle, ship: Ship, ally: str) -> str | None:
    """Return why a ship cannot speak to this ally, or None."""
    if not any(each.id == ally for each in battle.allies_of(ship)):
        return "there is no such ally in the fight"
    return marks.why_forbidden(battle, ship, "hail")


def why_not_coordinate(battle: Battle, ship: Ship, order: Coordinate) -> str | None:
    return (
        crew.why_no_full_bridge(battle)
        or _why_not_ally(battle, ship, order.ally)
        or crew.why_no_station_action(ship, order.officer, "comms")
    )


def begin(battle: Battle, ship: Ship, order: Coordinate, log: list[Event]) -> None:
    """Spend the comms station's crew action on a Coordinate."""
    crew.take_crew_action(battle, ship, order.officer, log, "comms")


def result(battle: Battle, ship: Ship, order: Coordinate, successes: int, log: list[Event]) -> None:
    """Give the ally this ship's Scans and a shot free of crowded fire, if the roll succeeded."""
    ally = battle.ships.get(order.ally)
    if ally is None or not ally.active:
        return
    log.append(Attempted(ship.id, order.officer, "coordinate", ally.id, successes > 0))
    if successes:
        marks.put(ally, _COORDINATED, [])
        for target, edge in ship.scans.items():
            ally.scans[target] = scan.renewed(battle, ally.scans.get(target), edge.dice)


def why_not_signal(battle: Battle, ship: Ship, order: Signal) -> str | None:
    if order.officer != crew.holder(ship, "captain"):
        return "only the captain can signal"
    if reason := _why_not_ally(battle, ship, order.ally):
        return reason
    ally = battle.ships[order.ally]
    if order.message not in get_args(Message) or (order.message == "attack") != bool(order.quarry):
        return "a signal names an enemy to attack, a stance, or to withdraw"
    if order.message == "withdraw" and ally.spec.immobile:
        return f"{ally.name} is immobile"
    return crew.why_not_enemy(battle, ally, order.quarry, seek=True) if order.quarry else None


def signal(battle: Battle, ship: Ship, order: Signal, log: list[Event]) -> None:
    """Set the target, the stance or the withdrawal that an ally's AI will follow."""
    ally, message = battle.ships[order.ally], order.message
    ally.recalled = message == "withdraw"
    if message == "attack":
        ally.quarry = order.quarry
    elif message != "withdraw":
        ally.stance = message
    log.append(Signalled(ship.id, ally.id, message, order.quarry))


def _odds(battle: Battle, ship: Ship, order: Coordinate, pool: int) -> Iterator[Figure]:
    """Yield the chance that a Coordinate works."""
    yield success_figure(odds.at_least(pool, 1))


def _coordinations(battle: Battle, ship: Ship, officer: str) -> Iterator[Coordinate]:
    """Yield the Coordinate orders to offer this officer, one for each ally."""
    if battle.rules.full_bridge and "comms" in crew.workable_stations(ship, officer):
        yield from (Coordinate(ship.id, officer, ally.id) for ally in battle.allies_of(ship))


def _signals(battle: Battle, ship: Ship, officer: str) -> Iterator[Signal]:
    """Yield every signal that the captain could send to each ally."""
    for ally in battle.allies_of(ship) if officer == crew.holder(ship, "captain") else ():
        yield from (Signal(ship.id, officer, ally.id, "attack", e.id) for e in battle.enemies(ally))
        yield from (Signal(ship.id, officer, ally.id, stance) for stance in STANCES)
        yield Signal(ship.id, officer, ally.id, "withdraw")


RULES = {
    Coordinate: Rule(
        IN_ACTION,
        _coordinations,
        why_not_coordinate,
        begin,
        "hail",
        hail.parts,
        _odds,
        result=result,
        most=up_to(1),
    ),
    Signal: Rule(OWN_DECISIONS, _signals, why_not_signal, signal, aside=True),
}

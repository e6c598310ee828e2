"""Rocked checks, falling prone and standing up (section 7, 10.2)."""

from collections.abc import Iterator

from bridge.battle.events import Fell, Rocked, StationExploded, Stood
from bridge.battle.orders import StandUp
from bridge.battle.state import Battle, PendingRoll, Ship
from bridge.core.dice import Part, Rolled
from bridge.core.records import Event
from bridge.core.terms import Phase

from . import courage, crew, intruders, marks, rolls
from .rule import OWN_DECISIONS, Rule


def parts(battle: Battle, ship: Ship, officer: str) -> tuple[Part, ...]:
    """Return an officer's dice for a Rocked check: Dexterity + Athletics, and any effects."""
    return crew.traits(ship, officer, "dexterity", "athletics") + marks.dice(battle, ship, "rocked")


def at_risk(ship: Ship) -> list[str]:
    """List the officers who make a check when the ship is Rocked."""
    seats = [crew.holder(ship, "tactical")] if ship.minor else ship.officers
    return [officer for officer in seats if not crew.why_down(ship, officer)]


def rock(battle: Battle, ship: Ship, log: list[Event], harm: int) -> None:
    """Rock a ship, and ask for its officers' checks. Those who fail also lose `harm` Health."""
    log.append(Rocked(ship.id))
    pools = [
        rolls.pool(battle, ship, seat, "rocked", parts(battle, ship, seat))
        for seat in at_risk(ship)
    ]
    if pools:
        battle.pending += (PendingRoll("rocked", tuple(pools), harm=harm),)


def rolled(battle: Battle, task: PendingRoll, results: list[Rolled], log: list[Event]) -> None:
    """Knock down the officers who failed their Rocked checks."""
    for result in results:
        ship, seat = battle.ships[result.pool.owner], result.pool.officer
        if result.successes:
            courage.reward_deed(battle, ship, seat, "stand", log)
        elif not crew.why_down(ship, seat):
            set_prone(ship, seat, True)
            log.append(Fell(ship.id, seat))
            if task.harm:
                health = max(0, ship.officers[seat].health - task.harm)
                log.append(StationExploded(ship.id, seat, health))
                intruders.set_officer_health(ship, seat, health, log)


def set_prone(ship: Ship, officer: str, prone: bool) -> None:
    """Make an officer prone for one Action and one Movement, or put them back on their feet."""
    ship.officers[officer].misses_action = ship.officers[officer].misses_movement = prone


def sit_out(ship: Ship, phase: Phase, log: list[Event]) -> None:
    """Count a phase as missed by prone officers, and stand up those who have missed both."""
    for seat, officer in ship.officers.items():
        if officer.misses_action or officer.misses_movement:
            if phase == "movement":
                officer.misses_movement = False
            else:
                officer.misses_action = False
            if not officer.prone and officer.health > 0 and ship.active:
                log.append(Stood(ship.id, seat))


def why_not_stand(battle: Battle, ship: Ship, order: StandUp) -> str | None:
    if not ship.officers[order.officer].prone:
        return f"{crew.name(ship, order.officer)} is not prone"
    return courage.why_no_courage(ship, order.officer)


def stand(battle: Battle, ship: Ship, order: StandUp, log: list[Event]) -> None:
    """Spend an officer's Courage to end being prone."""
    courage.spend(ship, order.officer, "stand", log)
    set_prone(ship, order.officer, False)
    log.append(Stood(ship.id, order.officer))


def _stand_up_orders(battle: Battle, ship: Ship, officer: str) -> Iterator[StandUp]:
    """Yield the order to stand up, if this officer is prone."""
    if ship.officers[officer].prone:
        yield StandUp(ship.id, officer)


RULES = {StandUp: Rule(OWN_DECISIONS, _stand_up_orders, why_not_stand, stand)}
ROLLS = {"rocked": rolled}

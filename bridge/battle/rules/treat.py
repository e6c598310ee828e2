"""Treating a hurt officer (8.7)."""

from collections.abc import Iterator

from bridge.battle.events import Treated
from bridge.battle.orders import Treat
from bridge.battle.state import Battle, PendingRoll, Ship
from bridge.core import odds
from bridge.core.dice import Part, Rolled
from bridge.core.records import Event

from . import courage, crew
from .rule import IN_ACTION, Figure, Rule, success_figure

CAP = 2


def wounds(ship: Ship, patient: str) -> int:
    """Return the Health that treatment could bring back. An officer who is out stays out."""
    health = ship.officers[patient].health
    return ship.crew.sheets[patient].health - health if health else 0


def why_not(battle: Battle, ship: Ship, order: Treat) -> str | None:
    """Return why treating this patient is refused, or None."""
    if order.patient not in ship.officers:
        return "there is no such officer"
    if not wounds(ship, order.patient):
        hurt = "is not hurt" if ship.officers[order.patient].health else "is out of the battle"
        return f"{crew.name(ship, order.patient)} {hurt}"
    if ship.officers[order.patient].away:
        return f"{crew.name(ship, order.patient)} is aboard the enemy"
    return crew.why_no_crew_action(ship, order.officer)


def parts(battle: Battle, ship: Ship, order: Treat) -> tuple[Part, ...]:
    """Return the dice of a treatment: Intelligence + Medicine."""
    return crew.traits(ship, order.officer, "intelligence", "medicine")


def healed(ship: Ship, patient: str, successes: int) -> int:
    """Return the Health that a patient regains from this many successes."""
    return min(CAP, successes, wounds(ship, patient))


def rolled(battle: Battle, task: PendingRoll, results: list[Rolled], log: list[Event]) -> None:
    """Restore the patient's Health from the roll."""
    order = task.order
    assert isinstance(order, Treat)
    ship = battle.ships[order.ship]
    health = healed(ship, order.patient, results[0].successes)
    ship.officers[order.patient].health += health
    log.append(Treated(ship.id, order.officer, order.patient, health))
    if health:
        courage.reward_deed(battle, ship, order.officer, "treat", log)


def _odds(battle: Battle, ship: Ship, order: Treat, pool: int) -> Iterator[Figure]:
    """Yield the chance that a treatment helps, and the average Health restored."""
    yield success_figure(odds.at_least(pool, 1))
    yield Figure("Health", odds.expected(pool, lambda n: healed(ship, order.patient, n)), "mean")


def _patients(battle: Battle, ship: Ship, officer: str) -> Iterator[Treat]:
    """Yield an order for this officer to treat each wounded officer."""
    return (Treat(ship.id, officer, patient) for patient in ship.officers if wounds(ship, patient))


RULES = {Treat: Rule(IN_ACTION, _patients, why_not, crew.begin_crew_action, "treat", parts, _odds)}
ROLLS = {"treat": rolled}

"""Scanning an enemy (8.4)."""

from collections.abc import Iterator
from math import ceil

from bridge.battle.events import Scanned
from bridge.battle.orders import Jam, Order, Predict, Scan
from bridge.battle.state import AttackModifier, Battle, Ship
from bridge.core import odds
from bridge.core.dice import Part
from bridge.core.records import Event

from . import courage, crew, marks, sight
from .rule import IN_ACTION, Figure, Rule, success_figure

CAP = 2
SUCCESSES_TO_FIND = 3
# On the full bridge, a Scan gives this many dice for each success, up to a higher cap.
FULL_DICE, FULL_CAP = 2, 5


def why_no_sensors(battle: Battle, ship: Ship, order: Scan | Jam | Predict) -> str | None:
    """Return why a Scan, a Jam or a Predict of this target is refused, or None."""
    is_scan = isinstance(order, Scan)
    why_not_aim = crew.why_not_target if is_scan else crew.why_not_enemy
    return (
        marks.why_forbidden(battle, ship, "scan")
        or why_not_aim(battle, ship, order.target, seek=is_scan)
        or crew.why_no_station_action(ship, order.officer, "science")
    )


def parts(battle: Battle, ship: Ship, order: Order) -> tuple[Part, ...]:
    """Return the dice of a Scan: Intelligence + Science."""
    return crew.traits(ship, order.officer, "intelligence", "science")


def begin(battle: Battle, ship: Ship, order: Order, log: list[Event]) -> None:
    """Spend the science station's crew action."""
    crew.take_crew_action(battle, ship, order.officer, log, "science")


def renewed(battle: Battle, old: AttackModifier | None, dice: int) -> AttackModifier:
    """Return the better of an old Scan or rattle and a new one, which lasts out next turn."""
    return old if old and old.dice > dice else AttackModifier(dice, battle.turn + 1)


def dice_for(battle: Battle, successes: int) -> int:
    """Return the attack dice that a Scan gives for this many successes."""
    return min(FULL_CAP, FULL_DICE * successes) if battle.rules.full_bridge else min(CAP, successes)


def result(battle: Battle, ship: Ship, order: Scan, successes: int, log: list[Event]) -> None:
    """Give a Scan's dice for the next attack, and find a cloaked target with enough successes."""
    dice, target = dice_for(battle, successes), battle.ships[order.target]
    if successes >= SUCCESSES_TO_FIND:
        sight.expose(target, log)
    elif target.last_seen:
        dice = 0
    log.append(Scanned(ship.id, order.officer, order.target, dice))
    if dice:
        ship.scans[order.target] = renewed(battle, ship.scans.get(order.target), dice)
        courage.reward_deed(battle, ship, order.officer, "scan", log)


def _most(battle: Battle, ship: Ship, order: Scan) -> int:
    """Return the most successes that make a difference to a Scan."""
    most = ceil(FULL_CAP / FULL_DICE) if battle.rules.full_bridge else CAP
    return max(most, SUCCESSES_TO_FIND) if battle.ships[order.target].last_seen else most


def _odds(battle: Battle, ship: Ship, order: Scan, pool: int) -> Iterator[Figure]:
    """Yield a Scan's chance and its average dice, or its chance to find a cloaked ship."""
    if battle.ships[order.target].last_seen:
        yield Figure("to find it", odds.at_least(pool, SUCCESSES_TO_FIND), "chance")
        return
    yield success_figure(odds.at_least(pool, 1))
    yield Figure("extra dice", odds.expected(pool, lambda n: dice_for(battle, n)), "mean")


def _scans(battle: Battle, ship: Ship, officer: str) -> Iterator[Scan]:
    """Yield a Scan of each target, for an officer who can work science."""
    if "science" in crew.workable_stations(ship, officer):
        yield from (Scan(ship.id, officer, target.id) for target in battle.targets(ship))


RULES = {
    Scan: Rule(
        IN_ACTION, _scans, why_no_sensors, begin, "scan", parts, _odds, result=result, most=_most
    )
}

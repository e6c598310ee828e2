"""The helm's order in the Action, on the full bridge: Evade or Line up (17.6)."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from attrs import evolve

from bridge.battle.effects import Effect, Mark
from bridge.battle.events import Evaded, LinedUp
from bridge.battle.orders import Evade, HelmOrder, LineUp
from bridge.battle.state import Battle, Ship
from bridge.core import odds
from bridge.core.dice import Part
from bridge.core.records import Event

from . import crew, marks, movement, weapons
from .rule import IN_ACTION, TO_NEXT_TURN, Figure, Rule

# The most successes that count.
EVADE_CAP, LINE_UP_CAP = 2, 3
MOST_MANEUVERS = 2


def why_no_order(battle: Battle, ship: Ship) -> str | None:
    """Return why a ship's helm could give no order in this Action even on their feet, or None."""
    if reason := crew.why_no_full_bridge(battle):
        return reason
    if ship.spec.immobile:
        return f"{ship.name} is immobile"
    if ship.tally.helm_order:
        return "the helm has given its order"
    return marks.why_forbidden(battle, ship, "move")


def why_not(battle: Battle, ship: Ship, order: HelmOrder) -> str | None:
    """Return why an Evade or a Line up is refused, or None."""
    if reason := why_no_order(battle, ship):
        return reason
    if not 0 <= order.maneuvers <= MOST_MANEUVERS:
        return f"it takes 0 to {MOST_MANEUVERS} Maneuvers"
    if isinstance(order, LineUp):
        if not ship.spec.weapons:
            return f"{ship.name} has no weapons"
        if reason := crew.why_not_target(battle, ship, order.target):
            return reason
    return movement.why_not_helm(battle, ship, order, order.maneuvers)


def spare_maneuvers(battle: Battle, ship: Ship) -> int:
    """Return the Maneuvers that a ship has beyond those for the shots that it could still fire."""
    has_shot = any(weapons.bearing_on(battle, ship, each) for each in battle.targets(ship))
    return max(0, ship.maneuvers - has_shot * max(0, crew.ship_actions_left(battle, ship)))


def free_maneuvers(battle: Battle, order: HelmOrder) -> int:
    """Return the most Maneuvers that an order is allowed to spend without costing a shot."""
    ship = battle.ships[order.ship]
    spare = range(min(MOST_MANEUVERS, spare_maneuvers(battle, ship)) + 1)
    return max(
        (n for n in spare if not why_not(battle, ship, evolve(order, maneuvers=n))), default=0
    )


def parts(battle: Battle, ship: Ship, order: HelmOrder) -> tuple[Part, ...]:
    """Return the dice of the helm's order: Wits + Helm Control."""
    return crew.traits(ship, order.officer, "wits", "helm_control")


def begin(battle: Battle, ship: Ship, order: HelmOrder, log: list[Event]) -> None:
    """Use up the helm's order for this turn, and the Maneuvers that it spends."""
    ship.tally.helm_order = True
    ship.maneuvers -= order.maneuvers


def cap(order: HelmOrder) -> int:
    """Return the most successes that count for the helm's order."""
    return EVADE_CAP if isinstance(order, Evade) else LINE_UP_CAP


def dice_for(order: HelmOrder, successes: int) -> int:
    """Return the dice that an Evade takes from each attack, or that a Line up adds to one."""
    return min(cap(order), successes) + order.maneuvers


@lru_cache(maxsize=16)
def _evade_mark(dice: int) -> Mark:
    """Return the mark of an Evade that takes so many dice from each attack."""
    effects = Effect("dice_against", -dice, ("attack",)), Effect("evades", ceil(dice / 2))
    return Mark("Evade", effects, TO_NEXT_TURN)


@lru_cache(maxsize=64)
def _line_up_mark(dice: int, target: str) -> Mark:
    """Return the mark of a Line up that adds so many dice to one attack at a target."""
    gain = Effect("dice", dice, ("attack",))
    return Mark("Line up", (gain,), TO_NEXT_TURN, once=True, other=target)


def result(
    battle: Battle, ship: Ship, order: Evade | LineUp, successes: int, log: list[Event]
) -> None:
    """Put the mark of an Evade or a Line up on the ship, unless it came to no dice."""
    dice = dice_for(order, successes)
    if isinstance(order, Evade):
        log.append(Evaded(ship.id, order.officer, dice, order.maneuvers))
        mark = _evade_mark(dice)
    else:
        log.append(LinedUp(ship.id, order.officer, order.target, dice, order.maneuvers))
        mark = _line_up_mark(dice, order.target)
    if dice:
        marks.put(ship, mark, [])


def _odds(battle: Battle, ship: Ship, order: HelmOrder, pool: int) -> Iterator[Figure]:
    """Yield the dice that the order takes from attacks or adds to one, on average."""
    unit = "dice off" if isinstance(order, Evade) else "extra dice"
    yield Figure(unit, odds.expected(pool, lambda n: dice_for(order, n)), "mean")


def _orders(battle: Battle, ship: Ship, officer: str) -> Iterator[HelmOrder]:
    """Yield an Evade, and a Line up on each target, for each number of Maneuvers."""
    if battle.rules.full_bridge and officer == crew.holder(ship, "helm") and not ship.spec.immobile:
        for maneuvers in range(MOST_MANEUVERS + 1):
            yield Evade(ship.id, officer, maneuvers=maneuvers)
            for target in battle.targets(ship) if ship.spec.weapons else ():
                yield LineUp(ship.id, officer, target.id, maneuvers=maneuvers)


_RULE = Rule(
    IN_ACTION,
    _orders,
    why_not,
    begin,
    "helm",
    parts,
    _odds,
    result=result,
    most=lambda _, __, order: cap(order),
)
RULES = {Evade: _RULE, LineUp: _RULE}

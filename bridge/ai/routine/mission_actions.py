"""The crew actions that tasks and known triggers add, and what triggers add to the others."""

from collections.abc import Iterator

from bridge.battle import orders as o
from bridge.battle.rules import crew, engine, hail, marks, systems, tasks
from bridge.battle.rules.boosts import INSIGHT_DICE
from bridge.battle.rules.registry import ORDERS
from bridge.battle.state import Battle, Ship

from . import task_work, trigger_values
from .objectives import Intent

RatedOrder = tuple[float, o.Order]
# What lowering the shields costs under fire, since it takes a crew action to raise them.
_LOWERED_SHIELDS_COST = 1.5
# With no enemy about, an idle officer may as well raise the shields or mend a harmful mark.
_TIDYING_VALUE = 0.1


def work_value(battle: Battle, order: o.Work, extra: int) -> float:
    """Return the value of an allowed order to work at a task, with `extra` dice on its roll."""
    ship, task = battle.ships[order.ship], tasks.task_of(battle, order)
    value = task_work.roll_value(battle, ship.side, task, engine.pool_size(battle, order) + extra)
    lowers = task.lowers_shields and not marks.named(ship, tasks.SHIELDS_LOWERED.name)
    return value - _LOWERED_SHIELDS_COST * bool(lowers and battle.enemies(ship))


def _only_for_triggers(battle: Battle, ship: Ship, officer: str) -> Iterator[o.Order]:
    """Yield the crew actions that are of use only for what they may set off."""
    has_enemies = bool(battle.enemies(ship))
    for target in battle.targets(ship):
        if "science" in crew.workable_stations(ship, officer):
            yield o.Scan(ship.id, officer, target.id)
        if officer in hail.speakers(battle, ship):
            yield o.Hail(ship.id, officer, target.id)
    if not has_enemies:
        yield from systems.orders(battle, ship, officer)


def _further_actions(
    battle: Battle, ship: Ship, free: list[str], with_courage: list[str], intent: Intent
) -> Iterator[RatedOrder]:
    """Yield the work at tasks, and the crew actions that no enemy gives a reason for."""
    for work in task_work.allowed_work(battle, ship, free) if intent.minds_tasks else ():
        yield work_value(battle, work, INSIGHT_DICE * (work.officer in with_courage)), work
    for officer in () if battle.enemies(ship) else free:
        for order in ORDERS[o.Mend].candidates(battle, ship, officer):
            yield _TIDYING_VALUE, order


def _provokes(battle: Battle, ship: Ship, order: o.Order) -> bool:
    """Return whether an order would use a system on a neutral, or on a neutral's object."""
    target = battle.ships.get(order.target) if isinstance(order, o.Use) else None
    if target is None or target is ship or battle.opposed(ship.side, target.side):
        return False
    return target.side in battle.neutrals or ship.side in battle.neutrals


def with_missions(
    battle: Battle,
    ship: Ship,
    rated: list[RatedOrder],
    free: list[str],
    with_courage: list[str],
    intent: Intent,
) -> list[RatedOrder]:
    """Add the crew actions of a mission to those rated, and to each what it may set off."""
    rated = [*rated, *_further_actions(battle, ship, free, with_courage, intent)]
    if not (trigger_values.awaits_crew_action(battle) or trigger_values.awaits_aftermath(battle)):
        return rated
    known = {order for _, order in rated}
    others = (order for officer in free for order in _only_for_triggers(battle, ship, officer))
    rated += [(0.0, order) for order in others if order not in known and not intent.at_peace]
    return [
        (value + trigger_values.crew_action_value(battle, order), order)
        for value, order in rated
        if not (ORDERS[type(order)].why_not(battle, ship, order) or _provokes(battle, ship, order))
    ]

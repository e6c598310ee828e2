"""Choosing crew actions: repairs, Scans, Hails, and dealing with intruders."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from bridge.battle.orders import Escape, Fight, Hail, Repair, RollOrder, Scan, ShrugOff, Treat
from bridge.battle.rules import (
    conditions,
    crew,
    geometry,
    hail,
    intruders,
    marks,
    repair,
    scan,
    treat,
)
from bridge.battle.rules.boosts import INSIGHT_DICE
from bridge.battle.rules.engine import pool_size
from bridge.battle.rules.rolls import size
from bridge.battle.rules.weapons import has_shots
from bridge.battle.specs import Weapon
from bridge.battle.state import Battle, Ship
from bridge.core import odds
from bridge.core.terms import TRACKS, weapon_index

from . import firepower
from .action_value import CONDITION_COSTS, OTHER_CONDITION_COST
from .firepower import DIE_VALUE
from .objectives import Intent
from .shared_orders import shared

_MORALE_VALUE = 2.5
_INTRUDER_DIE_VALUE = 1.0
_HEALTH_VALUE = 0.15
# With intruders aboard, Health is worth more the less of it an officer has.
_LAST_HEALTH_VALUE = 2.5
_FATAL_CONDITION_COST = 9.0
# Progress on a Condition is worth something even when it does not clear it.
_PROGRESS_SHARE = 0.3


@lru_cache(maxsize=4096)
def capped_mean(pool: int, cap: int) -> float:
    """Return a pool's mean successes when no more than `cap` count."""
    return sum([odds.at_least(pool, successes) for successes in range(1, cap + 1)])


@lru_cache(maxsize=1024)
def capped_margin(pool: int, against: int, cap: int) -> float:
    """Return the mean margin by which one pool beats another, when no more than `cap` count."""
    return sum([min(net, cap) * chance for net, chance in enumerate(odds.margins(pool, against))])


def _condition_cost(
    battle: Battle, ship: Ship, system: str, enemies: list[Ship], intent: Intent
) -> float:
    """Return what one of a ship's Conditions costs it, in boxes."""
    index = weapon_index(system)
    if index is None:
        if system == "hull" and ship.structure <= 2:
            return _FATAL_CONDITION_COST
        return (
            _FATAL_CONDITION_COST
            if system == "warp" and intent.fleeing
            else CONDITION_COSTS.get(system, OTHER_CONDITION_COST)
        )
    if not has_shots(ship, index):
        return 0.0
    return OTHER_CONDITION_COST + volley_gain(battle, ship, ship.spec.weapons[index], enemies)


def shrug_off(
    battle: Battle, ship: Ship, can_spend_courage: Callable[[str], bool], intent: Intent
) -> ShrugOff | None:
    """Return an order to clear the worst Condition with Courage, if that beats adding dice."""
    value, best = DIE_VALUE * INSIGHT_DICE, None
    for system in ship.conditions if battle.rules.escape_any_condition else ():
        if officer := next(
            filter(can_spend_courage, conditions.who_can_shrug_off(battle, ship, system)), ""
        ):
            cost = _condition_cost(battle, ship, system, battle.enemies(ship), intent)
            if cost > value:
                value, best = cost, ShrugOff(ship.id, officer, system)
    return best


def volley_gain(battle: Battle, ship: Ship, weapon: Weapon, enemies: list[Ship]) -> float:
    """Return what having this weapon back would add to the volley that is still to be fired."""
    gain = 0.0
    if not crew.why_no_ship_action(battle, ship):
        arms = firepower.armament(battle, ship)
        for enemy in enemies:
            now, mended = firepower.volley_values(battle, ship, enemy, [arms, (*arms, (weapon, 2))])
            gain = max(gain, mended - now)
    return gain


def box_value(battle: Battle, ship: Ship, track: str, enemies: list[Ship]) -> float:
    """Return the value of repairing one box. A shield that is about to be hit counts most."""
    if track == "structure":
        return 1.0
    exposed = any(e.id in battle.queue and geometry.arc_hit(e, ship) == track for e in enemies)
    # Speech dice that are waiting will refill shields for nothing.
    return 1.15 if exposed else 0.45 if ship.speech_dice else firepower.SHIELD_BOX_VALUE


def rate_actions(
    battle: Battle, ship: Ship, free: list[str], with_courage: list[str], intent: Intent
) -> Iterator[tuple[float, RollOrder]]:
    """Yield the rulebook's crew actions for the `free` officers, each with its value in boxes.

    Some may not be allowed. The officers `with_courage` will add Courage to their roll.
    """
    enemies = battle.enemies(ship)

    def dice(order: RollOrder) -> int:
        return pool_size(battle, order) + (INSIGHT_DICE if order.officer in with_courage else 0)

    repairers = [officer for officer in free if repair.is_qualified(ship, officer)]
    for system in ship.conditions:
        cost = _condition_cost(battle, ship, system, enemies, intent)
        needed = conditions.still_needed(battle, ship, system)
        orders: list[RollOrder] = [
            shared(Repair, ship.id, officer, system) for officer in repairers
        ]
        if station := conditions.own_station(ship, system):
            able = crew.able_to_work(ship, station, free)
            orders += [shared(Escape, ship.id, officer, system) for officer in able]
        for order in orders:
            pool = dice(order)
            if pool <= 0:
                continue
            cleared = odds.at_least(pool, needed)
            # An engineer is better kept for what nobody else can mend.
            spare = 0.8 if order.officer == ship.crew.posts["engineering"] and station else 1.0
            yield (
                spare * cost * (cleared + _PROGRESS_SHARE * (odds.at_least(pool, 1) - cleared)),
                order,
            )
    # On the full bridge, boxes, Scans and rattles are weighed beside the orders that rival them.
    usual = not battle.rules.full_bridge
    worn = TRACKS if repairers and usual else ()
    tracks = [track for track in worn if not repair.why_not_restore(battle, ship, track)]
    boxes = [
        (min(repair.CAP, ship.missing(track)), box_value(battle, ship, track, enemies), track)
        for track in tracks
    ]
    for officer in repairers if tracks else ():
        pool = dice(shared(Repair, ship.id, officer, tracks[0]))
        value, track = max([(capped_mean(pool, most) * each, t) for most, each, t in boxes])
        yield value, shared(Repair, ship.id, officer, track)
    yield from _rate_fights_and_treatment(battle, ship, free, dice)
    enemies = [enemy for enemy in enemies if not enemy.last_seen]
    if not enemies:
        return
    if usual and ship.spec.weapons and not marks.forbidding(battle, ship, "scan"):
        target = _likely_target(battle, ship, enemies, intent)
        for officer in (
            crew.able_to_work(ship, "science", free) if target.id not in ship.scans else ()
        ):
            order = shared(Scan, ship.id, officer, target.id)
            yield DIE_VALUE * capped_mean(dice(order), scan.CAP), order
    if not marks.forbidding(battle, ship, "hail"):
        for officer in hail.speakers(battle, ship):
            if officer in free:
                pool = dice(shared(Hail, ship.id, officer, enemies[0].id))
                yield from _rate_hails(battle, ship, officer, pool, enemies)


def _likely_target(battle: Battle, ship: Ship, enemies: list[Ship], intent: Intent) -> Ship:
    """Return the enemy that the ship will most likely fire at."""
    if len(enemies) == 1:
        return enemies[0]
    return max(
        enemies, key=lambda e: intent.priority(e) * firepower.current_volley_value(battle, ship, e)
    )


def _rate_hails(
    battle: Battle, ship: Ship, officer: str, pool: int, enemies: list[Ship]
) -> Iterator[tuple[float, RollOrder]]:
    """Yield an officer's demands for surrender and rattles, each with its value."""
    for enemy in enemies:
        against = size(hail.resistance(battle, enemy))
        if enemy.morale and not hail.why_not_demand(enemy):
            value = _MORALE_VALUE * capped_margin(pool, against, enemy.morale)
            yield value, Hail(ship.id, officer, enemy.id, "surrender")
        if not enemy.rattled and enemy.spec.weapons and not battle.rules.full_bridge:
            value = DIE_VALUE * capped_margin(pool, against, hail.RATTLE_CAP)
            yield value, shared(Hail, ship.id, officer, enemy.id, "rattle")


def _rate_fights_and_treatment(
    battle: Battle, ship: Ship, free: list[str], dice: Callable[[RollOrder], int]
) -> Iterator[tuple[float, RollOrder]]:
    """Yield the orders to fight intruders and to treat the wounded, each with its value."""
    aboard = intruders.aboard(battle, ship)
    for index in aboard:
        intruder = ship.intruders[index]
        for officer in free:
            fight = Fight(ship.id, officer, index)
            # Beating an intruder is worth all the harm it would do; a wound is a share of that.
            share = capped_mean(dice(fight), intruder.health) / intruder.health
            yield _INTRUDER_DIE_VALUE * (intruder.sabotage or intruder.pool) * share, fight
    for patient, state in ship.officers.items():
        if wounds := treat.wounds(ship, patient):
            value = _LAST_HEALTH_VALUE / state.health if aboard else _HEALTH_VALUE
            for officer in free:
                order = Treat(ship.id, officer, patient)
                yield value * capped_mean(dice(order), min(treat.CAP, wounds)), order

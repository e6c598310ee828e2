"""Choosing a weapon, a target and the system to call."""

from collections.abc import Iterator
from typing import NamedTuple

from bridge.battle.orders import Fire
from bridge.battle.rules import crew, geometry, marks, movement, rolls, systems, weapons
from bridge.battle.specs import Weapon
from bridge.battle.state import Battle, Ship
from bridge.core.terms import weapon_system

from . import firepower, helm
from .firepower import ANY_CONDITION, VOLLEY
from .objectives import Aims
from .style import Style

# What a Condition is worth on an enemy that has had its Action, and on one that has not
# and so can work on it at once.
_LASTING = {"engines": 3.0, "shields": 2.4, "sensors": 1.0, "comms": 1.0, "warp": 0.1, "hull": 1.4}
_AT_ONCE = _LASTING | {"engines": 1.0, "shields": 1.6, "hull": 1.3}
# The share of a weapon's reply that knocking it out prevents, as its gunner may mend it first.
_SILENCED = 0.3
_STOPS_A_RUNNER = 16.0
_MENDED_IN_TIME = 0.3
_DELAYS_A_RUNNER = 2.5
# A kill with the first shot frees the second for another enemy.
_NEXT_TARGET = 4.0
# For each Speech die that a broken shield generator keeps from becoming a box.
_RECHARGE = 0.25
# A Condition that is there already can only have its progress wiped.
_PROGRESS = 0.3
# One of a class's own systems, which counts double if it is always on.
_OWN_SYSTEM = 0.9


def _loss(battle: Battle, ship: Ship, target: Ship, weapon: int) -> float:
    """How much weaker the target's reply would be without one of its weapons."""
    full = firepower.as_it_stands(battle, target, ship)
    rest = firepower.armament(battle, target, without=weapon)
    return full - firepower.as_it_stands(battle, target, ship, rest)


def aim_worths(battle: Battle, ship: Ship, target: Ship, aims: Aims) -> dict[str, float]:
    """What each of the target's Conditions would be worth to this ship."""
    to_act = target.id in battle.queue
    worths = dict(_AT_ONCE if to_act else _LASTING)
    worths["shields"] += _RECHARGE * len(target.speech_dice if to_act else target.speech_next)
    if target.spec.immobile:
        worths["engines"] = 0.2
    if target.minor:
        worths["comms"] = 0.2
        worths["shields"] /= 2
    if movement.jumps(battle, target):
        worths["warp"] = _STOPS_A_RUNNER * (_MENDED_IN_TIME if to_act else 1)
    elif helm.spooling(battle, target):
        # Its engineer has a turn for the drive, but with no engines it cannot get clear.
        worths["warp"] = _DELAYS_A_RUNNER
        worths["engines"] += _DELAYS_A_RUNNER
    if target.id in aims.spared:
        del worths["hull"]
    for key, own in target.spec.own_systems.items():
        worths[key] = _OWN_SYSTEM * (systems.uses_left(target, key) != 0) * (1 + (not own.target))
    for index in weapons.trained_on(battle, target, ship) if to_act else ():
        worths[weapon_system(index)] = _SILENCED * _loss(battle, ship, target, index)
    for system, progress in target.conditions.items():
        if system in worths:
            worths[system] *= _PROGRESS * progress
    return worths


class RatedShot(NamedTuple):
    """A shot to fire now. Its worth is per shot, counting the one that would follow it."""

    worth: float
    order: Fire
    # Whether the extra dice join this shot, or wait for the next.
    boosted: bool


def rated_shots(
    battle: Battle, ship: Ship, officer: str, shots: int, extra: int, style: Style, aims: Aims
) -> Iterator[RatedShot]:
    """The best way to open fire on each enemy, with `extra` dice for one of the `shots`."""
    rules, enemies = battle.rules, battle.enemies(ship)
    freed = _NEXT_TARGET if shots > 1 and len(enemies) > 1 else 0.0
    for target in enemies:
        dice = rolls.size(weapons.gunnery(battle, ship, officer, target))
        distance = geometry.distance(ship, target)
        if not (first_choices := weapons.open_to(battle, ship, target)):
            continue
        arms = {
            i: firepower.against(battle, ship, ship.spec.weapons[i], target)
            for i in weapons.trained_on(battle, ship, target)
        }
        pools = {
            i: dice + weapons.weapon_dice(w, distance, rules.range_penalty) for i, w in arms.items()
        }
        worths, habit = aim_worths(battle, ship, target, aims), style.always_aim
        aim = habit if habit in target.spec.systems else max(worths, key=worths.__getitem__)
        shield = firepower.guard(battle, target, geometry.arc_hit(ship, target))
        boxes = shield, target.structure, rules.scatter_at
        options = []
        for index in first_choices:
            weapon, pool = arms[index], pools[index]
            again = firepower.times(battle, ship, index) > 1
            nexts = first_choices if again else [i for i in pools if i != index]
            nexts = nexts if shots > 1 else []
            splits = (extra, 0) if extra and nexts else (extra,)
            # A one-use shelter will take this shot, so no dice are spent on it.
            for now in (0,) if marks.blocking(battle, target, weapon.kind, ship.id) else splits:
                load = weapon, max(0, pool + now)
                first = firepower.shot(*load, *boxes)
                worth = _worth(weapon, first, worths.get(aim, 0.0)) + freed * first.kill
                then = [(arms[i], max(0, pools[i] + extra - now)) for i in nexts]
                more = [
                    _worth(second[0], firepower.follow_up(load, second, *boxes), ANY_CONDITION)
                    for second in then
                ]
                options.append((worth + max([0.0, *more]), now == extra, index))
        worth, boosted, index = max(options)
        order = Fire(ship.id, officer, target.id, index, aim)
        yield RatedShot(aims.priority(target) * worth / min(shots, VOLLEY), order, boosted)


def _worth(weapon: Weapon, shot: firepower.Shot, condition: float) -> float:
    return shot.worth + condition * shot.condition - firepower.SALVO * (weapon.kind == "missile")


def who_fires(ship: Ship, officers: tuple[str, ...]) -> str | None:
    """The gunner or, if they are prone, the best officer who can cover for them."""
    own = crew.holder(ship, "tactical")
    if not ship.officers[own].prone:
        return own if own in officers and not ship.officers[own].away else None
    able = [officer for officer in officers if not weapons.why_not_gunner(ship, officer)]
    return max(able, key=lambda one: crew.pool(ship, one, "intelligence", "tactics"), default=None)

"""Choosing a weapon, a target and the system to call."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bridge.battle.orders import Fire, FireBlind
from bridge.battle.rules import (
    conditions,
    crew,
    engine,
    geometry,
    marks,
    movement,
    rolls,
    systems,
    weapons,
)
from bridge.battle.rules.damage import CONDITION_THROUGH
from bridge.battle.specs import HitRules, Weapon
from bridge.battle.state import Battle, Ship
from bridge.core.terms import weapon_system

from . import firepower, helm, objects, shot_effects, trigger_values
from .firepower import CONDITION_VALUE, DIE_VALUE, KILL_VALUE, SPEECH_DIE_VALUE, VOLLEY_SHOTS
from .objectives import Intent
from .shared_orders import shared
from .style import Style

# What a Condition is worth on an enemy that has had its Action, and on one that has not
# and so can work on it at once.
_CONDITION_VALUES = {
    "engines": 3.0,
    "shields": 2.4,
    "sensors": 1.0,
    "comms": 1.0,
    "warp": 0.1,
    "hull": 1.4,
}
_CONDITION_VALUES_BEFORE_ACTION = _CONDITION_VALUES | {"engines": 1.0, "shields": 1.6, "hull": 1.3}
# The share of a weapon's reply that knocking it out prevents, as its gunner may mend it first.
_SILENCED_SHARE = 0.3
_STOPS_A_RUNNER = 16.0
_MENDED_IN_TIME = 0.3
_DELAYS_A_RUNNER = 2.5
# A kill with the first shot frees the second for another enemy.
_FREED_SHOT_VALUE = 4.0
# For each Speech die that a broken shield generator keeps from becoming a box.
_BLOCKED_RECHARGE_VALUE = 0.25
# A Condition that is there already can only have its progress wiped.
_PROGRESS_SHARE = 0.3
# One of a class's own systems, which counts double if it is always on.
_OWN_SYSTEM_VALUE = 0.9
# Mending a weapon takes one of the three crew actions, for which the full bridge has other uses.
_CREW_ACTION_VALUE = 1.0


def _threats_of_weapons(battle: Battle, ship: Ship, target: Ship) -> Iterator[tuple[int, float]]:
    """Yield each of the target's weapons that bears, with how much it adds to its reply."""
    if bearing := weapons.bearing_on(battle, target, ship):
        choices = [firepower.armament(battle, target, without) for without in (None, *bearing)]
        full, *rests = firepower.volley_values(battle, target, ship, choices)
        yield from zip(bearing, [full - rest for rest in rests], strict=True)


def aim_values(battle: Battle, ship: Ship, target: Ship, intent: Intent) -> dict[str, float]:
    """Return the value of giving the target a Condition, for each system that can be aimed at."""
    if target.is_object:
        return {"hull": 0.0}
    to_act = target.id in battle.queue
    values = dict(_CONDITION_VALUES_BEFORE_ACTION if to_act else _CONDITION_VALUES)
    values["shields"] += _BLOCKED_RECHARGE_VALUE * len(
        target.speech_dice if to_act else target.speech_next
    )
    if target.spec.immobile:
        values["engines"] = 0.2
    if target.minor:
        values["comms"] = 0.2
        values["shields"] /= 2
    if movement.would_jump(battle, target):
        values["warp"] = _STOPS_A_RUNNER * (_MENDED_IN_TIME if to_act else 1)
    elif helm.is_spooling(battle, target):
        # Its engineer has a turn for the drive, but with no engines it cannot get clear.
        values["warp"] = _DELAYS_A_RUNNER
        values["engines"] += _DELAYS_A_RUNNER
    for key, own in target.spec.own_systems.items():
        values[key] = (
            _OWN_SYSTEM_VALUE * (systems.uses_left(target, key) != 0) * (1 + (not own.target))
        )
    for index, threat in _threats_of_weapons(battle, ship, target) if to_act else ():
        values[weapon_system(index)] = _SILENCED_SHARE * threat
    for system, gain in _full_bridge_gains(battle, ship, target):
        values[system] = values.get(system, 0.0) + gain
    for system, progress in target.conditions.items():
        if system in values:
            values[system] *= _PROGRESS_SHARE * progress
    if target.id in intent.spared:
        del values["hull"]
    if battle.delayed:
        for system, gain in trigger_values.calling_off_values(battle, ship.side, target).items():
            if system:
                values[system] = values.get(system, 0.0) + gain
    return {key: each * conditions.can_suffer(battle, target, key) for key, each in values.items()}


def _full_bridge_gains(battle: Battle, ship: Ship, target: Ship) -> Iterator[tuple[str, float]]:
    """Yield the systems whose Conditions cost a target more on the full bridge, and how much."""
    if not battle.rules.full_bridge:
        return
    yield "sensors", DIE_VALUE * conditions.LOST_TRACK_DICE * bool(target.spec.weapons)
    yield "comms", SPEECH_DIE_VALUE * conditions.speech_dice_at_stake(target)
    yield "hull", _finishing_breach_value(battle, ship, target)
    for index in weapons.bearing_on(battle, target, ship):
        yield weapon_system(index), _CREW_ACTION_VALUE


def _finishing_breach_value(battle: Battle, ship: Ship, target: Ship) -> float:
    """Return what a breach from the Action's last shot gains by burning the target's last box."""
    if target.id in battle.queue or min(ship.maneuvers, crew.ship_actions_left(battle, ship)) != 1:
        return 0.0
    gunner, gains = crew.holder(ship, "tactical"), [0.0]
    arc = geometry.arc_hit(ship, target)
    shield = shot_effects.effective_shield(battle, target, arc)
    hits = shot_effects.hit_rules(battle, target, arc)
    for index in weapons.bearing_on(battle, ship, target):
        pool = engine.pool_size(battle, Fire(ship.id, gunner, target.id, index, "hull"))
        now, weaker = (
            weapons.shot_odds(
                ship.spec.weapons[index], pool, shield, target.structure - burnt, 0, hits
            )
            for burnt in (0, 1)
        )
        if target.structure > CONDITION_THROUGH and now.condition > now.kill:
            gains.append(KILL_VALUE * (weaker.kill - now.kill) / (now.condition - now.kill))
    return max(gains)


class RatedShot(NamedTuple):
    """A shot to fire now, with its value per shot, counting the one that would follow it."""

    value: float
    order: Fire | FireBlind
    # Whether the extra dice join this shot, or wait for the next.
    boosted: bool


class _Gun(NamedTuple):
    """A weapon that bears on a target, with its index and the dice of its shot."""

    number: int
    weapon: Weapon
    pool: int
    # It can fire the second shot too; a one-use shelter will take its shot.
    repeats: bool
    is_sheltered: bool
    # What its shot would set off, in the scale of the target's boxes.
    set_off: float


@lru_cache(maxsize=4096)
def _openings(
    guns: tuple[_Gun, ...], boxes: tuple[int, int, HitRules], extra: int, has_two: bool
) -> list[tuple[_Gun, firepower.ShotValue, float, bool]]:
    """List each first shot: its gun, its rating, the best second's value, and if it has `extra`."""
    found = []
    for gun in guns:
        nexts = [each for each in guns if has_two and (gun.repeats or each is not gun)]
        splits = (extra, 0) if extra and nexts else (extra,)
        # No dice are spent on a shot that a shelter will take.
        for now in (0,) if gun.is_sheltered else splits:
            first, more = (gun.weapon, max(0, gun.pool + now)), 0.0
            for each in nexts:
                second = each.weapon, max(0, each.pool + extra - now)
                then = firepower.rate_second_shot(first, second, *boxes)
                more = max(more, _total_value(each.weapon, then, CONDITION_VALUE) + each.set_off)
            found.append((gun, firepower.rate_shot(*first, *boxes), more, now == extra))
    return found


def rated_shots(
    battle: Battle, ship: Ship, officer: str, shots: int, extra: int, style: Style, intent: Intent
) -> Iterator[RatedShot]:
    """Yield the best way to open fire on each target, with `extra` dice for one of the `shots`."""
    rules, targets = battle.rules, [(each, intent.priority(each)) for each in battle.enemies(ship)]
    if intent.twists:
        things = objects.to_attack(battle, ship, intent)
        targets += [(battle.ships[key], weight) for key, weight in things.items()]
    freed = _FREED_SHOT_VALUE if shots > 1 and len(targets) > 1 else 0.0
    for target, weight in targets:
        if not (able := weapons.allowed_against(battle, ship, target)):
            continue
        values, habit = aim_values(battle, ship, target, intent), style.always_aim
        aim = habit if habit in target.spec.systems else max(values, key=values.__getitem__)
        dice = rolls.size(weapons.gunnery(battle, ship, officer, target))
        distance, guns = geometry.distance(ship, target), []
        for index in able:
            weapon = shot_effects.effective_weapon(battle, ship, ship.spec.weapons[index], target)
            pool = dice + weapons.weapon_dice(weapon, distance, rules.range_penalty)
            pool += weapons.defiance(battle, ship, target, index)
            set_off = 0.0
            if intent.twists:
                shot = shared(Fire, ship.id, officer, target.id, index, aim)
                set_off = trigger_values.shot_value(battle, shot, max(0, pool)) / weight
            repeats = firepower.shots_allowed(battle, ship, index) > 1
            is_sheltered = marks.blocking(battle, target, weapon.kind, ship.id) is not None
            guns.append(_Gun(index, weapon, pool, repeats, is_sheltered, set_off))
        arc = geometry.arc_hit(ship, target)
        shield = shot_effects.effective_shield(battle, target, arc)
        boxes = shield, target.structure, shot_effects.hit_rules(battle, target, arc)
        options = _openings(tuple(guns), boxes, extra, shots > 1)
        condition = values.get(aim, 0.0)
        value, boosted, index = max(
            [
                (
                    _total_value(gun.weapon, first, condition)
                    + freed * first.kill
                    + gun.set_off
                    + more,
                    boosted,
                    gun.number,
                )
                for gun, first, more, boosted in options
            ]
        )
        order = shared(Fire, ship.id, officer, target.id, index, aim)
        yield RatedShot(weight * value / min(shots, VOLLEY_SHOTS), order, boosted)


def _total_value(weapon: Weapon, shot: firepower.ShotValue, condition: float) -> float:
    """Return a shot's value with its Condition's added, less the cost of any salvo."""
    return (
        shot.value + condition * shot.condition - firepower.SALVO_COST * (weapon.kind == "missile")
    )


def who_fires(ship: Ship, officers: tuple[str, ...]) -> str | None:
    """Return the gunner or, if they are prone, the best of `officers` who can cover for them."""
    own = crew.holder(ship, "tactical")
    if not ship.officers[own].prone:
        return own if own in officers and not ship.officers[own].away else None
    able = [officer for officer in officers if not weapons.why_not_gunner(ship, officer)]
    return max(able, key=lambda one: crew.pool(ship, one, "intelligence", "tactics"), default=None)

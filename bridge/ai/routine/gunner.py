"""Choosing a weapon, a target and the system to call."""

from collections.abc import Iterator
from typing import NamedTuple

from bridge.battle.orders import Fire
from bridge.battle.rules import crew, geometry, movement, weapons
from bridge.battle.specs import Weapon
from bridge.battle.state import Battle, Ship
from bridge.core.terms import SYSTEMS, weapon_system

from . import firepower, helm
from .firepower import ANY_CONDITION, VOLLEY
from .objectives import Aims
from .style import Style

_STOPS_A_RUNNER = 16.0
_MENDED_IN_TIME = 0.3
_DELAYS_A_RUNNER = 2.5
# A kill with the first shot frees the second for another enemy.
_NEXT_TARGET = 4.0
# For each Speech die that a broken shield generator keeps from becoming a box.
_RECHARGE = 0.25
# A Condition that is there already can only have its progress wiped.
_PROGRESS = 0.3


def _losses(battle: Battle, ship: Ship, target: Ship) -> Iterator[float]:
    """For each of the target's weapons, how much weaker its reply would be without it."""
    arcs, full = geometry.arcs_bearing(target, ship), None
    for index, weapon in enumerate(target.spec.weapons):
        if weapon.arc not in arcs or weapons.why_not_ready(battle, target, index):
            yield 0.0
            continue
        full = full or firepower.as_it_stands(
            battle, target, ship, firepower.armament(battle, target)
        )
        rest = firepower.armament(battle, target, without=index)
        yield full - firepower.as_it_stands(battle, target, ship, rest)


def aim_worths(
    battle: Battle, ship: Ship, target: Ship, style: Style, aims: Aims
) -> dict[str, float]:
    """What each of the target's Conditions would be worth to this ship."""
    to_act = target.id in battle.queue
    worth_of = style.at_once if to_act else style.lasting
    worths = {system: worth_of[system] for system in SYSTEMS}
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
    for index, loss in enumerate(_losses(battle, ship, target) if to_act else ()):
        worths[weapon_system(index)] = style.silenced * loss
    for system, progress in target.conditions.items():
        if system in worths:
            worths[system] *= _PROGRESS * progress
    return worths


def _best_aim(
    battle: Battle, ship: Ship, target: Ship, style: Style, aims: Aims
) -> tuple[str, float]:
    worths = aim_worths(battle, ship, target, style, aims)
    habit = style.always_aim
    aim = habit if habit in target.spec.systems else max(worths, key=worths.__getitem__)
    return aim, worths.get(aim, 0.0)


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
        arcs, hit = geometry.aspect(ship.band, ship.facing, target.band, target.facing)
        dice = sum([n for _, n in weapons.gunnery(battle, ship, officer, target)])
        distance = geometry.distance(ship, target)
        pools = {
            index: dice + weapon.bonus + weapons.range_dice(weapon, distance, rules.range_penalty)
            for index, weapon in enumerate(ship.spec.weapons)
            if weapon.arc in arcs and not weapons.why_not_ready(battle, ship, index)
        }
        if not pools:
            continue
        aim, condition = _best_aim(battle, ship, target, style, aims)
        boxes = target.boxes[hit], target.structure, rules.scatter_at
        options = []
        for index, pool in pools.items():
            weapon = ship.spec.weapons[index]
            again = firepower.times(battle, ship, index) > 1
            nexts = [i for i in pools if again or i != index] if shots > 1 else []
            for now in (extra, 0) if extra and nexts else (extra,):
                load = weapon, max(0, pool + now)
                first = firepower.shot(*load, *boxes)
                worth = _worth(weapon, first, condition) + freed * first.kill
                then = [(ship.spec.weapons[i], max(0, pools[i] + extra - now)) for i in nexts]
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
        return own if own in officers else None
    able = [officer for officer in officers if not weapons.why_not_gunner(ship, officer)]

    def dice(officer: str) -> int:
        return sum([count for _, count in crew.traits(ship, officer, "intelligence", "tactics")])

    return max(able, key=dice, default=None)

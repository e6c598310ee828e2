"""Choosing a weapon, a target and the system to call."""

from collections.abc import Iterator

from ..orders import Fire
from ..rules import crew, geometry, weapons
from ..state import Battle, Ship
from ..terms import SYSTEMS, weapon_system
from . import firepower
from .aims import Aims
from .style import Style

_STOPS_A_RUNNER = 8.0
# A Condition that is there already can only have its progress wiped.
_PROGRESS = 0.3


def aim_worths(
    battle: Battle, ship: Ship, target: Ship, style: Style, aims: Aims
) -> dict[str, float]:
    """What each of the target's Conditions would be worth to this ship."""
    worth_of = style.at_once if target.id in battle.queue else style.lasting
    worths = {system: worth_of[system] for system in SYSTEMS}
    if target.spec.immobile:
        worths["engines"] = 0.2
    if target.minor:
        worths["comms"] = 0.2
        worths["shields"] /= 2
    if target.spooled or target.id in aims.runners:
        worths["warp"] = _STOPS_A_RUNNER
    if target.id in aims.spared:
        del worths["hull"]
    arms = firepower.armament(battle, target)
    arcs, full = geometry.arcs_bearing(target, ship), None
    for index, weapon in enumerate(target.spec.weapons):
        loss = 0.0
        if weapon.arc in arcs and not weapons.why_not_ready(battle, target, index):
            full = full or firepower.as_it_stands(battle, target, ship, arms)
            rest = firepower.armament(battle, target, without=index)
            loss = full - firepower.as_it_stands(battle, target, ship, rest)
        worths[weapon_system(index)] = worth_of["weapon"] * loss
    for system, progress in target.conditions.items():
        if system in worths:
            worths[system] *= _PROGRESS * progress
    return worths


def _best_aim(
    battle: Battle, ship: Ship, target: Ship, style: Style, aims: Aims
) -> tuple[str, float]:
    worths = aim_worths(battle, ship, target, style, aims)
    aim = style.always_aim if style.always_aim in worths else max(worths, key=worths.__getitem__)
    return aim, worths[aim]


def rated_shots(
    battle: Battle, ship: Ship, officer: str, extra: int, style: Style, aims: Aims
) -> Iterator[tuple[float, Fire]]:
    """Each weapon that bears on each enemy, called on its best system, with `extra` dice."""
    rules = battle.rules
    for target in battle.enemies(ship):
        arcs, hit = geometry.aspect(ship.band, ship.facing, target.band, target.facing)
        ready = [
            (index, weapon)
            for index, weapon in enumerate(ship.spec.weapons)
            if weapon.arc in arcs and not weapons.why_not_ready(battle, ship, index)
        ]
        if not ready:
            continue
        aim, condition = _best_aim(battle, ship, target, style, aims)
        dice = extra + sum([n for _, n in weapons.gunnery(battle, ship, officer, target)])
        distance = geometry.distance(ship, target)
        for index, weapon in ready:
            pool = dice + weapon.bonus + weapons.range_dice(weapon, distance, rules.range_penalty)
            shot = firepower.shot(
                weapon, max(0, pool), target.boxes[hit], target.structure, rules.scatter_at
            )
            worth = aims.priority(target) * (shot.worth + condition * shot.condition)
            worth -= firepower.SALVO * (weapon.kind == "missile")
            yield worth, Fire(ship.id, officer, target.id, index, aim)


def who_fires(ship: Ship, officers: tuple[str, ...]) -> str | None:
    """The gunner or, if they are prone, the best officer who can cover for them."""
    own = crew.holder(ship, "tactical")
    if not ship.officers[own].prone:
        return own if own in officers else None
    able = [officer for officer in officers if not weapons.why_not_gunner(ship, officer)]

    def dice(officer: str) -> int:
        return sum([count for _, count in crew.traits(ship, officer, "intelligence", "tactics")])

    return max(able, key=dice, default=None)

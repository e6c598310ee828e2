"""The exact distribution of what a ship's shots of one Action do to their target."""

from collections import defaultdict
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from bridge.battle.rules import weapons
from bridge.battle.rules.damage import impact
from bridge.battle.specs import HitRules

from . import firepower
from .firepower import CONDITION_VALUE, AimedShot
from .shot_effects import Armament

_ENDLESS = 999


class DamageTotal(NamedTuple):
    """One total of damage, its chance, and the mean number of each effect that comes with it."""

    damage: int
    chance: float
    first_condition: float
    second_condition: float
    rocked: float
    scatters: float


@lru_cache(maxsize=16384)
def damage_totals(
    aimed_shots: tuple[AimedShot, ...], shield: int, hits: HitRules
) -> tuple[DamageTotal, ...]:
    """Return every total of damage that these shots may deal to a shield, the least first."""
    paths = {(0, 0, False, 0): 1.0}
    for aimed_shot in aimed_shots:
        before, paths = paths, defaultdict(float)
        for (total, begun, rocked, n), p in before.items():
            for dealt, q in firepower.damage_odds(*aimed_shot):
                hit = impact(dealt, max(0, shield - total), _ENDLESS, hits)
                begins = min(2, begun + hit.condition)
                paths[total + dealt, begins, rocked or hit.rocked, n + hit.scatter] += p * q
    sums: dict[int, list[float]] = {}
    for (total, begun, rocked, scatters), p in paths.items():
        row = sums.setdefault(total, [0.0] * 5)
        for at, value in enumerate((1, begun > 0, begun > 1, rocked, scatters)):
            row[at] += p * value
    whole = sum([row[0] for row in sums.values()])
    return tuple(
        DamageTotal(total, p / whole, one / p, two / p, rocks / p, more / p)
        for total, (p, one, two, rocks, more) in sorted(sums.items())
    )


class Guns(NamedTuple):
    """A ship's weapons and dice. `edge` dice join its first shot, and `extra` any one shot."""

    arms: Armament
    dice: int
    edge: int
    extra: int
    shots: int


@lru_cache(maxsize=65536)
def best_shots(
    guns: Guns, distance: int, shield: int, structure: int, rules: tuple[int, HitRules]
) -> tuple[AimedShot, ...]:
    """Return the shots that a good gunner would fire. `rules` comes from `firepower.rules_key`."""
    ready = [
        (weapon, guns.dice + weapons.weapon_dice(weapon, distance, rules[0]))
        for weapon, times in guns.arms
        for _ in range(min(times, guns.shots))
    ]
    target = shield, structure, rules[1]

    def rated(aimed_shots: tuple[AimedShot, ...]) -> float:
        shots = [firepower.rate_shot(*aimed_shots[0], *target)]
        shots += [
            firepower.rate_second_shot(aimed_shots[0], second, *target)
            for second in aimed_shots[1:]
        ]
        return sum([shot.value + CONDITION_VALUE * shot.condition for shot in shots])

    choices: list[tuple[AimedShot, ...]]
    if guns.shots < 2 or len(ready) < 2:
        choices = [((weapon, max(0, pool + guns.edge + guns.extra)),) for weapon, pool in ready]
    else:
        choices = [
            ((a, max(0, first + guns.edge + now)), (b, max(0, second + guns.extra - now)))
            for (a, first), (b, second) in dict.fromkeys(permutations(ready, 2))
            for now in dict.fromkeys((guns.extra, 0))
        ]
    best = max(choices, key=rated, default=())
    # Under a higher action_limit, a beam that can repeat takes the shots beyond the second.
    beams = [
        (w, max(0, pool)) for w, pool in ready if w.kind == "beam" and ready.count((w, pool)) > 1
    ]
    again = sorted(beams, key=lambda aimed_shot: aimed_shot[1])[-1:]
    return (*best, *again * (guns.shots - 2))

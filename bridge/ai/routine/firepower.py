"""What shots are worth in Structure boxes, from the exact odds and the rules' own functions."""

from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from bridge.battle.effects import Effect, Mark
from bridge.battle.rules import crew, damage, marks, rolls, speech, weapons
from bridge.battle.rules.damage import impact
from bridge.battle.specs import Weapon
from bridge.battle.state import Battle, Ship
from bridge.core import odds
from bridge.core.terms import ARCS, BANDS, Arc

from . import postures
from .postures import POSTURES, Posture

SHIELD_BOX = 0.6
_ROCKED = 0.8
_SCATTER = 1.2
KILL = 8.0
ANY_CONDITION = 1.8
# Keeps the last salvos for shots that deserve them.
SALVO = 0.25
# Beyond this much Structure a volley seldom kills, so the tables treat it all alike.
_STURDY = 11
_NEGLIGIBLE = 0.001
VOLLEY = 2
# It takes this many dice to add a point to a beam's damage, on average.
_DICE_A_POINT = 3
# How much each box's worth of a volley weakens the reply, by Conditions and fallen officers.
_SHOCK = 0.03


class Shot(NamedTuple):
    worth: float
    condition: float
    kill: float
    absorbed: float


@lru_cache(maxsize=16384)
def shot(weapon: Weapon, pool: int, shield: int, structure: int, scatter_at: int) -> Shot:
    """A shot's worth, apart from the Condition that it is called on."""
    worth = condition = kill = absorbed = 0.0
    most = shield + structure if weapon.kind == "beam" else 1
    for successes, chance in enumerate(odds.distribution(pool, most)):
        hit = impact(weapons.damage_dealt(weapon, successes), shield, structure, scatter_at)
        absorbed += chance * hit.absorbed
        if hit.kill:
            kill += chance
        elif hit.through:
            worth += chance * (hit.through + _ROCKED * hit.rocked + _SCATTER * hit.scatter)
            condition += chance * hit.condition
    worth += SHIELD_BOX * absorbed + kill * (structure + KILL)
    return Shot(worth, condition, kill, absorbed)


# A weapon that can fire, and how many times this turn.
Armament = tuple[tuple[Weapon, int], ...]


def times(battle: Battle, ship: Ship, index: int) -> int:
    """How many shots of a volley a weapon that is ready can fire."""
    return 1 if battle.rules.weapon_fires_once or ship.salvos[index] == 1 else VOLLEY


def armament(battle: Battle, ship: Ship, without: int | None = None) -> Armament:
    """The weapons that are ready now. Those knocked out are left out, though repair may come."""
    arms, ready = ship.spec.weapons, weapons.ready(battle, ship)
    return tuple([(arms[at], times(battle, ship, at)) for at in ready if at != without])


def against(battle: Battle, ship: Ship, weapon: Weapon, target: Ship) -> Weapon:
    """A weapon as good as this one is against that target, once effects on its kind are counted."""
    if marks.is_plain(battle, ship) and marks.is_plain(battle, target):
        return weapon
    dice = rolls.size(marks.dice(battle, ship, weapon.kind, target))
    found = damage.soaking(battle, target, "fore", weapon.kind)
    soak = sum([effect.amount for mark, effect in found if _is_armour(mark, effect)])
    if weapon.kind == "beam":
        return _changed(weapon, dice - _DICE_A_POINT * soak, 0)
    return _changed(weapon, dice, min(soak, weapon.damage))


def _is_armour(mark: Mark, effect: Effect) -> bool:
    """Soak that meets every hit weakens the weapon. Any other is counted as boxes of shield."""
    return not mark.once and not {*effect.on} & {*ARCS}


@lru_cache(maxsize=1024)
def _changed(weapon: Weapon, dice: int, soak: int) -> Weapon:
    return evolve(weapon, bonus=weapon.bonus + dice, damage=weapon.damage - soak)


def aimed(battle: Battle, ship: Ship, arms: Armament, target: Ship) -> Armament:
    """Those weapons that can hit a target, each as it would."""
    if marks.is_plain(battle, ship) and marks.is_plain(battle, target):
        return arms
    return tuple(
        [
            (against(battle, ship, weapon, target), shots)
            for weapon, shots in arms
            if not weapons.why_blocked(battle, ship, weapon, target)
        ]
    )


def guard(battle: Battle, target: Ship, arc: Arc, regained: int = 0) -> int:
    """What stands between a shot and the Structure, after so many boxes have come back."""
    if marks.is_plain(battle, target):
        return target.boxes[arc] + regained
    found = damage.soaking(battle, target, arc, "beam")
    soak = sum([effect.amount for mark, effect in found if not _is_armour(mark, effect)])
    return soak + (0 if damage.shields_down(battle, target) else target.boxes[arc] + regained)


def spared(battle: Battle, target: Ship, by: str) -> int:
    """How many of a volley's Conditions would fail."""
    mark = marks.blocking(battle, target, "condition", by)
    return 0 if mark is None else 1 if mark.once and not mark.other else VOLLEY


@lru_cache(maxsize=1024)
def damage_odds(weapon: Weapon, pool: int) -> tuple[tuple[int, float], ...]:
    chances: dict[int, float] = {}
    for successes, chance in enumerate(odds.distribution(pool, 2 * _STURDY)):
        dealt = weapons.damage_dealt(weapon, successes)
        chances[dealt] = chances.get(dealt, 0.0) + chance
    return tuple([entry for entry in chances.items() if entry[1] > _NEGLIGIBLE])


# A weapon and the dice that it is fired with.
Load = tuple[Weapon, int]


@lru_cache(maxsize=8192)
def follow_up(first: Load, second: Load, shield: int, structure: int, scatter_at: int) -> Shot:
    """The second shot of a volley, averaged over what the first may leave of the target."""
    worth = condition = kill = absorbed = 0.0
    for dealt, chance in damage_odds(*first):
        hit = impact(dealt, shield, structure, scatter_at)
        if not hit.kill:
            then = shot(*second, shield - hit.absorbed, structure - hit.through, scatter_at)
            worth += chance * then.worth
            condition += chance * then.condition
            kill += chance * then.kill
            absorbed += chance * then.absorbed
    return Shot(worth, condition, kill, absorbed)


# For 0, 1 and 2 shots: what they are worth, and the chance that they finish the target.
Volley = tuple[tuple[float, float], ...]


@lru_cache(maxsize=8192)
def volley(
    arms: Armament, dice: int, distance: int, shield: int, structure: int, rules: tuple[int, int]
) -> Volley:
    """The best shots of these weapons. `rules` is the range penalty and `scatter_at`."""
    loaded = [
        (weapon, max(0, dice + weapons.weapon_dice(weapon, distance, rules[0])))
        for weapon, shots in arms
        for _ in range(shots)
    ]
    return _best_volley(tuple(loaded), shield, structure, rules[1])


@lru_cache(maxsize=4096)
def _best_volley(loaded: tuple[Load, ...], shield: int, structure: int, scatter_at: int) -> Volley:
    nothing = 0.0, 0.0
    if not loaded:
        return nothing, nothing, nothing

    def best(choices: list[Load], boxes: int) -> tuple[float, Shot, int]:
        shots = [shot(*choice, boxes, structure, scatter_at) for choice in choices]
        return max([(s.worth + ANY_CONDITION * s.condition, s, i) for i, s in enumerate(shots)])

    rest = list(loaded)
    worth, first, index = best(rest, shield)
    opening, one = rest.pop(index), (worth, first.kill)
    if not rest:
        return nothing, one, one
    more, second, index = best(rest, shield - round(first.absorbed))
    kill = first.kill
    if structure < _STURDY:
        kill += follow_up(opening, rest[index], shield, structure, scatter_at).kill
    # Two shots may finish what neither would alone, but nothing is finished twice.
    return nothing, one, (worth + more + KILL * (kill - first.kill - second.kill), kill)


@lru_cache(maxsize=1024)
def bearing(arms: Armament, arcs: tuple[Arc, ...]) -> Armament:
    return tuple([entry for entry in arms if entry[0].arc in arcs])


@lru_cache(maxsize=4096)
def _against_arc(
    arms: Armament, dice: int, arc: Arc, shield: int, structure: int, rules: tuple[int, int]
) -> dict[Posture, Volley]:
    return {
        posture: volley(
            bearing(arms, posture.arcs), dice, posture.distance, shield, structure, rules
        )
        for posture in POSTURES
        if posture.arc_hit == arc
    }


def gunner_skill(ship: Ship) -> int:
    return crew.pool(ship, crew.holder(ship, "tactical"), "intelligence", "tactics")


def edge(ship: Ship) -> int:
    """The dice that Scans and Hails have put on or off its next attack."""
    scanned = max([scan.dice for scan in ship.scans.values()]) if ship.scans else 0
    return scanned - (ship.rattled.dice if ship.rattled else 0)


def gunner_dice(battle: Battle, ship: Ship, target: Ship) -> int:
    """The gunner's dice, with about half of a Flash of Insight if there is Courage for one."""
    gunner = crew.holder(ship, "tactical")
    dice = rolls.size(weapons.gunnery(battle, ship, gunner, target))
    return dice + 2 * (ship.officers[gunner].courage > 0)


def rules_key(battle: Battle) -> tuple[int, int]:
    return battle.rules.range_penalty, battle.rules.scatter_at


def capped_structure(target: Ship) -> int:
    return target.structure if target.structure < _STURDY else 2 * _STURDY


VolleyTable = dict[Posture, Volley]


def recharged(battle: Battle, target: Ship, arc: Arc) -> int:
    """A shield's boxes when the shots come, assuming that its crew recharges it first."""
    return guard(battle, target, arc, speech.rechargeable(battle, target, arc))


def table(battle: Battle, ship: Ship, target: Ship) -> VolleyTable:
    """For each posture, the volley that this ship would fire at the target in its Action."""
    arms = aimed(battle, ship, armament(battle, ship), target)
    dice = gunner_dice(battle, ship, target)
    structure, rules = capped_structure(target), rules_key(battle)
    fore, aft = [
        _against_arc(arms, dice, arc, recharged(battle, target, arc), structure, rules)
        for arc in ARCS
    ]
    return fore | aft


def exchange(
    ours: tuple[float, float], theirs: tuple[float, float], first: bool, caution: float
) -> float:
    """The net worth of two volleys. The first may finish the second's ship, or spoil its aim."""
    if first:
        return ours[0] - caution * theirs[0] * (1 - ours[1]) / (1 + _SHOCK * ours[0])
    return ours[0] * (1 - theirs[1]) / (1 + _SHOCK * theirs[0]) - caution * theirs[0]


def as_it_stands(battle: Battle, ship: Ship, target: Ship, arms: Armament | None = None) -> float:
    """What a full volley of `arms`, or of the ready weapons, is worth from where the ships are."""
    arms = aimed(battle, ship, armament(battle, ship) if arms is None else arms, target)
    posture = postures.between(ship, target)
    arms, dice = bearing(arms, posture.arcs), gunner_dice(battle, ship, target)
    shield, structure = guard(battle, target, posture.arc_hit), capped_structure(target)
    return volley(arms, dice, posture.distance, shield, structure, rules_key(battle))[VOLLEY][0]


@lru_cache(maxsize=1024)
def nearest_ideal(arms: Armament) -> tuple[int, ...]:
    """For each range, how many bands it is from one at which some weapon is at its best."""
    return tuple(
        min([-weapons.range_dice(weapon, distance, 1) for weapon, _ in arms], default=0)
        for distance in range(BANDS)
    )

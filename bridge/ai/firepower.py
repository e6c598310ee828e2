"""What shots are worth, from the exact odds and the rules' own functions."""

from functools import lru_cache
from typing import NamedTuple

from .. import odds
from ..rules import crew, weapons
from ..rules.damage import impact
from ..specs import Weapon
from ..state import Battle, Ship
from ..terms import ARCS, BANDS
from . import postures

SHIELD_BOX = 0.6
_ROCKED = 0.8
_SCATTER = 1.2
_KILL = 8.0
_ANY_CONDITION = 1.8
# Keeps the last salvos for shots that deserve them.
SALVO = 0.25
# Beyond this much Structure a volley seldom kills, so the tables treat it all alike.
_STURDY = 10
VOLLEY = 2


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
    worth += SHIELD_BOX * absorbed + kill * (structure + _KILL)
    return Shot(worth, condition, kill, absorbed)


# A weapon that can fire, and how many times this turn.
Armament = tuple[tuple[Weapon, int], ...]


def armament(battle: Battle, ship: Ship, without: int | None = None) -> Armament:
    """Counts on nothing that is knocked out, though it may be repaired in time."""
    most = 1 if battle.rules.weapon_fires_once else VOLLEY
    return tuple(
        [
            (weapon, min(most, ship.salvos[index] or most))
            for index, weapon in enumerate(ship.spec.weapons)
            if index != without and not weapons.why_not_ready(battle, ship, index)
        ]
    )


@lru_cache(maxsize=32768)
def volley(
    arms: Armament, dice: int, distance: int, shield: int, structure: int, rules: tuple[int, int]
) -> tuple[float, ...]:
    """The worth of the best 0, 1 and 2 shots. `rules` is the range penalty and `scatter_at`."""
    worths, left = [0.0], dict(enumerate(shots for _, shots in arms))
    for _ in range(VOLLEY):
        best, fired, absorbed = 0.0, -1, 0.0
        for index, (weapon, _) in enumerate(arms):
            if left[index]:
                pool = dice + weapon.bonus + weapons.range_dice(weapon, distance, rules[0])
                found = shot(weapon, max(0, pool), shield, structure, rules[1])
                worth = found.worth + _ANY_CONDITION * found.condition
                if worth > best:
                    best, fired, absorbed = worth, index, found.absorbed
        if fired >= 0:
            left[fired] -= 1
        worths.append(worths[-1] + best)
        shield -= round(absorbed)
    return tuple(worths)


@lru_cache(maxsize=1024)
def bearing(arms: Armament, arcs: tuple[str, ...]) -> Armament:
    return tuple([entry for entry in arms if entry[0].arc in arcs])


@lru_cache(maxsize=4096)
def _against_arc(
    arms: Armament, dice: int, arc: str, shield: int, structure: int, rules: tuple[int, int]
) -> dict[int, tuple[float, ...]]:
    return {
        posture: volley(bearing(arms, arcs), dice, distance, shield, structure, rules)
        for posture, (distance, arcs, hit) in postures.meanings().items()
        if hit == arc
    }


def gunner_dice(battle: Battle, ship: Ship, target: Ship) -> int:
    """The gunner's dice, with about half of a Flash of Insight if there is Courage for one."""
    gunner = crew.holder(ship, "tactical")
    dice = sum([count for _, count in weapons.gunnery(battle, ship, gunner, target)])
    return dice + 2 * (ship.officers[gunner].courage > 0)


def _rules(battle: Battle) -> tuple[int, int]:
    return battle.rules.range_penalty, battle.rules.scatter_at


def _structure(target: Ship) -> int:
    return target.structure if target.structure < _STURDY else 2 * _STURDY


Table = dict[int, tuple[float, ...]]


def table(battle: Battle, ship: Ship, target: Ship) -> Table:
    """For each posture, what 0, 1 and 2 shots at this target are worth."""
    arms, dice = armament(battle, ship), gunner_dice(battle, ship, target)
    structure, rules = _structure(target), _rules(battle)
    fore, aft = [_against_arc(arms, dice, a, target.boxes[a], structure, rules) for a in ARCS]
    return fore | aft


def as_it_stands(battle: Battle, ship: Ship, target: Ship, arms: Armament) -> float:
    """What a full volley of these weapons is worth from where the two ships are."""
    here = postures.posture((ship.band, ship.facing), (target.band, target.facing))
    distance, arcs, hit = postures.meanings()[here]
    dice, shield = gunner_dice(battle, ship, target), target.boxes[hit]
    return volley(bearing(arms, arcs), dice, distance, shield, _structure(target), _rules(battle))[
        -1
    ]


@lru_cache(maxsize=1024)
def nearest_ideal(arms: Armament) -> tuple[int, ...]:
    """For each range, how many bands it is from one at which some weapon is at its best."""
    return tuple(
        min([-weapons.range_dice(weapon, distance, 1) for weapon, _ in arms], default=0)
        for distance in range(BANDS)
    )

"""What two ships' guns do from each posture, and which posture their helms would settle on."""

from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from bridge.ai.routine import firepower, helm, postures
from bridge.ai.routine.firepower import Armament
from bridge.ai.routine.postures import POSTURES, Posture
from bridge.battle.rules import weapons
from bridge.battle.state import Battle, Ship

from . import valuation

# A figure for each of POSTURES. It is a tuple so that it can be the key of a cache.
Table = tuple[float, ...]
CLEARANCE: Table = tuple(map(helm.clearance, POSTURES))
NOTHING: Table = (0.0,) * len(POSTURES)


class Helm(NamedTuple):
    """The Maneuvers that a helm can spend, and the prices of moving its ship and the other."""

    steps: int
    own: int | None
    forced: int | None


@lru_cache(maxsize=2048)
def _table(arms: Armament, dice: int, penalty: int) -> Table:
    def best(posture: Posture) -> float:
        distance = posture.distance
        shots = [
            weapons.shot_odds(weapon, dice + weapons.weapon_dice(weapon, distance, penalty), 0, 1)
            for weapon, _ in firepower.bearing(arms, posture.arcs)
        ]
        return max([shot.damage for shot in shots], default=0.0)

    return tuple(map(best, POSTURES))


def table(battle: Battle, ship: Ship) -> Table:
    """The mean damage of its best shot, as if no weapon were knocked out."""
    arms = valuation.loaded(battle, ship)
    return _table(arms, firepower.gunner_skill(ship), battle.rules.range_penalty)


def damage(battle: Battle, ship: Ship, target: Ship) -> float:
    return table(battle, ship)[postures.between(ship, target).index]


@lru_cache(maxsize=16384)
def contest(
    ours: Table, theirs: Table, here: Posture, mine: Helm, yours: Helm
) -> tuple[float, float]:
    """Our table less theirs where both helms leave it: if we move first, and if we move last."""
    flip = postures.reversed_postures()
    ranked = sorted([(ours[p.index] - theirs[flip[p].index], p) for p in flip], key=itemgetter(0))
    replies = [(worth, flip[p]) for worth, p in ranked]
    return (
        postures.minimax(replies, postures.sources(*yours), postures.within(*mine)[here]),
        postures.minimax(
            ranked[::-1], postures.sources(*mine), postures.within(*yours)[flip[here]]
        ),
    )

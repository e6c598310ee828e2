"""What two ships' guns do from each posture, and which posture their helms would settle on."""

from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from bridge.ai.routine import firepower, helm, postures
from bridge.ai.routine.postures import POSTURES, Posture
from bridge.ai.routine.shot_effects import Armament
from bridge.battle.rules import weapons
from bridge.battle.state import Battle, Ship

from . import valuation

# A figure for each of POSTURES. It is a tuple so that it can be the key of a cache.
Table = tuple[float, ...]
CLEARANCE: Table = tuple(map(helm.clearance, POSTURES))
NOTHING: Table = (0.0,) * len(POSTURES)


class HelmReach(NamedTuple):
    """The Maneuvers that a helm can spend, and the costs of moving its ship and the other."""

    steps: int
    own: int | None
    forced: int | None


@lru_cache(maxsize=2048)
def _table(arms: Armament, dice: int, penalty: int) -> Table:
    """Return the mean damage of these weapons' best shot from each posture."""

    def best(posture: Posture) -> float:
        distance = posture.distance
        shots = [
            weapons.shot_odds(weapon, dice + weapons.weapon_dice(weapon, distance, penalty), 0, 1)
            for weapon, _ in firepower.weapons_in_arcs(arms, posture.arcs)
        ]
        return max([shot.damage for shot in shots], default=0.0)

    return tuple(map(best, POSTURES))


def damage_table(battle: Battle, ship: Ship) -> Table:
    """Return the mean damage of a ship's best shot from each posture, as if no weapon were out."""
    arms = valuation.weapons_with_ammunition(battle, ship)
    return _table(arms, firepower.gunner_skill(ship), battle.rules.range_penalty)


def current_damage(battle: Battle, ship: Ship, target: Ship) -> float:
    """Return the mean damage of a ship's best shot at a target, if neither moves."""
    return damage_table(battle, ship)[postures.between(ship, target).index]


@lru_cache(maxsize=16384)
def after_steering(
    ours: Table, theirs: Table, here: Posture, mine: HelmReach, yours: HelmReach
) -> tuple[float, float]:
    """Return our table's figure less theirs after both helms steer, with us first and last."""
    flip = postures.reversed_postures()
    ranked = sorted([(ours[p.index] - theirs[flip[p].index], p) for p in flip], key=itemgetter(0))
    replies = [(value, flip[p]) for value, p in ranked]
    return (
        postures.minimax(replies, postures.sources(*yours), postures.reachable(*mine)[here]),
        postures.minimax(
            ranked[::-1], postures.sources(*mine), postures.reachable(*yours)[flip[here]]
        ),
    )

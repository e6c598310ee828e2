"""What two ships' guns do from each posture, and which posture their helms would settle on."""

from functools import lru_cache
from typing import NamedTuple

from bridge.ai.routine import firepower, helm, postures
from bridge.ai.routine.firepower import Armament
from bridge.ai.routine.trades import last_to_cover
from bridge.battle.rules import weapons
from bridge.battle.state import Battle, Ship

from . import valuation

# By posture.
Table = tuple[float, ...]
_POSTURES = range(max(postures.meanings()) + 1)
CLEARANCE: Table = tuple(map(helm.clearance, _POSTURES))
NOTHING: Table = (0.0,) * len(_POSTURES)


class Helm(NamedTuple):
    """The Maneuvers that a helm can spend, and the prices of moving its ship and the other."""

    steps: int
    own: int | None
    forced: int | None


@lru_cache(maxsize=2048)
def _table(arms: Armament, dice: int, penalty: int) -> Table:
    def best(posture: int) -> float:
        distance, arcs, _ = postures.meanings().get(posture, (0, (), "fore"))
        shots = [
            weapons.shot_odds(weapon, dice + weapons.weapon_dice(weapon, distance, penalty), 0, 1)
            for weapon, _ in firepower.bearing(arms, arcs)
        ]
        return max([shot.damage for shot in shots], default=0.0)

    return tuple(map(best, _POSTURES))


def table(battle: Battle, ship: Ship) -> Table:
    """The mean damage of its best shot, as if no weapon were knocked out."""
    arms = valuation.loaded(battle, ship)
    return _table(arms, firepower.gunner_skill(ship), battle.rules.range_penalty)


def damage(battle: Battle, ship: Ship, target: Ship) -> float:
    return table(battle, ship)[postures.between(ship, target)]


@lru_cache(maxsize=16384)
def contest(ours: Table, theirs: Table, here: int, mine: Helm, yours: Helm) -> tuple[float, float]:
    """Our table less theirs where both helms leave it: if we move first, and if we move last."""
    flip = postures.reversed_postures()
    ranked = sorted([(ours[p] - theirs[flip[p]], p) for p in flip])
    replies = [(worth, flip[p]) for worth, p in ranked]
    return (
        last_to_cover(replies, postures.sources(*yours), postures.within(*mine)[here]),
        last_to_cover(ranked[::-1], postures.sources(*mine), postures.within(*yours)[flip[here]]),
    )

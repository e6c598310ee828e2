"""A ship's value between two turns: a weighted sum of its features, in log odds.

One ship beats another by the logistic of the difference. The weights are fitted to self-play.
"""

import tomllib
from functools import lru_cache
from importlib.resources import files
from math import exp, log, sqrt

from bridge.ai.routine import firepower, prices
from bridge.ai.routine.shot_effects import Armament
from bridge.battle.rules import boosts, crew, initiative, marks, rolls, systems, weapons
from bridge.battle.specs import Weapon
from bridge.battle.state import Battle, Ship
from bridge.core.terms import ARCS, BANDS, STATION_SKILL, SYSTEMS

Features = dict[str, float]

WEIGHTS: Features = tomllib.loads(files(__package__).joinpath("weights.toml").read_text("utf-8"))

# Courage beyond this is seldom spent before a fight is over.
_COURAGE_HORIZON = 3
_LARGEST_LEAD = 40.0
_LEAST_CHANCE = 1e-3
_INTRUDER_DIE_COST = 0.025
_LOW_MORALE_COST = 0.8
# The log odds of one of the commander's boxes.
BOX_VALUE = 0.12
_ABSENT_OFFICER_COST = 0.15
_USABLE_SYSTEM_BOXES = 2.0


def logistic(lead: float) -> float:
    """Convert log odds to a chance."""
    return 1 / (1 + exp(-max(-_LARGEST_LEAD, lead)))


def log_odds(chance: float) -> float:
    """Convert a chance to log odds, taking none to be quite certain."""
    chance = max(_LEAST_CHANCE, min(1 - _LEAST_CHANCE, chance))
    return log(chance / (1 - chance))


def weighted_sum(features: Features) -> float:
    """Return the value of some features in log odds, by the fitted weights."""
    return sum([WEIGHTS[name] * value for name, value in features.items()])


# The most that the fore and the aft shield can hold.
Shields = tuple[int, int]


def box_features(structure: int, fore: int, aft: int, dice: int, full: Shields) -> Features:
    """Return the features of Structure and shields. Speech `dice` count on either arc, as
    needed.
    """
    ready = min(full[0], fore + dice), min(full[1], aft + dice)
    return {
        "structure": log(structure + 2),
        "bulk": log(structure + 4 + (min(ready) + sum(ready)) / 3),
        "shield_box": fore + aft,
        "speech_die": dice,
    }


@lru_cache(maxsize=32768)
def boxes_value(structure: int, fore: int, aft: int, dice: int, full: Shields) -> float:
    """Return the value in log odds of this Structure, these shields and these Speech dice."""
    return weighted_sum(box_features(structure, fore, aft, dice, full))


def weapons_with_ammunition(battle: Battle, ship: Ship) -> Armament:
    """Return a ship's weapons that have shots left, as if none were knocked out."""
    return tuple(
        [
            (weapon, firepower.shots_allowed(battle, ship, index))
            for index, weapon in enumerate(ship.spec.weapons)
            if weapons.has_shots(ship, index)
        ]
    )


@lru_cache(maxsize=4096)
def shot_damage(arms: Armament, dice: int, penalty: int) -> tuple[float, float]:
    """Return a shot's mean damage from the best place, and over all ranges and arcs."""

    def damage(weapon: Weapon, distance: int) -> float:
        pool = dice + weapons.weapon_dice(weapon, distance, penalty)
        return weapons.shot_odds(weapon, pool, 0, 1).damage

    means = [
        max([damage(weapon, distance) for weapon, _ in arms if weapon.bears((arc,))], default=0.0)
        for arc in ARCS
        for distance in range(BANDS)
    ]
    return max(means), sum(means) / len(means)


def can_use_aspect(ship: Ship, station: str, kind: str) -> bool:
    """Return whether an officer has Courage, and an unused Aspect that helps this kind of roll."""
    has_courage = ship.officers[station].courage > 0
    return has_courage and boosts.helping_aspect(ship, station, kind) is not None


def crew_features(battle: Battle, ship: Ship) -> Features:
    """Return the features of a ship's guns, its officers and the Courage that they have left."""
    dice = firepower.gunner_skill(ship)
    best, mean = shot_damage(
        weapons_with_ammunition(battle, ship), dice, battle.rules.range_penalty
    )
    officers, sheets, posts = ship.officers, ship.crew.sheets, ship.crew.posts.items()
    captain, helm_officer, gunner = [crew.holder(ship, s) for s in ("captain", "helm", "tactical")]
    # Conditions and other effects have prices of their own.
    changed = rolls.size(marks.dice(battle, ship, "initiative"))
    leaders = officers[captain].courage + officers[helm_officer].courage
    return {
        "best_shot": log(best + 0.2),
        "mean_shot": log(mean + 0.2),
        "initiative_die": max(0, initiative.tradable(battle, ship) - changed),
        "skill": sum(
            [sheets[key].dots[STATION_SKILL[at]] for at, key in posts if officers[key].health]
        ),
        "gunner_courage": min(_COURAGE_HORIZON, officers[gunner].courage),
        "leader_courage": min(_COURAGE_HORIZON, leaders),
        "engineer_courage": min(_COURAGE_HORIZON, officers[ship.crew.posts["engineering"]].courage),
        "attack_aspect": can_use_aspect(ship, gunner, "attack"),
        "initiative_aspect": can_use_aspect(ship, captain, "initiative")
        or can_use_aspect(ship, helm_officer, "initiative"),
        "minor": ship.minor,
        "immobile": ship.spec.immobile,
    }


def condition_feature(system: str) -> str:
    """Return the name of a Condition's feature. A class's own system counts as a weapon does."""
    return system if system in SYSTEMS else "weapon"


def prone_feature(ship: Ship, officer: str) -> str:
    """Return the name of the feature for this officer being prone."""
    if officer == ship.crew.posts["helm"]:
        return "helm_prone" if ship.officers[officer].courage else "helm_helpless"
    return "gunner_prone" if officer == ship.crew.posts["tactical"] else "other_prone"


def blocked_recharge(ship: Ship, dice: int) -> int:
    """Return the boxes that a broken shield generator keeps these Speech dice from restoring."""
    return min(dice, ship.missing("fore") + ship.missing("aft"))


def _usable_systems_value(ship: Ship) -> float:
    """Return the value, in boxes, of the ship's own systems that it may yet use."""
    usable = (key for key, system in ship.spec.own_systems.items() if system.target)
    return _USABLE_SYSTEM_BOXES * sum([systems.uses_left(ship, key) != 0 for key in usable])


def unfitted_costs(battle: Battle, ship: Ship, turn: prices.RestOfTurn) -> float:
    """Return the cost of what the weights were not fitted to: effects, intruders and low Morale."""
    cost = -BOX_VALUE * prices.effects_value(battle, ship, turn)
    if ship.spec.own_systems:
        cost += _ABSENT_OFFICER_COST * sum([officer.away > 0 for officer in ship.officers.values()])
        cost -= BOX_VALUE * _usable_systems_value(ship)
    for intruder in ship.intruders:
        if intruder.health > 0 and battle.opposed(intruder.side, ship.side):
            cost += (
                _INTRUDER_DIE_COST
                * (intruder.sabotage or intruder.pool)
                * sqrt(min(intruder.health, 9))
            )
    return cost + (_LOW_MORALE_COST / ship.morale if ship.morale else 0.0)


def features(battle: Battle, ship: Ship) -> Features:
    """Return all the features that count for a ship at the start of a turn."""
    boxes, dice = ship.boxes, len(ship.speech_dice)
    full = ship.spec.fore, ship.spec.aft
    found = box_features(ship.structure, boxes["fore"], boxes["aft"], dice, full)
    found |= crew_features(battle, ship)
    found["attack_die"] = firepower.next_attack_modifier(ship)
    if "shields" in ship.conditions:
        found["stalled_box"] = blocked_recharge(ship, dice)
    names = [condition_feature(system) for system in ship.conditions]
    for seat, officer in ship.officers.items():
        if officer.misses_movement if seat == ship.crew.posts["helm"] else officer.misses_action:
            names.append(prone_feature(ship, seat))
    for name in names:
        found[name] = found.get(name, 0) + 1
    return found

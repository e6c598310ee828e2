"""What the effects in force make of a weapon and of a shield, so that shots can be rated alike."""

from collections.abc import Hashable
from functools import lru_cache

from attrs import evolve

from bridge.battle.effects import Effect, Mark
from bridge.battle.rules import crew, damage, marks, rolls, weapons
from bridge.battle.specs import HitRules, Weapon
from bridge.battle.state import Battle, Ship
from bridge.core.terms import ARCS, Arc

ATTACK_ROLLS = ("attack", "beam", "missile")
# It takes this many dice to add a point to a beam's damage, on average.
_DICE_A_POINT = 3

# The weapons that can fire, each with how many times it can this turn.
Armament = tuple[tuple[Weapon, int], ...]


def effective_weapon(battle: Battle, ship: Ship, weapon: Weapon, target: Ship) -> Weapon:
    """Return a weapon with its dice and damage changed by the effects on a shot at this target."""
    if marks.has_only_conditions(battle, ship) and marks.has_only_conditions(battle, target):
        return weapon
    dice = rolls.size(marks.dice(battle, ship, weapon.kind, target))
    found = damage.soaking(battle, target, "fore", weapon.kind)
    soak = sum([effect.amount for mark, effect in found if _is_armour(mark, effect)])
    if weapon.kind == "beam":
        return _adjusted_weapon(weapon, dice - _DICE_A_POINT * soak, 0)
    return _adjusted_weapon(weapon, dice, min(soak, weapon.damage))


def _is_armour(mark: Mark, effect: Effect) -> bool:
    """Return whether a soak effect meets every hit, and so counts as a weaker weapon.

    Any other soak is counted as boxes of shield.
    """
    return not mark.once and not {*effect.on} & {*ARCS}


@lru_cache(maxsize=1024)
def _adjusted_weapon(weapon: Weapon, dice: int, soak: int) -> Weapon:
    """Return a copy of a weapon with dice added to its bonus and soak taken off its damage."""
    return evolve(weapon, bonus=weapon.bonus + dice, damage=weapon.damage - soak)


def under_taunt(arms: Armament, named: str) -> Armament:
    """Return some weapons, each but the one that a Taunt names with the dice for defying it."""
    return tuple(
        [
            (w if w.name == named else _adjusted_weapon(w, -weapons.DEFIANCE_DICE, 0), shots)
            for w, shots in arms
        ]
    )


def effective_armament(battle: Battle, ship: Ship, arms: Armament, target: Ship) -> Armament:
    """Return those weapons that can hit a target, each as `effective_weapon` changes it."""
    if marks.has_only_conditions(battle, ship) and marks.has_only_conditions(battle, target):
        return arms
    return tuple(
        [
            (effective_weapon(battle, ship, weapon, target), shots)
            for weapon, shots in arms
            if not weapons.why_blocked(battle, ship, weapon, target)
        ]
    )


@lru_cache(maxsize=2048)
def _marks_on_own_shots(in_force: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """Return those of a ship's marks that may change the dice of its shots."""

    def counts(effect: Effect) -> bool:
        on_attacks = effect.kind == "dice" and not {*effect.on}.isdisjoint(ATTACK_ROLLS)
        return on_attacks or effect.kind == "coordinated"

    return tuple([mark for mark in in_force if any(map(counts, mark.effects))])


@lru_cache(maxsize=2048)
def _marks_on_shots_at(in_force: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """Return those of a ship's marks that may block a shot at it, or change its dice or weapon."""

    def counts(mark: Mark, effect: Effect) -> bool:
        is_armour = effect.kind == "soak" and _is_armour(mark, effect)
        return is_armour or effect.kind in ("dice_against", "blocks")

    return tuple([mark for mark in in_force if any(counts(mark, each) for each in mark.effects)])


def marks_on_shots(battle: Battle, ship: Ship, target: Ship) -> tuple[tuple[Mark, ...], ...]:
    """Return the ship's marks that bear on its shots at a target, and the target's that do."""
    ours, theirs = marks.in_force(battle, ship), marks.in_force(battle, target)
    return ours and _marks_on_own_shots(ours), theirs and _marks_on_shots_at(theirs)


def shots_key(battle: Battle, ship: Ship, target: Ship) -> Hashable:
    """Return a memo's key for which weapons the gunner can fire at a target, and with what dice.

    It holds all that the rules read for those, except for range, arcs and a Taunt.
    """
    gunner, scan, tally = crew.holder(ship, "tactical"), ship.scans.get(target.id), target.tally
    return (
        battle.rules.fingerprint,
        ship.id,
        target.id,
        ship.spec.fingerprint,
        crew.traits(ship, gunner, "intelligence", "tactics"),
        ship.officers[gunner].courage > 0,
        scan and scan.dice,
        ship.rattled and ship.rattled.dice,
        len(tally.fired_on_by) - (ship.id in tally.fired_on_by),
        marks_on_shots(battle, ship, target),
        bool(target.marks) and marks.acts_before(battle, target, ship),
        *weapons.ready(battle, ship),
    )


def effective_shield(battle: Battle, target: Ship, arc: Arc, regained: int = 0) -> int:
    """Return the shield boxes and soak that protect an arc, after `regained` boxes come back."""
    if marks.has_only_conditions(battle, target):
        return target.boxes[arc] + regained
    soak = 0
    for mark, effect in damage.soaking(battle, target, arc, "beam"):
        soak += 0 if _is_armour(mark, effect) else effect.amount
    return soak + (0 if damage.shields_down(battle, target) else target.boxes[arc] + regained)


def hit_rules(battle: Battle, target: Ship, arc: Arc, regained: int = 0) -> HitRules:
    """Return the house rules by which to rate a hit on an `effective_shield`.

    Soak is no shield: behind soak alone, a ship is as open to a Condition as it is behind nothing.
    """
    hits = battle.rules.hits
    if hits.condition_needs_shield_down and (
        not target.boxes[arc] + regained or damage.shields_down(battle, target)
    ):
        return hits._replace(condition_needs_shield_down=False)
    return hits

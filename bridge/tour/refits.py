"""What a refit does to a ship."""

from attrs import evolve

from bridge.battle.specs import ShipClass, Weapon
from bridge.battle.triggers import Trigger
from bridge.core import limits
from bridge.core.terms import BANDS
from bridge.scenes.party import Party

from .specs import Hull, Refit, Tuning

_SHOTS = ("fires", "hits")


def _clamp(value: int, low: int, high: int) -> int:
    """Return the value, or the nearer bound if it is out of range."""
    return max(low, min(high, value))


def _applies_to(tuning: Tuning, weapon: Weapon) -> bool:
    """Whether a tuning is for weapons of this one's kind and arc."""
    return tuning.kind in ("", weapon.kind) and (
        weapon.arc == "both" or tuning.arc in ("", weapon.arc)
    )


def _tuned_weapon(weapon: Weapon, tuning: Tuning) -> Weapon:
    """Return a weapon with a tuning's changes to range, power and salvos, within limits."""
    near = _clamp(weapon.near + tuning.near, 0, BANDS - 1)
    weapon = evolve(weapon, near=near, far=_clamp(weapon.far + tuning.far, near, BANDS - 1))
    if weapon.kind == "beam":
        return evolve(
            weapon, bonus=_clamp(weapon.bonus + tuning.power, -limits.BONUS, limits.BONUS)
        )
    damage = _clamp(weapon.damage + tuning.power, 1, limits.BOXES)
    return evolve(
        weapon, damage=damage, salvos=_clamp(weapon.salvos + tuning.salvos, 1, limits.BOXES)
    )


def named(triggers: tuple[Trigger, ...], name: str) -> tuple[Trigger, ...]:
    """Return triggers with this name for any that has none, so that the log says whose they are."""
    return tuple(evolve(each, name=each.name or name) for each in triggers)


def refitted_class(ship: ShipClass, refit: Refit) -> ShipClass:
    """Return a ship class with a refit's changes and additions."""
    weapons = ship.weapons
    for tuning in refit.tunings:
        weapons = tuple(
            _tuned_weapon(each, tuning) if _applies_to(tuning, each) else each for each in weapons
        )
    return evolve(
        ship,
        structure=_clamp(ship.structure + refit.structure, 1, limits.BOXES),
        initiative=_clamp(ship.initiative + refit.initiative, -limits.BONUS, limits.BONUS),
        fore=_clamp(ship.fore + refit.fore, 0, limits.BOXES),
        aft=_clamp(ship.aft + refit.aft, 0, limits.BOXES),
        weapons=(*weapons, *refit.weapons)[: limits.WEAPONS],
        special=(*ship.special, *refit.systems)[: limits.SYSTEMS],
        triggers=(*ship.triggers, *named(refit.triggers, refit.name))[: limits.HELD_TRIGGERS],
        threat=None,
        advice="",
        optional=False,
        idle=False,
    )


def starting_class(hull: Hull) -> ShipClass:
    """Return the class of a starting ship, with its fitting for the tour applied."""
    return refitted_class(hull.ship_class, hull.fitting)


def can_hold(ship: ShipClass, triggers: tuple[Trigger, ...], more: tuple[Weapon, ...] = ()) -> bool:
    """Whether a ship has room for these triggers and, with `more`, the weapons that they need."""
    kinds = {weapon.kind for weapon in ship.weapons + more}
    needed = {each.weapon for each in triggers if each.when in _SHOTS and not each.watches}
    has_room = len(ship.triggers + triggers) <= limits.HELD_TRIGGERS
    return has_room and needed & {"beam", "missile"} <= kinds


def can_fit(ship: ShipClass, refit: Refit) -> bool:
    """Whether a ship has room for all that a refit adds, and the weapons that it works with."""
    names = [each.name.casefold() for each in (*ship.special, *refit.systems)]
    room = len(names) <= limits.SYSTEMS and len(ship.weapons + refit.weapons) <= limits.WEAPONS
    suited = all(
        any(_applies_to(each, weapon) for weapon in ship.weapons) for each in refit.tunings
    )
    is_new = len(set(names)) == len(names)
    return room and suited and is_new and can_hold(ship, refit.triggers, refit.weapons)


def with_refit(party: Party, refit: Refit) -> Party:
    """Return the party with a refit fitted to its ship. Added Structure and salvos come full."""
    was, ship = party.ship_class, refitted_class(party.ship_class, refit)
    spent = [each.salvos - left for each, left in zip(was.weapons, party.salvos, strict=True)]
    spent += [0] * (len(ship.weapons) - len(spent))
    salvos = tuple(max(0, each.salvos - n) for each, n in zip(ship.weapons, spent, strict=True))
    structure = _clamp(party.structure + max(0, refit.structure), 1, ship.structure)
    return evolve(party, ship_class=ship, structure=structure, salvos=salvos)

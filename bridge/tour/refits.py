"""What a refit does to a ship, and which refits are offered."""

from attrs import evolve

from bridge.battle.specs import ShipClass, Weapon
from bridge.core import limits
from bridge.core.terms import BANDS
from bridge.scenes.party import Party

from .specs import Hull, Refit, Tuning
from .state import TourUpdate

OFFERED = 3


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
        triggers=(*ship.triggers, *refit.triggers)[: limits.HELD_TRIGGERS],
        threat=None,
        advice="",
        optional=False,
        idle=False,
    )


def starting_class(hull: Hull) -> ShipClass:
    """Return the class of a starting ship, with its fitting for the tour applied."""
    return refitted_class(hull.ship_class, hull.fitting)


def can_fit(ship: ShipClass, refit: Refit) -> bool:
    """Whether a ship has room for all that a refit adds, and a weapon for each of its tunings."""
    names = [each.name.casefold() for each in (*ship.special, *refit.systems)]
    room = len(names) <= limits.SYSTEMS and len(ship.weapons + refit.weapons) <= limits.WEAPONS
    room &= len(ship.triggers + refit.triggers) <= limits.HELD_TRIGGERS
    suited = all(
        any(_applies_to(each, weapon) for weapon in ship.weapons) for each in refit.tunings
    )
    return room and suited and len(set(names)) == len(names)


def with_refit(party: Party, refit: Refit) -> Party:
    """Return the party with a refit fitted to its ship. Added Structure and salvos come full."""
    was, ship = party.ship_class, refitted_class(party.ship_class, refit)
    spent = [each.salvos - left for each, left in zip(was.weapons, party.salvos, strict=True)]
    spent += [0] * (len(ship.weapons) - len(spent))
    salvos = tuple(max(0, each.salvos - n) for each, n in zip(ship.weapons, spent, strict=True))
    structure = _clamp(party.structure + max(0, refit.structure), 1, ship.structure)
    return evolve(party, ship_class=ship, structure=structure, salvos=salvos)


def offered_refits(update: TourUpdate, purpose: str) -> list[str]:
    """Pick the ids of up to three refits that the ship can fit and does not have yet."""
    refits, state = update.tour.pack.refits, update.state
    keys = state.stream(purpose).shuffled(sorted(refits))
    new = (key for key in keys if key not in state.refits)
    return [key for key in new if can_fit(update.party.ship_class, refits[key])][:OFFERED]


def install_refit(update: TourUpdate, key: str) -> None:
    """Fit the refit with this id to the tour's ship, and announce it."""
    refit = update.tour.pack.refits[key]
    update.party = with_refit(update.party, refit)
    update.change(refits=(*update.state.refits, key))
    update.news.append(f"The ship has a new refit: {refit.name}.")
    update.add_to_story(f"Fitted: {refit.name}.")

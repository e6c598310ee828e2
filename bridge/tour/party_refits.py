"""The tour's refits on a party's ship, which its GM gives and takes away between games."""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve

from bridge.battle.specs import ShipClass
from bridge.core.errors import Refused
from bridge.core.terms import weapon_system
from bridge.scenes.party import Party, Refitting

from .builds import FAMILY_SIZE
from .refits import can_fit, refitted_class
from .specs import TourPack


def refitting(before: ShipClass, keys: Sequence[str], pack: TourPack) -> Refitting:
    """Fit these refits in turn, with their families' bonuses. Raises Refused if one cannot be."""
    ship, families = before, Counter[str]()
    for refit in map(pack.refits.__getitem__, keys):
        if not can_fit(ship, refit):
            raise Refused(f"the ship would lack the room or the weapons for {refit.name}")
        ship = refitted_class(ship, refit)
        families[refit.family] += 1
        if families[refit.family] == FAMILY_SIZE and refit.family in pack.families:
            ship = refitted_class(ship, pack.families[refit.family].bonus)
    return Refitting(before, tuple(keys), ship)


def _system_ids(ship: ShipClass) -> dict[tuple[str, int], str]:
    """Return each system's id by its name and its number among namesakes, which a refit keeps."""
    awake = evolve(ship, idle=False)
    own = {weapon_system(at): weapon.name for at, weapon in enumerate(ship.weapons)}
    own |= {key: system.name for key, system in awake.own_systems.items()}
    names = [own.get(key, key) for key in awake.systems]
    return {(name, names[:at].count(name)): awake.systems[at] for at, name in enumerate(names)}


def with_refits(party: Party, keys: Sequence[str], pack: TourPack) -> Party:
    """Return the party with exactly these refits. It is short of as much as it was before."""
    fitted, was = refitting(party.class_before_refits, keys, pack), party.ship_class
    ship, new_ids = fitted.after, _system_ids(fitted.after)
    moved = {key: new_ids[name] for name, key in _system_ids(was).items() if name in new_ids}
    racks = zip(was.systems, was.weapons, party.salvos, strict=False)
    spent = {moved.get(key): weapon.salvos - left for key, weapon, left in racks}
    weapons = zip(ship.systems, ship.weapons, strict=False)
    return evolve(
        party.remembering(refitting=fitted if keys else None),
        ship_class=ship,
        structure=max(1, party.structure + ship.structure - was.structure),
        salvos=tuple(max(0, weapon.salvos - spent.get(key, 0)) for key, weapon in weapons),
        conditions=tuple(moved[key] for key in party.conditions if key in moved),
    )

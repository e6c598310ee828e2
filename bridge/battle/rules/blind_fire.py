"""Firing into a band at a ship that cannot be seen, under the house rule `blind_fire` (19.4).

Nothing here may depend on where the target really is, or the odds would give that away.
"""

from collections.abc import Iterator

from attrs import evolve

from bridge.battle.events import FiredBlind, Missed
from bridge.battle.orders import Fire, FireBlind
from bridge.battle.state import Battle, Ship
from bridge.core import odds
from bridge.core.dice import Part
from bridge.core.records import Event
from bridge.core.terms import BANDS

from . import crew, geometry, weapons
from .rule import IN_ACTION, Figure, Rule

PENALTY = 3


def supposed_target(battle: Battle, order: FireBlind) -> Ship:
    """Return the target as the gunner supposes it: in the order's band, and with no effects."""
    target = battle.ships[order.target]
    bare = evolve(target.spec, special=())
    tally = evolve(target.tally, fired_on_by=())
    return evolve(target, band=order.band, spec=bare, marks=(), conditions={}, tally=tally)


def why_not(battle: Battle, ship: Ship, order: FireBlind) -> str | None:
    """Return why a blind shot is refused, or None."""
    if not battle.rules.blind_fire:
        return "that needs the house rule for blind fire"
    if not 0 <= order.weapon < len(ship.spec.weapons):
        return "there is no such weapon"
    if reason := crew.why_not_enemy(battle, ship, order.target, seek=True):
        return reason
    if not battle.ships[order.target].last_seen:
        return f"{battle.ships[order.target].name} is in sight"
    if not 1 <= order.band <= BANDS:
        return "that is off the map"
    if reason := weapons.why_not_ready(battle, ship, order.weapon):
        return reason
    weapon = ship.spec.weapons[order.weapon]
    if not weapon.bears(geometry.arcs_bearing(ship, supposed_target(battle, order))):
        return f"{weapon.arc} arc does not bear"
    return weapons.why_not_gunner(ship, order.officer) or crew.why_no_ship_action(battle, ship)


def parts(battle: Battle, ship: Ship, order: FireBlind) -> tuple[Part, ...]:
    """Return the dice of a shot at a ship in that band, less the penalty."""
    target = supposed_target(battle, order)
    return *weapons.parts_against(battle, ship, order, target), ("firing blind", -PENALTY)


def fire(battle: Battle, ship: Ship, order: FireBlind, log: list[Event]) -> None:
    weapons.pay_for_shot(battle, ship, order, log)
    log.append(FiredBlind(ship.id, order.officer, order.target, order.weapon, order.band))


def result(battle: Battle, ship: Ship, order: FireBlind, successes: int, log: list[Event]) -> None:
    """Hit the target's hull if it is in the band. The log tells no miss from a wrong guess."""
    if battle.ships[order.target].band == order.band:
        aimed = Fire(order.ship, order.officer, order.target, order.weapon, "hull")
        weapons.land_shot(battle, aimed, successes, log)
    else:
        log.append(Missed(ship.id, order.target))


def _most(battle: Battle, ship: Ship, order: FireBlind) -> int:
    """Return the most successes that could matter: enough to finish an undamaged target."""
    spec = battle.ships[order.target].spec
    beam = ship.spec.weapons[order.weapon].kind == "beam"
    return spec.structure + max(spec.fore, spec.aft) if beam else 1


def _odds(battle: Battle, ship: Ship, order: FireBlind, pool: int) -> Iterator[Figure]:
    """Yield the shot's average damage, if the guess is right."""
    weapon = ship.spec.weapons[order.weapon]
    mean = odds.expected(pool, lambda successes: weapons.damage_dealt(weapon, successes))
    yield Figure("damage if it is there", mean, "mean")


def _shots(battle: Battle, ship: Ship, officer: str) -> Iterator[FireBlind]:
    """Yield each weapon's shot into each band at each cloaked enemy, for an officer at tactical."""
    if battle.rules.blind_fire and "tactical" in crew.workable_stations(ship, officer):
        for target in battle.enemies(ship):
            for weapon in range(len(ship.spec.weapons)) if target.last_seen else ():
                for band in range(1, BANDS + 1):
                    yield FireBlind(ship.id, officer, target.id, weapon, band)


RULES = {
    FireBlind: Rule(
        IN_ACTION, _shots, why_not, fire, "attack", parts, _odds, result=result, most=_most
    )
}

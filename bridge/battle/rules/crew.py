"""Who works a station, with which dice, and whether they may act (1.3, 2.2, 4.4, 8.3)."""

from bridge.battle.events import Covered
from bridge.battle.orders import Order
from bridge.battle.specs import Sheet
from bridge.battle.state import Battle, Ship
from bridge.core.dice import Part
from bridge.core.records import Event
from bridge.core.terms import STATIONS, TRAIT_NAMES

from . import courage, marks
from .advancement import dots_in

CREW_ACTIONS = 3
_STUDIED_SKILLS = ("tactics", "engineering", "science", "medicine")


def holder(ship: Ship, station: str) -> str:
    """Return who works a station: its officer or, if they are out, the best left at its skill."""
    own = ship.crew.posts[station]
    if ship.officers[own].health > 0:
        return own
    remaining = [key for key, officer in ship.officers.items() if officer.health > 0]
    return ship.crew.best_at(station, remaining) if remaining else own


def name(ship: Ship, officer: str) -> str:
    """Return the name of the officer with this key."""
    return ship.crew.sheets[officer].name


def trait(ship: Ship, officer: str, key: str) -> Part:
    """Return an officer's dots in one trait as a part of a pool, with no penalty for none."""
    return TRAIT_NAMES[key], ship.crew.sheets[officer].dots[key]


def traits(ship: Ship, officer: str, attribute: str, skill: str) -> tuple[Part, ...]:
    """Return an officer's Attribute and Skill as the two parts of a pool."""
    sheet, key = ship.crew.sheets[officer], (attribute, skill)
    if (parts := sheet.pools.get(key)) is None:
        parts = sheet.pools[key] = part(sheet, attribute), part(sheet, skill)
    return parts


def part(sheet: Sheet, key: str) -> Part:
    """Return a trait's dice as a part of a pool, or the penalty for having no dots in it (1.3)."""
    dots = dots_in(sheet, key)
    name = TRAIT_NAMES.get(key, key)
    return (name, dots) if dots else (f"no {name}", -3 if key in _STUDIED_SKILLS else -1)


def pool(ship: Ship, officer: str, attribute: str, skill: str) -> int:
    """Return the number of dice that an officer's Attribute and Skill come to."""
    first, second = traits(ship, officer, attribute, skill)
    return first[1] + second[1]


def why_down(ship: Ship, officer: str) -> str | None:
    """Return why an officer can do nothing, being out, prone or away; or None."""
    state = ship.officers[officer]
    if state.health <= 0:
        return f"{name(ship, officer)} is out of the battle"
    if state.misses_action or state.misses_movement:
        return f"{name(ship, officer)} is prone"
    return f"{name(ship, officer)} is aboard {state.aboard}" if state.away else None


def why_no_crew_action(ship: Ship, officer: str) -> str | None:
    """Return why an officer cannot take a crew action now, or None."""
    if reason := why_down(ship, officer):
        return reason
    if officer in ship.tally.acted:
        return f"{name(ship, officer)} has already acted"
    if len(ship.tally.acted) >= CREW_ACTIONS:
        return "no crew actions left"
    return None


def why_no_ship_action(battle: Battle, ship: Ship) -> str | None:
    """Return why a ship cannot take a ship action now, or None."""
    if ship_actions_left(battle, ship) <= 0:
        return "no ship actions left"
    return None if ship.maneuvers > 0 else "no Maneuvers left"


def ship_actions_left(battle: Battle, ship: Ship) -> int:
    """Return the ship actions that a ship has left in this turn, with any that effects give."""
    return ship_actions(battle, ship) - ship.tally.ship_actions


def ship_actions(battle: Battle, ship: Ship) -> int:
    """Return the ship actions that a ship has in a turn."""
    if marks.has_only_conditions(battle, ship):
        return battle.rules.action_limit
    return max(0, battle.rules.action_limit + marks.total(battle, ship, "ship_actions"))


def spend_ship_action(ship: Ship) -> None:
    """Use up one ship action, and the Maneuver that it costs."""
    ship.maneuvers -= 1
    ship.tally.ship_actions += 1


def why_not_station(ship: Ship, officer: str, station: str) -> str | None:
    """Return why an officer may not work a station, as its holder or by covering it; or None."""
    own = holder(ship, station)
    if officer == own:
        return None
    if not ship.officers[own].prone:
        return f"only {name(ship, own)} can do that"
    cover = ship.tally.covers.get(station, officer)
    return None if cover == officer else f"{name(ship, cover)} has covered that station"


def able_to_work(ship: Ship, station: str, officers: list[str]) -> list[str]:
    """List those of some officers who may work a station."""
    own = holder(ship, station)
    if not ship.officers[own].prone:
        return [own] if own in officers else []
    return [officer for officer in officers if not why_not_station(ship, officer, station)]


def why_no_station_action(ship: Ship, officer: str, station: str) -> str | None:
    """Return why an officer cannot take a crew action at this station, or None."""
    return why_no_crew_action(ship, officer) or why_not_station(ship, officer, station)


def take_crew_action(
    battle: Battle, ship: Ship, officer: str, log: list[Event], station: str | None = None
) -> None:
    """Use up a crew action. Taking it at another officer's station is covering."""
    ship.tally.acted += (officer,)
    if station is not None and officer != holder(ship, station):
        ship.tally.covers[station] = officer
        log.append(Covered(ship.id, officer, station))
        courage.reward_deed(battle, ship, officer, "cover", log)


def why_not_target(battle: Battle, ship: Ship, target: str, *, seek: bool = False) -> str | None:
    """Return why a ship cannot aim at that enemy, neutral or object, or None.

    `seek` allows a cloaked one.
    """
    other = battle.ships.get(target)
    if other is None or other.status in ("hidden", "removed"):
        return "there is no such ship"
    if not other.spec.is_object and battle.allied(ship.side, other.side):
        return f"{other.name} is not an enemy"
    if other.last_seen and not seek:
        return f"{other.name} is cloaked"
    return None if other.status == "active" else f"{other.name} is out of the fight"


def why_not_enemy(battle: Battle, ship: Ship, target: str, *, seek: bool = False) -> str | None:
    """Return why an order that is only for an enemy ship cannot be aimed at that one, or None."""
    if reason := why_not_target(battle, ship, target, seek=seek):
        return reason
    other = battle.ships[target]
    if other.spec.is_object:
        return f"{other.name} has no crew"
    return None if battle.opposed(ship.side, other.side) else f"{other.name} is neutral"


def why_no_full_bridge(battle: Battle) -> str | None:
    """Return a refusal unless the house rule for the full bridge is on."""
    return None if battle.rules.full_bridge else "that needs the house rule for the full bridge"


def workable_stations(ship: Ship, officer: str) -> list[str]:
    """List the stations that an officer holds, or could cover for a prone officer."""
    found, standing = [], not ship.officers[officer].prone
    for station in STATIONS:
        own = holder(ship, station)
        if own == officer or (standing and ship.officers[own].prone):
            found.append(station)
    return found


def begin_crew_action(battle: Battle, ship: Ship, order: Order, log: list[Event]) -> None:
    """Use up the ordering officer's crew action, for an order that needs no station."""
    take_crew_action(battle, ship, order.officer, log)

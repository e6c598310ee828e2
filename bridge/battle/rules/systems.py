"""Using a class's own systems (section 16). What each does follows from its effects."""

from collections.abc import Iterator
from itertools import product

from attrs import asdict, evolve

from bridge.battle.effects import HARMS, Effect, Mark, System, Terrain
from bridge.battle.events import CameBack, SystemUsed
from bridge.battle.orders import Use
from bridge.battle.state import Battle, Ship
from bridge.core import limits, odds
from bridge.core.dice import Part
from bridge.core.records import Event
from bridge.core.terms import BANDS, STATION_SKILL

from . import crew, damage, geometry, intruders, marks, sides, sight, terrain
from .rule import IN_ACTION, Figure, Rule, success_figure


def system_of(ship: Ship, order: Use) -> System:
    """Return the class's own system that an order uses."""
    return ship.spec.own_systems[order.system]


def leap(system: System) -> int:
    """Return the most bands that a system lets its ship leap, or 0."""
    return max([effect.amount for effect in system.mark.by_kind.get("leap", ())], default=0)


def is_boarding_system(system: System) -> bool:
    """Whether a system sends an officer aboard an enemy."""
    return "boards" in system.mark.by_kind


def lasting_mark(system: System) -> Mark:
    """Return the mark that a system leaves on a ship or a band, which may have no effects."""
    return evolve(system.mark, effects=tuple(e for e in system.mark.effects if e.when != "use"))


def uses_left(ship: Ship, key: str) -> int | None:
    """Return how many more times a system can be used, or None if there is no limit."""
    most = ship.spec.own_systems[key].uses
    return None if most is None else most - sum([used == key for used, _ in ship.used])


def why_not_ready(battle: Battle, ship: Ship, key: str) -> str | None:
    """Return why a system cannot be used on anything now, or None."""
    if key in ship.conditions:
        return "knocked out"
    if uses_left(ship, key) == 0:
        return "no uses left"
    rest = ship.spec.own_systems[key].rest
    ready = max([turn + rest + 1 for used, turn in ship.used if used == key], default=0)
    if ready > battle.turn:
        return f"not ready until turn {ready}"
    return marks.why_forbidden(battle, ship, "systems")


def _why_not_at(battle: Battle, ship: Ship, order: Use, system: System) -> str | None:
    """Return why a system cannot be used on the order's target, or None."""
    why_not_aim = crew.why_not_enemy if is_boarding_system(system) else crew.why_not_target
    if reason := why_not_aim(battle, ship, order.target):
        return reason
    target = battle.ships[order.target]
    if not system.near <= geometry.distance(ship, target) <= system.far:
        return f"needs range {system.near}" + (
            "" if system.near == system.far else f"-{system.far}"
        )
    if not is_boarding_system(system):
        return None
    if damage.shield(battle, target, arc := geometry.arc_hit(ship, target)):
        return f"its {arc} shield is up"
    if order.boarder not in ship.officers or order.aim not in target.spec.systems:
        return "it needs an officer to send, and a system to go for"
    if order.boarder == order.officer:
        return "the officer who uses the system cannot also board"
    return crew.why_down(ship, order.boarder)


def _why_not_here(battle: Battle, ship: Ship, system: System) -> str | None:
    """Return why a system cannot leave its terrain in the ship's band, or None."""
    if any(
        each.name == system.name and each.first <= ship.band <= each.last for each in battle.terrain
    ):
        return "it is already in this band"
    return "the map is full" if len(battle.terrain) >= limits.MARKS else None


def why_not(battle: Battle, ship: Ship, order: Use) -> str | None:
    """Return why the use of a system is refused, or None."""
    system = ship.spec.own_systems.get(order.system)
    if system is None or not system.target:
        return "there is no such system to use"
    if not ship.active:
        return "the ship is out"
    if reason := why_not_ready(battle, ship, order.system):
        return reason
    given = bool(order.target), bool(order.bands), bool(order.boarder or order.aim)
    if given != (system.target == "enemy", leap(system) > 0, is_boarding_system(system)):
        return "that is not how it is used"
    if abs(order.bands) > leap(system) or not 1 <= ship.band + order.bands <= BANDS:
        return "that is too far"
    if (order.bands or "charge" in system.mark.by_kind) and ship.spec.immobile:
        return f"{ship.name} is immobile"
    if order.target and (reason := _why_not_at(battle, ship, order, system)):
        return reason
    if system.target == "band" and (reason := _why_not_here(battle, ship, system)):
        return reason
    if reason := crew.why_no_station_action(ship, order.officer, system.station):
        return reason
    return crew.why_no_ship_action(battle, ship) if system.ship_action else None


def parts(battle: Battle, ship: Ship, order: Use) -> tuple[Part, ...]:
    """Return the dice for using a system: Wits + its station's skill."""
    return crew.traits(ship, order.officer, "wits", STATION_SKILL[system_of(ship, order).station])


def begin(battle: Battle, ship: Ship, order: Use, log: list[Event]) -> None:
    """Spend the actions that a system takes, and give away a cloaked ship that attacks with it."""
    system = system_of(ship, order)
    crew.take_crew_action(battle, ship, order.officer, log, system.station)
    if system.ship_action:
        crew.spend_ship_action(ship)
    if system.target == "enemy":
        sight.drop_cloak(ship, log)
        sides.provoke(battle, ship, battle.ships[order.target], log)
    elif system.target == "band":
        sight.expose(ship, log)


def _apply_instant_effect(
    battle: Battle, ship: Ship, order: Use, effect: Effect, start: int, log: list[Event]
) -> None:
    """Apply one of the effects that a system has when it is used from band `start`."""
    mark, subject = system_of(ship, order).mark, battle.ships[order.target or ship.id]
    if effect.kind in HARMS:
        terrain.harm(battle, subject, mark, effect, geometry.arc_hit(ship, subject), log)
    elif effect.kind == "recoil":
        damage.deal_effect_damage(
            battle, ship, effect.amount, geometry.arc_hit(subject, ship), mark.name, log
        )
    elif effect.kind == "pull":
        terrain.draw(battle, subject, ship.band, effect.amount, mark.name, log)
    elif effect.kind == "charge":
        terrain.draw(battle, ship, subject.band, BANDS, mark.name, log)
    elif effect.kind == "leap":
        # Only this band was checked to be on the map, and another effect may have moved the ship.
        if ship.band != (landing := start + order.bands):
            terrain.enter(battle, ship, landing, ship.id, mark.name, log)
    elif subject.active:
        ship.officers[order.boarder].away = effect.amount
        intruders.board(subject, intruders.boarder(ship, order.boarder, order.aim), log)
        if subject.boxes[geometry.arc_hit(ship, subject)]:
            marks.use_up_kind(battle, subject, "shields_down", log)


def result(battle: Battle, ship: Ship, order: Use, successes: int, log: list[Event]) -> None:
    """Apply a system's effects and leave its mark or terrain, if the roll had enough successes."""
    system, subject = system_of(ship, order), battle.ships[order.target or ship.id]
    worked = successes >= system.successes
    log.append(SystemUsed(ship.id, order.officer, order.system, subject.id, worked))
    if not worked:
        return
    ship.used += ((order.system, battle.turn),)
    start = ship.band
    for effect in system.mark.effects:
        if effect.when == "use" and ship.active:
            _apply_instant_effect(battle, ship, order, effect, start, log)
    left = lasting_mark(system)
    if left.effects and system.target == "band":
        spared = ship.side if system.spares_own else ""
        laid = Terrain(**asdict(left, recurse=False), first=ship.band, last=ship.band)
        marks.place(
            battle, evolve(laid, sign=system.sign, colour=system.colour, spares=spared), log
        )
    elif left.effects and subject.active:
        marks.put(subject, left, log)


def bring_back(battle: Battle, ship: Ship, log: list[Event]) -> None:
    """Beam back the officers whose time aboard an enemy is up, at the turn's end."""
    for station, officer in ship.officers.items():
        if officer.gone_to:
            continue
        if officer.away == 1:
            intruders.end_boarding(battle, ship, station)
            if ship.active:
                log.append(CameBack(ship.id, station))
        officer.away = max(0, officer.away - 1)


def _successes_needed(battle: Battle, ship: Ship, order: Use) -> int:
    """Return the successes that the order's system needs."""
    return system_of(ship, order).successes


def _odds(battle: Battle, ship: Ship, order: Use, pool: int) -> Iterator[Figure]:
    """Yield the chance that the use of a system works."""
    yield success_figure(odds.at_least(pool, _successes_needed(battle, ship, order)))


def _uses_of(battle: Battle, ship: Ship, officer: str, key: str, system: System) -> Iterator[Use]:
    """Yield every way to use one system: each target, leap, boarder and aim."""
    far = leap(system)
    leaps = [n for n in range(-far, far + 1) if n and 1 <= ship.band + n <= BANDS] or [0]
    aims = battle.enemies if is_boarding_system(system) else battle.targets
    for target in aims(ship) if system.target == "enemy" else [None]:
        parties = [("", "")]
        if target and is_boarding_system(system):
            others = [each for each in ship.officers if each != officer]
            parties = [*product(others, target.spec.systems)]
        for bands, party in product(leaps, parties):
            yield Use(ship.id, officer, key, target.id if target else "", bands, *party)


def orders(battle: Battle, ship: Ship, officer: str) -> Iterator[Use]:
    """Yield every use of the systems whose stations this officer can work."""
    for key, system in ship.spec.own_systems.items():
        if system.target and system.station in crew.workable_stations(ship, officer):
            yield from _uses_of(battle, ship, officer, key, system)


RULES = {
    Use: Rule(
        IN_ACTION,
        orders,
        why_not,
        begin,
        "system",
        parts,
        _odds,
        result=result,
        most=_successes_needed,
    )
}

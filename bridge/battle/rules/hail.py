"""Hailing an enemy: to rattle it, to demand its surrender (8.5), to cut in or to taunt (17.3)."""

from collections.abc import Iterator
from functools import lru_cache
from typing import get_args

from bridge.battle.effects import Effect, Mark
from bridge.battle.events import Hailed
from bridge.battle.orders import Hail, HailAim, Order
from bridge.battle.state import Battle, Ship
from bridge.core import odds
from bridge.core.dice import Part
from bridge.core.records import Event

from . import courage, crew, endings, marks, rolls, scan, speech
from .rule import IN_ACTION, TO_NEXT_TURN, Figure, Rule, success_figure

RATTLE_CAP = 2
# On the full bridge, comms takes this many dice a point from a ship that has yet to fire.
TIMELY_RATTLE = 4
# The most that cutting in takes from a Speech that is still to come.
EARLY_CUT = 2
AIMS: tuple[HailAim, ...] = get_args(HailAim)
_OF_THE_FULL_BRIDGE = ("cut_in", "taunt")
_STATIONS = ("comms", "captain")
_TAKES = {"rattle": "dice off", "surrender": "Morale", "cut_in": "Speech dice"}


def _station(ship: Ship, order: Hail) -> str:
    """Return the station that a Hail is made from: its officer's own, or one to cover."""
    if order.aim in _OF_THE_FULL_BRIDGE:
        return "comms"
    for station in _STATIONS:
        if crew.holder(ship, station) == order.officer:
            return station
    free = (each for each in _STATIONS if not crew.why_not_station(ship, order.officer, each))
    return next(free, "comms")


def _is_from_comms(ship: Ship, order: Hail) -> bool:
    """Whether a Hail is made from the comms station."""
    at_comms = not crew.why_not_station(ship, order.officer, "comms")
    return at_comms and _station(ship, order) == "comms"


def _needs_no_station(battle: Battle, order: Hail) -> bool:
    """Whether a house rule lets any officer make this Hail."""
    return battle.rules.anyone_hails and order.aim not in _OF_THE_FULL_BRIDGE


def speakers(battle: Battle, ship: Ship) -> list[str]:
    """List the officers who can rattle an enemy without covering a station."""
    own = [crew.holder(ship, station) for station in _STATIONS]
    return list(dict.fromkeys([*own, *ship.officers])) if battle.rules.anyone_hails else own


def why_not_demand(target: Ship) -> str | None:
    """Return why this ship's surrender cannot be demanded, or None."""
    if target.morale is None:
        return f"{target.name} will not surrender"
    if 2 * target.structure > target.spec.structure:
        return f"{target.name} has over half its Structure"
    return None


def _may_yet_speak(battle: Battle, ship: Ship) -> bool:
    """Whether a ship's Speech is still to come in this turn."""
    return ship.id in battle.queue and not (ship.minor or ship.tally.speeches)


def _why_not_aim(battle: Battle, order: Hail) -> str | None:
    """Return why a Hail cannot have this aim against its target, or None."""
    target = battle.ships[order.target]
    if order.aim in _OF_THE_FULL_BRIDGE and (reason := crew.why_no_full_bridge(battle)):
        return reason
    if order.aim == "taunt":
        named = order.weapon in range(len(target.spec.weapons))
        return None if named else "a Taunt names one of their weapons"
    if order.weapon is not None:
        return "only a Taunt names a weapon"
    if order.aim == "cut_in" and not most(battle, target, order):
        return f"{target.name} has no Speech to cut in on"
    return why_not_demand(target) if order.aim == "surrender" else None


def _why_not_hailed(battle: Battle, ship: Ship, order: Hail) -> str | None:
    """Return why a Hail's target cannot be hailed, or None. A neutral takes only a plain Hail."""
    target = battle.ships.get(order.target)
    plain = target and not target.is_object and order.aim == "rattle"
    return (crew.why_not_target if plain else crew.why_not_enemy)(battle, ship, order.target)


def why_not(battle: Battle, ship: Ship, order: Hail) -> str | None:
    """Return why a Hail is refused, or None."""
    if order.aim not in AIMS:
        return "a Hail aims to rattle or to demand surrender"
    return (
        marks.why_forbidden(battle, ship, "hail")
        or _why_not_hailed(battle, ship, order)
        or _why_not_aim(battle, order)
        or crew.why_no_crew_action(ship, order.officer)
        or (
            None
            if _needs_no_station(battle, order)
            else crew.why_not_station(ship, order.officer, _station(ship, order))
        )
    )


def parts(battle: Battle, ship: Ship, order: Order) -> tuple[Part, ...]:
    """Return the dice of a Hail: Presence + Persuasion."""
    return crew.traits(ship, order.officer, "presence", "persuasion")


def resistance(battle: Battle, target: Ship) -> tuple[Part, ...]:
    """Return the dice with which a ship's captain resists a Hail: Resolve + Composure."""
    captain = crew.holder(target, "captain")
    nerve = crew.trait(target, captain, "resolve"), crew.trait(target, captain, "composure")
    return nerve + marks.dice(battle, target, "resist")


def begin(battle: Battle, ship: Ship, order: Hail, log: list[Event]) -> None:
    """Spend the crew action for a Hail."""
    station = None if _needs_no_station(battle, order) else _station(ship, order)
    crew.take_crew_action(battle, ship, order.officer, log, station)


def most(battle: Battle, ship: Ship, order: Hail) -> int:
    """Return the greatest margin of a Hail that makes a difference."""
    target = battle.ships[order.target]
    if order.aim == "cut_in":
        return EARLY_CUT if _may_yet_speak(battle, target) else len(target.speech_next)
    return {"rattle": RATTLE_CAP, "surrender": target.morale or 0}.get(order.aim, 1)


def effect(battle: Battle, ship: Ship, order: Hail, net: int) -> int:
    """Return the dice or the Morale that a Hail takes when it wins by this margin."""
    timely = battle.rules.full_bridge and order.aim == "rattle" and order.target in battle.queue
    each = TIMELY_RATTLE if timely and _is_from_comms(ship, order) else 1
    return each * max(0, min(net, most(battle, ship, order)))


@lru_cache(maxsize=16)
def _cut_in_mark(dice: int) -> Mark:
    """Return the mark that takes so many dice from a Speech that is still to come."""
    return Mark("Cut in on", (Effect("speech_lost", dice),), 1, once=True)


@lru_cache(maxsize=64)
def _taunt_mark(weapon: int, by: str) -> Mark:
    """Return the mark of one ship's Taunt, which names a weapon."""
    return Mark("Taunted", (Effect("provoked", weapon),), TO_NEXT_TURN, once=True, other=by)


def result(battle: Battle, ship: Ship, order: Hail, net: int, log: list[Event]) -> None:
    """Apply a Hail that was won or lost by this margin."""
    target, taken = battle.ships[order.target], effect(battle, ship, order, net)
    log.append(Hailed(ship.id, order.officer, target.id, order.aim, taken, order.weapon))
    if net <= 0:
        return
    if order.aim == "rattle":
        target.rattled = scan.renewed(battle, target.rattled, taken)
    elif order.aim == "cut_in":
        owed = (
            taken - speech.cut_short(target, taken, []) + marks.total(battle, target, "speech_lost")
        )
        if owed and _may_yet_speak(battle, target):
            marks.put(target, _cut_in_mark(owed), [])
    elif order.aim == "taunt":
        marks.put(target, _taunt_mark(order.weapon or 0, ship.id), [])
    elif target.morale is not None:
        target.morale -= taken
        if not target.morale:
            endings.put_out(target, "surrendered", log)
            courage.reward_deed(battle, ship, order.officer, "surrender", log)
    courage.reward_deed(battle, ship, order.officer, "hail", log)


def _odds(battle: Battle, ship: Ship, order: Hail, pool: int) -> Iterator[Figure]:
    """Yield the chance that a Hail is won, and the dice or Morale that it takes on average."""
    margins = odds.margins(pool, rolls.size(resistance(battle, battle.ships[order.target])))
    yield success_figure(1 - margins[0])
    if order.aim in _TAKES:
        taken = sum(p * effect(battle, ship, order, net) for net, p in enumerate(margins))
        yield Figure(_TAKES[order.aim], taken, "mean")


def _hails(battle: Battle, ship: Ship, officer: str) -> Iterator[Hail]:
    """Yield the Hails to offer this officer: each aim, at each enemy."""
    stations = crew.workable_stations(ship, officer)
    may_hail = battle.rules.anyone_hails or {*_STATIONS} & {*stations}
    for target in battle.targets(ship) if may_hail else ():
        if not target.is_object:
            yield Hail(ship.id, officer, target.id, "rattle")
        if target.is_object or not battle.opposed(ship.side, target.side):
            continue
        if target.morale is not None:
            yield Hail(ship.id, officer, target.id, "surrender")
        if battle.rules.full_bridge and "comms" in stations:
            yield Hail(ship.id, officer, target.id, "cut_in")
            for weapon in range(len(target.spec.weapons)):
                yield Hail(ship.id, officer, target.id, "taunt", weapon)


RULES = {
    Hail: Rule(
        IN_ACTION,
        _hails,
        why_not,
        begin,
        "hail",
        parts,
        _odds,
        against=resistance,
        result=result,
        most=most,
    )
}

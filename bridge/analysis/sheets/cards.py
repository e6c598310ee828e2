"""A card for each station, with its orders and its holder's pools."""

from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from bridge.battle import orders as o
from bridge.battle.rules import (
    blind_fire,
    conditions,
    countermeasures,
    crew,
    hail,
    helm_orders,
    movement,
    power,
    repair,
    scan,
    speech,
    weapons,
)
from bridge.core import limits
from bridge.core.terms import STATIONS, SYSTEMS, system_name, weapon_system
from bridge.present.narration.descriptions import system_text
from bridge.present.narration.line import count, dice_count, listed, success_count
from bridge.present.narration.names import upper_first

from . import pools
from .handout import CrewedShip

_CREW, _SHIP, _FREE = "crew action", "ship action", "free"
_USUAL_TYPE, _SMALLEST_TYPE = 8, 6
# What a column of cards holds in the usual type, and what a name or a row of figures takes of it.
_LETTERS_ON_A_PAGE, _LETTERS_FOR_AN_ORDER, _LETTERS_FOR_A_WEAPON = 2700, 100, 80


class CardOrder(NamedTuple):
    """One order as a station's card prints it: its name, cost, effect and pool."""

    name: str
    cost: str
    does: str
    dice: pools.PrintedPool | None = None


class StationCard(NamedTuple):
    """One station's card: who holds it, and the orders that they can give."""

    station: str
    # Empty without a crew.
    holder: str
    entries: list[CardOrder]


def _initiative(subject: CrewedShip, does: str) -> CardOrder:
    """Return the entry for the Initiative roll, with this text."""
    captain = crew.holder(subject.ship, "captain")
    dice = pools.of_order(subject, o.Trade(subject.ship.id, captain, 0))
    if not subject.has_ship:
        dice = dice._replace(parts=f"{dice.parts}, plus the ship's modifier")
    return CardOrder("Initiative", "every turn", does, dice)


def _hail(subject: CrewedShip, officer: str) -> CardOrder:
    """Return the entry for a Hail by this officer."""
    does = (
        f"Beat their captain's Resolve + Composure. The margin comes off their next attack"
        f" ({hail.RATTLE_CAP} dice at most) or, in a demand for surrender, their Morale."
    )
    return CardOrder(
        "Hail", _CREW, does, pools.of_order(subject, o.Hail(subject.ship.id, officer, ""))
    )


def _captain_orders(subject: CrewedShip, officer: str) -> Iterator[CardOrder]:
    yield _initiative(subject, "First trade any of these dice, in secret, for a Maneuver each.")
    yield _hail(subject, officer)
    yield CardOrder("Surrender", _FREE, "Give up the ship, in its Action.")


def _helm_orders(subject: CrewedShip, officer: str) -> Iterator[CardOrder]:
    rules, mobile = subject.rules, not subject.ship.spec.immobile
    yield _initiative(subject, "The highest moves last.")
    if mobile:
        yield CardOrder("Move or turn", "1 Maneuver", "Move one band, or turn around.")
    whom = "an enemy with lower Initiative" if rules.forced_moves == "beaten" else "an enemy"
    cost = count(rules.forced_move_cost, "Maneuver")
    yield CardOrder("Force a move", cost, f"Move {whom} one band, or turn it.")
    if mobile:
        spools = (
            "Spool once"
            if movement.turns_to_spool(subject.ship) == 1
            else "Spool two turns running"
        )
        does = f"{spools}, then jump if no enemy is nearer than {movement.JUMP_RANGE} bands."
        yield CardOrder("Spool the warp drive", "1 Maneuver", does)
    if mobile and rules.full_bridge:
        dice = pools.of_order(subject, o.Evade(subject.ship.id, officer))
        does = (
            "Once in the Action, for a die a success and a die a Maneuver. Evade"
            f" ({helm_orders.EVADE_CAP} successes at most) takes them off each attack on you until"
            f" your next Action. Line up ({helm_orders.LINE_UP_CAP} at most) adds them to a shot."
        )
        cost = f"0-{helm_orders.MOST_MANEUVERS} Maneuvers"
        yield CardOrder("Evade or Line up", cost, does, dice)


def _tactical_orders(subject: CrewedShip, officer: str) -> Iterator[CardOrder]:
    does = (
        f"Name a weapon that bears and a system to aim at. Add a beam's bonus, and take off"
        f" {dice_count(subject.rules.range_penalty)} for each band from the ideal range."
    )
    yield CardOrder("Fire", _SHIP, does, pools.printed_pool(subject, pools.attack_parts(subject)))
    if subject.rules.blind_fire:
        does = (
            f"Name a band, and take off {dice_count(blind_fire.PENALTY)} more."
            " It misses unless the unseen ship is there."
        )
        yield CardOrder("Fire blind", _SHIP, does)


def _engineering_orders(subject: CrewedShip, officer: str) -> Iterator[CardOrder]:
    ship, needed = subject.ship, success_count(subject.rules.escape_successes)
    if repair.is_qualified(ship, officer) and subject.rules.repair_rolls:
        dice = pools.of_order(subject, o.Repair(ship.id, officer, "structure"))
        does = f"Each success restores a box of one shield or of Structure, {repair.CAP} at most."
        yield CardOrder("Repair", _CREW, does, dice)
        yield CardOrder("Lift the repair limit", _SHIP, "Pay first, and every success counts.")
        yield CardOrder("Repair a Condition", _CREW, f"Any system. It takes {needed} in all.", dice)
    else:
        why = (
            "They need a dot of Engineering."
            if subject.rules.repair_rolls
            else "A house rule forbids them."
        )
        yield CardOrder("No repairs", "", why)
    if subject.rules.full_bridge:
        order = o.Power(ship.id, officer, "weapons")
        most, soak = (power.points(x, power.CAP) for x in (order, o.Power(ship.id, officer, "aft")))
        does = (
            f"Gain successes + 1 ({most} at most) as dice on the next shot or Maneuvers next turn;"
            f" or take successes ({soak} at most) off the next hit on one shield. An Overload"
            f" doubles it, but knocks out the system on fewer than {power.SAFE} successes."
        )
        yield CardOrder("Power", _CREW, does, pools.of_order(subject, order))


def _science_orders(subject: CrewedShip, officer: str) -> Iterator[CardOrder]:
    battle, ship = subject.without_passing_effects()
    dice = pools.of_order(subject, o.Scan(ship.id, officer, ""))
    each, most = scan.dice_for(battle, 1), scan.dice_for(battle, limits.POOL)
    does = (
        f"Each success adds {dice_count(each)} to your next attack on that enemy, {most} at most."
        f" {scan.SUCCESSES_TO_FIND} successes find a cloaked ship."
    )
    yield CardOrder("Scan", _CREW, does, dice)
    if subject.rules.full_bridge:
        needed = success_count(countermeasures.JAM_SUCCESSES)
        yield CardOrder("Jam", _CREW, f"{needed}: their next Action gives you no Condition.", dice)
        needed, more = (
            success_count(countermeasures.PREDICT_SUCCESSES),
            countermeasures.PREDICT_DICE,
        )
        does = f"{needed}: see their next trade, and add {more} Initiative dice."
        yield CardOrder("Predict", _CREW, does, dice)


def _comms_orders(subject: CrewedShip, officer: str) -> Iterator[CardOrder]:
    yield (entry := _hail(subject, officer))
    if subject.rules.full_bridge:
        does = (
            f"As a Hail. Before their Action, a rattle takes {hail.TIMELY_RATTLE} dice a point."
            " Cutting in takes a Speech die a point. A Taunt takes"
            f" {weapons.DEFIANCE_DICE} dice off any shot but one at you with the weapon"
            " that you name."
        )
        yield CardOrder("Rattle, cut in or Taunt", _CREW, does, entry.dice)
        does = "1 success: an ally's next shot ignores crowded fire, and can use your Scans."
        yield CardOrder("Coordinate", _CREW, does, entry.dice)


_ORDERS_BY_STATION: dict[str, Callable[[CrewedShip, str], Iterator[CardOrder]]] = dict(
    zip(
        STATIONS,
        (
            _captain_orders,
            _helm_orders,
            _tactical_orders,
            _engineering_orders,
            _science_orders,
            _comms_orders,
        ),
        strict=True,
    )
)


def _common_orders(subject: CrewedShip, station: str, officer: str) -> Iterator[CardOrder]:
    """Yield the entries that any station may have: its own systems, escape roll and Speech."""
    ship = subject.ship
    for key, system in ship.spec.own_systems.items():
        if system.station == station and system.target:
            dice = pools.of_order(subject, o.Use(ship.id, officer, key))
            yield CardOrder(system.name, _CREW, f"{upper_first(system_text(system))}.", dice)
    names = [system.name for system in ship.spec.special]
    keys = (weapon_system(0), *SYSTEMS, *ship.spec.own_systems)
    if own := [key for key in keys if conditions.own_station(ship, key) == station]:
        what = listed([system_name(key, ["a weapon"], names) for key in own], "or")
        does = f"Fixes {what}, with {success_count(subject.rules.escape_successes)} in all."
        dice = pools.of_order(subject, o.Escape(ship.id, officer, own[0]))
        yield CardOrder("Escape roll", _CREW, does, dice)
    if not ship.minor:
        does = (
            f"Each point is a die next turn. Or roll, and score successes + {speech.QUICK_POINTS}."
        )
        yield CardOrder("Speech", _FREE, does, pools.of_order(subject, o.Speak(ship.id, officer)))


def station_cards(subject: CrewedShip) -> Iterator[StationCard]:
    """Yield the card of each of the six stations."""
    for station in STATIONS:
        officer = crew.holder(subject.ship, station)
        entries = [
            *_ORDERS_BY_STATION[station](subject, officer),
            *_common_orders(subject, station, officer),
        ]
        yield StationCard(
            station, crew.name(subject.ship, officer) if subject.has_crew else "", entries
        )


def type_size(cards: Sequence[StationCard], weapons: int) -> float:
    """Return the size in points at which these cards, in rows of two, fit on one page."""

    def length(card: StationCard) -> int:
        table = weapons * _LETTERS_FOR_A_WEAPON if card.station == "tactical" else 0
        orders = sum(_LETTERS_FOR_AN_ORDER + len(entry.does) for entry in card.entries)
        return max(table + orders, _LETTERS_ON_A_PAGE // 3)

    letters = sum(max(map(length, cards[at : at + 2])) for at in range(0, len(cards), 2))
    # The room that a text takes goes with the square of its size.
    size = _USUAL_TYPE * sqrt(min(1, _LETTERS_ON_A_PAGE / letters))
    return round(max(_SMALLEST_TYPE, size), 1)

"""Spending Courage and getting it back (section 10)."""

from collections.abc import Iterator
from typing import get_args

from bridge.battle.events import CourageRegained, CourageSource, CourageSpent, CourageUse
from bridge.battle.orders import Claim, Claimable
from bridge.battle.state import Battle, Ship
from bridge.core.records import Event
from bridge.core.terms import NATURE_DEEDS, VALUE_DEEDS

from .rule import OWN_DECISIONS, Rule


def most(battle: Battle, ship: Ship) -> int:
    """Return the most Courage that an officer of this ship can hold."""
    return 0 if ship.minor else battle.rules.courage


def why_no_courage(ship: Ship, officer: str) -> str | None:
    """Return why an officer cannot spend Courage now, or None."""
    state = ship.officers[officer]
    if ship.minor:
        return "a minor ship has no Courage"
    if state.health <= 0:
        return f"{ship.crew.sheets[officer].name} is out of the battle"
    if state.courage <= 0:
        return "no Courage left"
    spent = officer in ship.tally.inspired and not ship.courage_repeats
    return "Courage already spent this turn" if spent else None


def spend(ship: Ship, officer: str, use: CourageUse, log: list[Event], text: str = "") -> None:
    """Spend 1 of an officer's Courage, and count it against this turn's limit."""
    state = ship.officers[officer]
    state.courage = max(0, state.courage - 1)
    ship.tally.inspired += (officer,)
    log.append(CourageSpent(ship.id, officer, use, text))


def points_regained(source: CourageSource, held: int, limit: int) -> int:
    """Return the Courage that is regained: all for a Nature, and otherwise a point."""
    room = max(0, limit - held)
    return room if source == "nature" else min(1, room)


def regain(
    battle: Battle, ship: Ship, officer: str, source: CourageSource, text: str, log: list[Event]
) -> None:
    """Restore Courage for a Value, a Nature or a turned Aspect, and log it."""
    state = ship.officers[officer]
    points = points_regained(source, state.courage, most(battle, ship))
    state.courage += points
    state.nature_met |= source == "nature"
    state.value_met |= source == "value"
    log.append(CourageRegained(ship.id, officer, source, text, points))


def reward_deed(battle: Battle, ship: Ship, officer: str, done: str, log: list[Event]) -> None:
    """Restore Courage for a deed that fulfils a bundled Value or Nature, unless it is full."""
    state = ship.officers[officer]
    if state.courage < most(battle, ship) and not state.value_met:
        for value in ship.crew.values_of(officer):
            if VALUE_DEEDS.get(value.lower()) == done:
                regain(battle, ship, officer, "value", value, log)
                break
    nature = ship.crew.sheets[officer].nature
    fulfilled = not state.nature_met and NATURE_DEEDS.get(nature.lower()) == done
    if fulfilled and state.courage < most(battle, ship):
        regain(battle, ship, officer, "nature", nature, log)


def claimable(ship: Ship, officer: str, what: Claimable) -> str:
    """Return the text of an officer's own Values or Nature, for the table to judge, or ""."""
    if what == "value":
        return " or ".join(v for v in ship.crew.values_of(officer) if v.lower() not in VALUE_DEEDS)
    nature = ship.crew.sheets[officer].nature
    return nature if what == "nature" and nature.lower() not in NATURE_DEEDS else ""


def why_not_claim(battle: Battle, ship: Ship, order: Claim) -> str | None:
    state = ship.officers[order.officer]
    if not claimable(ship, order.officer, order.what):
        return "only a Value or Nature that you wrote yourself can be claimed"
    if state.health <= 0:
        return "the officer is out of the battle"
    if state.value_met if order.what == "value" else state.nature_met:
        return f"a {order.what.title()} has been fulfilled already"
    return "Courage is full" if state.courage >= most(battle, ship) else None


def claim(battle: Battle, ship: Ship, order: Claim, log: list[Event]) -> None:
    """Restore Courage for a Value or a Nature that the players say is fulfilled."""
    text = claimable(ship, order.officer, order.what)
    regain(battle, ship, order.officer, order.what, text, log)


def _claims(battle: Battle, ship: Ship, officer: str) -> Iterator[Claim]:
    """Yield the claims of a Value or a Nature to offer this officer."""
    for what in get_args(Claimable):
        if claimable(ship, officer, what) and not ship.minor:
            yield Claim(ship.id, officer, what)


RULES = {Claim: Rule(OWN_DECISIONS, _claims, why_not_claim, claim)}

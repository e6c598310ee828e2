"""Pools as they are printed: an officer's rolls, and each weapon's dice at each range."""

from collections.abc import Iterator
from typing import NamedTuple

from bridge.battle import orders as o
from bridge.battle.rules import book, crew, marks, repair, rocked, rolls, weapons
from bridge.battle.specs import Sheet, Weapon
from bridge.core.dice import Part
from bridge.core.terms import BANDS
from bridge.present.narration.line import sum_of

from .handout import CrewedShip


class PrintedPool(NamedTuple):
    """A pool's size, which is unknown without a crew, and what it is made of."""

    size: int | None
    parts: str


class AtRange(NamedTuple):
    """A weapon at one range. Without a gunner, `dice` is what to add to theirs."""

    dice: int
    damage: float | None
    ideal: bool


def dice(subject: CrewedShip, parts: tuple[Part, ...]) -> PrintedPool:
    if subject.has_crew:
        return PrintedPool(rolls.size(parts), sum_of(parts))
    # Every pool begins with two of an officer's traits, and these are a stand-in's.
    traits = " + ".join(label.removeprefix("no ") for label, _ in parts[:2])
    rest = (f"{'-' if n < 0 else '+'} {label} {abs(n)}" for label, n in parts[2:])
    return PrintedPool(None, " ".join((traits, *rest)))


def unskilled(skill: str) -> int:
    """The dice lost for having no dots in a Skill."""
    return -crew.part(Sheet("", "", {}), skill)[1]


def of_order(subject: CrewedShip, order: o.Order) -> PrintedPool:
    battle, ship = subject.sound()
    rule = book.ORDERS[type(order)]
    assert rule.parts is not None
    # A trade's own dice already count the effects in force.
    extra = () if isinstance(order, o.Trade) else marks.dice(battle, ship, rule.roll)
    return dice(subject, rule.parts(battle, ship, order) + extra)


def gunnery(subject: CrewedShip) -> tuple[Part, ...]:
    battle, ship = subject.sound()
    traits = crew.traits(ship, crew.holder(ship, "tactical"), "intelligence", "tactics")
    return traits + marks.dice(battle, ship, "attack")


def shots(subject: CrewedShip, weapon: Weapon) -> Iterator[AtRange]:
    """The weapon at each range, from 0."""
    battle, ship = subject.sound()
    gunner = rolls.size(gunnery(subject)) if subject.has_crew else 0
    base = gunner + rolls.size(marks.dice(battle, ship, weapon.kind))
    for distance in range(BANDS):
        pool = base + weapons.weapon_dice(weapon, distance, subject.rules.range_penalty)
        damage = weapons.shot_odds(weapon, pool, 0, 1).damage if subject.has_crew else None
        yield AtRange(pool, damage, weapon.near <= distance <= weapon.far)


def of_officer(subject: CrewedShip, officer: str) -> dict[str, PrintedPool]:
    """The rolls that an officer can make at any station."""
    battle, ship = subject.sound()
    fight = crew.traits(ship, officer, "dexterity", "combat") + marks.dice(battle, ship, "fight")
    found = {
        "Rocked": dice(subject, rocked.parts(battle, ship, officer)),
        "Quick Speech": of_order(subject, o.Speak(ship.id, officer)),
        "Repair": of_order(subject, o.Repair(ship.id, officer, "structure")),
        "Treat": of_order(subject, o.Treat(ship.id, officer, officer)),
        "Fight": dice(subject, fight),
    }
    if not repair.qualified(ship, officer):
        del found["Repair"]
    if ship.minor:
        del found["Quick Speech"]
    return found

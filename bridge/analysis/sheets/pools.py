"""Pools as they are printed: an officer's rolls, and each weapon's dice at each range."""

from collections.abc import Iterator
from typing import NamedTuple

from bridge.battle import orders as o
from bridge.battle.rules import crew, marks, registry, repair, rocked, rolls, weapons
from bridge.battle.specs import Sheet, Weapon
from bridge.core.dice import Part
from bridge.core.terms import BANDS
from bridge.present.narration.line import pool_parts_text

from .handout import CrewedShip


class PrintedPool(NamedTuple):
    """A pool's size, which is unknown without a crew, and what it is made of."""

    size: int | None
    parts: str


class ShotAtRange(NamedTuple):
    """A weapon at one range. Without a gunner, `dice` is what to add to theirs."""

    dice: int
    damage: float | None
    ideal: bool


def printed_pool(subject: CrewedShip, parts: tuple[Part, ...]) -> PrintedPool:
    """Return a pool as it is printed. Without a crew it names the traits, and has no size."""
    if subject.has_crew:
        return PrintedPool(rolls.size(parts), pool_parts_text(parts))
    # Every pool begins with two of an officer's traits, and these are a stand-in's.
    traits = " + ".join(label.removeprefix("no ") for label, _ in parts[:2])
    rest = (f"{'-' if n < 0 else '+'} {label} {abs(n)}" for label, n in parts[2:])
    return PrintedPool(None, " ".join((traits, *rest)))


def unskilled_penalty(skill: str) -> int:
    """Return the dice lost for having no dots in a Skill."""
    return -crew.part(Sheet("", "", {}), skill)[1]


def of_order(subject: CrewedShip, order: o.Order) -> PrintedPool:
    """Return the printed pool of an order, with the ship's permanent effects."""
    battle, ship = subject.without_passing_effects()
    rule = registry.ORDERS[type(order)]
    assert rule.parts is not None
    # A trade's own dice already count the effects in force.
    extra = () if isinstance(order, o.Trade) else marks.dice(battle, ship, rule.roll)
    return printed_pool(subject, rule.parts(battle, ship, order) + extra)


def attack_parts(subject: CrewedShip) -> tuple[Part, ...]:
    """Return the parts of the gunner's pool that depend on neither the weapon nor the range."""
    battle, ship = subject.without_passing_effects()
    traits = crew.traits(ship, crew.holder(ship, "tactical"), "intelligence", "tactics")
    return traits + marks.dice(battle, ship, "attack")


def shots(subject: CrewedShip, weapon: Weapon) -> Iterator[ShotAtRange]:
    """Yield a weapon's dice and mean damage at each range, from 0."""
    battle, ship = subject.without_passing_effects()
    gunner = rolls.size(attack_parts(subject)) if subject.has_crew else 0
    base = gunner + rolls.size(marks.dice(battle, ship, weapon.kind))
    for distance in range(BANDS):
        pool = base + weapons.weapon_dice(weapon, distance, subject.rules.range_penalty)
        damage = weapons.shot_odds(weapon, pool, 0, 1).damage if subject.has_crew else None
        yield ShotAtRange(pool, damage, weapon.near <= distance <= weapon.far)


def of_officer(subject: CrewedShip, officer: str) -> dict[str, PrintedPool]:
    """Return the pools of the rolls that an officer can make at any station, by name."""
    battle, ship = subject.without_passing_effects()
    fight = crew.traits(ship, officer, "dexterity", "combat") + marks.dice(battle, ship, "fight")
    found = {
        "Rocked": printed_pool(subject, rocked.parts(battle, ship, officer)),
        "Quick Speech": of_order(subject, o.Speak(ship.id, officer)),
        "Repair": of_order(subject, o.Repair(ship.id, officer, "structure")),
        "Treat": of_order(subject, o.Treat(ship.id, officer, officer)),
        "Fight": printed_pool(subject, fight),
    }
    if not repair.is_qualified(ship, officer):
        del found["Repair"]
    if ship.minor:
        del found["Quick Speech"]
    return found

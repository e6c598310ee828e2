"""The shots that ships would have at each other from where they are."""

from collections.abc import Iterable
from typing import NamedTuple

from bridge.battle import orders as o
from bridge.battle.rules import crew, engine, geometry, movement, trigger_odds, weapons
from bridge.battle.state import Battle, Ship


class ShotView(NamedTuple):
    """A shot that would bear: its dice, its mean damage, and the shield that it would hit."""

    ship: str
    target: str
    weapon: str
    dice: int
    damage: float
    shield: str
    # The weapon's position on its ship.
    at: int


Shots = tuple[ShotView, ...]


def shot(battle: Battle, ship: Ship, target: Ship, at: int) -> ShotView:
    """The shot that a ship would have at a target with the weapon at this position."""
    fire = o.Fire(ship.id, crew.holder(ship, "tactical"), target.id, at, "hull")
    dice, shield = engine.pool_size(battle, fire), geometry.arc_hit(ship, target)
    odds, _ = trigger_odds.shot_odds(battle, fire, dice)
    weapon = ship.spec.weapons[at].name
    return ShotView(ship.id, target.id, weapon, dice, odds.damage, shield, at)


def shots_between(battle: Battle, pairs: Iterable[tuple[Ship, Ship]]) -> Shots:
    """Every shot that the first ship of each pair has at the second, the heaviest first."""
    found = [shot(battle, *pair, at) for pair in pairs for at in weapons.bearing_on(battle, *pair)]
    return tuple(sorted(found, key=lambda each: -each.damage))


def shots_each_way(battle: Battle, ship: Ship) -> tuple[Shots, Shots]:
    """Every shot that a ship would have from where it is, and every shot at it."""
    enemies = battle.enemies(ship) if ship.active else []
    ours = shots_between(battle, ((ship, enemy) for enemy in enemies))
    return ours, shots_between(battle, ((enemy, ship) for enemy in enemies))


def heaviest_damage(shots: Shots) -> float:
    """The average damage of the first of these shots, or 0 if there are none."""
    return shots[0].damage if shots else 0.0


def affordable_shots(battle: Battle, ship: Ship) -> int:
    """How many shots a ship has both the Maneuvers and the ship actions for."""
    return max(0, min(ship.maneuvers, crew.ship_actions_left(battle, ship)))


def is_gone_by(battle: Battle, ship: Ship, turn: int) -> bool:
    """Whether a ship would have jumped away before a turn, if it stayed where it is."""
    return turn > battle.turn and movement.would_jump(battle, ship)

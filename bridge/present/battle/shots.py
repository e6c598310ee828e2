"""The shots that ships would have at each other from where they are."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import evolve

from bridge.ai.routine import firepower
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
    # The mean damage that the triggers which it sets off do to the ship that fires.
    backlash: float = 0.0


Shots = tuple[ShotView, ...]


def shot(battle: Battle, ship: Ship, target: Ship, at: int) -> ShotView:
    """The shot that a ship would have at a target with the weapon at this position."""
    fire = o.Fire(ship.id, crew.holder(ship, "tactical"), target.id, at, "hull")
    dice, shield = engine.pool_size(battle, fire), geometry.arc_hit(ship, target)
    odds, backlash = trigger_odds.shot_odds(battle, fire, dice)
    weapon = ship.spec.weapons[at].name
    return ShotView(ship.id, target.id, weapon, dice, odds.damage, shield, at, backlash)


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


def best_action(battle: Battle, shots: Shots) -> Shots:
    """The shots of the best Action that any one ship has among these, the heaviest first."""

    def action(key: str) -> Shots:
        ship, own = battle.ships[key], (each for each in shots if each.ship == key)
        loaded = [
            each for each in own for _ in range(firepower.shots_allowed(battle, ship, each.at))
        ]
        return tuple(loaded[: affordable_shots(battle, ship)])

    return max(map(action, dict.fromkeys(each.ship for each in shots)), key=total, default=())


def total(shots: Shots) -> float:
    """The mean damage of these shots together."""
    return sum(each.damage for each in shots)


class Toll(NamedTuple):
    """What a ship would deal and take by triggers and warnings, besides the damage of shots."""

    deals: float = 0.0
    takes: float = 0.0

    @property
    def text(self) -> str:
        """The toll as a sentence, or "" if there is none."""
        named = zip(("deal", "take"), self, strict=True)
        parts = " and ".join(f"{verb} {damage:.1f}" for verb, damage in named if round(damage, 1))
        return f"Besides shots you {parts}{'' if ' and ' in parts else ' damage'}." if parts else ""


def is_gone_by(battle: Battle, ship: Ship, turn: int) -> bool:
    """Whether a ship would have jumped away before a turn, if it stayed where it is."""
    return turn > battle.turn and movement.would_jump(battle, ship)


def toll(battle: Battle, ship: Ship, band: int, ours: Shots, theirs: Shots) -> Toll:
    """The toll if a ship goes to a band and ends the turn there, and all these shots are fired."""
    there = evolve(ship, band=band)
    in_time = tuple(each for each in battle.delayed if not is_gone_by(battle, there, each.turn))
    deals, takes = trigger_odds.harm_at(evolve(battle, delayed=in_time), ship, band)
    return Toll(
        deals + sum(each.backlash for each in theirs), takes + sum(each.backlash for each in ours)
    )

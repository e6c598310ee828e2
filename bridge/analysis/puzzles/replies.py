"""How an enemy replies in a puzzle: by one fixed rule, which the player is told.

No AI level has a part in it, so a player can work the reply out, and no change to the AI can
outdate an answer.
"""

from bridge.battle.orders import Fire, Order
from bridge.battle.rules import crew, engine, weapons
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Battle, Ship

from .goals import Goal


def target_and_aim(goal: Goal) -> tuple[str, str]:
    """Return the ship that enemies fire at, and the system of it."""
    target = goal.subject if goal.defensive else goal.ship
    return target, "warp" if goal.kind == "jump" else "engines"


def shots_left(battle: Battle, ship: Ship) -> int:
    """Return the shots that a ship's Maneuvers and ship actions still allow in this turn."""
    return max(0, min(ship.maneuvers, crew.ship_actions_left(battle, ship)))


def reply(battle: Battle, goal: Goal) -> Order:
    """Return the next order of the enemy that is up.

    It is its gunner's shot with the most damage on average, or else the end of its Action.
    """
    ship, (target, aim) = battle.ships[battle.up], target_and_aim(goal)
    gunner = crew.holder(ship, "tactical")
    shots = (Fire(ship.id, gunner, target, at, aim) for at in range(len(ship.spec.weapons)))
    return max(
        (shot for shot in shots if not weapons.why_not_fire(battle, ship, shot)),
        key=lambda shot: weapons.odds_of(battle, shot, engine.pool_size(battle, shot)).damage,
        default=end_phase(ship, "action"),
    )

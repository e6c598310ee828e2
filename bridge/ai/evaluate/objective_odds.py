"""A rough correction to the chance of the plain fight, for objectives and the turn limit."""

from math import prod, sqrt

from bridge.ai.routine import firepower, helm
from bridge.battle.rules import endings, geometry, marks, movement
from bridge.battle.specs import Objective
from bridge.battle.state import Battle, Ship

from . import valuation
from .prospect import still_to_act

# Shots' worth of damage that a ship deals in a turn, repairs taken off.
_PRESSURE = 1.3
_FIGHT_TURNS = 3.0
# The chance of getting clear with a drive that each pursuer is shooting at.
_GETAWAY = 0.4
_SPOOLED = 0.7
_CLEAR = 0.97
# A ship that spends Maneuvers on running wins fewer of its fights.
_HALF_HEARTED = 0.7


def _turns_until(battle: Battle, turn: int) -> float:
    """Turns of fire from now to the end of that turn."""
    ships = [ship for ship in battle.ships.values() if ship.active]
    to_come = sum([still_to_act(battle, ship) for ship in ships]) / max(1, len(ships))
    return max(0.0, turn - battle.turn + to_come)


def _lasts(battle: Battle, ship: Ship, turns: float, share: float) -> float:
    """The chance that a ship lives this long with that share of the enemy's fire on it."""
    if not ship.active:
        return float(ship.status not in endings.LOST)
    shots = [
        valuation.punch(
            firepower.aimed(battle, e, valuation.loaded(battle, e), ship),
            valuation.gunner_skill(e)
            + sum(
                [n for name, n in marks.dice(battle, e, "attack", ship) if name not in e.conditions]
            ),
            battle.rules.range_penalty,
        )[0]
        for e in battle.enemies(ship)
    ]
    damage = _PRESSURE * share * turns * sum(shots)
    boxes = ship.structure + (ship.boxes["fore"] + ship.boxes["aft"]) / 2
    return valuation.logistic((boxes - damage) / (0.3 + 0.7 * sqrt(damage)))


def _escapes(battle: Battle, ship: Ship) -> float:
    if not ship.active:
        return _lasts(battle, ship, 0, 1)
    enemies = battle.enemies(ship)
    if movement.jumps(battle, ship) and battle.phase == "action":
        guns = sum([still_to_act(battle, enemy) for enemy in enemies])
        return _CLEAR * _SPOOLED**guns * _lasts(battle, ship, bool(guns), 1)
    started = battle.turn in ship.spooled
    may_spool = battle.phase != "action"
    jump = battle.turn + (2 if not (started or may_spool) else 1)
    if battle.turn - 1 in ship.spooled and may_spool:
        jump = battle.turn
    stranded = any(marks.forbidding(battle, ship, order) for order in ("withdraw", "spool"))
    near = any(geometry.distance(ship, enemy) < movement.JUMP_RANGE for enemy in enemies)
    clear = (_SPOOLED if helm.spooling(battle, ship) else _GETAWAY) * (0.8 ** (stranded + near))
    return clear * _lasts(battle, ship, _turns_until(battle, jump + stranded), 1)


def _pursued(battle: Battle, goal: Objective, fight: float) -> float:
    """The chance of the goal's own side."""
    ships = endings.subjects(battle, goal)
    share = 1 / max(1, len(ships))
    if goal.kind == "escape":
        away = prod(_escapes(battle, ship) for ship in ships)
        safe = prod(_lasts(battle, ship, _FIGHT_TURNS, share / 2) for ship in ships)
        return away + (1 - away) * fight * safe * (_HALF_HEARTED + (1 - _HALF_HEARTED) * fight**3)
    if goal.kind == "survive":
        turns = _turns_until(battle, goal.turn or 0)
        lives = [_lasts(battle, ship, turns, share) for ship in ships] or [0.0]
        held = min(lives) if goal.ships else max(lives)
        return held + (1 - held) * fight
    if goal.kind == "protect":
        safe = prod(_lasts(battle, ship, _FIGHT_TURNS, share * (1 - fight)) for ship in ships)
        return fight * safe
    if goal.ships:
        # Only the named ships have to fall.
        fall = prod(1 - _lasts(battle, ship, _FIGHT_TURNS, share * sqrt(fight)) for ship in ships)
        return max(fight, fall * sqrt(fight))
    return fight


def adjusted(battle: Battle, side: str, fight: float) -> float:
    """A side's chance of the battle, given its chance of being the last one standing."""
    chance = fight
    # Staying alive is a condition on every other way to win, so it comes last.
    for goal in sorted(battle.objectives, key=lambda goal: goal.kind == "protect"):
        state = endings.progress(battle, goal, battle.turn - 1)
        ours = not battle.opposed(goal.side, side)
        if state == "failed" and ours:
            return 0.0
        if state in ("open", "held"):
            theirs = 1 - chance
            chance = _pursued(battle, goal, chance) if ours else 1 - _pursued(battle, goal, theirs)
    limit = battle.turn_limit
    if limit is None or limit - battle.turn > 2 * _FIGHT_TURNS:
        return chance
    if any(goal.kind == "survive" and (goal.turn or 0) <= limit for goal in battle.objectives):
        return chance
    turns = _turns_until(battle, limit)
    drawn = min([_lasts(battle, s, turns, 1) for s in battle.ships.values() if s.active] or [1])
    return chance + drawn * (0.5 - chance)

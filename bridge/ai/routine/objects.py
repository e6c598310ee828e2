"""Which objects a ship attacks, and which it guards."""

from attrs import evolve

from bridge.battle.rules import armed, tasks
from bridge.battle.state import Battle, Ship
from bridge.battle.triggers import Firing

from . import task_work, trigger_values
from .action_prices import regard, worth
from .firepower import KILL_VALUE
from .objectives import Intent

# Shots are valued as if at a crew, with Conditions and falls that an object cannot suffer.
_WITHOUT_A_CREW = 0.7
_MOST_WEIGHT = 2.0
# The times that an object which is left alone is expected to strike.
_MOST_FIRINGS = 2


def _threat(battle: Battle, ship: Ship, thing: Ship) -> float:
    """Return the harm that an object's triggers and delayed strikes could do to a ship's side."""
    harm = sum(trigger_values.calling_off_values(battle, ship.side, thing).values())
    firing = Firing(own=thing.id, other=ship.id, holder=thing.id)
    for each in armed.held_by(thing):
        # What answers a shot or its own end is no reason to shoot it.
        provoked = each.trigger.when in ("fired_on", "hit", "out", "structure", "shield")
        if not provoked and armed.can_fire(battle, each, battle.turn):
            others = [a for a in each.trigger.do if a.picks_ships and a.role != "self"]
            anywhere = [evolve(action, range=None) for action in others]
            times = min(_MOST_FIRINGS, armed.uses_left(battle, each) or _MOST_FIRINGS)
            harm += times * max(0.0, -worth(battle, ship.side, anywhere, firing))
    return harm


def to_attack(battle: Battle, ship: Ship, intent: Intent) -> dict[str, float]:
    """Return the objects that a ship should shoot, each with the weight of damage to it."""
    found = {}
    own = tasks.open_for(battle, ship.side)
    needed = {task.near for task in own if task_work.is_required(battle, ship.side, task)}
    for thing in battle.targets(ship) if intent.twists and not intent.at_peace else ():
        neutral = thing.side in battle.neutrals and not battle.opposed(ship.side, thing.side)
        kept = thing.id in (*intent.protected, *intent.spared) or neutral
        if not thing.is_object or kept or thing.last_seen:
            continue
        if thing.id in intent.wanted:
            found[thing.id] = _WITHOUT_A_CREW * intent.priority(thing)
        elif thing.id not in needed and (harm := _threat(battle, ship, thing)) > 0:
            weight = intent.care * harm / (thing.structure + KILL_VALUE)
            found[thing.id] = _WITHOUT_A_CREW * min(_MOST_WEIGHT, weight)
    return found


def to_guard(battle: Battle, ship: Ship, enemy: Ship) -> list[Ship]:
    """List the objects that a ship would keep, and that this enemy has a reason to shoot."""
    things = (each for each in battle.ships.values() if each.is_object and each.active)
    return [
        thing
        for thing in things
        if regard(battle, ship.side, thing) >= 1 and regard(battle, enemy.side, thing) <= -1
    ]

"""How a side stands with its tasks and with the objects that it must destroy or keep."""

from collections import defaultdict
from math import log, log1p
from typing import NamedTuple

from bridge.ai.routine import firepower, task_work
from bridge.battle.rules import endings, geometry, tasks
from bridge.battle.scenario import Task
from bridge.battle.state import Battle, Ship
from bridge.core import limits, odds

from . import damage_tables
from .forecast import Forecast
from .valuation import Features, log_odds, logistic

# The turns that a fight takes to be decided. A mission that ends it sooner runs only part of its
# risk, and one that must be done as well costs the fight so much a turn, in log odds.
_TURNS_OF_A_FIGHT, _COST_OF_A_TURN = 3.0, 0.2
_MOST_TURNS = 8
# The share of its best shot that a ship's shots at an object average.
_USUAL_SHOT = 0.8


class Standing(NamedTuple):
    """The features of an alliance's missions, and what those that it must finish will take."""

    features: Features
    turns: float
    # The chance that its dice beat every clock and rival.
    in_time: float
    # It has nothing else to do, so it wins as soon as they are done.
    decides: bool

    def chance(self, in_the_fight: float) -> float | None:
        """Return a rough win chance from that in the fight alone, or None with no such mission."""
        if not self.turns:
            return None
        if self.decides:
            risk = min(1.0, self.turns / _TURNS_OF_A_FIGHT)
            return self.in_time * (1 - risk * (1 - in_the_fight))
        return self.in_time * logistic(log_odds(in_the_fight) - _COST_OF_A_TURN * self.turns)


def _task_features(battle: Battle, side: str, task: Task, ships: list[Forecast]) -> Features:
    """Return the features of one side's open task, with the work that is expected in this turn."""
    own = [each for each in ships if each.ship.side == side]
    now = sum([each.prediction.task_dice.get(task.name, 0) for each in own])
    needed, later = task_work.still_needed(side, task), task_work.later_dice(battle, side, task)
    chances = odds.distribution(min(limits.POOL, now), needed) if now and needed else (1.0,)
    left = needed - sum([made * chance for made, chance in enumerate(chances)])
    turns = task_work.turns_to_finish(battle, side, task) * left / max(1, needed)
    reach = tasks.working_bands(battle, task)
    away = [abs(each.ship.band - band) for each in own for band in reach]
    dice = min(limits.POOL, now + later)
    return {
        "open": 1,
        "now": chances[-1] if len(chances) > needed else 0,
        "in_time": odds.at_least(dice, needed) if dice and needed else not needed,
        "done": 1 - left / task.successes,
        "left": log1p(left),
        "turns": min(_MOST_TURNS, turns),
        "clock": 1 / (1 + task.turn - battle.turn) if task.turn else 0,
        "away": min(away, default=0),
        "narrow": 1 / max(1, len(reach)),
        "lowers_shields": task.lowers_shields,
        "helms": task.station == "helm",
    }


def _target_features(battle: Battle, thing: Ship, ships: list[Forecast]) -> Features:
    """Return the features of an object that some ships must destroy."""
    boxes = float(thing.structure + min(thing.boxes["fore"], thing.boxes["aft"]))
    now = each_turn = 0.0
    for each in ships:
        shots = each.prediction.shots(each.ship.maneuvers) * each.prediction.acts
        now += shots * damage_tables.current_damage(battle, each.ship, thing)
        each_turn += firepower.VOLLEY_SHOTS * max(damage_tables.damage_table(battle, each.ship))
    return {
        "open": 1,
        "left": log1p(boxes),
        "now": min(2.0, now / boxes),
        "turns": min(_MOST_TURNS, max(1.0, boxes - now) / (_USUAL_SHOT * each_turn + 0.5)),
        "away": min([geometry.distance(each.ship, thing) for each in ships]),
    }


def standing(battle: Battle, side: str, ships: list[Forecast]) -> Standing:
    """Return how a side and its allies, who have these ships, stand with their missions."""
    found: Features = defaultdict(float)
    turns, in_time, decides = 0.0, 1.0, True

    def add(prefix: str, features: Features) -> None:
        for name, value in features.items():
            found[f"{prefix}_{name}"] += value

    for worker in dict.fromkeys(each.ship.side for each in ships) if battle.tasks else ():
        for task in tasks.open_for(battle, worker):
            features = _task_features(battle, worker, task, ships)
            if task_work.is_required(battle, worker, task):
                add("task", features)
                # Even one that will surely be done in this turn is not done yet.
                turns += features["turns"] + 0.1
                in_time *= features["in_time"]
            else:
                add("optional_task", features)
    for goal in battle.objectives:
        if goal.optional or goal.kind == "task" or not battle.allied(goal.side, side):
            continue
        for ship in endings.subjects(battle, goal):
            if not ship.is_object:
                decides &= endings.progress(battle, goal, battle.turn - 1) != "open"
            elif ship.active and goal.kind in ("defeat", "disable"):
                add("target", features := _target_features(battle, ship, ships))
                turns += features["turns"]
            elif ship.active:
                add("ward", {"open": 1, "left": log(ship.structure + 1)})
    if turns:
        found["mission_decides"] = decides
    return Standing(found, turns, in_time, decides)


def leads(in_the_fight: list[float], standings: list[Standing]) -> list[float]:
    """Return each alliance's lead in log odds, from that in the fight and everybody's missions."""
    chances = [
        each.chance(logistic(lead)) for lead, each in zip(in_the_fight, standings, strict=True)
    ]
    found = []
    for own, lead in enumerate(in_the_fight):
        views = [p if at == own else 1 - p for at, p in enumerate(chances) if p is not None]
        found.append(log_odds(sum(views) / len(views)) if views else lead)
    return found

"""The crew actions that a ship is expected to take in the rest of its turn, and their value."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from bridge.ai.routine import answer_values, crew_actions, task_work
from bridge.battle.orders import Escape, Evade, Hail, Power, Repair, RollOrder, Scan, Work
from bridge.battle.rules import (
    boosts,
    conditions,
    courage,
    crew,
    geometry,
    hail,
    helm_orders,
    marks,
    movement,
    power,
    repair,
    scan,
    tasks,
)
from bridge.battle.rules.engine import pool_size
from bridge.battle.rules.registry import ORDERS
from bridge.battle.rules.rolls import size
from bridge.battle.state import Battle, Ship
from bridge.core import odds
from bridge.core.terms import ARCS, MOST_SPEECH_POINTS, weapon_index

from . import valuation

_URGENT_DICE = 4
_DICE_IN_A_BOX = 1.5
# A box on the arc that is about to be hit saves Structure, and may save a system too.
_EXPOSED_BOX_WEIGHT = 1.2


class Prices(NamedTuple):
    """The value in log odds of an attack die, a die off the enemy's, a box, and each Condition."""

    die: float
    rattle: float
    structure: float
    shield: float
    condition_cost: Callable[[str], float]


class PlannedAction(NamedTuple):
    """One expected crew action, with its gain in log odds. Two of one `task` are never both
    taken.
    """

    # What it is chosen by: its gain, plus what it adds to the volley, which is valued elsewhere.
    rank: float
    gain: float
    officer: str
    task: str
    cleared: float = 0.0
    # For a repair of boxes: the track, and how many come back on average.
    track: str = ""
    boxes: float = 0.0
    # For work at a task: its name, and the dice. For an answer to a warning: the boxes saved.
    works_at: str = ""
    dice: int = 0
    saves: float = 0.0


def courage_dice(ship: Ship, officer: str, kind: str) -> int:
    """Return the dice that an officer's Courage would add to a kind of roll.

    A prone officer has none to add, since they spend it on standing.
    """
    if ship.officers[officer].misses_action or courage.why_no_courage(ship, officer):
        return 0
    helped = valuation.can_use_aspect(ship, officer, kind)
    return boosts.ASPECT_DICE if helped else boosts.INSIGHT_DICE


class CrewPlanner:
    """Predicts a ship's remaining crew actions. A ship is `armed` if it has shots left to fire."""

    def __init__(self, battle: Battle, ship: Ship, prices: Prices, *, armed: bool) -> None:
        self._battle, self._ship, self._prices, self._armed = battle, ship, prices, armed
        self._enemies, self._posts = battle.enemies(ship), ship.crew.posts
        self._free = [
            seat
            for seat, officer in ship.officers.items()
            if officer.health
            and not officer.away
            and seat not in ship.tally.acted
            and not (officer.misses_action and courage.why_no_courage(ship, seat))
        ]
        self._repairers = [
            (officer, self._dice(Repair(ship.id, officer, "structure")))
            for officer in self._free
            if repair.is_qualified(ship, officer) and not marks.forbidding(battle, ship, "repair")
        ][: max(0, battle.rules.repair_rolls - ship.tally.repair_rolls)]

    def plan(self) -> list[PlannedAction]:
        """Return the actions that the crew will take, choosing the most useful first."""
        found = [*self._cleared_by_courage(), *self._helm_order()]
        left = len(found) + crew.CREW_ACTIONS - len(self._ship.tally.acted)
        usual = [*self._escape_rolls(), *self._repairs(), *self._support_actions()]
        for action in sorted([*usual, *self._work(), *self._answers()], reverse=True):
            if len(found) >= left:
                break
            if not any(
                action.officer == other.officer or action.task == other.task for other in found
            ):
                found.append(action)
        return found

    def _dice(self, order: RollOrder) -> int:
        """Return the rules' pool for an order, with the dice that its officer's Courage would add.

        A Scan or a Hail names no target here, since it stands for one on any enemy.
        """
        pool, officer = pool_size(self._battle, order), order.officer
        if self._armed and officer == self._posts["tactical"]:
            # The gunner's Courage is kept for the guns.
            return pool
        return pool + courage_dice(self._ship, officer, ORDERS[type(order)].roll)

    def _urgency(self, system: str) -> float:
        """Return the value, in attack dice, of having this system back before the volley."""
        index, ship = weapon_index(system), self._ship
        if index is None or self._battle.phase != "action":
            return _URGENT_DICE * (index is not None or system == "sensors")
        weapon = ship.spec.weapons[index]
        return _DICE_IN_A_BOX * crew_actions.volley_gain(self._battle, ship, weapon, self._enemies)

    def _cleared_by_courage(self) -> Iterator[PlannedAction]:
        """Yield the Conditions that Courage clears outright, which takes nobody's crew action."""
        price = self._prices.die * boosts.INSIGHT_DICE
        for system in self._ship.conditions:
            if conditions.who_can_shrug_off(self._battle, self._ship, system):
                gain = self._prices.condition_cost(system) - price
                if gain + self._armed * self._prices.die * self._urgency(system) > 0:
                    yield PlannedAction(gain, gain, "", system, 1.0)

    def _helm_order(self) -> Iterator[PlannedAction]:
        """Yield the helm's order, which takes no crew action. An Evade stands for either kind."""
        battle, ship = self._battle, self._ship
        if helm_orders.why_no_order(battle, ship):
            return
        shots = crew.ship_actions_left(battle, ship) * self._armed
        spare = min(
            helm_orders.MOST_MANEUVERS, movement.budget(battle, ship), ship.maneuvers - shots
        )
        order = Evade(ship.id, crew.holder(ship, "helm"), maneuvers=max(0, spare))
        if not helm_orders.why_not(battle, ship, order):
            dice = odds.expected(pool_size(battle, order), partial(helm_orders.dice_for, order))
            gain = self._prices.die * dice
            yield PlannedAction(gain, gain, "", "helm")

    def _escape_rolls(self) -> Iterator[PlannedAction]:
        """Yield a roll on each Condition by each officer who could make it."""
        for system in self._ship.conditions:
            able, station = self._repairers, conditions.own_station(self._ship, system)
            own = station and self._posts[station]
            if station and own in self._free:
                able = [*able, (own, self._dice(Escape(self._ship.id, own, system)))]
            cost = self._prices.condition_cost(system)
            urgency = self._prices.die * self._urgency(system) if self._armed else 0.0
            needed = conditions.still_needed(self._battle, self._ship, system)
            for officer, dice in able:
                cleared = odds.at_least(dice, needed)
                # An engineer is better kept for what nobody else can mend.
                rank = (cost + urgency) * cleared * (0.8 if own and officer != own else 1)
                yield PlannedAction(rank, cost * cleared, officer, system, cleared)

    def _repairs(self) -> Iterator[PlannedAction]:
        """Yield the repairs of Structure and shields that each qualified officer could make."""
        battle, ship, prices = self._battle, self._ship, self._prices
        tracks = [("structure", ship.missing("structure"), prices.structure)]
        if not marks.forbidding(battle, ship, "recharge"):
            coming = [e for e in self._enemies if battle.phase == "action" and e.id in battle.queue]
            exposed = [geometry.arc_hit(enemy, ship) for enemy in coming if battle.up == ship.id]
            dice = len(ship.speech_dice)
            for arc in sorted(ARCS, key=lambda arc: arc not in exposed):
                box = _EXPOSED_BOX_WEIGHT * prices.structure if arc in exposed else prices.shield
                tracks.append((arc, ship.missing(arc) - dice, box))
                dice = max(0, dice - ship.missing(arc))
        for track, missing, box in tracks:
            for at, (officer, dice) in enumerate(self._repairers if missing > 0 else ()):
                second = bool(at) and missing > repair.CAP
                most = min(repair.CAP, missing - repair.CAP * second)
                boxes = crew_actions.capped_mean(dice, most)
                gain = box * boxes
                yield PlannedAction(gain, gain, officer, f"{track} {second}", 0, track, boxes)

    def _work(self) -> Iterator[PlannedAction]:
        """Yield the work at each task that is in reach, or may be by the Action.

        It gains the ship nothing, since the task's progress is its side's.
        """
        battle, ship = self._battle, self._ship
        for task in tasks.open_for(battle, ship.side) if battle.tasks and ship.active else ():
            stuck = battle.phase == "action" and tasks.why_not_from_here(battle, ship, task)
            if stuck or not task_work.still_needed(ship.side, task):
                continue
            for officer in task_work.workers(ship, task):
                if officer in self._free:
                    dice = max(0, self._dice(Work(ship.id, officer, task.name)))
                    rank = valuation.BOX_VALUE * task_work.roll_value(battle, ship.side, task, dice)
                    yield PlannedAction(rank, 0, officer, officer, works_at=task.name, dice=dice)

    def _answers(self) -> Iterator[PlannedAction]:
        """Yield each answer to a warning that is worth giving."""
        battle, ship = self._battle, self._ship
        if not battle.delayed:
            return
        with_courage = [each for each in self._free if courage_dice(ship, each, "task")]
        for saves, order in answer_values.rated_answers(battle, ship, self._free, with_courage):
            if (gain := self._prices.structure * saves) > 0:
                yield PlannedAction(
                    gain, gain, order.officer, f"answer {order.source}", saves=saves
                )

    def _support_actions(self) -> Iterator[PlannedAction]:
        """Yield the actions that add attack dice or take the enemy's, such as Scans and rattles."""
        battle, ship, science = self._battle, self._ship, self._posts["science"]
        if battle.rules.full_bridge:
            yield from self._full_bridge_actions()
        if science in self._free and not (ship.scans or marks.forbidding(battle, ship, "scan")):
            dice = self._dice(Scan(ship.id, science, ""))
            gain = self._prices.die * odds.expected(dice, partial(scan.dice_for, battle))
            yield PlannedAction(gain, gain, science, "scan")
        not_rattled = [enemy for enemy in self._enemies if not enemy.rattled]
        if not_rattled and not marks.forbidding(battle, ship, "hail"):
            against = size(hail.resistance(battle, not_rattled[0]))
            # As with the other jobs here, a stand-in for an officer who is out is not counted.
            own = self._posts["comms"], self._posts["captain"]
            for officer in hail.speakers(battle, ship) if battle.rules.anyone_hails else own:
                if officer in self._free:
                    dice = self._dice(Hail(ship.id, officer, ""))
                    taken = crew_actions.capped_margin(dice, against, hail.RATTLE_CAP)
                    gain = self._prices.rattle * taken
                    yield PlannedAction(gain, gain, officer, "hail")

    def _full_bridge_actions(self) -> Iterator[PlannedAction]:
        """Yield Power and Cut in, which stand for all of the orders that the full bridge adds."""
        battle, ship = self._battle, self._ship
        engineer, comms = self._posts["engineering"], self._posts["comms"]
        if engineer in self._free:
            order = Power(ship.id, engineer, "weapons")
            gain = self._prices.die * odds.expected(self._dice(order), partial(power.points, order))
            yield PlannedAction(gain, gain, engineer, "power")
        speakers = [enemy for enemy in self._enemies if not enemy.minor]
        if comms in self._free and speakers and not marks.forbidding(battle, ship, "hail"):
            dice = self._dice(Hail(ship.id, comms, ""))
            against = size(hail.resistance(battle, speakers[0]))
            taken = crew_actions.capped_margin(dice, against, MOST_SPEECH_POINTS)
            gain = valuation.WEIGHTS["speech_die"] * taken
            yield PlannedAction(gain, gain, comms, "cut_in")

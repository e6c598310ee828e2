"""The ideas that puzzles teach, and the test of each: what the odds are without it."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.rules import courage, crew, weapons
from bridge.battle.rules.terrain import harms
from bridge.battle.state import Battle
from bridge.core.terms import TRACKS

from .goals import Goal
from .lines import OrderLine
from .solver import Node, Solver


class Idea(NamedTuple):
    """A tactic that a puzzle can teach: its name, its lesson, and the orders that use it."""

    name: str
    lesson: str
    # Whether an order draws on it.
    used_by: Callable[[Battle, Goal, o.Order], bool]
    # What such an order becomes when the idea is taken away, if it is not simply ruled out.
    instead: Callable[[o.Order], o.Order] | None = None


def _order_of_kind(*kinds: type) -> Callable[[Battle, Goal, o.Order], bool]:
    """Return a test for an order of any of these classes."""
    return lambda _, __, order: isinstance(order, kinds)


def _crosses_terrain(battle: Battle, goal: Goal, order: o.Order) -> bool:
    """Return whether an order moves a ship into terrain, out of it, or into a harmful band."""
    if not isinstance(order, o.Move):
        return False
    ship = battle.ships[order.target]
    edge = any(
        (t.first <= ship.band <= t.last) != (t.first <= ship.band + order.step <= t.last)
        for t in battle.terrain
    )
    return edge or bool(harms(battle, ship, "enter", ship.band + order.step))


def _prefers_weapon(kind: str) -> Callable[[Battle, Goal, o.Order], bool]:
    """Return a test for a shot with this kind of weapon when the other kind could be fired."""

    def used_by(battle: Battle, goal: Goal, order: o.Order) -> bool:
        if not isinstance(order, o.Fire):
            return False
        ship = battle.ships[order.ship]
        able = weapons.allowed_against(battle, ship, battle.ships[order.target])
        kinds = {ship.spec.weapons[index].kind for index in able}
        return ship.spec.weapons[order.weapon].kind == kind and len(kinds) > 1

    return used_by


def _is_covered_shot(battle: Battle, goal: Goal, order: o.Order) -> bool:
    """Return whether an order is a shot by somebody other than the gunner."""
    gunner = crew.holder(battle.ships[order.ship], "tactical")
    return isinstance(order, o.Fire) and order.officer != gunner


def _clears_a_condition(battle: Battle, goal: Goal, order: o.Order) -> bool:
    """Return whether an order works on a Condition or a harmful effect."""
    repairs = isinstance(order, o.Repair) and order.what not in TRACKS
    return repairs or isinstance(order, o.Escape | o.Mend | o.Remedy)


def _restores_boxes(battle: Battle, goal: Goal, order: o.Order) -> bool:
    """Return whether an order repairs or recharges shields or Structure."""
    return isinstance(order, o.Recharge) or (isinstance(order, o.Repair) and order.what in TRACKS)


def _shot_for(*kinds: str) -> Callable[[Battle, Goal, o.Order], bool]:
    """Return a test for a shot in a puzzle with one of these kinds of goal."""
    return lambda _, goal, order: isinstance(order, o.Fire) and goal.kind in kinds


def _is_hull_shot(battle: Battle, goal: Goal, order: o.Order) -> bool:
    return isinstance(order, o.Fire) and order.aim == "hull"


def _saves_courage(battle: Battle, goal: Goal, order: o.Order) -> bool:
    """Return whether an order is a shot without the Courage that its officer could have spent."""
    if not isinstance(order, o.Fire) or order.boost.costs_courage:
        return False
    return not courage.why_no_courage(battle.ships[order.ship], order.officer)


def _aimed_at(system: str, order: o.Order) -> o.Order:
    """Return the same shot, aimed at another system."""
    assert isinstance(order, o.Fire)
    return evolve(order, aim=system)


def _without_boost(order: o.Order) -> o.Order:
    """Return the same order, with no Courage or Speech dice."""
    assert isinstance(order, o.RollOrder)
    return evolve(order, boost=o.NO_BOOST)


# The more particular ideas come first, since a puzzle is named for the first that it needs.
IDEAS = {
    "answer": Idea(
        "Answer the warning",
        "An answer is a crew action that calls a warning off, or halves it. Work out what you can"
        " bear to take, and try the answer that is likeliest to leave no more than that.",
        _order_of_kind(o.AnswerWarning),
    ),
    "evade": Idea(
        "Evade",
        "An Evade takes dice from every shot at you, and points from a warned strike. Each"
        " Maneuver that you spend on it is a die for certain.",
        _order_of_kind(o.Evade),
    ),
    "terrain": Idea(
        "Use the terrain",
        "Terrain treats both sides alike, and your helm can move either. Look at what each band"
        " does before you look at the range.",
        _crosses_terrain,
    ),
    "system": Idea(
        "Use your own system",
        "Using your class's own system is a crew action, so it costs you no shot. Ask every turn"
        " what it would change.",
        _order_of_kind(o.Use),
    ),
    "taunt": Idea(
        "Draw their fire",
        "A Taunt takes dice from every shot that is not at you with the weapon that you name. Name"
        " the one that bears and does the least.",
        lambda _, __, order: isinstance(order, o.Hail) and order.aim == "taunt",
    ),
    "power": Idea(
        "Reroute power",
        "Power helps your next shot, or softens the next hit on you. An Overload doubles it but"
        " may knock out the system, so risk one only when you need the extra.",
        _order_of_kind(o.Power),
    ),
    "soften": Idea(
        "Fire, then demand",
        "You can demand surrender only from a ship at half its Structure or less. Do just enough"
        " damage to get it there, and keep crew actions for the Hails.",
        _shot_for("surrender"),
    ),
    "demand": Idea(
        "Demand surrender",
        "A demand for surrender ignores shields and Structure. The captain and the comms officer"
        " can each make one, and the Morale that they take adds up.",
        lambda _, goal, order: (
            goal.kind != "surrender" and isinstance(order, o.Hail) and order.aim == "surrender"
        ),
    ),
    "turn": Idea(
        "Change the facing",
        "One Maneuver turns either ship around. That changes which weapons bear and which shield"
        " is struck, which is often worth more than a shot.",
        _order_of_kind(o.Turn),
    ),
    "range": Idea(
        "Choose the range",
        "A weapon loses 2 dice for each band off its ideal range, and a jump needs 3 bands to the"
        " nearest enemy. Count the bands, then the Maneuvers left for shots.",
        _order_of_kind(o.Move),
    ),
    "breach": Idea(
        "Open a breach",
        "Putting 2 damage through to the hull opens a breach, which takes 1 Structure as the turn"
        " ends. A ship that has acted cannot seal it, so you need 1 damage less.",
        _is_hull_shot,
        partial(_aimed_at, "engines"),
    ),
    "disarm": Idea(
        "Shoot first",
        "If you act first, you can knock out the enemy's weapon before it fires, or end a duel"
        " before it can reply. Sometimes a shot is the best defence.",
        _shot_for("survive", "protect", "hold", "jump"),
    ),
    "rattle": Idea(
        "Rattle the gunner",
        "A rattle is free, and takes dice from their next shot. It counts most against a ship"
        " that is about to fire with few dice to spare.",
        lambda _, __, order: isinstance(order, o.Hail) and order.aim == "rattle",
    ),
    "cover": Idea(
        "Cover the guns",
        "Any officer on their feet can fire for a prone gunner, with their own dice and their own"
        " Courage. Standing up would spend the gunner's Courage for the turn.",
        _is_covered_shot,
    ),
    "stand": Idea(
        "Stand up",
        "A point of Courage ends being prone at once. It is that officer's Courage for the turn,"
        " but their own skill is often worth more than 3 dice.",
        _order_of_kind(o.StandUp),
    ),
    "clear": Idea(
        "Clear a Condition",
        "A system works again the moment its Condition clears. Put your best dice on that, and do"
        " it before the order that needs the system.",
        _clears_a_condition,
    ),
    "patch": Idea(
        "Repair the right boxes",
        "A repaired box helps only where the damage will fall. Work out whether that is a shield"
        " or Structure, and put repairs and Speech dice there.",
        _restores_boxes,
    ),
    "scan": Idea(
        "Scan before you fire",
        "A Scan is free, and its dice go to the next shot alone. Time it for the shot that has to"
        " do the most.",
        _order_of_kind(o.Scan),
    ),
    "missile": Idea(
        "One success is enough",
        "A missile does all its damage on a single success, even from a poor range. When that"
        " damage is enough, it beats a beam with more dice.",
        _prefers_weapon("missile"),
    ),
    "beam": Idea(
        "A beam has no limit",
        "A missile never does more than its fixed damage. When you need more than that, only a"
        " beam with every die behind it can get there.",
        _prefers_weapon("beam"),
    ),
    "patience": Idea(
        "Save your Courage",
        "The gunner can spend only 1 Courage a turn. Let a plain shot wear the shield down, and"
        " add the extra dice to the one that has to go through.",
        _saves_courage,
    ),
    "whole": Idea(
        "Spare the hull",
        "A ship that loses its last Structure to a shot at the hull is destroyed. Aim at any"
        " system instead: the damage is the same, and it is left disabled.",
        lambda _, goal, order: goal.kind == "whole" and isinstance(order, o.Fire),
        partial(_aimed_at, "hull"),
    ),
    "dice": Idea(
        "Hold nothing back",
        "Speech dice are lost when the turn ends, and Courage is no use to a beaten crew. When"
        " one roll decides things, add all the dice that you can to it.",
        lambda _, __, order: isinstance(order, o.RollOrder) and order.boost != o.NO_BOOST,
        _without_boost,
    ),
}


def odds_without(solver: Solver, root: Node, idea: Idea) -> float:
    """Return the best odds for a player who never uses this idea."""

    @cache
    def chance(node: Node) -> float:
        if node.battle is None:
            return solver.chance(node)
        best = 0.0
        for order in solver.options(node):
            if idea.used_by(node.battle, solver.goal, order):
                if idea.instead is None:
                    continue
                order = idea.instead(order)
            best = max(best, sum([p * chance(n) for n, p in solver.after(node, order).items()]))
        return best

    return chance(root)


def gains_by_idea(solver: Solver, best: OrderLine) -> dict[str, float]:
    """Return what each idea that the best line uses adds to its odds."""
    root, steps = best.steps[0][0], [(node.decision.battle, order) for node, order in best.steps]
    return {
        key: best.odds - odds_without(solver, root, idea)
        for key, idea in IDEAS.items()
        if any(idea.used_by(battle, solver.goal, order) for battle, order in steps)
    }

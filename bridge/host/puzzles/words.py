"""What a player is told of a puzzle: before it, in a hint, and afterwards."""

from itertools import takewhile
from typing import NamedTuple

from attrs import frozen

from bridge.analysis.puzzles.bundle import Puzzle
from bridge.analysis.puzzles.ideas import IDEAS
from bridge.analysis.puzzles.lines import NEAR_ENOUGH, OrderLine
from bridge.battle import orders as o
from bridge.battle.rules import crew
from bridge.battle.rules.engine import BattleDecision
from bridge.present.battle import course, orders
from bridge.present.battle.wording import full_text
from bridge.present.narration.line import percent
from bridge.present.offers import Advice

_COUNTS = {
    "out": "Disabled counts as well as destroyed.",
    "whole": "It must be disabled or surrender; destroyed will not do.",
    "system": "Giving it the Condition is enough, and so is putting the ship out.",
    "stop": "Putting it out of the fight counts too.",
    "jump": "Winning the battle counts too.",
}
_TERMS = (
    "Find the orders with the best chance. Only their odds are judged: while you have a choice"
    " left, the dice fall the likeliest way that keeps it open. Any other ship's orders are the"
    " commander's. No order is suggested, and with a hint the puzzle does not count as solved."
)


class LineView(NamedTuple):
    orders: tuple[str, ...]
    odds: str


@frozen(kw_only=True)
class Solution:
    """`verdict` is a word or two, and `reason` the sentence that explains it."""

    solved: bool
    verdict: str
    reason: str
    yours: LineView
    best: LineView
    lesson: str
    margins: str
    luck: str


def briefing(puzzle: Puzzle) -> str:
    battle, goal = puzzle.battle, puzzle.goal
    ship, sequence = battle.ships[goal.ship], ""
    if battle.rules.action_order == "high_first":
        sequence = " Here the higher Initiative takes its Action first."
    return "\n".join(
        [
            f"Goal: {goal.text(battle)}. {_COUNTS.get(goal.kind, '')}".strip(),
            f"You command {ship.name}, in its {battle.phase.title()}.{sequence}",
            _TERMS,
        ]
    )


def _view(line: OrderLine) -> LineView:
    texts = []
    for node, order in line.steps:
        battle = node.decision.battle
        text = full_text(battle, order)
        plain = isinstance(order, (*orders.STEERING, o.EndPhase, o.Recharge))
        texts.append(
            text if plain else f"{crew.name(battle.ships[order.ship], order.officer)}: {text}"
        )
    return LineView(tuple(texts), percent(line.odds))


def solution(
    puzzle: Puzzle, yours: OrderLine, best: OrderLine, *, met: bool, aided: bool, first: bool
) -> Solution:
    short = best.odds - yours.odds
    points = f"{100 * short:.0f} points" if short >= 0.015 else "a point or less"
    sound = short < NEAR_ENOUGH
    verdict, reason = "Not solved", f"Your line gives up {points}."
    if sound:
        verdict = "Solved at the first try" if first else "Solved"
        reason = f"Near enough: {points} short." if short > 1e-6 else "Nothing does better."
    if sound and aided:
        verdict, reason = "Found with a hint", "Do it unaided to have it counted."
    return Solution(
        solved=sound and not aided,
        verdict=verdict,
        reason=reason,
        yours=_view(yours),
        best=_view(best),
        lesson=IDEAS[puzzle.idea].lesson,
        margins=f"The best is {percent(puzzle.without)} without this idea,"
        f" and {percent(puzzle.rival)} with other orders.",
        luck=f"As the dice fell the goal was {'met' if met else 'missed'}, which is not judged.",
    )


def hint(decision: BattleDecision, best: OrderLine) -> Advice:
    """The next order of the best line from here, or in Movement its whole course."""
    order, battle = best.orders[0], decision.battle
    odds = f"That keeps {percent(best.odds)} for the goal."
    if decision.kind == "movement" and isinstance(order, (*orders.STEERING, o.EndPhase)):
        steps = list(takewhile(lambda each: isinstance(each, orders.STEERING), best.orders))
        plotted = course.course_of(decision.actor, steps)
        what = ", ".join(full_text(battle, step) for step in steps) or "Hold position"
        return Advice(plotted, plotted, text=f"{what}. {odds}")
    who = crew.name(battle.ships[order.ship], order.officer)
    text = f"{who}: {full_text(battle, order)}. {odds}"
    return Advice(order, *orders.taken_apart(decision, order), text)

"""What a player is told of a puzzle: before it, in a hint, and afterwards."""

from itertools import takewhile
from typing import NamedTuple

from attrs import frozen

from bridge.analysis.puzzles import replies
from bridge.analysis.puzzles.bundle import Puzzle
from bridge.analysis.puzzles.lines import NEAR_ENOUGH, OrderLine
from bridge.battle import orders as o
from bridge.battle.rules import crew, initiative
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.state import Ship
from bridge.present.battle import course, orders
from bridge.present.battle.choices import split_picks
from bridge.present.battle.wording import full_text
from bridge.present.narration.line import count, percent
from bridge.present.narration.names import ships_system_name
from bridge.present.offers import Advice

from .notes import note_on

_COUNTS = {
    "out": "Disabled counts as well as destroyed.",
    "whole": "It must be disabled or surrender; destroying it does not count.",
    "system": "Giving it the Condition is enough, and so is putting the ship out.",
    "stop": "Putting it out of the fight counts too.",
    "hold": "It must never fall lower.",
    "jump": "Winning the battle counts too.",
}
_TERMS = (
    "Find the orders with the best chance of reaching the goal. Only that chance is judged: the"
    " dice fall in the likeliest way that leaves you a choice. No order is suggested, and there are"
    " no forecasts. If you take a hint, the puzzle does not count as solved."
)


class LineView(NamedTuple):
    """A series of orders in words, with its chance of reaching the goal."""

    orders: tuple[str, ...]
    odds: str


@frozen(kw_only=True)
class Solution:
    """What a player is told after a puzzle: their orders beside the best, and the lesson.

    `verdict` is a word or two, and `reason` the sentence that explains it.
    """

    solved: bool
    verdict: str
    reason: str
    yours: LineView
    best: LineView
    lesson: str
    margins: str
    luck: str


def _repliers(puzzle: Puzzle) -> list[Ship]:
    """The enemies that have an Action before the goal is judged."""
    goal, battle = puzzle.goal, puzzle.battle
    return [battle.ships[key] for key in goal.to_come(battle) if key != goal.ship]


def _reply_text(puzzle: Puzzle, enemy: Ship) -> str:
    """Sentences on when an enemy acts, and on the rule that it follows."""
    battle, goal = puzzle.battle, puzzle.goal
    shots = replies.shots_left(battle, enemy)
    if not shots or crew.why_down(enemy, crew.holder(enemy, "tactical")):
        return f"{enemy.name} cannot fire this turn, and will give no order."
    order, (key, aim) = goal.to_come(battle), replies.target_and_aim(goal)
    when = "before" if order.index(enemy.id) < order.index(goal.ship) else "after"
    whose = "your" if key == goal.ship else f"{battle.ships[key].name}'s"
    return (
        f"{enemy.name}'s Action comes {when} yours. It will fire {count(shots, 'shot')} at {whose}"
        f" {ships_system_name(battle.ships[key], aim)} if it can, always with the weapon that does"
        " the most damage on average. It spends no Courage or Speech dice, and does nothing else."
    )


def briefing(puzzle: Puzzle) -> str:
    """The text that opens a puzzle: its goal, its set-up, any reply, and how it is judged."""
    battle, goal = puzzle.battle, puzzle.goal
    ship, sequence = battle.ships[goal.ship], ""
    if initiative.highest_acts_first(battle):
        sequence = " Here the higher Initiative takes its Action first."
    counts = _COUNTS.get(goal.kind, "")
    if any(each.at_start and each.turn == goal.turn + 1 for each in battle.delayed):
        counts += " What lands as the next turn begins counts too."
    return "\n".join(
        [
            f"Goal: {goal.text(battle)}. {counts.strip()}".strip(),
            f"You command {ship.name}, in its {battle.phase.title()}.{sequence}"
            f" {note_on(puzzle).setup}".strip(),
            *(_reply_text(puzzle, enemy) for enemy in _repliers(puzzle)),
            _TERMS,
        ]
    )


def _view(line: OrderLine) -> LineView:
    """A line of orders in words, with the officer who gives each."""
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
    """Judge the player's orders against the best, and put that into words.

    `met` says whether the dice reached the goal, `aided` whether a hint was taken, and `first`
    whether this was the first try.
    """
    short = best.odds - yours.odds
    points = f"{100 * short:.0f} points" if short >= 0.015 else "a point or less"
    sound = short < NEAR_ENOUGH
    verdict, reason = "Not solved", f"Your chance was {points} below the best."
    if sound:
        verdict = "Solved at the first try" if first else "Solved"
        reason = (
            f"Close enough: {points} below the best." if short > 1e-6 else "No orders do better."
        )
    if sound and aided:
        verdict, reason = "Found with a hint", "Solve it without one to have it counted."
    return Solution(
        solved=sound and not aided,
        verdict=verdict,
        reason=reason,
        yours=_view(yours),
        best=_view(best),
        lesson=note_on(puzzle).explanation,
        margins=f"The best orders reach the goal {percent(best.odds)} of the time. The best of"
        f" another kind reach it {percent(puzzle.rival)}, and the best without this idea"
        f" {percent(puzzle.without)}.",
        luck=f"You {'reached' if met else 'missed'} the goal this time, but luck is not judged.",
    )


def hint(decision: BattleDecision, best: OrderLine) -> Advice:
    """The next order of the best line from here, or in Movement its whole course."""
    order, battle = best.orders[0], decision.battle
    odds = f"Then your chance of reaching the goal is {percent(best.odds)}."
    if decision.kind == "movement" and isinstance(order, (*orders.STEERING, o.EndPhase)):
        steps = list(takewhile(lambda each: isinstance(each, orders.STEERING), best.orders))
        plotted = course.course_of(decision.actor, steps)
        what = ", ".join(full_text(battle, step) for step in steps) or "Hold position"
        return Advice(plotted, plotted, text=f"{what}. {odds}")
    who = crew.name(battle.ships[order.ship], order.officer)
    text = f"{who}: {full_text(battle, order)}. {odds}"
    return Advice(order, *split_picks(decision, order), text)

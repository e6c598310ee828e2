"""How ships are told apart on screen: a colour for the side, and a letter in a crowd."""

from bridge.present.battle.objectives import GoalView
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.narration.line import Span
from bridge.present.narration.names import upper_first

from ..kit.rows import Row, row


def tone(battle: BattleView, ship: ShipView) -> str:
    """A ship's colour: its side's, or dim once it is out of the fight."""
    return battle.side_tone(ship.side) if ship.active or ship.last_action else "dim"


def name(battle: BattleView, ship: ShipView) -> Span:
    """A ship's name in its colour."""
    return Span(ship.name, f"{tone(battle, ship)} strong")


def is_fleet(battle: BattleView) -> bool:
    """Whether a battle has more than two ships."""
    return len(battle.ships) > 2


def name_with_letter(battle: BattleView, ship: ShipView) -> str:
    """A ship's name, after its letter if the battle is a fleet's."""
    return f"{battle.letter(ship)} {ship.name}" if is_fleet(battle) else ship.name


def goal(battle: BattleView, goal: GoalView, ours: str = "") -> Row:
    """An objective in its colour.

    Its side is named if several have objectives, or it is not `ours`.
    """
    tone = {"met": "good", "failed": "bad"}.get(goal.state, "accent")
    several = len({ours or goal.side, *(each.side for each in battle.goals)}) > 1
    side = Span(f"{upper_first(goal.side)}: " if several else "", battle.side_tone(goal.side))
    return row(side, Span(goal.text, tone))

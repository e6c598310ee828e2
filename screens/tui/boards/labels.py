"""How ships are told apart on screen: a colour for the side, and a letter in a crowd."""

from string import ascii_uppercase

from bridge.core.terms import USUAL_SIDES
from bridge.present.battle.mission import GoalView
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.narration.line import Span
from bridge.present.narration.names import upper_first

from ..kit.rows import Row, row


def side_tone(battle: BattleView, side: str) -> str:
    if side not in USUAL_SIDES:
        sides = list(dict.fromkeys([*(ship.side for ship in battle.present), side]))
        free = [usual for usual in USUAL_SIDES if usual not in sides] or ["gold"]
        side = free[[s for s in sides if s not in USUAL_SIDES].index(side) % len(free)]
    return f"side{USUAL_SIDES.index(side)}"


def tone(battle: BattleView, ship: ShipView) -> str:
    return side_tone(battle, ship.side) if ship.active or ship.last_action else "dim"


def name(battle: BattleView, ship: ShipView) -> Span:
    return Span(ship.name, f"{tone(battle, ship)} strong")


def letter(battle: BattleView, ship: ShipView) -> str:
    ids = battle.entered
    return ascii_uppercase[ids.index(ship.id) % 26] if ship.id in ids else "?"


def is_fleet(battle: BattleView) -> bool:
    return len(battle.ships) > 2


def lettered(battle: BattleView, ship: ShipView) -> str:
    return f"{letter(battle, ship)} {ship.name}" if is_fleet(battle) else ship.name


def goal(battle: BattleView, goal: GoalView, ours: str = "") -> Row:
    """With its side, if several have objectives or it is not `ours`."""
    tone = {"met": "good", "failed": "bad"}.get(goal.state, "accent")
    several = len({ours or goal.side, *(each.side for each in battle.goals)}) > 1
    side = Span(f"{upper_first(goal.side)}: " if several else "", side_tone(battle, goal.side))
    return row(side, Span(goal.text, tone))

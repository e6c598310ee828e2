"""Which page a game is played on, and what is added to it."""

from bridge.host.link import Link
from bridge.host.puzzles.attempt import Attempt

from .battle.page import BattlePage
from .parts.better_line import BetterLinePart
from .parts.called_rolls import CalledRolls
from .parts.coach import Coach
from .parts.desk import Desk
from .parts.shared_game import SharedGamePart
from .play.page import ScenePage
from .puzzles.page import PuzzlePage
from .scenes.page import StagePage


def page_for(host: Link) -> ScenePage:
    """The page for a game's current scene, with the additions that this game needs."""
    now = host.snapshot(host.keyboard)
    if isinstance(host, Attempt):
        return PuzzlePage(host, now)
    page = BattlePage(host, now) if now.scene.kind == "battle" else StagePage(host, now)
    page.add(CalledRolls(page))
    page.add(SharedGamePart(page))
    if now.desk:
        page.add(Desk(page))
    if now.coached and isinstance(page, BattlePage):
        page.add(Coach(page))
    if now.better_line and isinstance(page, BattlePage):
        page.add(BetterLinePart(page))
    return page

"""Which page a game is played on, and what is added to it."""

from bridge.host.host import Host

from .battle.page import BattlePage
from .parts.coach import Coach
from .parts.desk import Desk
from .play.page import ScenePage
from .scenes.page import StagePage


def page_for(host: Host) -> ScenePage:
    now = host.snapshot(host.keyboard)
    page = BattlePage(host, now) if now.scene.kind == "battle" else StagePage(host, now)
    if now.desk:
        page.add(Desk(page))
    if now.coached and isinstance(page, BattlePage):
        page.add(Coach(page))
    return page

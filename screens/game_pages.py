"""Which screen a game is played on."""

from bridge.game import Game

from .battle.page import BattlePage
from .desk.page import DeskPage
from .scene_page import ScenePage
from .tutorial.page import TutorialPage


def page_for(game: Game) -> ScenePage:
    if game.seating.coached:
        return TutorialPage(game)
    return DeskPage(game) if game.state.desk else BattlePage(game)

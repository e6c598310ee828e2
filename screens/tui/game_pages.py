"""Which screen a game is played on."""

from bridge.game.game import Game
from bridge.scenes.stage import Stage

from .battle.page import BattlePage
from .desk.page import DeskPage, StageDesk
from .play.page import ScenePage
from .scenes.page import StagePage
from .tutorial.page import TutorialPage


def page_for(game: Game) -> ScenePage:
    if game.seating.coached:
        return TutorialPage(game)
    if isinstance(game.scene, Stage):
        return StageDesk(game) if game.scene.desk else StagePage(game)
    return DeskPage(game) if game.state.desk else BattlePage(game)

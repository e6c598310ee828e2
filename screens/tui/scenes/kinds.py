"""The presenter of each kind of scene."""

from bridge.scenes.stage import Stage

from . import story
from .away import AwayPage
from .parley import ParleyPage
from .presenter import Presenter
from .quoits import QuoitsPage

PRESENTERS: dict[str, Presenter] = {
    "parley": ParleyPage(),
    "away": AwayPage(),
    "quoits": QuoitsPage(),
    "story": story.StoryPage(),
    "dock": story.DockPage(),
    "ending": story.EndingPage(),
}


def presenter(stage: Stage) -> Presenter:
    return PRESENTERS[stage.KIND]

"""The presenter of each kind of scene."""

from bridge.scenes.stage import Stage

from . import story
from .parley import ParleyPage
from .presenter import Presenter

PRESENTERS: dict[str, Presenter] = {
    "parley": ParleyPage(),
    "story": story.StoryPage(),
    "dock": story.DockPage(),
    "ending": story.EndingPage(),
}


def presenter(stage: Stage) -> Presenter:
    return PRESENTERS[stage.KIND]

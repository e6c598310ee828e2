"""The presenter of each kind of scene."""

from bridge.scenes.stage import Stage

from . import story
from .presenter import Presenter

PRESENTERS: dict[str, Presenter] = {
    "story": story.StoryPage(),
    "dock": story.DockPage(),
    "ending": story.EndingPage(),
}


def presenter(stage: Stage) -> Presenter:
    return PRESENTERS[stage.KIND]

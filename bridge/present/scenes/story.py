"""The scenes without dice."""

from bridge.core import limits
from bridge.core.records import Answer
from bridge.present.offers import Offer
from bridge.present.questions import Asking, words
from bridge.scenes.story import Choose, Ending, Reflect, Story

from .stage import StagePresenter

# A longer choice may not fit its row, so it is given again in full.
_BRIEF = 44
_TO_BE_WRITTEN = Reflect("-", "-")


class DockPresenter(StagePresenter):
    name, picture = "Dock", "dock"


class StoryPresenter(StagePresenter):
    name = "Story"

    def question(self, stage: Story) -> str:
        return "What do you do?"

    def offers(self, stage: Story) -> list[Offer]:
        return [
            Offer(text, Choose(key), note=text if len(text) > _BRIEF else "")
            for key, text in stage.choices.items()
        ]


def _written() -> Asking[Answer]:
    entry = yield words("The log entry", limit=limits.PROSE)
    return Reflect(entry, (yield words("The Value's new statement", limit=limits.PROSE)))


class EndingPresenter(StagePresenter):
    name, picture = "The end", "bell"

    def question(self, stage: Ending) -> str:
        doubt = stage.doubts[0]
        return f"{doubt.officer} acted against {doubt.value}. A new statement restores it."

    def offers(self, stage: Ending) -> list[Offer]:
        return [
            Offer("Play a closing scene aloud", Reflect(), note="Then say the new statement."),
            Offer("Write a log entry", _TO_BE_WRITTEN),
        ]

    def ask(self, order: Answer) -> Asking[Answer] | None:
        return _written() if order == _TO_BE_WRITTEN else None

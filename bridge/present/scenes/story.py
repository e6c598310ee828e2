"""The presenters of the scenes without dice: a story, a dock and an ending."""

from bridge.core import limits
from bridge.core.records import Answer
from bridge.present.offers import Offer
from bridge.present.questions import QuestionSequence, ask_text
from bridge.scenes.story import Choose, Ending, Reflect, Story

from .stage import StagePresenter

# A longer choice may not fit its row, so it is given again in full.
_LONGEST_LABEL = 44
# It stands for a log entry whose words have yet to be asked for.
_TO_BE_WRITTEN = Reflect("-", "-")
_ALOUD = "Act it out at the table, and say the new statement. That restores the Value."
_WRITTEN = "Type the entry, and then the new statement. That restores the Value."


class DockPresenter(StagePresenter):
    """Presents an episode's dock, which is only its text."""

    name, picture = "Dock", "dock"


class StoryPresenter(StagePresenter):
    """Presents a story, with an offer for each of its choices."""

    name = "Story"

    def question(self, stage: Story) -> str:
        return "What do you do?"

    def offers(self, stage: Story) -> list[Offer]:
        return [
            Offer(text, Choose(key), note=text if len(text) > _LONGEST_LABEL else "")
            for key, text in stage.choices.items()
        ]


def _ask_log_entry() -> QuestionSequence[Answer]:
    """Ask for a log entry and a Value's new statement, and return the order that has both."""
    entry = yield ask_text("The log entry", limit=limits.PROSE)
    return Reflect(entry, (yield ask_text("The Value's new statement", limit=limits.PROSE)))


class EndingPresenter(StagePresenter):
    """Presents an episode's ending, at which each challenged Value is restored."""

    name, picture = "The end", "bell"

    def question(self, stage: Ending) -> str:
        """The question of how an officer restates a Value that was challenged."""
        doubt = stage.doubts[0]
        return (
            f"{doubt.officer} acted against their Value of {doubt.value}."
            " How do they come to a new statement of it?"
        )

    def offers(self, stage: Ending) -> list[Offer]:
        return [
            Offer("Play a closing scene aloud", Reflect(), note=_ALOUD),
            Offer("Write a log entry", _TO_BE_WRITTEN, note=_WRITTEN),
        ]

    def questions_for(self, order: Answer) -> QuestionSequence[Answer] | None:
        return _ask_log_entry() if order == _TO_BE_WRITTEN else None

"""The scenes without dice, on screen."""

from collections.abc import Generator
from typing import Any

from bridge.core import limits
from bridge.core.records import Answer
from bridge.present.narration.line import Span
from bridge.present.questions import Question, Words
from bridge.scenes.stage import Stage
from bridge.scenes.story import Choose, Ending, Reflect, Story

from ..kit.rows import Row, box, paragraphs, row
from .presenter import Offer, Presenter

_MEASURE = 90


class Prose(Presenter):
    least_rows, most_rows = 12, 20

    def board(self, stage: Stage, cells: int, height: int) -> list[Row]:
        wide = min(_MEASURE, cells - 6)
        texts = stage.passages
        lines = paragraphs([part for text in texts for part in (text, "")][:-1], wide)
        if len(lines) > height - 2:
            lines = paragraphs(texts, wide)
        more = Span("i reads on" * (len(lines) > height - 2), "key", "inspect")
        rows = [row("")] * ((height - 2 - len(lines)) // 2)
        rows += [row(" " * ((cells - 4 - wide) // 2), line) for line in lines]
        return box(rows, cells, height, Span(stage.title, "title"), foot_right=more)


class DockPage(Prose):
    name = "Dock"


class StoryPage(Prose):
    name = "Story"

    def question(self, stage: Story) -> str:
        return "What do you do?"

    def offers(self, stage: Story) -> list[Offer]:
        return [
            Offer(text, Choose(key), note=text * (len(text) > 44))
            for key, text in stage.choices.items()
        ]


def _written() -> Generator[Question, Any, Answer]:
    entry = yield Words("The log entry", limit=limits.PROSE)
    return Reflect(entry, (yield Words("The Value's new statement", limit=limits.PROSE)))


class EndingPage(Prose):
    name = "The end"

    def question(self, stage: Ending) -> str:
        doubt = stage.doubts[0]
        return f"{doubt.officer} acted against {doubt.value}. A new statement restores it."

    def offers(self, stage: Ending) -> list[Offer]:
        return [
            Offer("Play a closing scene aloud", Reflect(), note="Then say the new statement."),
            Offer("Write a log entry", Reflect("-", "-"), ask=_written),
        ]

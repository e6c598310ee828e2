"""Putting a command's questions in windows. Cancelling one drops the whole command."""

from collections.abc import Callable, Generator
from functools import partial
from typing import Any

from bridge.core.errors import GameError
from bridge.present.narration.line import Span
from bridge.present.questions import HowMany, Question, T, Which, Words, understood

from ..kit.dialogs import Ask, Pick
from ..kit.listing import Item
from ..kit.rows import Row, row
from ..kit.shell import Shell


class _Typed(Ask):
    def __init__(self, heading: str, asked: HowMany | Words, then: Callable[[Any], None]) -> None:
        span = f" ({asked.low} to {asked.high})" if isinstance(asked, HowMany) else ""
        read = partial(understood, asked)
        super().__init__(heading, asked.prompt + span, read, then, str(asked.default))
        self.asked = asked

    def feedback(self, cells: int) -> list[Row]:
        if not isinstance(self.asked, HowMany) or self.asked.remark is None:
            return []
        try:
            remark = self.asked.remark(int(understood(self.asked, self.line.value)))
        except GameError:
            remark = ""
        return [*(row(Span(text, "good")) for text in remark.split("\n")), row("")][:2]


def ask_through(
    app: Shell, heading: str, asking: Generator[Question, Any, T], done: Callable[[T], None]
) -> None:
    def go_on(answer: Any) -> None:
        try:
            asked = asking.send(answer)
        except StopIteration as finished:
            done(finished.value)
            return
        if not isinstance(asked, Which):
            app.push_screen(_Typed(heading, asked, go_on))
            return
        keys = list(asked.choices)
        choices = [Item(name, partial(go_on, key)) for key, name in asked.choices.items()]
        at = keys.index(asked.default) if asked.default in keys else 0
        text = [] if asked.prompt.casefold() == heading.casefold() else [asked.prompt]
        app.push_screen(Pick(heading, choices, text, at=at, search=len(keys) > 3))

    go_on(None)

"""Putting a command's questions in windows. Cancelling one drops the whole command."""

from collections.abc import Callable, Generator
from functools import partial
from typing import TYPE_CHECKING, Any

from bridge.core.errors import GameError
from bridge.present.narration.line import Span
from bridge.present.questions import HowMany, Question, T, Which, Words, understood

from ..kit.dialogs import Ask, Choice, Pick
from ..kit.rows import Row, row

if TYPE_CHECKING:
    from ..app import EightBells


class _Typed(Ask):
    def __init__(self, heading: str, asked: HowMany | Words, then: Callable[[Any], None]) -> None:
        span = f" ({asked.low} to {asked.high})" if isinstance(asked, HowMany) else ""
        super().__init__(heading, asked.prompt + span, lambda _: None, str(asked.default))
        self.line.select_on_focus = True
        self.asked, self.then = asked, then

    def feedback(self, cells: int) -> list[Row]:
        if not isinstance(self.asked, HowMany) or self.asked.remark is None:
            return []
        try:
            remark = self.asked.remark(int(understood(self.asked, self.line.value)))
        except GameError:
            remark = ""
        return [*(row(Span(text, "good")) for text in remark.split("\n")), row("")][:2]

    def action_submit(self) -> None:
        self.finish(partial(self.then, understood(self.asked, self.line.value)))


def ask_through(
    app: "EightBells", heading: str, asking: Generator[Question, Any, T], done: Callable[[T], None]
) -> None:
    def go_on(answer: Any) -> None:
        try:
            asked = asking.send(answer)
        except StopIteration as finished:
            return done(finished.value)
        if not isinstance(asked, Which):
            return app.open(_Typed(heading, asked, go_on))
        keys = list(asked.choices)
        choices = [Choice(name, partial(go_on, key)) for key, name in asked.choices.items()]
        at = keys.index(asked.default) if asked.default in keys else 0
        text = [asked.prompt] * (asked.prompt.casefold() != heading.casefold())
        return app.open(Pick(heading, choices, text, at=at, search=len(keys) > 3))

    go_on(None)

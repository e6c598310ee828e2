"""A window for each of the host's questions. Closing one drops the whole order or command."""

from collections.abc import Callable
from functools import partial

from bridge.core.errors import Refused
from bridge.core.limits import as_typed
from bridge.host.requests import Receipt, Response
from bridge.present.narration.line import Span
from bridge.present.questions import YES, AreYouSure, HowMany, Question, Remark, Which, Words

from ..kit.dialogs import Ask, Confirm, Dialog, Pick
from ..kit.listing import Item
from ..kit.rows import Row, row

Submit = Callable[[Response], Receipt]


def sent(submit: Submit, response: Response) -> tuple[Response, Receipt]:
    """A reply that can be mended is refused here, while its window is still open."""
    receipt = submit(response)
    if receipt.again:
        raise Refused(receipt.refusal)
    return response, receipt


class _Typed(Ask):
    """A line of text, with the host's remark on it as it is typed."""

    remark: Callable[[str], Remark]
    remarked = False

    def feedback(self, cells: int) -> list[Row]:
        words = self.remark(self.line.value).words
        # Once it has had something to say it keeps the room, so that the window holds still.
        self.remarked |= bool(words)
        rows = [row(Span(text, "good")) for text in words.split("\n")]
        return [*rows, row("")][:2] if self.remarked else []


def window_for(
    heading: str,
    asked: Question,
    so_far: Response,
    submit: Submit,
    remark: Callable[[str], Remark],
    go_on: Callable[[Response, Receipt], None],
) -> Dialog:
    def send(reply: str) -> tuple[Response, Receipt]:
        return sent(submit, so_far.then(reply))

    def answer(reply: str) -> None:
        go_on(*send(reply))

    if isinstance(asked, AreYouSure):
        return Confirm(asked.prompt, f"Yes: {asked.order}", partial(answer, YES))
    if isinstance(asked, Which):
        items = [Item(name, partial(answer, str(at))) for at, name in enumerate(asked.options)]
        text = [] if asked.prompt.casefold() == heading.casefold() else [asked.prompt]
        return Pick(heading, items, text, at=asked.default, search=len(items) > 3)
    assert isinstance(asked, HowMany | Words)
    span = f" ({asked.span})" if isinstance(asked, HowMany) else ""
    usual = as_typed(asked.default) if isinstance(asked.default, int) else asked.default or ""
    window = _Typed(heading, asked.prompt + span, send, lambda both: go_on(*both), usual)
    window.remark = remark
    return window

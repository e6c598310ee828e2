"""A window for each of the host's questions. Closing one drops the whole order or command."""

from collections.abc import Callable, Sequence
from functools import partial

from bridge.core.errors import Refused
from bridge.core.limits import new_value_text
from bridge.host.requests import Receipt, Response
from bridge.present.narration.line import Span
from bridge.present.questions import (
    YES,
    AreYouSure,
    HowMany,
    Question,
    RealDice,
    Remark,
    Which,
    Words,
)
from bridge.present.typed_dice import die_to_throw

from ..kit.dialogs import Ask, Confirm, Dialog, Pick, Reader
from ..kit.listing import Item
from ..kit.rows import Row, block, row
from ..kit.shell import Shell

Submit = Callable[[Response], Receipt]
_DETAIL_ROWS = 6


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


class _Detailed(Pick):
    """A list, with what more there is to say of the highlighted option."""

    details: Sequence[Sequence[str]] = ()

    def feedback(self, cells: int) -> list[Row]:
        if not self.details:
            return []
        own = self.details[self.items.index(self.found[self.at])] if self.found else ()
        rows = min(_DETAIL_ROWS, max(map(len, self.details)))
        return block([[], *(Span(text, "dim") for text in own[:rows])], cells, rows + 1)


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
        listing = _Detailed(heading, items, text, at=asked.default, search=len(items) > 3)
        listing.details = asked.details
        return listing
    if isinstance(asked, RealDice):
        prompt = (
            f"{asked.roller}, {die_to_throw(asked.pool)}: the faces, or nothing for the program"
        )
        asked = Words(prompt, optional=True)
    span = f" ({asked.span})" if isinstance(asked, HowMany) else ""
    usual = new_value_text(asked.default) if isinstance(asked.default, int) else asked.default or ""
    window = _Typed(heading, asked.prompt + span, send, lambda both: go_on(*both), usual)
    window.remark = remark
    return window


def interview(
    bells: Shell,
    heading: str,
    first: Response,
    submit: Submit,
    remark: Callable[[str], Remark],
    done: Callable[[Receipt], None],
) -> None:
    """Give an order or a command, with a window for each question that it brings."""

    def go_on(response: Response, receipt: Receipt) -> None:
        if receipt.question is None:
            done(receipt)
        else:
            bells.push_screen(
                window_for(heading, receipt.question, response, submit, remark, go_on)
            )

    go_on(first, submit(first))


def hand_over(bells: Shell, receipt: Receipt) -> None:
    """Whatever a command has made to be read or downloaded."""
    if receipt.reading:
        bells.push_screen(Reader(*receipt.reading))
    if receipt.download:
        bells.download(*receipt.download)

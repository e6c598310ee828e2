"""A window for each of the host's questions. Closing one goes back to the question before."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import frozen

from bridge.core.errors import Refused
from bridge.core.limits import new_value_text
from bridge.host.requests import Receipt, Response
from bridge.present.narration.line import Span
from bridge.present.questions import (
    YES,
    ChoiceQuestion,
    ConfirmQuestion,
    DiceQuestion,
    NumberQuestion,
    ProgressReport,
    Question,
    Remark,
)
from bridge.present.typed_dice import die_to_throw, with_count_marked

from ..kit import keys
from ..kit.dialogs import Ask, Confirm, Dialog, Pick, Reader
from ..kit.listing import Item
from ..kit.page import Page
from ..kit.rows import Row, block, paragraphs, row
from ..kit.shell import Shell

Submit = Callable[[Response], Receipt]
GetRemark = Callable[[str], Remark]
_DETAIL_ROWS = 6
_PAUSE_FOR_KEYS = 0.005


class LiveRemark:
    """The host's remark on a line that is being typed, for a window to draw.

    A distant host is asked in a worker, one call at a time, so that typing never waits for it.
    """

    def __init__(self, window: Page, get_remark: GetRemark, *, is_remote: bool) -> None:
        self._window, self._get_remark, self._is_remote = window, get_remark, is_remote
        # The last text that the host has remarked on, and its words.
        self._text: str | None = None
        self._words = ""
        self.is_waiting = False

    def on(self, text: str) -> Span:
        """The remark on this text. While that is on its way, the last one, dimmed and with dots."""
        if not self._is_remote:
            return Span(self._get_remark(text).words, "good")
        if text == self._text:
            return Span(self._words, "good")
        if not self.is_waiting:
            self.is_waiting = True
            self._window.in_background(lambda: [self._get_remark(text)], partial(self._keep, text))
        return Span(self._words and f"{self._words}..", "dim")

    def _keep(self, text: str, remark: Remark) -> None:
        """Store the host's remark on a text, which has just arrived."""
        self._text, self._words, self.is_waiting = text, remark.words, False


class _TextDialog(Ask):
    """A window for a typed reply, with the host's remark on it as it is typed.

    It stays open while the reply is with the host, so that a refused one can be mended.
    """

    def __init__(
        self, dialogs: "_QuestionDialogs", so_far: Response, prompt: str, default: str
    ) -> None:
        super().__init__(dialogs.heading, prompt, str, str, default)
        self._dialogs, self._so_far = dialogs, so_far
        self._remark = LiveRemark(self, dialogs.get_remark, is_remote=dialogs.is_remote)
        self._has_had_a_remark = False

    def feedback(self, cells: int) -> list[Row]:
        remark = self._remark.on(self.line.value)
        # Once it has had something to say it keeps the room, so that the window holds still.
        self._has_had_a_remark |= bool(remark.text)
        rows = [row(remark._replace(text=text)) for text in remark.text.split("\n")]
        return [*rows, row("")][:2] if self._has_had_a_remark else []

    @property
    def reply(self) -> str:
        """What has been typed, as the host is to read it."""
        return self.line.value.strip()

    def action_choose(self) -> None:
        """Send the typed reply to the host."""
        self._dialogs.send(self._so_far.then(self.reply), self.finish)


class _CountDialog(_TextDialog):
    """A window for typed dice, in which a lone number is the successes."""

    @property
    def reply(self) -> str:
        return with_count_marked(super().reply)


class _DetailedPick(Pick):
    """A list that shows the details of its highlighted option underneath."""

    details: Sequence[Sequence[str]] = ()

    def feedback(self, cells: int) -> list[Row]:
        if not self.details:
            return []
        own = self.details[self.items.index(self.found[self.at])] if self.found else ()
        rows = min(_DETAIL_ROWS, max(map(len, self.details)))
        return block([[], *(Span(text, "dim") for text in own[:rows])], cells, rows + 1)


class _ProgressDialog(Dialog):
    """A window that shows slow work, and has the host do a piece more after each repaint."""

    BINDINGS = keys.PROGRESS

    def __init__(
        self, dialogs: "_QuestionDialogs", so_far: Response, report: ProgressReport
    ) -> None:
        super().__init__(dialogs.heading)
        self._dialogs, self._so_far, self._report = dialogs, so_far, report

    def paint(self, cells: int, height: int) -> list[Row]:
        done = round(cells * self._report.share)
        bar = row(Span("■" * done, "accent"), Span("□" * (cells - done), "dim"))
        return [*paragraphs([self._report.prompt], cells), bar]

    def on_mount(self) -> None:
        """Begin the work."""
        self.set_timer(_PAUSE_FOR_KEYS, self._work)

    def _work(self) -> None:
        """Have the next piece of the work done, unless the window has been closed."""
        if self in self.shell.screen_stack:
            submit = partial(self._dialogs.submit, self._so_far)
            self.shell.call_host(submit, self._take, is_remote=self._dialogs.is_remote)

    def _take(self, receipt: Receipt) -> None:
        """Show the progress, or else go on to whatever follows the work."""
        if isinstance(receipt.question, ProgressReport):
            self._report = receipt.question
            self.repaint()
            self.set_timer(_PAUSE_FOR_KEYS, self._work)
        else:
            self.finish(partial(self._dialogs.go_on, self._so_far, receipt))
            self.shell.repaint()


@frozen
class _QuestionDialogs:
    """Takes one order or command through its questions. `done` is given the last receipt."""

    shell: Shell
    heading: str
    first: Response
    submit: Submit
    get_remark: GetRemark
    done: Callable[[Receipt], None]
    is_remote: bool
    if_cancelled: Callable[[], object]

    def send(
        self, response: Response, close_window: Callable[[Callable[[], object]], None] | None = None
    ) -> None:
        """Submit the replies so far, and then open the next question or finish.

        `close_window` is the `finish` of a window that is still open for the last reply.
        """

        def take(receipt: Receipt) -> None:
            if receipt.again:
                raise Refused(receipt.refusal)
            go_on = partial(self.go_on, response, receipt)
            close_window(go_on) if close_window else go_on()

        self.shell.call_host(partial(self.submit, response), take, is_remote=self.is_remote)

    def _go_back(self, response: Response) -> None:
        """Take back the last reply, and open its question again with that reply in place."""
        earlier = response.back()
        reopen = partial(self.go_on, earlier, draft=response.replies[-1])
        self.shell.call_host(partial(self.submit, earlier), reopen, is_remote=self.is_remote)

    def go_on(self, response: Response, receipt: Receipt, draft: str = "") -> None:
        """Open the window for the receipt's question, or finish if it has none."""
        if receipt.question is None:
            self.done(receipt)
            return
        window = self._window_for(receipt.question, response, draft)
        window.if_closed = self.if_cancelled
        if response != self.first:
            window.go_back = partial(self._go_back, response)
        self.shell.push_screen(window)

    def _window_for(self, asked: Question, so_far: Response, draft: str) -> Dialog:
        """The window that asks a question, and sends its reply after those `so_far`.

        A `draft` is a reply that was taken back, which is offered in place of the default.
        """

        def replying(reply: str) -> Callable[[], None]:
            return partial(self.send, so_far.then(reply))

        if isinstance(asked, ProgressReport):
            return _ProgressDialog(self, so_far, asked)
        if isinstance(asked, ConfirmQuestion):
            return Confirm(asked.prompt, f"Yes: {asked.order}", replying(YES))
        if isinstance(asked, ChoiceQuestion):
            items = [Item(name, replying(str(at))) for at, name in enumerate(asked.options)]
            text = [] if asked.prompt.casefold() == self.heading.casefold() else [asked.prompt]
            at = int(draft) if draft.isdecimal() and int(draft) < len(items) else asked.default
            listing = _DetailedPick(self.heading, items, text, at=at, search=len(items) > 3)
            listing.details = asked.details
            return listing
        if isinstance(asked, DiceQuestion):
            what = f"{asked.roller} rolls {die_to_throw(asked.pool)}"
            how = "the faces" if asked.pool.sides else "the faces, or 2s for 2 successes"
            takes_a_count = self.shell.settings.dice_counts and not asked.pool.sides
            how = "the number of successes" if takes_a_count else how
            prompt = f"{what}. Type {how}. Leave this empty to have them rolled."
            return (_CountDialog if takes_a_count else _TextDialog)(self, so_far, prompt, draft)
        limits = f" ({asked.span})" if isinstance(asked, NumberQuestion) else ""
        default = asked.default
        text_so_far = new_value_text(default) if isinstance(default, int) else default or ""
        return _TextDialog(self, so_far, asked.prompt + limits, draft or text_so_far)


def submit_with_questions(
    shell: Shell,
    heading: str,
    first: Response,
    submit: Submit,
    get_remark: GetRemark,
    done: Callable[[Receipt], None],
    *,
    is_remote: bool = False,
    if_cancelled: Callable[[], object] = lambda: None,
) -> None:
    """Give an order or a command, with a window for each question that it brings."""
    _QuestionDialogs(shell, heading, first, submit, get_remark, done, is_remote, if_cancelled).send(
        first
    )


def open_text_or_download(shell: Shell, receipt: Receipt) -> None:
    """Open the text, or start the download, that a command has made."""
    if receipt.reading:
        shell.push_screen(Reader(*receipt.reading))
    if receipt.download:
        shell.download(*receipt.download)

"""What every screen shares: one table of keys for keyboard, footer and mouse, and one canvas."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen

from bridge.core import limits
from bridge.core.errors import GameError
from bridge.present.narration.line import Span
from bridge.present.narration.names import upper_first

from .canvas import Canvas
from .rows import Row, block, clickable, fit, joined, row, toned, width, wrap

if TYPE_CHECKING:
    from ..app import EightBells
    from .background import Job

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
_KEY_NAMES = {
    "escape": "esc",
    "question_mark": "?",
    "plus": "+",
    "minus": "-",
    "colon": ":",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
}


class Key(NamedTuple):
    """`names` are Textual's, between spaces. A key without a label is not listed."""

    names: str
    action: str
    label: str = ""

    @property
    def shown(self) -> str:
        first = self.names.split()[0]
        return _KEY_NAMES.get(first, first)


def key_row(key: Key) -> Row:
    return clickable(row(Span(key.shown, "key"), f" {key.label}"), key.action)


def footer(keys: Sequence[Key], cells: int, kept: int = 2) -> Row:
    """As many keys as fit, and always the last `kept`."""
    listed = [key_row(key) for key in keys if key.label]
    while len(listed) > kept and width(joined(listed)) >= cells:
        del listed[-kept - 1]
    return fit(row(" ", joined(listed)), cells)


def sentence(text: str) -> str:
    text = upper_first(" ".join(limits.printable(text).split()))
    return text if text.endswith((".", "?", "!")) else f"{text}."


class Page(Screen[Any], inherit_bindings=False):
    AUTO_FOCUS = ""
    DEFAULT_CSS = "Page { overflow: hidden hidden; }"

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas()
        self.area = Region()
        # Shown above the footer until the next key.
        self.notice = Span("")
        # Something has changed behind its back, so it wants `returned` when it is on top.
        self.stale = False
        self.jobs: list[Job[Any]] = []

    @property
    def bells(self) -> "EightBells":
        return cast("EightBells", self.app)

    @property
    def too_small(self) -> bool:
        return self.app.size.width < LEAST_WIDTH or self.app.size.height < LEAST_HEIGHT

    @property
    def has_unsaved_work(self) -> bool:
        return False

    def compose(self) -> ComposeResult:
        yield self.canvas

    def keys(self) -> list[Key]:
        raise NotImplementedError

    def paint(self, cells: int, height: int) -> list[Row]:
        """The page above its footer."""
        raise NotImplementedError

    def action_for(self, key: str, character: str | None) -> str | None:
        """None leaves the key to the widget that has the focus."""
        names = (key, key.lower())
        return next((k.action for n in names for k in self.keys() if n in k.names.split()), None)

    def action_for_click(self, x: int, y: int) -> str:
        return self.canvas.action_at(x - self.area.x, y - self.area.y)

    def action_for_paste(self, text: str) -> str | None:
        return None

    def action_for_wheel(self, direction: str) -> str | None:
        return self.action_for(direction, None)

    def returned(self) -> None:
        """The pages above this one have closed."""

    async def perform(self, action: str) -> None:
        self.notice = Span("")
        try:
            await self.app.run_action(action, self)
        except GameError as error:
            self.bells.page.refuse(str(error))

    def refuse(self, reason: str | None) -> None:
        if reason:
            self.notice = Span(sentence(reason), "warn")

    def tell(self, news: str) -> None:
        self.notice = Span(sentence(news), "good")

    def repaint(self) -> None:
        cells, height = self.app.size
        if self.too_small:
            self.place(Region(0, 0, cells, height), _size_warning(cells, height))
        else:
            self.draw(cells, height)

    def draw(self, cells: int, height: int) -> None:
        rows = block(self.paint(cells, height - 1), cells, height - 1)
        if self.notice.text:
            lines = wrap(self.notice, cells - 2)[: height // 2]
            rows[-len(lines) :] = [toned(fit(row(" ", line), cells), "picked") for line in lines]
        self.place(Region(0, 0, cells, height), [*rows, footer(self.keys(), cells)])

    def place(self, area: Region, rows: list[Row]) -> None:
        if area != self.area:
            self.area, styles = area, self.canvas.styles
            styles.offset, styles.width, styles.height = area.offset, area.width, area.height
        self.canvas.show(rows, (area, self.app.theme, self.bells.ascii_only))

    def on_mount(self) -> None:
        self.repaint()

    def on_unmount(self) -> None:
        self.cancel_jobs()

    def cancel_jobs(self) -> None:
        for job in self.jobs:
            job.cancel()

    def on_resize(self) -> None:
        self.repaint()

    def action_close(self) -> None:
        self.bells.close(self)


def _size_warning(cells: int, height: int) -> list[Row]:
    text = (
        f"The terminal is {cells}x{height}. Eight Bells needs {LEAST_WIDTH}x{LEAST_HEIGHT}."
        " Enlarge it to go on: nothing is lost. Ctrl+Q quits."
    )
    lines = [fit(line, cells, "centre") for line in wrap(Span(text, "warn"), max(4, cells - 2))]
    return block([*[""] * ((height - len(lines)) // 2), *lines], cells, height)

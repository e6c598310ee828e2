"""What every screen shares: a canvas, a bar of its live keys, a notice, and background work."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar, cast

from textual import actions, events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.worker import Worker, get_current_worker

from bridge.core import limits
from bridge.core.pace import Cancelled, paced
from bridge.present.narration.line import Span
from bridge.present.narration.names import upper_first

from .canvas import Canvas
from .keymap import key_row, with_keys
from .rows import Row, block, fit, joined, row, toned, width, wrap

if TYPE_CHECKING:
    from .shell import Shell

T = TypeVar("T")
LEAST_WIDTH, LEAST_HEIGHT = 80, 24


def sentence(text: str) -> str:
    text = upper_first(" ".join(limits.printable(text).split()))
    return text if text.endswith((".", "?", "!")) else f"{text}."


class Page(Screen[Any], inherit_bindings=False):
    AUTO_FOCUS = ""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.canvas, self.bar = Canvas(), Canvas("bar")
        # Shown above the key bar until the next key.
        self.notice = Span("")
        self._covered = False

    @property
    def bells(self) -> "Shell":
        return cast("Shell", self.app)

    @property
    def too_small(self) -> bool:
        return self.app.size.width < LEAST_WIDTH or self.app.size.height < LEAST_HEIGHT

    @property
    def has_unsaved_work(self) -> bool:
        return False

    @property
    def busy(self) -> bool:
        """It is still working on the last input, so the next must wait."""
        return False

    @property
    def progress(self) -> object:
        """Changes with each order, so that a double click gives only one."""
        return None

    def compose(self) -> ComposeResult:
        yield self.canvas
        yield from self.parts()
        yield self.bar

    def parts(self) -> ComposeResult:
        """Its widgets, other than the canvas and the key bar."""
        return ()

    def paint(self, cells: int, height: int) -> list[Row]:
        """The canvas, above the key bar."""
        return []

    def returned(self) -> None:
        """The screens above this one have closed."""

    def after_input(self) -> None:
        """A key or a click has been carried out, and this page is on top."""

    def live_bindings(self) -> Sequence[Binding]:
        """Those of `BINDINGS` that apply now, in the key bar's order."""
        return [binding for binding in self.BINDINGS if isinstance(binding, Binding)]

    def labels(self) -> Mapping[str, str]:
        """By id, the labels that differ from the bindings' own just now. "" unlists a key."""
        return {}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """An action that has a key is available while that binding is live."""

        def among(bindings: Iterable[Any]) -> bool:
            return any(actions.parse(b.action) == ("", action, parameters) for b in bindings)

        return among(self.live_bindings()) or not among(self.BINDINGS)

    def listed_keys(self) -> list[Binding]:
        """The live bindings that have a label, and whose keys no text box is taking."""
        labels, active = self.labels(), {each.binding.id for each in self.active_bindings.values()}
        return [
            replace(binding, description=label)
            for binding in self.live_bindings()
            if binding.id in active and (label := labels.get(str(binding.id), binding.description))
        ]

    def refuse(self, reason: str | None) -> None:
        if reason:
            self.notice = Span(sentence(reason), "warn")

    def tell(self, news: str) -> None:
        self.notice = Span(sentence(news), "good")

    def repaint(self) -> None:
        if not self.bar.is_mounted or not self.bar.is_attached:
            return
        if self.too_small:
            self.bar.show(_size_warning(*self.app.size))
        else:
            self.draw(*self.app.size)

    def draw(self, cells: int, height: int) -> None:
        """Bring the canvas, the key bar and any other widgets up to date."""
        self.canvas.show(block(self.paint(cells, height - 1), cells, height - 1))
        listed = [key_row(binding) for binding in self.listed_keys()]
        # The last two keys are the way out, so those before them give way.
        while len(listed) > 2 and width(joined(listed)) >= cells:
            del listed[-3]
        lines = wrap(self.notice, cells - 2)[: height // 2] if self.notice.text else []
        notice = [toned(fit(row(" ", line), cells), "picked") for line in lines]
        self.bar.show([*notice, row(" ", joined(listed))])

    def in_background(
        self, work: Callable[[], Iterable[T]], take: Callable[[T], object]
    ) -> Worker[None]:
        """Hand `take` each thing that `work` yields, until the worker or this page is dropped."""
        app = self.bells

        def deliver(result: T) -> None:
            if not worker.is_cancelled and self in app.screen_stack:
                take(result)
                app.repaint()

        def run() -> None:
            stop = get_current_worker().cancelled_event
            with suppress(Cancelled), paced(stop):
                for result in work():
                    if stop.is_set():
                        return
                    app.call_later(deliver, result)

        worker = self.run_worker(run, thread=True)
        return worker

    def on_screen_suspend(self) -> None:
        self._covered = True

    def on_screen_resume(self) -> None:
        if self._covered and self.is_active:
            self._covered = False
            self.returned()
        self.repaint()

    def on_resize(self) -> None:
        self.bells.repaint()

    async def on_key(self, event: events.Key) -> None:
        """A capital letter that has no binding acts as the small one."""
        active = self.active_bindings
        if event.key in active:
            return
        if small := active.get(event.key.lower()):
            await self.app.run_action(small.binding.action, small.node)
        else:
            self.unbound_key(event)

    def unbound_key(self, event: events.Key) -> None:
        if event.character and event.character.isalpha() and not event.character.isascii():
            self.refuse(f"{event.character} is not a key here; switch to a Latin keyboard layout")

    def action_at(self, x: int, y: int) -> str:
        """What a click on this cell of the screen does."""
        widget, region = self.get_widget_at(x, y)
        if isinstance(widget, Canvas):
            return widget.action_at(x - region.x, y - region.y)
        return str(self.get_style_at(x, y).meta.get("action", ""))

    async def on_click(self, event: events.Click) -> None:
        if self.is_active and (action := self.action_at(*event.screen_offset)):
            await self.run_action(action)

    async def on_mouse_scroll_up(self) -> None:
        await self._wheel("up")

    async def on_mouse_scroll_down(self) -> None:
        await self._wheel("down")

    async def _wheel(self, arrow: str) -> None:
        for binding in [b for b in self.live_bindings() if arrow in b.key.split(",")][:1]:
            await self.run_action(binding.action)

    def action_close(self) -> None:
        self.dismiss()


def _size_warning(cells: int, height: int) -> list[Row]:
    text = f"The terminal is {cells}x{height}. Eight Bells needs {LEAST_WIDTH}x{LEAST_HEIGHT}."
    text += with_keys(" Enlarge it to go on: nothing is lost. {app.quit} quits.")
    lines = [fit(line, cells, "centre") for line in wrap(Span(text, "warn"), max(4, cells - 2))]
    return block([*[""] * ((height - len(lines)) // 2), *lines], cells, height)

"""What every screen shares: a canvas, a bar of its live keys, a notice, and background work."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar, cast

from textual import actions, events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widget import Widget
from textual.worker import Worker, get_current_worker

from bridge.core.cancellation import Cancelled, cancellable
from bridge.present.narration.line import Span

from .base_page import LEAST_HEIGHT, LEAST_WIDTH, BasePage
from .canvas import Canvas
from .keymap import is_key, key_row, with_keys
from .rows import Row, block, fit, joined, row, width, with_tone, wrap
from .shell import Shell

T = TypeVar("T")
_LONGEST_PAUSE = 0.05


class _Cancellation(threading.Event):
    """A worker's signal to stop. Checking it pauses the worker while input is being handled."""

    def __init__(self, worker: Worker[None], at_ease: threading.Event) -> None:
        super().__init__()
        self.worker, self.input_is_idle = worker, at_ease

    def is_set(self) -> bool:
        self.input_is_idle.wait(_LONGEST_PAUSE)
        return self.worker.is_cancelled


class Page(BasePage, inherit_bindings=False):
    """The base of every screen: a canvas that it paints, a bar of its live keys, and a notice."""

    AUTO_FOCUS = ""
    # Textual would repaint the whole screen at each move of the focus.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.canvas, self.bar = Canvas(), Canvas("bar")
        self._covered = False
        self._drawn_for: Size | None = None

    @property
    def shell(self) -> Shell:
        """The app, with the type that has its settings and its calls."""
        return cast(Shell, self.app)

    def compose(self) -> ComposeResult:
        yield self.canvas
        yield from self.parts()
        yield self.bar

    def parts(self) -> ComposeResult:
        """Yield this page's widgets, other than the canvas and the key bar."""
        return ()

    def paint(self, cells: int, height: int) -> list[Row]:
        """Return the rows of the canvas, which is all of the screen above the key bar."""
        return []

    def back_on_top(self) -> None:
        """Respond to being on top again, now that the screens above this one have closed."""

    def live_bindings(self) -> Sequence[Binding]:
        """The bindings that apply now, in the key bar's order."""
        return [binding for binding in self.BINDINGS if isinstance(binding, Binding)]

    def labels(self) -> Mapping[str, str]:
        """The key bar's labels that differ from the bindings' own just now, by id. "" hides a
        key.
        """
        return {}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Whether an action may run. One that has a key may run only while that key is live."""

        def among(bindings: Iterable[Any]) -> bool:
            named = (b.action for b in bindings if b.action.startswith(action))
            return ("", action, parameters) in map(actions.parse, named)

        return among(self.live_bindings()) or not among(self.BINDINGS)

    def listed_keys(self) -> list[Binding]:
        """The live bindings that have a label, and whose keys no text box is taking."""
        labels, active = self.labels(), {each.binding.id for each in self.active_bindings.values()}
        return [
            replace(binding, description=label)
            for binding in self.live_bindings()
            if binding.id in active and (label := labels.get(str(binding.id), binding.description))
        ]

    def repaint(self) -> None:
        if not self.bar.is_mounted or not self.bar.is_attached:
            return
        self._drawn_for = self.app.size
        if self.too_small:
            self.bar.show(_size_warning(*self.app.size))
        else:
            self.draw(*self.app.size)

    def draw(self, cells: int, height: int) -> None:
        """Bring the canvas, the key bar and any other widgets up to date."""
        rows, notice = block(self.paint(cells, height - 1), cells, height - 1), self.notice_rows()
        end = max(len(notice), len(rows) - self.rows_kept_in_sight(len(notice)))
        covered = slice(end - len(notice), end)
        # A taller bar means a new layout, which is slow, but only the bar can cover a widget.
        if not any("slot" in s.tone for line in rows[covered] for s in line):
            rows[covered], notice = notice, []
        self.canvas.show(rows)
        self.bar.show([*notice, self.key_bar()])

    def rows_kept_in_sight(self, notice_height: int) -> int:
        """How many of the page's last rows a notice of this height goes above, and not over."""
        return 0

    @property
    def shown_notice(self) -> Span:
        """This page's notice, or in its place word that a distant host is being slow."""
        if self.shell.network.is_slow and self.is_active:
            return Span(with_keys("Waiting for the host to answer. {app.quit} quits."), "warn")
        return self.notice

    def notice_rows(self) -> list[Row]:
        """The notice, wrapped into the rows that go above the key bar."""
        (cells, height), notice = self.app.size, self.shown_notice
        lines = wrap(notice, cells - 2)[: height // 2] if notice.text else []
        return [with_tone(fit(row(" ", line), cells), "picked") for line in lines]

    def key_bar(self) -> Row:
        """The bottom row, which lists as many of the live keys as fit."""
        # A text box may be taking a binding's first key.
        live = self.active_bindings if self.focused else ()
        listed = [key_row(binding, live=live) for binding in self.listed_keys()]
        # The last two keys are the way out, so those before them give way.
        while len(listed) > 2 and width(joined(listed)) >= self.app.size.width:
            del listed[-3]
        return row(" ", joined(listed))

    def in_background(
        self, work: Callable[[], Iterable[T]], take: Callable[[T], object]
    ) -> Worker[None]:
        """Run `work` in a thread, and hand `take` each thing that it yields, on the app's own.

        It stops when the worker is cancelled or this page is closed.
        """
        app = self.shell

        def deliver(result: T) -> None:
            if not worker.is_cancelled and self in app.screen_stack:
                take(result)
                app.repaint()

        def run() -> None:
            stop = _Cancellation(get_current_worker(), app.input_is_idle)
            with suppress(Cancelled), cancellable(stop):
                for result in work():
                    if stop.is_set():
                        return
                    app.call_later(deliver, result)

        worker = self.run_worker(run, thread=True)
        return worker

    def on_mount(self) -> None:
        """Draw the page for the first time."""
        self.repaint()

    def on_screen_suspend(self) -> None:
        """Note that another page or a window now covers this one."""
        self._covered = True

    def on_screen_resume(self) -> None:
        """Bring the page up to date when it is uncovered."""
        if self._covered and self.is_active:
            self._covered = False
            self.back_on_top()
            self.repaint()

    def on_resize(self) -> None:
        """Draw the pages again for the terminal's new size."""
        if self._drawn_for != self.app.size:
            self.shell.repaint()

    async def on_key(self, event: events.Key) -> None:
        """Have a capital letter that has no binding act as the small one."""
        live = self.live_bindings()
        if any(is_key(binding, event.key) for binding in live):
            return
        for binding in live:
            if is_key(binding, event.key.lower()) and await self.app.run_action(
                binding.action, self
            ):
                event.stop()
                return
        self.unbound_key(event)

    def unbound_key(self, event: events.Key) -> None:
        """Respond to a key that has no binding. One from another alphabet gets advice."""
        # With Ctrl it types nothing. A key named by one ASCII letter has acted as that letter.
        typed = event.character or event.key[-1]
        if not typed.isascii() and not (len(event.key) == 1 and event.key.isascii()):
            self.show_refusal(f"{typed} is not a key here; switch to a Latin keyboard layout")

    def action_at(self, x: int, y: int) -> str:
        """The action that a click on this cell of the screen runs, or ""."""
        widget, region = self.get_widget_at(x, y)
        if isinstance(widget, Canvas):
            return widget.action_at(x - region.x, y - region.y)
        return str(self.get_style_at(x, y).meta.get("action", ""))

    async def on_click(self, event: events.Click) -> None:
        """Run the action of whatever was clicked."""
        if self.is_active and (action := self.action_at(*event.screen_offset)):
            await self.run_action(action)

    async def on_mouse_scroll_up(self) -> None:
        """Treat the wheel as the up arrow."""
        await self._wheel("up")

    async def on_mouse_scroll_down(self) -> None:
        """Treat the wheel as the down arrow."""
        await self._wheel("down")

    async def _wheel(self, arrow: str) -> None:
        """Have the mouse wheel do what the up or the down arrow does."""
        for binding in [b for b in self.live_bindings() if arrow in b.key.split(",")][:1]:
            await self.run_action(binding.action)

    def action_close(self) -> None:
        """Close this page."""
        self.dismiss()

    def action_leave(self) -> None:
        """Leave a finished game, for the title screen or for a hosted table's next game."""
        self.shell.after_the_game()


def _size_warning(cells: int, height: int) -> list[Row]:
    """The rows that fill a terminal which is too small, to say so."""
    text = f"The terminal is {cells}x{height}. Eight Bells needs {LEAST_WIDTH}x{LEAST_HEIGHT}."
    text += with_keys(" Enlarge it to go on: nothing is lost. {app.quit} quits.")
    lines = [fit(line, cells, "centre") for line in wrap(Span(text, "warn"), max(4, cells - 2))]
    return block([*[""] * ((height - len(lines)) // 2), *lines], cells, height)

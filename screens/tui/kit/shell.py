"""What pages know of the app: its settings and looks, and input taken one event at a time."""

import asyncio
import gc
import io
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from rich.console import Console
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.filter import LineFilter

from bridge.core.errors import GameError
from bridge.present.narration.line import Span
from bridge.storage import settings

from ...process.ending import Crash, stopped_by
from . import keymap, keys, palette
from .base_page import BasePage
from .glyphs import AsciiFilter
from .text_line import TextLine

if TYPE_CHECKING:
    from bridge.host.link import Link

_ASCII = AsciiFilter()
_UNSAVED = "There are unsaved changes. Press that again to quit without them."
_Input = events.Key | events.Paste | events.MouseEvent
_LEFT_BUTTON = 1
# Seconds to wait on a screen, which never answers if it is closed meanwhile.
_PATIENCE = 1
_FRAME = 0.02
# Painting makes many short-lived spans. At Python's usual 700 they bring on full collections,
# which stall a key for a tenth of a second.
_YOUNG_OBJECTS = 20_000


class Shell(App[None], inherit_bindings=False):
    CSS_PATH = Path(__file__).with_name("style.tcss")
    BINDINGS = [keys.EXIT]  # noqa: RUF012
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    IN_A_BROWSER = False

    def __init__(self, *, ascii_only: bool = False) -> None:
        super().__init__()
        self.settings, self.warning = settings.load()
        self.ascii_only = ascii_only or self.settings.ascii
        self.animation_level = "none"
        for theme in settings.THEMES:
            self.register_theme(palette.textual_theme(theme))
        self.theme = self.settings.theme
        self.stylesheet.set_variables(self.get_css_variables())
        self._remapped, faults = keymap.adopt(self.settings.keys)
        if faults:
            self.warning = f"Keys in settings.json that are not used: {'; '.join(faults)}"
        # The input that is being carried out, and that which waits behind it.
        self.inputs: deque[_Input] = deque()
        # Set while no input is being carried out or drawn.
        self.at_ease = threading.Event()
        self.at_ease.set()
        # The page that will be repainted as soon as this input has been carried out.
        self.due: BasePage | None = None
        self._last_press: tuple[events.MouseDown, object] | None = None
        self._ignoring_click = False
        # The next game that is opened is to be hosted.
        self.will_share = False
        # The words of a Speech that was refused, which the next Speech's window starts with.
        self.kept_speech = ""

    def get_driver_class(self) -> type[Driver]:
        usual = super().get_driver_class()
        if usual.__name__ != "LinuxDriver":
            return usual
        from .terminal import TerminalDriver

        return TerminalDriver

    def run_to_end(self) -> None:
        """`run`, but a signal closes the app in order, and an exception in it raises Crash."""

        async def run() -> None:
            loop = asyncio.get_running_loop()
            with stopped_by(lambda: loop.call_soon_threadsafe(self.exit), signal.SIGINT):
                await self.run_async()

        gc.set_threshold(_YOUNG_OBJECTS)
        traceback = io.StringIO()
        self.error_console = Console(file=traceback, soft_wrap=True)
        asyncio.run(run())
        if traceback.getvalue():
            raise Crash(traceback.getvalue())

    def on_mount(self) -> None:
        self.set_keymap(self._remapped)

    def download(self, name: str, text: str) -> None:
        """Hand a file to the browser, if it is in one."""
        raise NotImplementedError

    def play(self, host: "Link") -> None:
        """Open a game in place of the one that is open."""
        raise NotImplementedError

    def share(self) -> None:
        """Show the lobby of the open game, which is then hosted if it was not."""
        raise NotImplementedError

    def to_title(self, entry: str = "") -> None:
        """With an entry's label, go on to choose that."""
        raise NotImplementedError

    @property
    def page(self) -> BasePage:
        return cast(BasePage, self.screen)

    @property
    def has_unsaved_work(self) -> bool:
        return any(cast(BasePage, page).has_unsaved_work for page in self.screen_stack)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, _ASCII] if self.ascii_only else filters

    def use_ascii(self, only: bool) -> None:
        self.ascii_only = only
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                widget.refresh()

    def apply_settings(self) -> None:
        self.theme = self.settings.theme
        with self.refusals():
            settings.store(self.settings)

    def repaint(self) -> None:
        """The top page, and those that show through it."""
        for page in reversed(self.screen_stack):
            cast(BasePage, page).repaint()
            if not page.is_modal:
                break

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Show a GameError on the top page."""
        try:
            yield
        except GameError as error:
            self.page.refuse(str(error))

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        with self.refusals():
            return await super().run_action(*args, **kwargs)
        return True

    async def action_quit(self) -> None:
        """Games are saved already. Other unsaved work gets one warning."""
        if self.has_unsaved_work and self.page.notice.text != _UNSAVED:
            self.page.refuse(_UNSAVED)
        else:
            self.exit()

    async def on_event(self, event: events.Event) -> None:
        """Textual would send a whole burst of keys to the widget that had the focus at first."""
        if not isinstance(event, _Input) or event.is_forwarded:
            return await super().on_event(event)
        self.inputs.append(event)
        if len(self.inputs) == 1:
            self.run_worker(self._take_inputs())
        return None

    async def _take_inputs(self) -> None:
        while self.inputs:
            if isinstance(event := self.inputs[0], events.MouseMove):
                await super().on_event(event)
            else:
                self.at_ease.clear()
                await self.settled(drawn=isinstance(event, events.MouseEvent))
                if self._counts(event):
                    await self._take(event)
            self.inputs.popleft()
        self.set_timer(_FRAME, self.at_ease.set)

    async def _take(self, event: _Input) -> None:
        page, notice = self.page, self.page.notice
        # A window in the background has no focused widget, yet gets the wheel and dropped text.
        self.app_focus = True
        # Nothing may move between a button's press and its release.
        self.due = None if isinstance(event, events.MouseDown) else page
        with page.taking_input():
            if not self._copy_on(event):
                await super().on_event(event)
            await self.settled()
            if self.due:
                if page.notice is notice:
                    page.notice = Span("")
                self.page.after_input()
                self.due = None
                # While a window stays open, what is done in it changes nothing behind it.
                (page if page.is_active and page.is_modal else self).repaint()
        self.after_input()

    def after_input(self) -> None:
        """A key or a click has been carried out and drawn."""

    def _copy_on(self, event: _Input) -> bool:
        """Copy a field's selection on Ctrl+C. False leaves the event to its usual binding.

        Ctrl+C otherwise quits, but not in a browser, where nobody would expect it to.
        """
        if not isinstance(event, events.Key) or event.key != "ctrl+c":
            return False
        if isinstance(self.focused, TextLine) and self.focused.selected_text:
            self.focused.action_copy()
            self.page.tell(keymap.with_keys("copied. {app.quit} quits"))
            return True
        return self.IN_A_BROWSER

    def _counts(self, event: _Input) -> bool:
        if self.page.too_small:
            return isinstance(event, events.Key) and keymap.is_key(keys.EXIT, event.key)
        if isinstance(event, events.MouseDown):
            self._ignoring_click = event.button != _LEFT_BUTTON or self._is_stray(event)
        return not (self._ignoring_click and isinstance(event, events.MouseDown | events.MouseUp))

    def _is_stray(self, press: events.MouseDown) -> bool:
        """The second half of a double click, whose first gave an order or changed the screen."""
        now = self.page, self.page.progress
        if self._last_press:
            last, then = self._last_press
            soon = press.time - last.time <= self.CLICK_CHAIN_TIME_THRESHOLD
            if soon and press.screen_offset == last.screen_offset and now != then:
                return True
        self._last_press = press, now
        return False

    async def settled(self, *, drawn: bool = False) -> None:
        """Wait until the screens have dealt with every message, and the top one is ready."""
        while True:
            page = self.page
            await _reached(page.call_later)
            if drawn:
                await _reached(page.call_after_refresh)
            await _reached(self.call_later)
            nodes = self, *self.screen_stack, *page.walk_children()
            if page is self.page and not page.busy and not any(n.message_queue_size for n in nodes):
                return


async def _reached(schedule: Callable[[Callable[[], None]], bool]) -> None:
    reached = asyncio.Event()
    if schedule(reached.set):
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                await reached.wait()

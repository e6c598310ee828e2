"""The base of the app: its settings and looks, and its queue of keys and clicks."""

import asyncio
import gc
import io
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from rich.console import Console
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.filter import LineFilter

from bridge.core.errors import GameError
from bridge.present.narration.line import Span
from bridge.storage import settings

from ...process.shutdown import Crash, stopped_by
from . import keymap, keys, themes
from .base_page import BasePage
from .glyphs import AsciiFilter
from .network_calls import NetworkCalls
from .text_line import TextLine

if TYPE_CHECKING:
    from bridge.host.link import Link

T = TypeVar("T")
_ASCII = AsciiFilter()
_UNSAVED = "There are unsaved changes. Press that again to quit without them."
_Input = events.Key | events.Paste | events.MouseEvent
_LEFT_BUTTON = 1
# Seconds to wait on a screen, which never answers if it is closed meanwhile.
_SCREEN_TIMEOUT = 1
_FRAME = 0.02
# Painting makes many short-lived spans. At Python's usual 700 they bring on full collections,
# which stall a key for a tenth of a second.
_GC_THRESHOLD = 20_000


class Shell(App[None], inherit_bindings=False):
    """The Textual app as its pages know it. It carries out input one event at a time.

    A subclass supplies the calls that open, host and leave a game.
    """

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
            self.register_theme(themes.textual_theme(theme))
        self.theme = self.settings.theme
        self.stylesheet.set_variables(self.get_css_variables())
        self._remapped, faults = keymap.apply_remapping(self.settings.keys)
        if faults:
            self.warning = f"Keys in settings.json that are not used: {'; '.join(faults)}"
        # The input that is being carried out, and that which waits behind it.
        self.inputs: deque[_Input] = deque()
        # For each of those, how many answers had come from a distant host when it arrived.
        self._answers_before: deque[int] = deque()
        self.network = NetworkCalls(self, self._run_and_repaint)
        # Set while no input is being carried out or drawn, so that searches can run freely.
        self.input_is_idle = threading.Event()
        self.input_is_idle.set()
        # The page that will be repainted as soon as this input has been carried out.
        self.repaint_due: BasePage | None = None
        self._last_press: tuple[events.MouseDown, object] | None = None
        self._ignoring_click = False
        # The next game that is opened is to be hosted.
        self.will_share = False
        # The words of a Speech that was refused, which the next Speech's window starts with.
        self.kept_speech = ""

    def get_driver_class(self) -> type[Driver]:
        """Textual's driver, or on Linux and macOS ours, which reads the keyboard better."""
        usual = super().get_driver_class()
        if usual.__name__ != "LinuxDriver":
            return usual
        from .terminal import TerminalDriver

        return TerminalDriver

    def run_to_end(self) -> None:
        """Run the app. A signal closes it in order, and an exception in it raises Crash."""

        async def run() -> None:
            loop = asyncio.get_running_loop()
            with stopped_by(lambda: loop.call_soon_threadsafe(self.exit), signal.SIGINT):
                await self.run_async()

        gc.set_threshold(_GC_THRESHOLD)
        traceback = io.StringIO()
        self.error_console = Console(file=traceback, soft_wrap=True)
        asyncio.run(run())
        if traceback.getvalue():
            raise Crash(traceback.getvalue())

    def on_mount(self) -> None:
        """Put the user's remapped keys in use."""
        self.set_keymap(self._remapped)

    def download(self, name: str, text: str) -> None:
        """Hand a file to the browser, if it is in one."""
        raise NotImplementedError

    def play(self, host: "Link") -> None:
        """Open a game in place of the one that is open."""
        raise NotImplementedError

    def share(self) -> None:
        """Show the open game's lobby, and begin to host it if it is not hosted yet."""
        raise NotImplementedError

    def to_title(self, entry: str = "") -> None:
        """Leave the game for the title screen, and there choose the entry with this label, if
        any.
        """
        raise NotImplementedError

    @property
    def is_hosting(self) -> bool:
        """Whether other devices can join the open game."""
        return False

    def after_the_game(self) -> None:
        """Go to the title screen or, while hosting, ask which game the table plays next."""
        self.to_title()

    @property
    def page(self) -> BasePage:
        """The page that is on top."""
        return cast(BasePage, self.screen)

    @property
    def has_unsaved_work(self) -> bool:
        """Whether any open page has changes that quitting would lose."""
        return any(cast(BasePage, page).has_unsaved_work for page in self.screen_stack)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, _ASCII] if self.ascii_only else filters

    def use_ascii(self, only: bool) -> None:
        """Switch between drawing in ASCII only and in Unicode."""
        self.ascii_only = only
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                widget.refresh()

    def apply_settings(self) -> None:
        """Put the settings into effect, and store them."""
        self.theme = self.settings.theme
        with self.refusals():
            settings.store(self.settings)

    def repaint(self) -> None:
        """Repaint the top page, and those that show through it."""
        for page in reversed(self.screen_stack):
            cast(BasePage, page).repaint()
            if not page.is_modal:
                break

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """A context that catches a GameError, and shows it on the top page."""
        try:
            yield
        except GameError as error:
            self.page.show_refusal(str(error))

    def _run_and_repaint(self, work: Callable[[], object]) -> None:
        """Do something that no key has asked for, and show its outcome or its refusal."""
        with self.refusals():
            work()
        self.repaint()

    def call_host(
        self, call: Callable[[], T], then: Callable[[T], object], *, is_remote: bool
    ) -> None:
        """Hand `then` the result of a call on a host: at once, or later if the host is remote."""
        if is_remote:
            self.network.start(call, then)
        else:
            then(call())

    @property
    def is_typed_ahead(self) -> bool:
        """Whether the input in hand was made before a distant host's last answer could be seen."""
        return bool(self._answers_before) and self._answers_before[0] < self.network.answers

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        with self.refusals():
            return await super().run_action(*args, **kwargs)
        return True

    async def action_quit(self) -> None:
        """Quit. Games are saved already, and other unsaved work gets one warning first."""
        if self.has_unsaved_work and self.page.notice.text != _UNSAVED:
            self.page.show_refusal(_UNSAVED)
        else:
            self.exit()

    async def on_event(self, event: events.Event) -> None:
        """Queue a key or a click, to be carried out once those before it have been.

        Textual would send a whole burst of keys to the widget that had the focus at first.
        """
        if not isinstance(event, _Input) or event.is_forwarded:
            return await super().on_event(event)
        self.inputs.append(event)
        self._answers_before.append(self.network.answers)
        if len(self.inputs) == 1:
            self.run_worker(self._take_inputs())
        return None

    async def _take_inputs(self) -> None:
        """Carry out the queued inputs in turn, until there are none."""
        while self.inputs:
            if isinstance(event := self.inputs[0], events.MouseMove):
                await super().on_event(event)
            else:
                self.input_is_idle.clear()
                await self.settled(drawn=isinstance(event, events.MouseEvent))
                await self._wait_for_host()
                if self._should_take(event):
                    await self._take(event)
                    await self._wait_for_host()
            self.inputs.popleft()
            self._answers_before.popleft()
        self.set_timer(_FRAME, self.input_is_idle.set)

    async def _wait_for_host(self) -> None:
        """Wait until a distant host has answered every call. Only quitting jumps the queue."""
        while self.network.is_waiting:
            await self.network.wait_briefly()
            if not self.network.is_waiting:
                await self.settled(drawn=True)
            elif any(map(_is_quit_key, self.inputs)):
                self.exit()

    async def _take(self, event: _Input) -> None:
        """Carry out one input, wait for its effects, and repaint."""
        page, notice = self.page, self.page.notice
        # A window in the background has no focused widget, yet gets the wheel and dropped text.
        self.app_focus = True
        # Nothing may move between a button's press and its release.
        self.repaint_due = None if isinstance(event, events.MouseDown) else page
        with page.taking_input():
            if not self._copy_on(event):
                await super().on_event(event)
            await self.settled()
            if self.repaint_due:
                if page.notice is notice:
                    page.notice = Span("")
                self.page.after_input()
                self.repaint_due = None
                # While a window stays open, what is done in it changes nothing behind it.
                (page if page.is_active and page.is_modal else self).repaint()
        self.after_input()

    def after_input(self) -> None:
        """Do whatever follows a key or a click, once it has been carried out and drawn."""

    def _copy_on(self, event: _Input) -> bool:
        """Copy a field's selection on Ctrl+C. False leaves the event to its usual binding.

        Ctrl+C otherwise quits, but not in a browser, where nobody would expect it to.
        """
        if not isinstance(event, events.Key) or event.key != "ctrl+c":
            return False
        if isinstance(self.focused, TextLine) and self.focused.selected_text:
            self.focused.action_copy()
            self.page.show_news(keymap.with_keys("copied. {app.quit} quits"))
            return True
        return self.IN_A_BROWSER

    def _should_take(self, event: _Input) -> bool:
        """Whether to carry an input out. Stray clicks are dropped, as is all input while too
        small.
        """
        if self.page.too_small:
            return _is_quit_key(event)
        if isinstance(event, events.MouseDown):
            self._ignoring_click = event.button != _LEFT_BUTTON or self._is_accidental_click(event)
        return not (self._ignoring_click and isinstance(event, events.MouseDown | events.MouseUp))

    def _is_accidental_click(self, press: events.MouseDown) -> bool:
        """Whether a press is the second of a double click whose first changed the screen."""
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
            await _wait_for_callback(page.call_later)
            if drawn:
                await _wait_for_callback(page.call_after_refresh)
            await _wait_for_callback(self.call_later)
            nodes = self, *self.screen_stack, *page.walk_children()
            if page is self.page and not page.busy and not any(n.message_queue_size for n in nodes):
                return


def _is_quit_key(event: _Input) -> bool:
    return isinstance(event, events.Key) and keymap.is_key(keys.EXIT, event.key)


async def _wait_for_callback(schedule: Callable[[Callable[[], None]], bool]) -> None:
    """Wait until a callback that is given to `schedule` has been run, or for a second at most."""
    reached = asyncio.Event()
    if schedule(reached.set):
        with suppress(TimeoutError):
            async with asyncio.timeout(_SCREEN_TIMEOUT):
                await reached.wait()

"""The terminal app as it runs for a browser, in a child process of the server."""

import json
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.driver import Driver
from textual.drivers.web_driver import WebDriver

from ..process.streams import prepare_to_read_in_a_thread
from ..tui.app import EightBells
from .unsaved import UnsavedInput

if TYPE_CHECKING:
    from bridge.host.link import Link


class TabDriver(WebDriver):
    """Textual's web driver, made to quit when the server's pipes close.

    If the server is killed, nobody else would end this process and free its save.
    """

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.leave = partial(app.call_later, app.exit)
        prepare_to_read_in_a_thread()
        # On Windows nothing wakes its read, and the process would outlive its tab.
        self._key_thread.daemon = True

    def run_input_thread(self) -> None:
        super().run_input_thread()
        if not self.exit_event.is_set():
            self.leave()

    def write(self, data: str) -> None:
        with suppress(OSError):
            super().write(data)

    def write_meta(self, data: dict[str, object]) -> None:
        with suppress(OSError):
            super().write_meta(data)


class BrowserApp(EightBells):
    """The app in a browser: files are downloaded, and the page is told when work is unsaved."""

    IN_A_BROWSER = True

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._unsaved_input, self._told_unsaved = UnsavedInput(), False

    @property
    def has_unsaved_work(self) -> bool:
        """Whether a reload would lose anything, which includes whatever is only on the screen."""
        on_screen = self._unsaved_input.exists(self.screen_stack)
        return on_screen or bool(self.kept_speech) or super().has_unsaved_work

    def copy_to_clipboard(self, text: str) -> None:
        """Have the page copy a text. Textual's own way needs an API that plain http does not
        have.
        """
        self.open_url(f"eightbells:copy:{text}")

    def play(self, host: "Link") -> None:
        host.send_exports_to_browser()
        super().play(host)

    def download(self, name: str, text: str) -> None:
        self.open_url(f"eightbells:download:{json.dumps([name, text])}")

    def get_driver_class(self) -> type[Driver]:
        return TabDriver

    def repaint(self) -> None:
        super().repaint()
        self._tell_of_unsaved_work()

    def after_input(self) -> None:
        self._tell_of_unsaved_work()

    def _tell_of_unsaved_work(self) -> None:
        """Tell the page whether to ask before it is reloaded or closed."""
        if self.has_unsaved_work != self._told_unsaved:
            self._told_unsaved = self.has_unsaved_work
            # A link is the one message that Textual can send to the page, which catches these.
            self.open_url("eightbells:unsaved" if self._told_unsaved else "eightbells:saved")

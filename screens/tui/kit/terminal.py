"""Textual's driver for Linux and macOS, made to survive stray bytes and a terminal that closes."""

import codecs
import os
import signal
import sys
from contextlib import suppress
from functools import partial
from select import select
from typing import Any, TextIO, cast

from textual import constants
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from ...process.shutdown import shut_down_on
from .kitty import ASK_FOR_LATIN_KEYS, KeyParser

_TICK = 0.05


class _Output:
    """Standard error, with failed writes ignored.

    If a write raised, Textual's writing thread would die, and the app wait for it for ever.
    """

    def write(self, text: str) -> None:
        with suppress(OSError):
            cast(TextIO, sys.__stderr__).write(text)

    def flush(self) -> None:
        with suppress(OSError):
            cast(TextIO, sys.__stderr__).flush()


class TerminalDriver(LinuxDriver):
    """Textual's Linux driver with our own key parser, which quits when the terminal closes."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._file = cast(Any, _Output())
        self.leave = partial(app.call_later, app.exit)

    def start_application_mode(self) -> None:
        """Take over the terminal, and ask it to report each key's Latin form too."""
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if not constants.DISABLE_KITTY_KEY:
            self.write(ASK_FOR_LATIN_KEYS)

    def run_input_thread(self) -> None:
        """Read and parse the terminal's input until the app exits or the terminal closes."""
        parser, decoder = KeyParser(), codecs.getincrementaldecoder("utf-8")("ignore")
        while not self.exit_event.is_set():
            text = ""
            if select([self.fileno], [], [], _TICK)[0]:
                if not (data := self._read()):
                    return shut_down_on(signal.SIGHUP, self.leave)
                text = decoder.decode(data)
            # The parser would take an empty text for the end of input.
            for message in [*(parser.feed(text) if text else ()), *parser.tick()]:
                self.process_message(message)
        return None

    def _read(self) -> bytes:
        """The terminal's next bytes, or none once it has closed."""
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""

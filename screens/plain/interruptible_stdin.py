"""Standard input for a shared game, in which news may come while a line is awaited."""

import sys
import threading
from collections.abc import Callable
from functools import cached_property
from typing import TextIO

from bridge.core import limits

from ..process.streams import prepare_to_read_in_a_thread

_LONGEST_LINE = 40 * limits.SPEECH


class InterruptibleStdin:
    """A stand-in for `sys.stdin` whose wait for a line can be interrupted by news of the game.

    It reads a line, in another thread, only when one is asked for.
    """

    def __init__(self, on_news: Callable[[], object]) -> None:
        prepare_to_read_in_a_thread()
        self._stdin, self._on_news = sys.stdin, on_news
        self.woken = threading.Event()
        # A line that has been read and not used. At the end of input it is "" for good.
        self.line: str | None = None
        self._reading = False

    def isatty(self) -> bool:
        return self._stdin.isatty()

    @cached_property
    def _stream(self) -> TextIO:
        """Standard input opened again, since Python cannot exit while a thread waits on its own."""
        stdin = self._stdin
        return open(stdin.fileno(), encoding=stdin.encoding, errors="replace", closefd=False)

    def _read(self) -> None:
        """Read one line in the background thread, and wake whoever is waiting."""
        try:
            self.line = self._stream.readline(_LONGEST_LINE)
        except (OSError, ValueError):
            self.line = ""
        self._reading = False
        self.woken.set()

    def listen(self) -> None:
        """Start reading a line, unless one is being read or has yet to be used."""
        if not self._reading and self.line is None:
            self._reading = True
            threading.Thread(target=self._read, daemon=True).start()

    def wait(self) -> None:
        """Block until there is news or a line. The timeout lets Ctrl-C through on Windows."""
        while not self.woken.wait(1):
            pass
        self.woken.clear()

    def take(self) -> str:
        """Use up the line that has been read, and return it."""
        line = self.line or ""
        self.line = None if line else ""
        return line

    def readline(self) -> str:
        """Wait for a line, calling `on_news` whenever the game changes meanwhile."""
        self.listen()
        while self.line is None:
            self.wait()
            if self.line is None:
                self._on_news()
        return self.take()

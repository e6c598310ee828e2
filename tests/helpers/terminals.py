"""The real program with a pseudo-terminal for its own, as a shell would start it. Linux only."""

import os
import re
import select
import shlex
import subprocess
import sys
from contextlib import contextmanager, suppress

from tests.helpers.games import COMMAND

# Seconds after which a test gives up. None waits for this unless it fails.
PATIENCE = 120
# The cursor and line wrap are on in a terminal that nothing has changed.
_USUAL = {b"25": b"h", b"7": b"h"}


def sabotaged(target, program="bridge.screens"):
    """A program's command, with a bug in the function of this dotted name."""
    code = (
        "import runpy, unittest.mock;"
        f"unittest.mock.patch({target!r}, lambda *_, **__: 1 / 0).start();"
        f"runpy.run_module({program!r}, run_name='__main__')"
    )
    return sys.executable, "-c", code


class Window:
    def __init__(self, line):
        import termios

        self.descriptor, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        self.settings = lambda: termios.tcgetattr(self.descriptor)
        self.shown, self._seen, self._first_settings = b"", 0, self.settings()
        # The first terminal that a session's leader opens becomes the session's own.
        self.process = subprocess.Popen(
            ["sh", "-c", f"exec <>{os.ttyname(theirs)}; {line}"],
            stdout=theirs,
            stderr=theirs,
            start_new_session=True,
            env=os.environ | {"TERM": "xterm-256color"},
        )
        os.close(theirs)

    def _read(self):
        assert select.select([self.descriptor], [], [], PATIENCE)[0], self.shown[-2000:]
        with suppress(OSError):
            self.shown += (more := os.read(self.descriptor, 1 << 16))
            return more
        return b""

    def wait_for(self, words):
        while (at := self.shown.find(words.encode(), self._seen)) < 0:
            assert self._read(), f"it ended without {words!r}: {self.shown[-2000:]}"
        self._seen = at + len(words.encode())

    def type(self, keys):
        os.write(self.descriptor, keys if isinstance(keys, bytes) else keys.encode())

    def status(self):
        """Wait for the end."""
        while self.descriptor is not None and self._read():
            pass
        return self.process.wait(PATIENCE)

    def close(self):
        if self.descriptor is not None:
            os.close(self.descriptor)
            self.descriptor = None

    @property
    def last_words(self):
        """What is left on the ordinary screen."""
        return self.shown.rpartition(b"\x1b[?1049l")[2].decode()

    @property
    def changes(self):
        """How the terminal differs from what it was."""
        modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.shown))
        found = [mode for mode, state in modes.items() if state != _USUAL.get(mode, b"l")]
        if len(re.findall(rb"\x1b\[>\d+u", self.shown)) != self.shown.count(b"\x1b[<u"):
            found.append("keyboard flags")
        return found if self.settings() == self._first_settings else [*found, "line settings"]


@contextmanager
def in_terminal(*args, command=COMMAND, line="exec {}"):
    window = Window(line.format(shlex.join([*command, *map(str, args)])))
    try:
        yield window
    finally:
        window.process.kill()
        window.process.wait()
        window.close()

"""The real program in a pseudo-terminal: first frame, key to repaint, and memory. Linux only."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from .speed import COMMAND, p95

MINIMAL = """
from textual.app import App
from textual.widgets import Static
class Minimal(App):
    def compose(self):
        yield Static("EIGHT BELLS")
Minimal().run()
"""
UP, DOWN, RIGHT = (f"\x1b[{letter}" for letter in "ABC")
# A repaint is over when nothing more comes for this long.
_QUIET = 0.03
# Nothing within one frame pauses for this long.
_BETWEEN_FRAMES = 0.005
_PATIENCE = 20
_ORDERS = 16
# The row of stations has the open one in capitals, and is repainted with its panel.
_A_STATION = "CAPTAIN|HELM|TACTICAL|ENGINEERING|SCIENCE|COMMS"
_A_HINT, _MOST_KEYS_IN_A_SEARCH = b"Win chance", 12


class Terminal:
    def __init__(self, descriptor: int, process: "subprocess.Popen[bytes]", home: Path) -> None:
        self.descriptor, self.process, self.home = descriptor, process, home
        # All that it has written since this was last emptied.
        self.shown = b""

    def _read(self, wait: float) -> bytes:
        ready = select.select([self.descriptor], [], [], wait)[0]
        more = os.read(self.descriptor, 1 << 16) if ready else b""
        self.shown += more
        return more

    def wait_for(self, words: str) -> None:
        """Read until something matches these words, which are a regular expression."""
        shown = b""
        while not re.search(words.encode(), shown):
            if not (more := self._read(_PATIENCE)):
                raise TimeoutError(f"{words!r} never appeared")
            shown += more

    def settle(self, quiet: float = 0.3) -> bytes:
        return b"".join(iter(lambda: self._read(quiet), b""))

    def send(self, keys: str) -> None:
        os.write(self.descriptor, keys.encode())

    def press(self, key: str, until: str = "", quiet: float = _QUIET) -> float:
        """Seconds from a key to the end of its repaint, or to some words appearing."""
        self.settle(0)
        started = finished = time.perf_counter()
        self.send(key)
        if until:
            self.wait_for(until)
            return time.perf_counter() - started
        wait = 1.0
        while self._read(wait):
            finished, wait = time.perf_counter(), quiet
        if wait != quiet:
            raise TimeoutError(f"{key!r} repainted nothing")
        return finished - started

    @property
    def megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


@contextmanager
def running(command: Sequence[str], size: tuple[int, int] = (80, 24)) -> Iterator[Terminal]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
    with tempfile.TemporaryDirectory() as home:
        Path(home, "settings.json").write_text('{"effects": false}')
        env = os.environ | {"EIGHTBELLS_HOME": home, "TERM": "xterm-256color"}
        process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env)
        try:
            yield Terminal(ours, process, Path(home))
        finally:
            process.kill()
            process.wait()
            os.close(ours)
            os.close(theirs)


def _first_frame(command: Sequence[str]) -> float:
    started = time.perf_counter()
    with running(command) as terminal:
        terminal.wait_for("EIGHT BELLS")
        return time.perf_counter() - started


def _report(what: str, times: list[float]) -> None:
    print(f"{what}: 95% of {len(times)} keys within {1000 * p95(times):.0f} ms", flush=True)


def _battle(size: tuple[int, int]) -> None:
    with running([*COMMAND, "play", "duel", "--seed", "1"], size) as terminal:
        terminal.wait_for("Begin")
        times = [terminal.press("\r")]
        # Look at another station and back, and give the likely order.
        for _ in range(_ORDERS):
            for key in ("\t", "\x1b[Z") * 3:
                # A forecast's repaint may follow the key's own, and is no part of it.
                times.append(terminal.press(key, quiet=_BETWEEN_FRAMES))
                terminal.settle(_QUIET)
            times.append(terminal.press("\r"))
        _report(f"battle at {size[0]}x{size[1]}", times)
        print(f"memory in that battle: {terminal.megabytes:.0f} MB", flush=True)


def _keys_during_a_hint(terminal: Terminal) -> Iterator[float]:
    """Start a forecast and the admiral's search for a hint, and time keys until the hint comes."""
    terminal.shown = b""
    # A new trade, a new course, or in the Action the captain's plot.
    terminal.send(f"1{RIGHT}2th")
    terminal.wait_for("Looking for|Win chance")
    for _ in range(_MOST_KEYS_IN_A_SEARCH):
        terminal.settle(_BETWEEN_FRAMES)
        if _A_HINT in terminal.shown:
            return
        # A hint that comes with the key's repaint covers the row of stations.
        yield terminal.press("\t", until=f"{_A_STATION}|{_A_HINT.decode()}")


def _against_the_admiral(size: tuple[int, int], *rules: str) -> None:
    duel = ["play", "duel", "--seed", "1", "--control", "red=admiral", *rules]
    with running([*COMMAND, *duel], size) as terminal:
        terminal.wait_for("Begin")
        terminal.press("\r")
        times: list[float] = []
        for _ in range(_ORDERS):
            times += _keys_during_a_hint(terminal)
            terminal.settle()
            terminal.send("h")
            terminal.settle(1)
            terminal.shown = b""
            terminal.press("\r")
            terminal.settle(0.6)
            # A Speech or a question has a window.
            if b"Cancel" in terminal.shown:
                terminal.press("\r")
                terminal.settle(0.6)
        _report(f"against the admiral at {size[0]}x{size[1]} {' '.join(rules)}".strip(), times)
        print(f"memory in that battle: {terminal.megabytes:.0f} MB", flush=True)


def _while_thinking() -> None:
    """The set-up screen's trial fights keep an admiral thinking without a pause."""
    with running(COMMAND) as terminal:
        terminal.wait_for("EIGHT BELLS")
        terminal.settle()
        terminal.press(f"{DOWN * 3}\r{DOWN * 4}", until="House rules")
        terminal.press(RIGHT, until="admiral")
        _report("while the admiral thinks", [terminal.press(key) for key in (UP, DOWN) * 50])


def main() -> None:
    pairs = [
        (_first_frame(COMMAND), _first_frame([sys.executable, "-c", MINIMAL])) for _ in range(9)
    ]
    ours, minimal = (median(times) for times in zip(*pairs, strict=True))
    print(f"first frame: {ours:.2f} s, {ours / minimal:.2f} times a minimal app's", flush=True)
    _battle((80, 24))
    _battle((140, 45))
    _against_the_admiral((80, 24))
    _against_the_admiral((140, 45), "--rule", "full_bridge=true")
    _while_thinking()

"""Pausing and cancelling the AI's work, so that a screen in another thread stays responsive."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# Python hands the interpreter to a waiting thread only every 5 ms unless it is offered sooner.
_WORK, _REST = 0.002, 0.0002


class Cancelled(Exception):
    """The exception that ends cancellable work once it has been told to stop."""


class _ThreadState(threading.local):
    """One thread's signal to stop, and the time at which it last let other threads run."""

    stop: threading.Event | None = None
    rested = 0.0


_thread = _ThreadState()


def yield_or_cancel() -> None:
    """Let other threads run, or raise Cancelled if told to stop. Call it often in long loops.

    It does nothing outside `cancellable`.
    """
    if _thread.stop is not None and time.perf_counter() - _thread.rested > _WORK:
        if _thread.stop.is_set():
            raise Cancelled
        time.sleep(_REST)
        _thread.rested = time.perf_counter()


@contextmanager
def cancellable(stop: threading.Event) -> Iterator[None]:
    """Make `yield_or_cancel` act within this block, and raise Cancelled once `stop` is set."""
    _thread.stop = stop
    try:
        yield
    finally:
        _thread.stop = None

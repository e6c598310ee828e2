"""Letting a screen stay quick while the AI thinks in a thread beside it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# Python hands the interpreter to a waiting thread only every 5 ms unless it is offered sooner.
_WORK, _REST = 0.002, 0.0002


class Cancelled(Exception):
    """Nobody is waiting for the answer any more."""


class _Pace(threading.local):
    stop: threading.Event | None = None
    rested = 0.0


_pace = _Pace()


def breathe() -> None:
    """Call this in long loops. It changes no result, and does nothing outside `paced`."""
    if _pace.stop is not None and time.perf_counter() - _pace.rested > _WORK:
        if _pace.stop.is_set():
            raise Cancelled
        time.sleep(_REST)
        _pace.rested = time.perf_counter()


@contextmanager
def paced(stop: threading.Event) -> Iterator[None]:
    _pace.stop = stop
    try:
        yield
    finally:
        _pace.stop = None

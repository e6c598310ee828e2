"""Spreading a trial's fights over the processor's cores."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Generator
from multiprocessing.pool import AsyncResult

from .sim import Totals, Trial, run

_LARGEST_BATCH = 20
# Batches in hand for each process: enough to keep it busy, and few enough for flat memory.
_QUEUED = 3
_trial: Trial | None = None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start(trial: Trial) -> None:
    global _trial
    _trial = trial
    # Ctrl-C reaches every process; the parent alone answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _run(numbers: range) -> Totals:
    assert _trial is not None
    return run(_trial, numbers)


def batches(trial: Trial, fights: int, jobs: int) -> Generator[Totals, None, None]:
    """Totals for fights 0, 1, 2 and so on, a few at a time and in order, whatever `jobs` is."""
    size = max(1, min(_LARGEST_BATCH, fights // 100))
    numbers = (range(first, min(fights, first + size)) for first in range(0, fights, size))
    jobs = min(jobs, fights)
    if jobs == 1:
        yield from (run(trial, batch) for batch in numbers)
        return
    with multiprocessing.Pool(jobs, _start, (trial,)) as pool:
        waiting: deque[AsyncResult[Totals]] = deque()
        for batch in numbers:
            waiting.append(pool.apply_async(_run, (batch,)))
            if len(waiting) >= _QUEUED * jobs:
                yield waiting.popleft().get()
        yield from (result.get() for result in waiting)

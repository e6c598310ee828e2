"""Spreading a trial's fights over the processor's cores."""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing.connection import Connection, Pipe, wait
from threading import Thread

from .sim import Totals, Trial, run
from .tours import TourTrial, run_tours

_LARGEST_BATCH = 20
# Batches in hand for each process: enough to keep it busy, and few enough for flat memory.
_QUEUED = 3
# Windows cannot wait on many more processes than this at once.
_MOST_ON_WINDOWS = 60
# Fights leave almost no cycles, and at Python's usual 700 it keeps searching the AI's caches.
_GC_THRESHOLD = 100_000
_trial: Trial | TourTrial | None = None


def cores() -> int:
    """Return the number of processor cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker(trial: Trial | TourTrial, lifeline: Connection, parents_end: Connection) -> None:
    """Set up a worker. It ends at once when the parent closes its end of the pipe, or dies."""
    global _trial
    _trial = trial
    # Ctrl-C reaches every process; the parent alone answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parents_end.close()

    def end_with_parent() -> None:
        wait([lifeline])
        os._exit(0)

    Thread(target=end_with_parent, daemon=True).start()


def _play_batch(trial: Trial | TourTrial, numbers: range) -> Totals:
    """Play the fights or tours with these numbers, and return their totals."""
    gc.set_threshold(_GC_THRESHOLD)
    return run(trial, numbers) if isinstance(trial, Trial) else run_tours(trial, numbers)


def _play_in_worker(numbers: range) -> Totals:
    """Play a batch of the trial that this worker process was started with."""
    assert _trial is not None
    return _play_batch(_trial, numbers)


def batches(trial: Trial | TourTrial, fights: int, jobs: int) -> Generator[Totals, None, None]:
    """Yield the totals of fights 0, 1, 2 and so on, a few at a time and in order.

    `jobs` processes share the work. Raises BrokenProcessPool if one is killed.
    """
    size = max(1, min(_LARGEST_BATCH, fights // 100)) if isinstance(trial, Trial) else 1
    numbers = (range(first, min(fights, first + size)) for first in range(0, fights, size))
    jobs = min(jobs, fights, _MOST_ON_WINDOWS if sys.platform == "win32" else jobs)
    if jobs == 1:
        yield from (_play_batch(trial, batch) for batch in numbers)
        return
    lifeline, parents_end = Pipe(duplex=False)
    pool = ProcessPoolExecutor(
        jobs, initializer=_start_worker, initargs=(trial, lifeline, parents_end)
    )
    # The pipe closes first, so that the pool does not wait for fights that nobody wants.
    with lifeline, pool, parents_end:
        waiting: deque[Future[Totals]] = deque()
        for batch in numbers:
            waiting.append(pool.submit(_play_in_worker, batch))
            if len(waiting) >= _QUEUED * jobs:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)

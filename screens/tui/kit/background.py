"""Long work in a thread, at a pace that leaves the keys quick."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Generic, TypeVar

from bridge.core.pace import Cancelled, paced

if TYPE_CHECKING:
    from .page import Page

T = TypeVar("T")


class Job(Generic[T]):
    """Each thing that `work` yields is handed to `take`, until the job or its page is dropped."""

    def __init__(
        self, page: "Page", work: Callable[[], Iterable[T]], take: Callable[[T], object]
    ) -> None:
        self._app, self._take, self._stop = page.bells, take, threading.Event()
        self._thread = threading.Thread(target=self._work, args=(work,), daemon=True)
        page.jobs = [*(job for job in page.jobs if job.running), self]
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def cancel(self) -> None:
        self._stop.set()

    def _work(self, work: Callable[[], Iterable[T]]) -> None:
        try:
            with suppress(Cancelled), paced(self._stop):
                for result in work():
                    if self._stop.is_set():
                        return
                    self._app.call_later(self._deliver, result)
        except Exception as error:
            self._app.call_later(_rethrow, error)

    def _deliver(self, result: T) -> None:
        if not self._stop.is_set():
            self._take(result)
            self._app.repaint()


def _rethrow(error: Exception) -> None:
    """A fault in a thread would otherwise leave the screen waiting for ever."""
    raise error

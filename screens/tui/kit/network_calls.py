"""Calls to a host on another machine, made in a thread so that the app goes on drawing."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from textual.app import App

from bridge.core.cancellation import cancellable
from bridge.core.errors import GameError

T = TypeVar("T")
# Seconds after which the screen says that it is waiting. Sooner, it would flicker at every key.
_NOTICE_DELAY = 0.15


def _raise(error: GameError) -> None:
    """Raise a call's error again, now on the app's thread."""
    raise error


class NetworkCalls:
    """The calls whose answers the app is waiting for, and the work that must wait with them.

    While any is unanswered, the shell holds back keys and clicks, and pages `postpone` their news.
    So everything happens in the order that it would have if the call had blocked.
    """

    def __init__(
        self, app: App[Any], run_and_repaint: Callable[[Callable[[], object]], None]
    ) -> None:
        """`run_and_repaint` calls a function, shows its refusal if it raises one, and repaints."""
        self._app, self._run_and_repaint = app, run_and_repaint
        self._unanswered = 0
        self._all_answered = asyncio.Event()
        self._postponed: dict[Callable[[], object], None] = {}
        # An answer has taken long enough for the screen to say so.
        self.is_slow = False
        # The number of calls that have been answered or have failed.
        self.answers = 0

    @property
    def is_waiting(self) -> bool:
        return self._unanswered > 0

    def start(self, call: Callable[[], T], then: Callable[[T], object]) -> None:
        """Make `call` in a thread, and hand its result to `then` on the app's own."""
        self._unanswered += 1
        self._all_answered.clear()
        self._app.run_worker(self._make_call(call, then))

    async def _make_call(self, call: Callable[[], T], then: Callable[[T], object]) -> None:
        """Wait for one answer. If the app quits first, the call's thread is told to give up."""
        stop, timer = threading.Event(), self._app.set_timer(_NOTICE_DELAY, self._say_it_is_slow)

        def call_until_stopped() -> T:
            with cancellable(stop):
                return call()

        outcome: Callable[[], object]
        try:
            outcome = partial(then, await asyncio.to_thread(call_until_stopped))
        except GameError as error:
            outcome = partial(_raise, error)
        finally:
            stop.set()
            timer.stop()
        self._app.call_later(self._deliver, outcome)

    def _say_it_is_slow(self) -> None:
        """Have the screen say that it is waiting, if it still is."""
        self._run_and_repaint(lambda: setattr(self, "is_slow", self.is_waiting))

    def _deliver(self, outcome: Callable[[], object]) -> None:
        """Act on an answer, and then on whatever was postponed, unless that brings a new call."""
        self._unanswered -= 1
        self.answers += 1
        self.is_slow &= self.is_waiting
        self._run_and_repaint(outcome)
        while self._postponed and not self.is_waiting:
            del self._postponed[work := next(iter(self._postponed))]
            self._run_and_repaint(work)
        if not self.is_waiting:
            self._all_answered.set()

    def postpone(self, work: Callable[[], object]) -> bool:
        """Have `work` called once every answer has come. False, with nothing done, if all have."""
        if self.is_waiting:
            self._postponed[work] = None
        return self.is_waiting

    async def wait_briefly(self) -> None:
        """Return when every call has been answered, or else after a moment."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_NOTICE_DELAY):
                await self._all_answered.wait()

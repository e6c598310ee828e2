"""Working out forecasts and checking hints, in the time that the server has to spare."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from bridge.core.cancellation import cancellable
from bridge.host.players import Player
from bridge.host.together.room import Room
from bridge.present.battle.forecast_book import Subject
from bridge.present.battle.forecasts import Forecast
from bridge.present.offers import Advice

# One at a time, so that a dozen devices take no more from the server than one does.
_FORECASTS, _HINTS = ThreadPoolExecutor(1, "forecasts"), ThreadPoolExecutor(1, "hints")
_LONGEST_PAUSE = 0.1

T = TypeVar("T")


class _Cancellation(threading.Event):
    """A signal to stop. Checking it pauses the work until the server's loop is free."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        super().__init__()
        self._loop = loop

    def is_set(self) -> bool:
        is_free = threading.Event()
        try:
            self._loop.call_soon_threadsafe(is_free.set)
        except RuntimeError:
            # The server has stopped.
            return True
        is_free.wait(_LONGEST_PAUSE)
        return super().is_set()


async def _in_spare_time(worker: ThreadPoolExecutor, question: Callable[[], T]) -> T:
    """The answer to a slow question, from another thread. Cancelling the caller ends the work."""
    loop = asyncio.get_running_loop()
    stop = _Cancellation(loop)

    def work() -> T:
        with cancellable(stop):
            return question()

    try:
        return await loop.run_in_executor(worker, work)
    finally:
        stop.set()


async def forecast(room: Room, player: Player, subject: Subject) -> Forecast | None:
    """A player's forecast."""
    return await _in_spare_time(_FORECASTS, partial(room.forecast, player, subject))


async def checked_hint(room: Room, player: Player) -> Advice:
    """A player's hint, with its win chance checked by trial fights."""
    return await _in_spare_time(_HINTS, partial(room.hint, player, checked=True))

"""Working out the devices' forecasts, in the time that the server has to spare."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from bridge.core.cancellation import cancellable
from bridge.host.players import Player
from bridge.host.together.room import Room
from bridge.present.battle.forecast_book import Subject
from bridge.present.battle.forecasts import Forecast

# One at a time, so that a dozen devices take no more from the server than one does.
_WORKER = ThreadPoolExecutor(1, "forecasts")
_LONGEST_PAUSE = 0.1


class _Cancellation(threading.Event):
    """A forecast's signal to stop. Checking it pauses the work until the server's loop is free."""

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


async def forecast(room: Room, player: Player, subject: Subject) -> Forecast | None:
    """A player's forecast, from another thread. Cancelling the caller ends the work."""
    loop = asyncio.get_running_loop()
    stop = _Cancellation(loop)

    def work() -> Forecast | None:
        with cancellable(stop):
            return room.forecast(player, subject)

    try:
        return await loop.run_in_executor(_WORKER, work)
    finally:
        stop.set()

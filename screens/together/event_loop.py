"""The event loop for a server, which goes on listening when one connection fails."""

import asyncio
import socket
import sys
from typing import Any

if sys.platform == "win32":
    # So that a lasting fault, such as a lack of sockets, does not take a whole core.
    _PAUSE = 0.01

    class _Proactor(asyncio.IocpProactor):
        """A proactor that tries a failed accept again.

        Python's loop would close the listening socket (CPython issue 93821), as when a phone
        hangs up while it connects. Its other loop for Windows cannot start the tabs of `serve`.
        """

        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.create_task(self._next_connection(listener))

        async def _next_connection(self, listener: socket.socket) -> Any:
            while True:
                try:
                    return await super().accept(listener)
                except OSError:
                    if listener.fileno() == -1:
                        raise
                await asyncio.sleep(_PAUSE)

    def new_event_loop() -> asyncio.AbstractEventLoop:
        """A new loop."""
        return asyncio.ProactorEventLoop(_Proactor())

else:
    new_event_loop = asyncio.new_event_loop

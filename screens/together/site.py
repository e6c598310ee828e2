"""What the servers share: listening, refusing other sites, and a loop in a thread of its own."""

import asyncio
import errno
import logging
import re
import socket
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler, Middleware
from attrs import evolve

from bridge.core.errors import GameError
from bridge.core.files import write_atomically
from bridge.core.home import home

from .address import Address
from .event_loop import new_event_loop

T = TypeVar("T")
TITLE = "Eight Bells"


class PortInUse(GameError):
    """The error for a port that another program is listening on."""


class _FaultFile(logging.Handler):
    """A log handler that writes a server's faults, but no bad request, to last-error.txt."""

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        if error and not isinstance(error, HttpProcessingError | ConnectionError):
            text = self.format(record).encode(errors="backslashreplace").decode()
            with suppress(OSError):
                write_atomically(home() / "last-error.txt", text)


_FAULT_FILE = _FaultFile()


async def runner_for(app: web.Application, **options: Any) -> web.AppRunner:
    """An aiohttp runner that is ready to listen, and prints nothing on the game's terminal."""
    # Python prints the warnings of a logger that has no handler.
    for name in ("aiohttp", "asyncio", __package__):
        logging.getLogger(name).addHandler(_FAULT_FILE)
    runner = web.AppRunner(app, access_log=None, **options)
    await runner.setup()
    return runner


def origin_check(is_welcome: Callable[[str, str | None], bool]) -> Middleware:
    """Middleware that refuses a request unless `is_welcome` accepts its host and origin."""

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not is_welcome(request.host, request.headers.get("Origin")):
            raise web.HTTPForbidden(
                text=f"{TITLE} is not served under this name. Behind a proxy, give --public-url."
            )
        return await handler(request)

    return check


async def listen(runner: web.AppRunner, address: Address) -> Address:
    """Start listening, and return the address with the port that it got. Raises GameError."""
    try:
        await (site := web.TCPSite(runner, address.host, address.port)).start()
    except (OSError, UnicodeError) as error:
        await site.stop()
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            message = f"Port {address.port} is already in use. Choose another with --port."
            raise PortInUse(message) from None
        cause = "there is no such host"
        if number and not isinstance(error, socket.gaierror):
            # asyncio's message ends with the system's words, which Windows' `os.strerror` lacks.
            cause = re.split(r"[]:] ", str(error))[-1].lower()
        raise GameError(f"Cannot listen on {address.host}, port {address.port}: {cause}.") from None
    return evolve(address, port=runner.addresses[-1][1])


class BackgroundLoop:
    """An event loop in a thread of its own, for a front end whose main thread is busy."""

    def __init__(self) -> None:
        self.loop = new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()

    def wait_for(self, work: Coroutine[Any, Any, T]) -> T:
        """Run a coroutine on the loop, and block until it has its result."""
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()

    async def _cancel_all(self) -> None:
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def stop(self) -> None:
        """Cancel the loop's tasks, and end its thread."""
        self.wait_for(self._cancel_all())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()

"""What each server does when it cannot listen, or cannot accept one connection."""

import errno
import socket
import sys
from unittest.mock import patch
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from aiohttp import web

from bridge.core.errors import GameError
from bridge.screens.together.address import Address
from bridge.screens.together.site import listen, runner_for
from tests.helpers.phones import hosting, served

# The first connection is lost as it is accepted, whichever way this system's loop accepts it.
LOSING_THE_FIRST = """
import asyncio, runpy, socket, sys

lost = []

def unless_first(connection):
    if lost:
        return connection
    lost.append(connection[0].close())
    raise ConnectionAbortedError

if sys.platform == "win32":
    accept = asyncio.IocpProactor.accept

    async def accept_later(proactor, listener):
        return unless_first(await accept(proactor, listener))

    asyncio.IocpProactor.accept = lambda *given: asyncio.create_task(accept_later(*given))
else:
    accept = socket.socket.accept
    socket.socket.accept = lambda listener: unless_first(accept(listener))
runpy.run_module("bridge.screens", run_name="__main__")
"""


@pytest.mark.parametrize("command", ["host", "serve", "serve --watch"])
def test_a_server_goes_on_listening_after_a_failed_accept(command):
    name, *options = command.split()
    program = (sys.executable, "-c", LOSING_THE_FIRST)
    if name == "host":
        server = hosting("duel", "--port", 0, command=program)
    else:
        server = served(*options, command=program)
    with server as started:
        url = started.url if name == "host" else started
        with socket.create_connection(("127.0.0.1", urlsplit(url).port), 60) as first:
            assert first.recv(1) == b""
        with build_opener(ProxyHandler({})).open(url, timeout=60) as page:
            assert b"Eight Bells" in page.read()


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (OSError(errno.ENOBUFS, "No buffer space available"), "no buffer space available"),
        (socket.gaierror(socket.EAI_NONAME, "getaddrinfo failed"), "there is no such host"),
    ],
)
async def test_the_reason_for_not_listening_is_given_in_words(error, cause):
    where = "getaddrinfo" if isinstance(error, socket.gaierror) else "socket.bind"
    runner = await runner_for(web.Application())
    with patch(f"socket.{where}", side_effect=error), pytest.raises(GameError) as refusal:
        await listen(runner, Address("localhost", 0))
    await runner.cleanup()
    assert str(refusal.value) == f"Cannot listen on localhost, port 0: {cause}."

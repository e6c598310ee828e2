"""Opening a guest's socket, through the user's proxy if they have one, and saying why it failed."""

import asyncio
import os
import socket
import sys
from http import HTTPStatus
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp

from bridge.core import limits
from bridge.core.errors import GameError

_LARGEST = 64 * 1024 * 1024
_FIREWALL = "check the address, the host's --lan and its firewall"
_ADVICE = {
    403: "The host may need --public-url with this address",
    404: "Check the address",
    407: "Put your name and password in the proxy's address",
    **dict.fromkeys((502, 503, 504), "A proxy is there, but it cannot reach the host's game"),
}


def _proxy_for(url: str) -> str | None:
    """The http proxy to use for a URL, from the environment or the system's settings, or None."""
    parts, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(parts.netloc) or proxy_bypass(parts.hostname or ""):
        return None
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    if not proxy.startswith(("http://", "https://")):
        raise GameError("your proxy is not an http one; name this host in no_proxy to go round it")
    return proxy


async def open_socket(
    session: aiohttp.ClientSession, url: str, seconds: float
) -> "aiohttp.ClientWebSocketResponse[bool]":
    """Open a WebSocket to a host. Raises a GameError that gives the cause."""
    proxy = _proxy_for(url)
    try:
        async with asyncio.timeout(seconds):
            return await session.ws_connect(url, heartbeat=5, max_msg_size=_LARGEST, proxy=proxy)
    except (aiohttp.ClientError, OSError) as error:
        through = " (the proxy in your settings was used)" if proxy else ""
        raise GameError(limits.printable(_cause(error) + through)) from None


def _cause(error: Exception) -> str:
    """Why a connection failed, with what to check, in the user's words."""
    match error:
        case aiohttp.ClientConnectorCertificateError(certificate_error=cause):
            reason = getattr(cause, "verify_message", "") or str(cause)
            return f"its certificate cannot be trusted: {reason.rstrip('.')}"
        case aiohttp.ClientSSLError():
            return "no secure connection could be made; the address may need http:// instead"
        case aiohttp.ClientResponseError(status=status):
            return _status_text(status)
        case aiohttp.ClientConnectorError():
            return _unreachable(error)
        case aiohttp.InvalidURL():
            return "the address, or the proxy's, cannot be read"
        case TimeoutError():
            return f"it did not answer in time; {_FIREWALL}"
    return "it hung up; the address may need https:// instead"


def _status_text(status: int) -> str:
    """An HTTP error status in words, with advice."""
    phrase = next((each.phrase for each in HTTPStatus if each == status), "")
    advice = _ADVICE.get(status, "It is no game, or a proxy before it does not pass WebSockets")
    return f"the server says {f'{status} {phrase}'.strip()}. {advice}"


def _unreachable(error: aiohttp.ClientConnectorError) -> str:
    """Why a host or a proxy could not be reached."""
    if isinstance(error.os_error, socket.gaierror):
        return f"no computer is called {error.host}"
    if not error.errno or isinstance(error.os_error, ConnectionRefusedError):
        reason = "connection refused"
    else:
        # asyncio's own message gives only the address on Unix. `os.strerror` knows no socket's
        # error on Windows.
        words = error.strerror if sys.platform == "win32" else os.strerror(error.errno)
        reason = str(words).lower().rstrip(".")
    if isinstance(error, aiohttp.ClientProxyConnectionError):
        return f"the proxy at {error.host}:{error.port} cannot be reached: {reason}"
    return f"{reason}; {_FIREWALL}"

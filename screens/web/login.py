"""The login of `eightbells serve`: a token in the printed address, and after that a cookie.

A browser sends a host's cookies to all of that host's ports, where another account may be
listening. So the page also keeps a random key in its storage, which only its own port can read,
and puts that in the socket's address. A cookie opens sockets only with the first key it came with.
"""

import hashlib
import secrets
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from ..together.site import TITLE

_REFUSAL = (
    f"To use {TITLE}, open the whole address that `eightbells serve` printed, with its token."
    " The token is new each time that the server starts."
)


def _digest(secret: str) -> str:
    """A secret's hash. Secrets are compared by this, so that timing tells nothing about them."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Login:
    """The check that refuses every request without the token or a cookie that was given for it."""

    def __init__(self, public_url: str | None) -> None:
        self.token = secrets.token_urlsafe(24)
        self._public_url = public_url or ""
        # The key that goes with each cookie, or None until the cookie has opened a socket.
        self._keys: dict[str, str | None] = {}

    def add_to(self, app: web.Application) -> None:
        """Put the check in front of all of an application's routes."""

        @web.middleware
        async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
            if not self._has_token(request) and not self._has_cookie(request):
                raise web.HTTPForbidden(text=_REFUSAL)
            return await handler(request)

        app.middlewares.append(check)

    def give_cookie(self, request: web.Request, response: web.Response) -> None:
        """Set a new cookie, if the request came with the token."""
        if self._has_token(request):
            cookie, public = secrets.token_urlsafe(24), urlsplit(self._public_url)
            self._keys[_digest(cookie)] = None
            response.set_cookie(
                self._cookie_name(request),
                cookie,
                path=public.path or "/",
                secure=public.scheme == "https",
                httponly=True,
                samesite="Lax",
            )

    def _cookie_name(self, request: web.Request) -> str:
        """The cookie's name, which differs by port so that two servers keep their logins apart."""
        return f"eightbells-{_digest(self._public_url or request.host)[:8]}"

    def _has_token(self, request: web.Request) -> bool:
        return _digest(request.query.get("token", "")) == _digest(self.token)

    def _has_cookie(self, request: web.Request) -> bool:
        """Whether a request has a cookie that was given out and, for a socket, its key."""
        cookie = _digest(request.cookies.get(self._cookie_name(request), ""))
        if cookie not in self._keys:
            return False
        if request.match_info.route.name not in ("socket", "socket_with_key"):
            return True
        key = _digest(request.match_info.get("key", ""))
        self._keys[cookie] = self._keys[cookie] or key
        return self._keys[cookie] == key

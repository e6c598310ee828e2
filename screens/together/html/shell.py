"""The page that a browser loads once, with all of its script and style inside it."""

import base64
import hashlib
from functools import cache
from importlib import resources

from aiohttp import web
from markupsafe import Markup

from bridge.core.version import installed_version
from bridge.host.together.roster import CODE_LENGTH

from .templates import templates

# What every page has first. A role's own folder follows, in the order of its files' names.
_SHARED = {".js": ("vendor/morphdom.min.js", "link.js"), ".css": ("base.css",)}


def _joined(folder: str, suffix: str) -> tuple[Markup, str]:
    """A page's scripts or its styles as one text, and the hash by which its policy allows that."""
    root = resources.files(__package__)
    own = sorted(each.name for each in (root / folder).iterdir() if each.name.endswith(suffix))
    names = (*_SHARED[suffix], *(f"{folder}/{name}" for name in own))
    text = "\n".join(root.joinpath(name).read_text("utf-8") for name in names)
    return Markup(text), base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


@cache
def _shell_and_policy(role: str) -> tuple[str, str]:
    """The page that a browser loads, and a policy that lets it run only its own code."""
    folder = "display" if role in ("display", "watch") else "console"
    (script, of_script), (style, of_style) = _joined(folder, ".js"), _joined(folder, ".css")
    shown = {"role": role, "script": script, "style": style, "code_length": CODE_LENGTH}
    policy = (
        f"default-src 'none'; script-src 'sha256-{of_script}'; style-src 'sha256-{of_style}';"
        " connect-src 'self' ws: wss:; img-src data:; base-uri 'none'; frame-ancestors 'none'"
    )
    return templates().get_template("shell.html").render(shown, version=installed_version()), policy


def shell_response(role: str) -> web.Response:
    """The response that serves the page for a role, such as "phone" or "display"."""
    page, policy = _shell_and_policy(role)
    headers = {
        "Content-Security-Policy": policy,
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
    }
    return web.Response(text=page, content_type="text/html", headers=headers)


async def shell(request: web.Request) -> web.Response:
    """Serve the page that an address asks for.

    It is the same for any code, which the socket checks.
    """
    if not request.match_info["code"]:
        return shell_response("code")
    watching = any(name.rstrip("/") == "display" for name in request.query)
    return shell_response("display" if watching else "phone")


async def without_slashes(request: web.Request) -> web.Response:
    """Redirect /CODE/ to /CODE. The address is relative, so that a proxy's folder stays in it."""
    up = "../" * len(request.match_info["slashes"])
    query = f"?{request.rel_url.raw_query_string}" if request.query else ""
    raise web.HTTPFound(up + request.match_info["code"] + query)

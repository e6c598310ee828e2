"""The shell that a browser loads once, and the pictures that its socket is then sent."""

import base64
import hashlib
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from importlib import resources
from itertools import takewhile

from aiohttp import web
from attrs import evolve
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from bridge.core import limits
from bridge.core.terms import BANDS
from bridge.core.version import installed_version
from bridge.host.players import ONLOOKER
from bridge.host.snapshot import Snapshot
from bridge.host.together.room import Room
from bridge.host.together.roster import CODE_LENGTH, LONGEST_NAME, SeatClaim
from bridge.present import manual
from bridge.present.battle.mission import expected_text
from bridge.present.battle.view import BattleView
from bridge.present.narration.line import Line, count, sum_of
from bridge.present.narration.names import upper_first
from bridge.present.offers import BattleOffer, Choice, Offer, Option
from bridge.present.typed_dice import die_to_throw

from . import art
from .handset import Handset, key_of

_PLAIN_HULL = ("▒██▙▄▖ ", "▒██████▶", "▒██▛▀▘ ")
_CHOICES = {
    "aim": "Aim at",
    "way": "How",
    "cap": "Cap",
    "boxes": "A box for each of",
    "courage": "Courage",
    "speech": "Speech dice",
    "hinder": "Turn an Aspect against yourself: 2 fewer dice, 1 more Courage",
}


def _latest(log: tuple[Line, ...], lines: int) -> list[Line]:
    return [line for line in log[-3 * lines :] if line.level not in ("story", "detail")][-lines:]


def _of_this_scene(log: tuple[Line, ...], title: str) -> list[Line]:
    """The latest lines, back to the scene's heading at most."""
    since = takewhile(lambda line: line.text != title, reversed(_latest(log, 8)))
    return [*since][::-1]


def _sentence(text: str) -> str:
    return upper_first(text) + ("" if text.endswith((".", "?", "!", '"')) or not text else ".")


def _in_brief(offer: Offer) -> str:
    """The list has a shot's odds in full."""
    if not isinstance(offer, BattleOffer) or offer.weapon is None:
        return offer.terms
    return evolve(offer, odds=f"{offer.figures[offer.headline]} {offer.headline}").terms


def _options(handset: Handset, choice: Choice) -> Iterator[tuple[Option, str]]:
    """Courage is offered with what it would gain."""
    for option in choice.options:
        tuned = handset.tuned(courage=option.value) if choice.name == "courage" else None
        if isinstance(tuned, BattleOffer) and tuned.headline:
            yield option, f"{tuned.figures[tuned.headline]} {tuned.headline}"
        else:
            yield option, ""


_DRAWN: deque[tuple[object, BattleView, str]] = deque(maxlen=16)


def _once(macro: Callable[[BattleView], str], battle: BattleView) -> str:
    """A crew's phones are all shown the same view, which cannot be hashed."""
    for used, view, html in _DRAWN:
        if used is macro and view is battle:
            return html
    _DRAWN.appendleft((macro, battle, html := macro(battle)))
    return html


@lru_cache(maxsize=512)
def _log_entry(line: Line) -> str:
    """Every device shows much the same lines, picture after picture."""
    entry: str = vars(_templates().get_template("parts.html").module)["entry"](line)
    return entry


@cache
def _templates() -> Environment:
    made = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.filters |= {"sentence": _sentence, "kind": lambda value: type(value).__name__}
    made.globals |= {
        "BANDS": range(1, BANDS + 1),
        "CHOICES": _CHOICES,
        "LONGEST_NAME": LONGEST_NAME,
        "LONGEST_REPLY": limits.SPEECH,
        "hull": lambda ship: art.drawn(ship.silhouette or _PLAIN_HULL),
        "latest": _latest,
        "once": _once,
        "log_entry": _log_entry,
        "of_this_scene": _of_this_scene,
        "options": _options,
        "in_brief": _in_brief,
        **{each.__name__: each for each in (count, sum_of, die_to_throw, expected_text)},
        **{each.__name__: each for each in (art.drawn, art.qr_code, key_of)},
    }
    return made


def joining(room: Room, claim: SeatClaim | None) -> str:
    """The page of a phone without a seat. `claim` is its last "That is me"."""
    shown = {"claim": claim, "is_asking": claim in room.claims}
    return _templates().get_template("joining.html").render(shown, now=room.snapshot(ONLOOKER))


def console(handset: Handset) -> str:
    return _templates().get_template("console.html").render(h=handset, now=handset.now)


def display(now: Snapshot | None, url: str = "", trouble: str = "") -> str:
    return _templates().get_template("display.html").render(now=now, url=url, trouble=trouble)


@cache
def _shell(role: str) -> tuple[str, str]:
    """The page, and a policy that lets it run its own script and style and nothing else."""

    def own(name: str) -> tuple[str, str]:
        text = (resources.files(__package__) / name).read_text("utf-8")
        return Markup(text), base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()

    (script, of_script), (style, of_style) = own("page.js"), own("page.css")
    shown = {"role": role, "script": script, "style": style, "code_length": CODE_LENGTH}
    shown["glossary"] = manual.glossary()
    policy = (
        f"default-src 'none'; script-src 'sha256-{of_script}'; style-src 'sha256-{of_style}';"
        " connect-src 'self' ws: wss:; img-src data:; base-uri 'none'; frame-ancestors 'none'"
    )
    return _templates().get_template("shell.html").render(
        shown, version=installed_version()
    ), policy


def shell_for(role: str) -> web.Response:
    page, policy = _shell(role)
    headers = {
        "Content-Security-Policy": policy,
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
    }
    return web.Response(text=page, content_type="text/html", headers=headers)


async def shell(request: web.Request) -> web.Response:
    """It is the same for any code, which only the socket checks."""
    if "glossary" in request.query:
        return shell_for("glossary")
    if not request.match_info["code"]:
        return shell_for("code")
    watching = any(name.rstrip("/") == "display" for name in request.query)
    return shell_for("display" if watching else "phone")


async def without_slashes(request: web.Request) -> web.Response:
    """Redirect /CODE/ to /CODE. The address is relative, so that a proxy's folder stays in it."""
    up = "../" * len(request.match_info["slashes"])
    query = f"?{request.rel_url.raw_query_string}" if request.query else ""
    raise web.HTTPFound(up + request.match_info["code"] + query)

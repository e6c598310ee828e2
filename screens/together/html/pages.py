"""Rendering the page that a browser loads once, and the HTML that its socket is then sent."""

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
from bridge.present.battle.objectives import expected_text
from bridge.present.battle.odds_text import figure_text
from bridge.present.battle.view import BattleView
from bridge.present.narration.line import Line, count, pool_parts_text
from bridge.present.narration.names import upper_first
from bridge.present.offers import BattleOffer, Choice, Offer, Option
from bridge.present.typed_dice import die_to_throw

from . import art
from .phone_session import PhoneSession, button_id

_PLAIN_HULL = ("▒██▙▄▖ ", "▒██████▶", "▒██▛▀▘ ")
_PLAIN_OBJECT = (" ▗▟██▙▖ ", " █▒██▒█ ", " ▝▜██▛▘ ")
_CHOICE_HEADINGS = {
    "aim": "Aim at",
    "way": "Choose one",
    "band": "Fire into",
    "cap": "Repair limit",
    "boxes": "Each Speech die restores a box. Spend",
    "courage": "Spend 1 Courage for more dice",
    "speech": "Speech dice to add",
    "hinder": "Let an Aspect hinder you: lose 2 dice, and regain 1 Courage",
}


def _latest_lines(log: tuple[Line, ...], lines: int) -> list[Line]:
    """The log's last lines, without a scene's story or the minor details."""
    return [line for line in log[-3 * lines :] if line.level not in ("story", "detail")][-lines:]


def _lines_of_scene(log: tuple[Line, ...], title: str) -> list[Line]:
    """The log's last few lines, going no further back than the scene's heading."""
    since = takewhile(lambda line: line.text != title, reversed(_latest_lines(log, 8)))
    return [*since][::-1]


def _sentence(text: str) -> str:
    """A text with a capital letter and a full stop."""
    return upper_first(text) + ("" if text.endswith((".", "?", "!", '"')) or not text else ".")


def _brief_terms(offer: Offer) -> str:
    """An offer's cost and odds for the confirm bar, where a shot has only its damage."""
    if not isinstance(offer, BattleOffer) or offer.weapon is None:
        return offer.terms
    return evolve(
        offer, odds=figure_text(offer.main_figure, offer.figures[offer.main_figure])
    ).terms


def _options_with_odds(
    session: PhoneSession, listed: Offer, choice: Choice
) -> Iterator[tuple[Option, str]]:
    """Yield each option of a choice with its note. For Courage, that is the odds that it gives."""
    for option in choice.options:
        offer = (
            session.with_picks(listed, courage=option.value) if choice.name == "courage" else None
        )
        if isinstance(offer, BattleOffer) and offer.main_figure:
            yield option, figure_text(offer.main_figure, offer.figures[offer.main_figure])
        else:
            yield option, ""


_RENDERED: deque[tuple[object, BattleView, str]] = deque(maxlen=16)


def _render_once(macro: Callable[[BattleView], str], battle: BattleView) -> str:
    """Render a macro for a battle's view, or reuse the HTML if a crew's other phone just had it."""
    for used, view, html in _RENDERED:
        if used is macro and view is battle:
            return html
    _RENDERED.appendleft((macro, battle, html := macro(battle)))
    return html


@lru_cache(maxsize=512)
def _log_entry(line: Line) -> str:
    """One log line as HTML. It is cached, since every device shows much the same lines."""
    entry: str = vars(_templates().get_template("parts.html").module)["entry"](line)
    return entry


@cache
def _templates() -> Environment:
    """The template environment, with the functions and constants that the templates use."""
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
        "CHOICE_HEADINGS": _CHOICE_HEADINGS,
        "LONGEST_NAME": LONGEST_NAME,
        "LONGEST_REPLY": limits.SPEECH,
        "hull": lambda ship: art.drawn(
            ship.silhouette or (_PLAIN_OBJECT if ship.is_object else _PLAIN_HULL)
        ),
        "is_option": lambda offer: offer.kind in ("decide", "decide_by_roll"),
        "latest": _latest_lines,
        "render_once": _render_once,
        "log_entry": _log_entry,
        "lines_of_scene": _lines_of_scene,
        "options": _options_with_odds,
        "brief_terms": _brief_terms,
        **{each.__name__: each for each in (count, pool_parts_text, die_to_throw, expected_text)},
        **{each.__name__: each for each in (art.drawn, art.qr_code, button_id)},
    }
    return made


def joining(room: Room, claim: SeatClaim | None) -> str:
    """The page of a phone without a seat. `claim` is its last "That is me"."""
    shown = {"claim": claim, "is_asking": claim in room.claims}
    return _templates().get_template("joining.html").render(shown, now=room.snapshot(ONLOOKER))


def seated_page(session: PhoneSession) -> str:
    """The page of a phone that has a seat."""
    return _templates().get_template("console.html").render(phone=session, now=session.now)


def display(now: Snapshot | None, url: str = "", trouble: str = "") -> str:
    """The page of a TV or another screen that only watches."""
    return _templates().get_template("display.html").render(now=now, url=url, trouble=trouble)


@cache
def _shell_and_policy(role: str) -> tuple[str, str]:
    """The page that a browser loads, and a policy that lets it run only its own script and
    style.
    """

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
    if "glossary" in request.query:
        return shell_response("glossary")
    if not request.match_info["code"]:
        return shell_response("code")
    watching = any(name.rstrip("/") == "display" for name in request.query)
    return shell_response("display" if watching else "phone")


async def without_slashes(request: web.Request) -> web.Response:
    """Redirect /CODE/ to /CODE. The address is relative, so that a proxy's folder stays in it."""
    up = "../" * len(request.match_info["slashes"])
    query = f"?{request.rel_url.raw_query_string}" if request.query else ""
    raise web.HTTPFound(up + request.match_info["code"] + query)

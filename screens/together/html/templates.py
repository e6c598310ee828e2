"""The templates' environment, with what both the console and the display use."""

from collections import deque
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import takewhile

from jinja2 import Environment, PackageLoader, StrictUndefined

from bridge.core import limits
from bridge.core.terms import BANDS
from bridge.host.together.roster import LONGEST_NAME
from bridge.present.battle.objectives import expected_text
from bridge.present.battle.view import BattleView
from bridge.present.narration.line import Line, count, pool_parts_text
from bridge.present.narration.names import upper_first
from bridge.present.typed_dice import die_to_throw

from . import art

_PLAIN_HULL = ("▒██▙▄▖ ", "▒██████▶", "▒██▛▀▘ ")
_PLAIN_OBJECT = (" ▗▟██▙▖ ", " █▒██▒█ ", " ▝▜██▛▘ ")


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
    entry: str = vars(templates().get_template("parts.html").module)["entry"](line)
    return entry


@cache
def templates() -> Environment:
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
        **{each.__name__: each for each in (count, pool_parts_text, die_to_throw, expected_text)},
        **{each.__name__: each for each in (art.drawn, art.qr_code)},
    }
    return made

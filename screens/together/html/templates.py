"""The templates' environment, with what both the console and the display use."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from bridge.core import limits
from bridge.core.terms import BANDS
from bridge.host.together.roster import LONGEST_NAME
from bridge.present.battle.objectives import expected_text
from bridge.present.narration.line import as_sentence, count, pool_parts_text
from bridge.present.narration.names import upper_first
from bridge.present.typed_dice import die_to_throw

from . import art

_PLAIN_HULL = ("▒██▙▄▖ ", "▒██████▶", "▒██▛▀▘ ")
_PLAIN_OBJECT = (" ▗▟██▙▖ ", " █▒██▒█ ", " ▝▜██▛▘ ")


def _sentence(text: str) -> str:
    """A text with a capital letter and a full stop."""
    return upper_first(as_sentence(text))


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
        **{each.__name__: each for each in (count, pool_parts_text, die_to_throw, expected_text)},
        **{each.__name__: each for each in (art.drawn, art.qr_code)},
    }
    return made

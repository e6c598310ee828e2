"""What opponents say, and how a battle's story ends: a file's own words, or else the game's."""

import re
from collections.abc import Mapping
from typing import Any

from bridge.battle.events import Hailed
from bridge.content.source import packaged

_AFTER = {"rattle": "rattled", "cut_in": "cut_in", "taunt": "taunted", "surrender": "wavers"}


def _bundled_lines() -> dict[str, dict[str, Any]]:
    """Return the bundled lines of opponents and stories of epilogues."""
    return packaged(__package__, "voices.toml")


def opponents_line(
    own: Mapping[str, tuple[str, ...]], speaker: str, occasion: str, turn: int
) -> str:
    """Return what an opponent says on an occasion: one of their `own` lines, or else the game's.

    An occasion's lines take turns.
    """
    lines = own.get(occasion) or _bundled_lines()[speaker][occasion]
    return as_spoken(lines[turn % len(lines)])


def as_spoken(text: str) -> str:
    """Return a file's line as it is shown: speech in quotes, and a sound in brackets as it is."""
    return text if text.startswith("(") else f'"{text}"'


def occasion_after_hail(hail: Hailed, *, surrendered: bool) -> str:
    """Return the occasion, such as "rattled", for an enemy captain's reply to a Hail."""
    if not hail.effect:
        return "unmoved"
    return "surrenders" if surrendered and hail.aim == "surrender" else _AFTER[hail.aim]


def epilogue_story(own: str, outcome: str, manner: str, **names: str) -> str:
    """Return the story of a battle's end: the scenario's `own`, or else the game's for that
    outcome.

    `{ship}` and `{captain}` are filled in. Any other braces are text.
    """
    usual = _bundled_lines()[outcome]
    text = own or usual.get(manner) or usual["fought"]
    return re.sub(r"\{(\w+)\}", lambda found: names.get(found[1], found[0]), text)

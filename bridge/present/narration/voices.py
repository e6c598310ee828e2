"""What opponents say, and how a battle's story ends: a file's own words, or else the game's."""

import re
from collections.abc import Mapping
from typing import Any

from bridge.battle.events import Hailed
from bridge.content.source import packaged

_AFTER = {"rattle": "rattled", "cut_in": "cut_in", "taunt": "taunted", "surrender": "wavers"}


def _book() -> dict[str, dict[str, Any]]:
    return packaged(__package__, "voices.toml")


def said(own: Mapping[str, tuple[str, ...]], speaker: str, occasion: str, turn: int) -> str:
    """The lines of an occasion take turns. Speech comes in quotes, and a sound as it is."""
    lines = own.get(occasion) or _book()[speaker][occasion]
    text: str = lines[turn % len(lines)]
    return text if text.startswith("(") else f'"{text}"'


def occasion_of(hail: Hailed, *, surrendered: bool) -> str:
    if not hail.effect:
        return "unmoved"
    return "surrenders" if surrendered and hail.aim == "surrender" else _AFTER[hail.aim]


def ending(own: str, outcome: str, manner: str, **names: str) -> str:
    """`{ship}` and `{captain}` are filled in. Any other braces are text."""
    usual = _book()[outcome]
    text = own or usual.get(manner) or usual["fought"]
    return re.sub(r"\{(\w+)\}", lambda found: names.get(found[1], found[0]), text)

"""The largest inputs that the game takes, and the check on text that people type."""

import re
import unicodedata

from .errors import GameError

FILE_BYTES = 1_000_000
SHIPS = 12
SIDES = 4
WEAPONS = 12
BOXES = 99
POOL = 100
NAME = 80
SPEECH = 2_000
PROSE = 4_000
SEED = 2**64 - 1

# Terminals obey these instead of showing them: controls, line separators and bidi overrides.
_UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_BIDI_CONTROLS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def is_unsafe(char: str) -> bool:
    return unicodedata.category(char) in _UNSAFE_CATEGORIES or char in _BIDI_CONTROLS


def printable(text: str) -> str:
    """The text with anything that a terminal would obey spelled out as an escape."""
    return "".join(ascii(c)[1:-1] if is_unsafe(c) and c != "\n" else c for c in text)


def text_problem(text: str, what: str, limit: int = NAME, *, lines: bool = False) -> str | None:
    """Why this text cannot be stored and shown as typed, if it cannot."""
    if not text.strip():
        return f"{what} is empty"
    if len(text) > limit:
        return f"{what} is longer than the limit of {limit:,} characters"
    for char in text:
        if is_unsafe(char) and not (lines and char in "\n\t"):
            return f"{what} contains a control character (U+{ord(char):04X})"
    return None


def whole_number(text: str, low: int, high: int) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,20}", text) or not low <= int(text) <= high:
        raise GameError(f"type a whole number from {low} to {high}")
    return int(text)


def checked_text(text: str, what: str, limit: int = NAME) -> str:
    if problem := text_problem(text, what, limit):
        raise GameError(problem)
    return text

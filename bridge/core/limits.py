"""The largest inputs that the game takes, and the checking and parsing of what people type."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from .errors import GameError

FILE_BYTES = 1_000_000
KEY_PARTS = 32
SHIPS = 12
SIDES = 4
OFFICERS = 8
EXPERIENCE = 999
HISTORY = 1_000
# Of the lines of a party's "Previously", the characters of its notes, its refits and its enemies.
PREVIOUSLY = 15
NOTES = 40_000
REFITS = 24
ENEMIES = 24
RECORDED_GAMES = 5_000
GUESTS = 24
# The shortest and the longest time that a turn clock can give a phase.
CLOCK_SECONDS = (10, 600)
WEAPONS = 12
SYSTEMS = 4
EFFECTS = 8
# Of terrain on the map, and of named effects on one ship.
MARKS = 24
# Of a scenario's triggers, and of those that one class, system, mark or terrain holds.
TRIGGERS = 48
HELD_TRIGGERS = 24
# Of the actions in one list, of the options of one choice, and of choices and marks within others.
ACTIONS = 12
OPTIONS = 6
NESTING = 4
# Of the answers to one warning.
ANSWERS = 6
# Of triggers that set each other off in a row, and of the firings of one trigger in one turn.
CHAIN = 8
FIRINGS = 20
# Of the delayed strikes, and of the choices, that can be waiting at once.
WAITING = 24
TASKS = 8
OBJECTIVES = 24
LAST_TURN = 999
LINE = 400
# Of a tour's short descriptions, and of one captain's phases, one refit's weapons and the like.
BLURB = 240
TOUR_PARTS = 4
BOXES = 99
# Of a beam, and of a class's Initiative, either way.
BONUS = 20
POOL = 100
NAME = 80
SPEECH = 2_000
PROSE = 4_000
SEED = 2**64 - 1

# Terminals obey these instead of showing them: controls, line separators and bidi overrides.
_UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_BIDI_CONTROLS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Letters and symbols that draw nothing.
_BLANKS = set("\u115f\u1160\u2800\u3164\uffa0")
# Letters whose stroke or join Unicode does not count as an accent.
_UNACCENTED = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ł": "l", "ı": "i", "’": "'"}
)


def is_unsafe(char: str) -> bool:
    """Whether a terminal would obey this character instead of showing it."""
    return unicodedata.category(char) in _UNSAFE_CATEGORIES or char in _BIDI_CONTROLS


def printable(text: str) -> str:
    """Return the text with anything that a terminal would obey spelled out as an escape."""
    return "".join(ascii(c)[1:-1] if is_unsafe(c) and c != "\n" else c for c in text)


def text_problem(text: str, what: str, limit: int = NAME, *, lines: bool = False) -> str | None:
    """Return why a text cannot be stored and shown as typed, or None.

    `what` names it in the message, and `lines` allows line breaks and tabs.
    """
    if not text.strip():
        return f"{what} is empty"
    if len(text) > limit:
        return f"{what} is longer than the limit of {limit:,} characters"
    for char in text:
        if is_unsafe(char) and not (lines and char in "\n\t"):
            return f"{what} contains a control character (U+{ord(char):04X})"
    return None


def _normalize_number(text: str) -> str:
    """Return a typed number without the spaces, wide digits and dashes that keyboards put in it."""
    return re.sub(r"^([=+ ]*)[–—−]", r"\1-", unicodedata.normalize("NFKC", text).strip())


def whole_number(text: str, low: int, high: int) -> int:
    """Parse a typed whole number. Raises GameError unless it is from `low` to `high`."""
    text = _normalize_number(text)
    if not re.fullmatch(r"[+-]?\d{1,20}", text) or not low <= int(text) <= high:
        raise GameError(f"type a whole number from {low} to {high}")
    return int(text)


def parse_new_value(text: str, now: int | None, low: int, high: int) -> int:
    """Parse a new value for a number that is `now`.

    `12` sets it, `+2` changes it, and `=-2` sets it to -2.
    """
    text = _normalize_number(text)
    if now is None or not re.fullmatch(r"([+-] *\d{1,20})?", text):
        return whole_number(text.removeprefix("="), low, high)
    changed = now + int(text.replace(" ", "") or 0)
    if not low <= changed <= high:
        raise GameError(f"{now} {text} makes {changed}, and it must be from {low} to {high}")
    return changed


def new_value_text(number: int) -> str:
    """Return the text that `parse_new_value` reads as setting this number."""
    return f"={number}" if number < 0 else str(number)


def without_d10(pool: str) -> str:
    """Strip the words for dice from a typed pool: `5d10`, `5d` and `5 dice` all become `5`."""
    if other := re.search(r"(?i)d(?!10(?!\d))(\d+)", pool):
        raise GameError(f"a pool is of d10s, not d{other[1]}s")
    return re.sub(r"(?i)\s*(d10s?|d|dice|die)\s*$", "", re.sub(r"(?i)^\s*d10\b", "1", pool))


def fold_for_search(text: str) -> str:
    """Return the text without case or accents, for comparing in a search."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_UNACCENTED)
    return "".join(c for c in letters if not unicodedata.combining(c))


def search_words(text: str) -> list[str]:
    """Return a text's words, without case or accents."""
    return re.findall(r"\w+", fold_for_search(text))


def begin_words(parts: Iterable[str], words: Sequence[str]) -> bool:
    """Whether each of these parts is the beginning of one of these words."""
    return all(any(word.startswith(part) for word in words) for part in parts)


def is_visible(text: str) -> bool:
    """Whether a text has at least one character that draws something."""
    return any(unicodedata.category(c)[0] in "LNPS" and c not in _BLANKS for c in text)


def checked_text(text: str, what: str, limit: int = NAME) -> str:
    """Return a typed text if it can be stored and seen, and otherwise raise GameError."""
    if problem := text_problem(text, what, limit):
        raise GameError(problem)
    if not is_visible(text):
        raise GameError(f"{what} has no visible character")
    return text

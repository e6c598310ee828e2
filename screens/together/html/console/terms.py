"""Text in which the glossary's terms are dotted, and explain themselves when they are tapped."""

import re
from functools import cache, lru_cache

from markupsafe import Markup, escape

from bridge.present import manual

from .report import FACE_IN_TEXT

# A term counts where it has its capital. These are written without one, and mean nothing else.
_LOWER_CASE_TERMS = (
    *("band", "breach", "chance die", "cloaked", "crew action", "crowded fire", "ideal range"),
    *("intruder", "prone", "salvo", "scatter", "ship action", "spool", "trade", "ward"),
)
# These begin many a sentence in their ordinary sense, or are part of a weapon's name.
_LEFT_PLAIN = ("Aft", "Aim", "Beam", "Check", "Choice", "Cover", "Fore", "Hint", "Host", "Missile")
_TERM = Markup('<button type="button" class="term" data-term="{}" data-meaning="{}">{}</button>')


@cache
def _terms() -> tuple[re.Pattern[str], dict[str, str]]:
    """The pattern that finds a term or its plural, and each term by how it is written."""
    written = {term: term for term in manual.glossary() if term not in _LEFT_PLAIN}
    written |= {word: word.capitalize() for word in _LOWER_CASE_TERMS}
    longest_first = sorted(map(re.escape, written), key=len, reverse=True)
    return re.compile(rf"\b({'|'.join(longest_first)})s?\b"), written


def term(name: str, words: str = "") -> Markup:
    """A term of the glossary, or some other words for it, as a button that explains it."""
    return _TERM.format(name, manual.glossary()[name], words or name)


def with_dice(text: str) -> Markup:
    """A text with each face that is in brackets drawn as a die."""
    return Markup(FACE_IN_TEXT.sub(r'<span class="face">\1</span>', str(escape(text))))


@lru_cache(maxsize=1024)
def dotted(text: str) -> Markup:
    """A text with the first use of each term dotted, and its dice drawn."""
    (pattern, written), pieces, met, at = _terms(), list[Markup](), set[str](), 0
    for found in pattern.finditer(text):
        if (name := written[found[1]]) not in met:
            pieces += with_dice(text[at : found.start()]), term(name, found[0])
            met.add(name)
            at = found.end()
    return Markup("").join([*pieces, with_dice(text[at:])])

"""Dice as people type them: faces in any of the usual notations, or a count of successes."""

import re
import unicodedata
from typing import NamedTuple

from bridge.core import dice, limits
from bridge.core.dice import AGAIN, Pool, Throw
from bridge.core.errors import Refused
from bridge.present.narration.line import count, faces, success_count

_LONGEST = 1_000
_COUNT = re.compile(
    r"(?:^|[\s,;:=>–—-]+|(?<=[)\]}]))\(?(\d{1,4}) *(?:s|hits?|success(?:es)?)\)?\.?$"
)
_FACE = re.compile(r"\d{1,4}")
# A dash is a separator only between two numbers, so that -3 is never read as 3.
_PUNCTUATION = re.compile(r"(?<=\d)-(?=\d)|[\s,;+*!_~/|\[\](){}]")


class Reading(NamedTuple):
    """How an entry was understood. Without a throw, `words` say what is wrong or missing."""

    words: str
    throw: Throw | None = None
    # What the entry may have meant, which counts only once it is agreed to.
    offer: str = ""
    # More faces would complete it.
    unfinished: bool = False


def read_entry(text: str, pool: Pool) -> Reading:
    text = unicodedata.normalize("NFKC", text).strip().lower()
    if len(text) > _LONGEST:
        return Reading("that is too long for a roll")
    counted = _COUNT.search(text)
    successes = int(counted[1]) if counted else None
    if counted and counted.start() == 0 and text[0] in "-–—":
        return Reading("a count of successes cannot be negative")
    words = _PUNCTUATION.sub(" ", text[: counted.start()] if counted else text).split()
    if not all(_FACE.fullmatch(word) for word in words) or not (words or counted):
        example = "the face" if pool.sides else "the faces, as 8 10 3 5, or the successes, as 2s"
        return Reading(f"type {example}")
    if not counted and pool.dice > 1 and not pool.sides and _FACE.fullmatch(text):
        return _lone_number(pool, int(text))
    # A real d10 shows 0 for ten.
    ten = AGAIN if pool.sides in (None, AGAIN) else 0
    thrown = Throw(tuple(int(word) or ten for word in words), successes)
    wrong = _short_or_long(pool, thrown.faces)
    if wrong and wrong.unfinished and counted:
        # Faces that were typed after the count could not be read.
        return Reading("some faces are missing: give them all, or only the successes")
    return wrong or _checked(pool, thrown)


def _lone_number(pool: Pool, number: int) -> Reading:
    if number > limits.POOL:
        return Reading("put a space between the faces")
    question = f"one number for {pool.dice} dice: is it {success_count(number)}?"
    return Reading(question, offer=f"{number}s")


def _short_or_long(pool: Pool, shown: tuple[int, ...]) -> Reading | None:
    if not shown or not all(1 <= face <= (pool.sides or AGAIN) for face in shown):
        return None
    left = pool.dice
    for at, face in enumerate(shown):
        if not left:
            return Reading(f"too many faces: the roll was complete after {at}")
        left -= bool(pool.sides) or face != AGAIN
    if not left:
        return None
    rerolls = len(shown) >= pool.dice
    wanted = count(left, "reroll") if rerolls else count(left, "more face")
    why = ": each ten earns another die" if rerolls else ""
    return Reading(f"add {wanted}{why}", unfinished=True)


def _checked(pool: Pool, thrown: Throw) -> Reading:
    try:
        rolled = dice.read(pool, thrown)
    except Refused as refusal:
        return Reading(str(refusal))
    shown = "".join(span.text for span in faces(rolled))
    if pool.sides:
        return Reading(f"a {shown}" if pool.dice == 1 else shown, thrown)
    return Reading(" = ".join(filter(None, (shown, success_count(rolled.successes)))), thrown)

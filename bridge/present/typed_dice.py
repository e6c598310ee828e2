"""Dice as people and dice bots write them: faces in any order, or a count of successes."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from bridge.core import dice, limits
from bridge.core.dice import AGAIN, Pool, Throw
from bridge.core.errors import Refused

from .dice_formulas import AGAIN_RULE, FORMULA, odd_formula
from .narration.line import count, faces, listed, pool_name, success_count

_LONGEST = 1_000
_OWNED_DICE = (4, 6, 8, 10, 12, 20)
_COMMENT = re.compile(r"(?<=\d)([^\d#]*?)(?:#|//).*")
_HITS = r"(?:hits?|success(?:es)?)"
_END_OF_NUMBERS = r"\b(?![^\w:=]*\d)"
_COUNTS = re.compile(
    rf"\b(\d+)[*_` ]*(?:s|{_HITS})\b(?![*_ ]*[:=])|{_HITS}\W+(\d+){_END_OF_NUMBERS}"
)
_TOTALS = re.compile(
    rf"(?:(?<!roll )(?<!roll)=>?|->|→|\b(?:total|result|sum)\b\W)[*_` ]*(\d+){_END_OF_NUMBERS}"
)
# These join faces. Any other word, or a colon, parts them from the numbers of a label or comment.
_JOINING = re.compile(r"\b(?:and|then|again|re-?rolls?|re-?rolled)\b:?|_")
_PARTING = re.compile(r"\w*[^\W\d]\w*|[:=\0]")
# A dash joins two numbers or stands alone, so that -3 is never read as 3.
_NEGATIVE = re.compile(r"(?<![\w)\]*!])[-–—−]\d")
_SPELLED = re.compile(r"\b(?:no|one|two|three|four|five|six|seven|eight|nine|ten)\b")


class Reading(NamedTuple):
    """How an entry was understood. Without a throw, `words` say what is wrong or missing."""

    words: str
    throw: Throw | None = None
    # What the entry may have meant, which counts only once it is agreed to.
    offer: str = ""
    # More faces would complete it.
    unfinished: bool = False
    # Why the throw counts only once it is agreed to.
    doubt: str = ""


def die_to_throw(pool: Pool) -> str:
    """The pool's name, with a die that people own in place of one such as a d7."""
    owned = next((sides for sides in _OWNED_DICE if sides >= (pool.sides or 0)), pool.sides)
    if pool.sides in (None, owned):
        return pool_name(pool)
    return "a coin, 1 for heads" if pool.sides == 2 else f"d{owned}, again if over {pool.sides}"


def _numbers(pattern: re.Pattern[str], text: str) -> tuple[set[int], str]:
    """What a pattern finds, and the text without it."""
    found = {int(next(filter(None, each.groups()))) for each in pattern.finditer(text)}
    return found, pattern.sub("\0", text)


def _is_whole(run: list[str], pool: Pool) -> bool:
    return len(run) == pool.dice + sum((int(face) or AGAIN) >= pool.lowest_again for face in run)


def _tidied(text: str) -> str:
    return _COMMENT.sub(r"\1", unicodedata.normalize("NFKC", text).strip().lower())


def shared_out(text: str, pools: Sequence[Pool]) -> list[str]:
    """An entry for each of the pools that a line covers, from the first.

    Dice that are read by their faces, as a parley's are, can all be typed on the first one's line.
    """
    pools = list(takewhile(lambda pool: pool.sides, pools))
    tidy = _tidied(text[:_LONGEST])
    bare = _TOTALS.sub(" ", FORMULA.sub(" ", tidy)) if FORMULA.search(tidy) else tidy
    shown = re.findall(r"\d+", bare)
    said = [(int(n or 1), int(sides), more) for n, sides, more in FORMULA.findall(tidy)]
    is_theirs = said == [(pool.dice, pool.sides, "") for pool in pools[: len(said)]]
    only_faces = not re.search(r"[^\W\d]", _JOINING.sub(" ", bare)) and not _NEGATIVE.search(bare)
    if len(pools) < 2 or len(shown) <= pools[0].dice or not (is_theirs and only_faces):
        return [text]
    entries = []
    for pool in pools[:-1]:
        entries.append(" ".join(shown[: pool.dice]))
        shown = shown[pool.dice :]
    return list(filter(None, (*entries, " ".join(shown))))


def read_line(text: str, pools: Sequence[Pool]) -> Reading:
    """How a line was understood, as a whole. Its `throw` is only that of the first pool."""
    entries = shared_out(text, pools)
    readings = [read_entry(entry, pool) for entry, pool in zip(entries, pools, strict=False)]
    if len(readings) == 1:
        return readings[0]
    if len(entries[-1].split()) > pools[len(entries) - 1].dice:
        most = sum(pool.dice for pool in pools[: len(entries)])
        return Reading(f"too many faces: these dice have {most}")
    if wrong := [reading for reading in readings if reading.throw is None]:
        return wrong[0]
    each = (f"{r.words} on the {pool_name(p)}" for r, p in zip(readings, pools, strict=False))
    return Reading(listed(list(each)), readings[0].throw)


def read_entry(text: str, pool: Pool) -> Reading:
    if len(text) > _LONGEST:
        return Reading("that is too long for a roll")
    text = _tidied(text)
    bare = AGAIN_RULE.sub("\0", FORMULA.sub("\0", text))
    if _NEGATIVE.search(bare):
        return Reading("neither a face nor a count of successes can be negative")
    counts, rest = _numbers(_COUNTS, bare)
    totals, rest = _numbers(_TOTALS, rest)
    runs = (re.findall(r"\d+", part) for part in _PARTING.split(_JOINING.sub(" ", rest)))
    longest, *others = sorted(runs, key=len, reverse=True)
    stated, doubt = counts or totals, odd_formula(text, pool, with_faces=bool(longest))
    rivals = [run for run in others if run and (len(run) == len(longest) or _is_whole(run, pool))]
    if len(counts) > 1 or rivals:
        return Reading("it is not clear which numbers are the roll: type only the faces")
    if not longest and (len(stated) != 1 or pool.sides or _SPELLED.search(text)):
        example = "the face" if pool.sides else "the faces, as 8 10 3 5, or the successes, as 2s"
        return Reading(f"type {example}")
    if not longest:
        (successes,) = stated
        if successes > pool.dice:
            doubt = f"that is more than the {pool_name(pool).removeprefix('a ')} rolled"
        elif totals - stated:
            doubt = f"it also gives a total of {min(totals - stated)}"
        elif not counts:
            doubt = "it does not say that they are successes"
        return _checked(pool, Throw(successes=successes), doubt)
    if text.isdecimal() and pool.dice > 1 and not pool.sides:
        return _lone_number(pool, int(text))
    # A real d10 shows 0 for ten.
    shown = [int(face) or (AGAIN if pool.sides in (None, AGAIN) else 0) for face in longest]
    hits = sum(face >= dice.lowest_success(pool.chance) for face in shown[:-1])
    if shown[-1] == AGAIN and int(longest[-1]) in (0, hits) and not (pool.sides or stated):
        doubt = f"the last {longest[-1]} is taken for a die, and not for the total"
    return _from_faces(pool, shown, counts, totals, doubt)


def _lone_number(pool: Pool, number: int) -> Reading:
    if number > limits.POOL:
        return Reading("put a space between the faces")
    question = f"one number for {pool.dice} dice: is it {success_count(number)}?"
    return Reading(question, offer=f"{number}s")


def _from_faces(
    pool: Pool, shown: list[int], counts: set[int], totals: set[int], doubt: str
) -> Reading:
    sides = pool.sides or AGAIN
    if wrong := [face for face in shown if not 1 <= face <= sides]:
        again = f": roll again for a face up to {sides}" if sides not in _OWNED_DICE else ""
        return Reading(f"a d{sides} has no face {wrong[0]}{again}")
    extra, beyond = dice.possible_rerolls(pool, shown), len(shown) - pool.dice
    left = 0 if beyond in extra else (extra[-1] if beyond > extra[-1] else extra[0]) - beyond
    if left < 0:
        return Reading(f"too many faces: this roll has {len(shown) + left}, rerolls included")
    if left and (counts or totals):
        return Reading("some faces are missing: give them all, or only the successes")
    if left and len(shown) >= pool.dice:
        earns = "ten" if pool.lowest_again == AGAIN else f"{pool.again} or more"
        rote = ", and each die that fails is thrown again" if pool.rote else ""
        words = f"add {count(left, 'reroll')}: each {earns} earns another die{rote}"
        return Reading(words, unfinished=True)
    if left:
        return Reading(f"add {count(left, 'more face')}", unfinished=True)
    if not pool.sides and shown[-1] >= pool.lowest_again:
        # The dice were sorted, and a throw keeps each reroll after its ten.
        shown.sort(reverse=True)
    thrown = Throw(tuple(shown))
    successes = dice.score(pool, thrown).successes
    # Some bots add up the pips.
    if differing := (counts - {successes}) | (totals - {successes, sum(shown)}):
        doubt = f"it gives a total of {min(differing)}, which those faces do not make"
    return _checked(pool, thrown, doubt)


def _checked(pool: Pool, thrown: Throw, doubt: str) -> Reading:
    try:
        rolled = dice.score(pool, thrown)
    except Refused as refusal:
        return Reading(str(refusal))
    shown = "".join(span.text for span in faces(rolled))
    words = " = ".join(filter(None, (shown, success_count(rolled.successes))))
    if pool.sides:
        words = f"a {shown}" if pool.dice == 1 else shown
    return Reading(words, thrown, doubt=doubt)

"""Parsing typed dice as people and dice bots write them: faces in any order, or a count of
successes.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from bridge.core import dice, limits, odds
from bridge.core.dice import AGAIN, Pool, Throw
from bridge.core.errors import Refused

from .dice_formulas import AGAIN_RULE, FORMULA, why_formula_differs
from .narration.line import count, faces, listed, pool_name, success_count

# Begins a count of two digits, whose first would otherwise be taken at once.
LONG_COUNT = "+"
_LONGEST_ENTRY = 1_000
# A count must have this chance to be taken at once, and a longer one less than that.
_LIKELY_COUNT, _POSSIBLE_COUNT = 0.01, 0.001
_COMMON_DIE_SIZES = (4, 6, 8, 10, 12, 20)
_COMMENT = re.compile(r"(?<=\d)([^\d#]*?)(?:#|//).*")
_SUCCESS_WORD = r"(?:hits?|success(?:es)?)"
_END_OF_NUMBERS = r"\b(?![^\w:=]*\d)"
_COUNTS = re.compile(
    rf"\b(\d+)[*_` ]*(?:s|{_SUCCESS_WORD})\b(?![*_ ]*[:=])|{_SUCCESS_WORD}\W+(\d+){_END_OF_NUMBERS}"
)
_TOTALS = re.compile(
    rf"(?:(?<!roll )(?<!roll)=>?|->|→|\b(?:total|result|sum)\b\W)[*_` ]*(\d+){_END_OF_NUMBERS}"
)
# These join faces. Any other word, or a colon, parts them from the numbers of a label or comment.
_BETWEEN_FACES = re.compile(r"\b(?:and|then|again|re-?rolls?|re-?rolled)\b:?|_")
_BETWEEN_RUNS = re.compile(r"\w*[^\W\d]\w*|[:=\0]")
# A dash joins two numbers or stands alone, so that -3 is never read as 3.
_NEGATIVE = re.compile(r"(?<![\w)\]*!])[-–—−]\d")
_NUMBER_WORDS = re.compile(r"\b(?:no|one|two|three|four|five|six|seven|eight|nine|ten)\b")


class ParsedDice(NamedTuple):
    """The result of parsing typed dice. Without a `throw`, `words` say what is wrong or missing."""

    words: str
    throw: Throw | None = None
    # What the entry may have meant, which counts only once it is agreed to.
    offer: str = ""
    # More faces would complete it.
    unfinished: bool = False
    # Why the throw counts only once it is agreed to.
    doubt: str = ""


def die_to_throw(pool: Pool) -> str:
    """What to throw for a pool, in words. A die such as a d7 is replaced by one that people own."""
    owned = next((sides for sides in _COMMON_DIE_SIZES if sides >= (pool.sides or 0)), pool.sides)
    if pool.sides in (None, owned):
        return pool_name(pool)
    return (
        "a coin, 1 for heads" if pool.sides == 2 else f"d{owned}, rolled again if over {pool.sides}"
    )


def with_count_marked(text: str) -> str:
    """The text with a lone number, such as 3 or +10, marked as a count of successes."""
    number = text.removeprefix(LONG_COUNT)
    return f"{number}s" if number.isdecimal() else text


def is_whole_count(digit: int, pool: Pool) -> bool:
    """Whether one digit can be taken at once for a pool's successes, with no Enter after it.

    It cannot if it may be the start of a count such as 12, or is so high that it may be a face.
    For a lone die that is read by its face, as in scatter, the digit is that face.
    """
    if pool.sides:
        return pool.dice == 1 and 1 <= digit <= pool.sides < AGAIN
    spread = odds.pool_distribution(pool)
    may_go_on = digit > 0 and sum(spread[10 * digit :]) >= _POSSIBLE_COUNT
    return not may_go_on and digit <= pool.dice and sum(spread[digit:]) >= _LIKELY_COUNT


def _extract_numbers(pattern: re.Pattern[str], text: str) -> tuple[set[int], str]:
    """The numbers that a pattern finds in a text, and the text with those matches blanked out."""
    found = {int(next(filter(None, each.groups()))) for each in pattern.finditer(text)}
    return found, pattern.sub("\0", text)


def _is_complete_roll(run: list[str], pool: Pool) -> bool:
    """Whether a run of faces is exactly this pool's dice with the rerolls that they earn."""
    return len(run) == pool.dice + sum((int(face) or AGAIN) >= pool.lowest_again for face in run)


def _normalised(text: str) -> str:
    """The text in lower case and plain characters, without a trailing comment."""
    return _COMMENT.sub(r"\1", unicodedata.normalize("NFKC", text).strip().lower())


def split_among_pools(text: str, pools: Sequence[Pool]) -> list[str]:
    """Split a typed line into one entry for each pool that it covers, from the first.

    Dice that are read by their faces, as a parley's are, can all be typed on the first one's line.
    """
    pools = list(takewhile(lambda pool: pool.sides, pools))
    tidy = _normalised(text[:_LONGEST_ENTRY])
    bare = _TOTALS.sub(" ", FORMULA.sub(" ", tidy)) if FORMULA.search(tidy) else tidy
    shown = re.findall(r"\d+", bare)
    said = [(int(n or 1), int(sides), more) for n, sides, more in FORMULA.findall(tidy)]
    is_theirs = said == [(pool.dice, pool.sides, "") for pool in pools[: len(said)]]
    only_faces = not re.search(r"[^\W\d]", _BETWEEN_FACES.sub(" ", bare)) and not _NEGATIVE.search(
        bare
    )
    if len(pools) < 2 or len(shown) <= pools[0].dice or not (is_theirs and only_faces):
        return [text]
    entries = []
    for pool in pools[:-1]:
        entries.append(" ".join(shown[: pool.dice]))
        shown = shown[pool.dice :]
    return list(filter(None, (*entries, " ".join(shown))))


def parse_line(text: str, pools: Sequence[Pool]) -> ParsedDice:
    """Parse a line that may cover several pools. The result's `throw` is only the first pool's."""
    entries = split_among_pools(text, pools)
    readings = [parse_entry(entry, pool) for entry, pool in zip(entries, pools, strict=False)]
    if len(readings) == 1:
        return readings[0]
    if len(entries[-1].split()) > pools[len(entries) - 1].dice:
        most = sum(pool.dice for pool in pools[: len(entries)])
        return ParsedDice(f"too many faces: these dice have {most}")
    if wrong := [reading for reading in readings if reading.throw is None]:
        return wrong[0]
    each = (f"{r.words} on the {pool_name(p)}" for r, p in zip(readings, pools, strict=False))
    return ParsedDice(listed(list(each)), readings[0].throw)


def parse_entry(text: str, pool: Pool) -> ParsedDice:
    """Parse the text that was typed for one pool.

    A bot's formula, a stated count of successes and a stated total are taken out first. The longest
    run of numbers that is left is taken for the faces, and the other figures are checked against
    it. With no faces, a single stated figure is the successes. An ambiguous text is refused, or
    accepted with a `doubt`.
    """
    if len(text) > _LONGEST_ENTRY:
        return ParsedDice("that is too long for a roll")
    text = _normalised(text)
    bare = AGAIN_RULE.sub("\0", FORMULA.sub("\0", text))
    if _NEGATIVE.search(bare):
        return ParsedDice("neither a face nor a count of successes can be negative")
    counts, rest = _extract_numbers(_COUNTS, bare)
    totals, rest = _extract_numbers(_TOTALS, rest)
    runs = (re.findall(r"\d+", part) for part in _BETWEEN_RUNS.split(_BETWEEN_FACES.sub(" ", rest)))
    longest, *others = sorted(runs, key=len, reverse=True)
    stated, doubt = counts or totals, why_formula_differs(text, pool, with_faces=bool(longest))
    rivals = [
        run for run in others if run and (len(run) == len(longest) or _is_complete_roll(run, pool))
    ]
    if len(counts) > 1 or rivals:
        return ParsedDice("it is not clear which numbers are the roll: type only the faces")
    if not longest and (len(stated) != 1 or pool.sides or _NUMBER_WORDS.search(text)):
        example = "the face" if pool.sides else "the faces, such as 8 10 3 5, or 2s for 2 successes"
        return ParsedDice(f"type {example}")
    if not longest:
        (successes,) = stated
        if successes > pool.dice:
            doubt = f"that is more than the {pool_name(pool).removeprefix('a ')} rolled"
        elif totals - stated:
            doubt = f"it also gives a total of {min(totals - stated)}"
        elif not counts:
            doubt = "it does not say that they are successes"
        return _score_throw(pool, Throw(successes=successes), doubt)
    if text.isdecimal() and pool.dice > 1 and not pool.sides:
        return _parse_lone_number(pool, int(text))
    # A real d10 shows 0 for ten.
    shown = [int(face) or (AGAIN if pool.sides in (None, AGAIN) else 0) for face in longest]
    hits = sum(face >= dice.lowest_success(pool.chance) for face in shown[:-1])
    if shown[-1] == AGAIN and int(longest[-1]) in (0, hits) and not (pool.sides or stated):
        doubt = f"the last {longest[-1]} is taken for a die, and not for the total"
    return _parse_faces(pool, shown, counts, totals, doubt)


def _parse_lone_number(pool: Pool, number: int) -> ParsedDice:
    """The response to one bare number for several dice: an offer to take it as the successes."""
    if number > limits.POOL:
        return ParsedDice("put a space between the faces")
    question = f"one number for {pool.dice} dice: is it {success_count(number)}?"
    return ParsedDice(question, offer=f"{number}s")


def _parse_faces(
    pool: Pool, shown: list[int], counts: set[int], totals: set[int], doubt: str
) -> ParsedDice:
    """Check a list of faces against the pool, and against any count or total that came with
    them.
    """
    sides = pool.sides or AGAIN
    if wrong := [face for face in shown if not 1 <= face <= sides]:
        again = f": roll again for a face up to {sides}" if sides not in _COMMON_DIE_SIZES else ""
        return ParsedDice(f"a d{sides} has no face {wrong[0]}{again}")
    extra, beyond = dice.possible_rerolls(pool, shown), len(shown) - pool.dice
    left = 0 if beyond in extra else (extra[-1] if beyond > extra[-1] else extra[0]) - beyond
    if left < 0:
        return ParsedDice(f"too many faces: this roll has {len(shown) + left}, rerolls included")
    if left and (counts or totals):
        return ParsedDice("some faces are missing: give them all, or only the successes")
    if left and (len(shown) >= pool.dice or left > pool.dice - len(shown)):
        earns = "ten" if pool.lowest_again == AGAIN else f"{pool.again} or more"
        rote = ", and each die that fails is thrown again" if pool.rote else ""
        missing = count(left, "reroll" if len(shown) >= pool.dice else "more face")
        words = f"add {missing}: each {earns} earns another die{rote}"
        return ParsedDice(words, unfinished=True)
    if left:
        return ParsedDice(f"add {count(left, 'more face')}", unfinished=True)
    if not pool.sides and shown[-1] >= pool.lowest_again:
        # The dice were sorted, and a throw keeps each reroll after its ten.
        shown.sort(reverse=True)
    thrown = Throw(tuple(shown))
    successes = dice.score(pool, thrown).successes
    # Some bots add up the pips.
    if differing := (counts - {successes}) | (totals - {successes, sum(shown)}):
        doubt = f"it gives a total of {min(differing)}, which those faces do not make"
    return _score_throw(pool, thrown, doubt)


def _score_throw(pool: Pool, thrown: Throw, doubt: str) -> ParsedDice:
    """Score a throw, and return it with its description or with the reason that it is refused."""
    try:
        rolled = dice.score(pool, thrown)
    except Refused as refusal:
        return ParsedDice(str(refusal))
    shown = "".join(span.text for span in faces(rolled))
    words = " = ".join(filter(None, (shown, success_count(rolled.successes))))
    if pool.sides:
        words = f"a {shown}" if pool.dice == 1 else shown
    return ParsedDice(words, thrown, doubt=doubt)

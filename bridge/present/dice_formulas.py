"""The formulas that dice bots repeat, such as 6d10!>=8, and whether one is the roll that is due."""

import re

from bridge.core import dice
from bridge.core.dice import AGAIN, Pool

from .narration.line import pool_name

_JOINED_MODIFIER = r"[a-z!<>]+=?\d*|=\d+(?=[a-z!:])|[*/]\d+| ?[+-] ?\d+\b(?!d)"
_SPACED_MODIFIER = r" [<>]=? ?\d+| (?!d\d)[a-z]{1,2}[<>=]*\d+\b| !(?:[<>=]*\d+)?"
FORMULA = re.compile(rf"\b(\d*)d(\d+)((?:{_JOINED_MODIFIER}|{_SPACED_MODIFIER})*)")
# As in "6d10 9-again". "9 again" could be a face and its reroll.
AGAIN_RULE = re.compile(r"\b(8|9|10)-?again\b")
_MODIFIER = re.compile(r"(?=\S)(!+|[a-z]+|[-+*/])? ?([<>=]*) ?(\d*)")
_EXPLODES = ("!", "e", "ie", "x")
_COUNTS = ("", "t", "cs")
_SORTS = ("s", "sa", "sd")


def _is_threshold_at(sign: str, number: str, face: int) -> bool:
    """Whether a comparison picks this face and all above it. Bots differ on what `>` means."""
    if not number or sign not in ("", "=", ">", ">="):
        return False
    if sign == "=":
        return int(number) == face == AGAIN
    return int(number) == face or (sign == ">" and int(number) == face - 1)


def _modifiers_fit(text: str, pool: Pool, *, with_faces: bool) -> bool:
    """Whether a formula's modifiers count successes and reroll dice just as this pool does."""
    found = [each for each in _MODIFIER.findall(text) if any(each) and each[0] not in _SORTS]
    targets = [(sign, number) for name, sign, number in found if name in _COUNTS]
    agains = [(sign, number) for name, sign, number in found if name in _EXPLODES]
    if not found or pool.sides or len(targets) + len(agains) < len(found):
        return not found
    if not targets and len(agains) == 1 and agains[0][0].startswith(">"):
        # In 6d10!>=8 the comparison is the target's, unless it is this roll's again.
        targets, agains = (
            ([], agains) if _is_threshold_at(*agains[0], pool.again) else (agains, [("", "")])
        )
    # A bot that has counted without rerolls has made another roll. Faces speak for themselves.
    if not with_faces and (pool.rote or not agains):
        return False
    lowest = dice.lowest_success(pool.chance)
    return all(_is_threshold_at(*each, lowest) for each in targets) and all(
        _is_threshold_at(sign, number or str(AGAIN), pool.lowest_again) for sign, number in agains
    )


def why_formula_differs(text: str, pool: Pool, *, with_faces: bool) -> str:
    """Why a formula in the text is not this roll's, or nothing if each of them is."""
    rolled = pool_name(pool)
    for found in FORMULA.finditer(text):
        if int(found[2]) != (pool.sides or AGAIN) or int(found[1] or pool.dice) != pool.dice:
            return f"it says {found[0]}, and the roll is {rolled}"
        if not _modifiers_fit(found[3], pool, with_faces=with_faces):
            lowest = dice.lowest_success(pool.chance)
            again = f"{pool.lowest_again}{'' if pool.lowest_again == AGAIN else ' or more'}"
            rule = f", with a success for each {lowest} or more and a reroll for each {again}"
            return f"it says {found[0]}, and the roll is {rolled}{'' if pool.sides else rule}"
    for found in AGAIN_RULE.finditer(text):
        if int(found[1]) != pool.lowest_again:
            return f"it says {found[0]}, and the roll is {pool.lowest_again}-again"
    return ""

"""How rough a chance is that rests on few trial fights."""

from math import sqrt

_STEP = 5


def roughness_text(chance: float, fights: int) -> str:
    """The words "give or take 15" for a chance from so many fights, or "" if they are enough.

    The points are two standard errors of a share of wins. Two wins and two losses are added first,
    so that a few fights which all end alike do not look certain.
    """
    share = (chance * fights + 2) / (fights + 4)
    points = _STEP * round(200 * sqrt(share * (1 - share) / (fights + 4)) / _STEP)
    return f"give or take {points}" if points > _STEP else ""

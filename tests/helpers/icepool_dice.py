"""The rulebook's dice as icepool works them out, to check the game's own odds against."""

from functools import cache

import icepool

# icepool needs a last reroll. This deep, the difference is below the tests' tolerance.
DEPTH = 13


@cache
def successes(pool):
    target = 8 if pool > 0 else 10
    faces = [1 + icepool.Again if face == 10 else int(face >= target) for face in range(1, 11)]
    return max(1, pool) @ icepool.Die(faces, again_depth=DEPTH)

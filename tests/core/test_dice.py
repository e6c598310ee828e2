"""Reading throws, and dice that are derived from a seed."""

from collections import Counter

import pytest

from bridge.battle.orders import EndPhase, Fire, Hail, Scan
from bridge.core import dice
from bridge.core.dice import Dice, Pool, Throw
from bridge.core.errors import Refused
from bridge.core.seeded import Stream, seeded_throw
from tests.helpers.table import BEAM, Table, blue, red, ship


def pool(size, sides=None, key=""):
    return Pool("other", "blue", "helm", (("pool", size),), key, sides)


@pytest.mark.parametrize(
    ("size", "faces", "successes"),
    [
        (1, (10, 10, 8), 3),
        (2, (8, 10, 5), 2),
        (3, (10, 10, 3, 8, 1), 3),
        (3, (7, 1, 1), 0),
        (0, (8,), 0),
        (-3, (9,), 0),
        (0, (10, 10, 9), 2),
        (-3, (10, 10, 9), 2),
    ],
)
def test_successes_are_counted(size, faces, successes):
    assert dice.score(pool(size), Throw(faces)).successes == successes


@pytest.mark.parametrize(
    ("rolled", "thrown", "reason"),
    [
        (pool(2), Throw((8,)), "needs 2 faces"),
        (pool(2), Throw((8, 3, 4)), "needs 2 faces"),
        (pool(2), Throw((10, 3)), "needs 3 faces"),
        (pool(2), Throw((8, 11)), "no face 11"),
        (pool(2), Throw((8, 0)), "no face 0"),
        (pool(2), Throw((8, 3, 10)), "last ten"),
        (pool(0), Throw((1, 10)), "last ten"),
        (pool(2), Throw((8, 3), 2), "make 1 successes"),
        (pool(2), Throw(), "needs the faces"),
        (pool(2), Throw(successes=-1), "0 to 100"),
        (pool(2), Throw(successes=101), "0 to 100"),
        (pool(1, sides=6), Throw(successes=1), "needs the faces"),
        (pool(1, sides=6), Throw((7,)), "no face 7"),
        (pool(1, sides=10), Throw((10, 4)), "needs 1 faces"),
    ],
)
def test_a_throw_that_the_pool_could_not_make_is_refused(rolled, thrown, reason):
    with pytest.raises(Refused, match=reason):
        dice.score(rolled, thrown)


@pytest.mark.parametrize(
    ("rolled", "faces"),
    [(pool(2), (10, 10, 3, 8)), (pool(-3), (10, 10, 3)), (pool(1, sides=10), (10,))],
)
def test_tens_are_thrown_again_except_on_a_die_read_by_its_face(rolled, faces):
    source = iter([10, 10, 3, 8, 9])
    assert dice.throw(rolled, lambda sides: next(source)).faces == faces


@pytest.mark.parametrize(
    "answer",
    [
        EndPhase("blue", "captain"),
        Dice((Throw(successes=1),)),
        Dice((Throw(successes=1), Throw((11,)))),
    ],
)
def test_a_wrong_answer_to_a_roll_changes_nothing(answer):
    t = Table().go("blue", "action").do(Hail, "comms", "red")
    before = t.battle.copy()
    with pytest.raises(Refused):
        t.answer(answer)
    assert t.battle == before


def test_seeded_dice_depend_on_the_whole_seed_the_roll_and_the_rerolls():
    asked = [(seed, "a", 0) for seed in (0, 2**32, 2**63, 2**64 - 1)] + [(0, "b", 0), (0, "a", 1)]
    first, again = (
        [seeded_throw(seed, pool(20, key=key), rerolls) for seed, key, rerolls in asked]
        for _ in range(2)
    )
    assert first == again
    assert len(set(first)) == len(asked)


@pytest.mark.parametrize("sides", [7, 10])
def test_seeded_dice_are_fair(sides):
    stream = Stream(1, "fairness")
    counts = Counter(stream.die(sides) for _ in range(2000 * sides))
    assert sorted(counts) == list(range(1, sides + 1))
    # Five standard deviations, so that no fair source depends on a lucky seed.
    assert all(abs(count - 2000) < 215 for count in counts.values())


def test_a_rolls_identity_ignores_other_kinds_of_roll_file_order_and_hidden_ships():
    def shot(t):
        return t.go("blue", "action").do(Fire, "tactical", "red", BEAM, "hull").prompt.pools[0].key

    plain = shot(Table())
    assert shot(Table().go("blue", "action").do(Scan, "science", "red", roll=0)) == plain
    assert shot(Table(red(), ship("blue!", "red", hidden=True), blue())) == plain
    assert shot(Table().go("blue", "action").fire(0)) != plain
    assert shot(Table().end_turn()) != plain

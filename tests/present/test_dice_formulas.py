"""A dice bot's formula is checked against the roll, and one line can give several dice."""

import pytest

from bridge.core.dice import Pool, Throw
from bridge.core.errors import Refused
from bridge.present.questions import DiceQuestion, Interview, ask_for_faces
from bridge.present.typed_dice import parse_entry, parse_line


def pool(size=6, sides=None, key="", **more):
    return Pool("attack", "blue", "tactical", (("dice", size),), key, sides, **more)


@pytest.mark.parametrize(
    "formula",
    [
        *("6d10>=6f1", "6d10!>=8f1", "6d10!>=7", "6d10>=8", "6d10!<8", "6d10!>=9>=8", "6d10!=8"),
        *("6d10 t6 ie10", "6d10 t8 ie10 f1", "6d10 t8 ie9", "6d10 >= 6", "6d10kh3", "6d10r1!>=8"),
        *("6d10x10cs>=7", "6d10*2", "6d10+1", "7d10!>=8", "6d6!>=5", "6d10 9-again"),
    ],
)
def test_a_formula_that_is_not_this_rolls_is_questioned(formula):
    reading = parse_entry(f"{formula} = 4 successes", pool())
    assert reading.throw == Throw(successes=4)
    assert reading.doubt.startswith("it says ")


@pytest.mark.parametrize(
    ("formula", "thrown_for"),
    [
        *((x, pool()) for x in ("6d10", "6d10!>=8", "6d10!>7", "6d10 t8 ie10", "6d10x10cs>=8")),
        *((x, pool(again=9)) for x in ("6d10!>=9>=8", "6d10 t8 ie9", "6d10 9-again")),
    ],
)
def test_this_rolls_own_formula_is_not(formula, thrown_for):
    reading = parse_entry(f"{formula} = 4 successes", thrown_for)
    assert (reading.throw, reading.doubt) == (Throw(successes=4), "")


@pytest.mark.parametrize("thrown_for", [pool(again=9), pool(rote=True), pool(0)])
def test_the_usual_formula_is_questioned_for_an_unusual_roll(thrown_for):
    assert parse_entry(f"{thrown_for.dice}d10!>=8 = 1 success", thrown_for).doubt


PARLEY = [pool(1, 8, "a"), pool(1, 6, "b"), pool(1, 4, "c")]


def faces(*replies):
    interview = Interview(ask_for_faces([DiceQuestion("Ana", each) for each in PARLEY]))
    interview.take(replies)
    assert interview.asked is None
    return {key: throw.faces for key, throw in interview.result.items()}


@pytest.mark.parametrize(
    "replies",
    [
        ("7 4 2",),
        ("7, 4", "2"),
        ("7", "4 2"),
        ("7", "4", "2"),
        ("7 4", "", "2"),
        ("d8 7, d6 4, d4 2", "", ""),
    ],
)
def test_one_line_can_give_the_faces_of_several_dice(replies):
    assert faces(*replies) == {"a": (7,), "b": (4,), "c": (2,)}


@pytest.mark.parametrize(
    ("text", "why"), [("4 7", "a d6 has no face 7"), ("1 2 3 4", "too many"), ("7 -4", "negative")]
)
def test_such_a_line_is_refused_whole_if_any_face_is_wrong(text, why):
    assert why in parse_line(text, PARLEY).words
    with pytest.raises(Refused, match=why):
        faces(text)

"""Dice as people type them."""

from random import Random

import pytest

from bridge.core import dice
from bridge.core.dice import Pool, Throw
from bridge.present.typed_dice import read_entry


def pool(size, sides=None):
    return Pool("attack", "blue", "tactical", (("dice", size),), "", sides)


def successes(text, size):
    reading = read_entry(text, pool(size))
    assert reading.throw, reading.words
    return dice.read(pool(size), reading.throw).successes


@pytest.mark.parametrize(
    "text",
    [
        "8 10 3 5",
        "8, 0, 3, 5",
        "[8, 10!, 3, 5]",
        "(8 + 10* + 3 + 5)",
        "8,10,3,5",
        "8-10-3-5",
        "  8\t10 3  5 ",
        "８ １０ ３ ５",
        "[8, 10!, 3, 5] = 2 successes",
    ],
)
def test_faces_in_every_notation(text):
    reading = read_entry(text, pool(3))
    assert reading.throw.faces == (8, 10, 3, 5)
    assert reading.words.endswith("= 2 successes")


@pytest.mark.parametrize(
    "text", ["2s", "2 s", "2 hits", "2 Successes", "[8, 4, 9] - 2 successes", "[8,4,9] (2 hits)"]
)
def test_a_count_of_successes(text):
    assert successes(text, 3) == 2


def test_rerolls_come_after_their_ten_or_at_the_end():
    assert successes("10 9 3 4", 3) == successes("10 3 4 9", 3) == 2


@pytest.mark.parametrize(
    ("size", "text", "expected"),
    [
        (1, "10, 10, 8", 3),
        (2, "8, 10, 5", 2),
        (1, "8", 1),
        *((size, *case) for size in (0, -3) for case in (("8", 0), ("9", 0), ("10, 10, 9", 2))),
    ],
)
def test_rerolled_tens_and_the_chance_die(size, text, expected):
    assert successes(text, size) == expected


@pytest.mark.parametrize(
    ("text", "words"), [("8 10 3", "1 reroll"), ("0 0 0", "3 rerolls"), ("8 3", "1 more face")]
)
def test_missing_faces_are_asked_for(text, words):
    reading = read_entry(text, pool(3))
    assert (reading.throw, reading.unfinished) == (None, True)
    assert words in reading.words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 2 3 4", "too many faces"),
        ("1 2 3 10", "too many faces"),
        ("8 11 3", "no face 11"),
        ("8 9 3 = 1 success", "make 2 successes"),
        ("[8, 10, 3] - 2 successes", "faces are missing"),
        ("101s", "0 to 100"),
        ("-2s", "negative"),
        ("8 -3 4", "type the faces"),
        ("893", "a space between"),
        ("two", "type the faces"),
        ("", "type the faces"),
        ("1 " * 600, "too long"),
    ],
)
def test_a_wrong_entry_gets_a_message_and_nothing_else(text, words):
    reading = read_entry(text, pool(3))
    assert words in reading.words
    assert (reading.throw, reading.offer, reading.unfinished) == (None, "", False)


@pytest.mark.parametrize("number", [0, 2, 8])
def test_a_lone_number_is_offered_as_a_count_and_never_assumed(number):
    reading = read_entry(str(number), pool(3))
    assert reading.throw is None
    assert read_entry(reading.offer, pool(3)).throw == Throw(successes=number)


def test_a_die_that_is_read_by_its_face():
    assert read_entry("0", pool(1, 10)).throw == Throw((10,))
    assert read_entry("7", pool(1, 7)).throw == Throw((7,))
    assert not any(read_entry(text, pool(1, 7)).throw for text in ("0", "8", "1s", "1 2"))


def test_whatever_is_typed_is_refused_in_words_or_read_as_a_possible_throw():
    rng, pieces = Random(0), [*"0189 ,[]!+-s²٣", "10", " hits", "11", "  "]
    for _ in range(5000):
        text, thrown_for = (
            "".join(rng.choices(pieces, k=rng.randint(0, 7))),
            pool(rng.randint(0, 3)),
        )
        reading = read_entry(text, thrown_for)
        assert reading.words
        if reading.offer:
            reading = read_entry(reading.offer, thrown_for)
            assert reading.throw
        if reading.throw:
            assert dice.read(thrown_for, reading.throw).successes >= 0

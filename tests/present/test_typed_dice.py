"""Dice as people type them."""

from random import Random

import pytest

from bridge.core import dice
from bridge.core.dice import Pool, Throw
from bridge.present.typed_dice import die_to_throw, parse_entry


def pool(size, sides=None):
    return Pool("attack", "blue", "tactical", (("dice", size),), "", sides)


def successes(text, size):
    reading = parse_entry(text, pool(size))
    assert reading.throw, reading.words
    return dice.score(pool(size), reading.throw).successes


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
    reading = parse_entry(text, pool(3))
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
    reading = parse_entry(text, pool(3))
    assert (reading.throw, reading.unfinished) == (None, True)
    assert words in reading.words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 2 3 4", "too many faces"),
        ("1 2 3 10 4", "too many faces"),
        ("7D10", "type the faces"),
        ("two 8s", "type the faces"),
        ("2s or 3s", "not clear"),
        ("1 2 3 or 8 9 4", "not clear"),
        ("8 11 3", "no face 11"),
        ("[8, 10, 3] - 2 successes", "faces are missing"),
        ("101s", "0 to 100"),
        ("-2s", "negative"),
        ("8 -3 4", "negative"),
        ("893", "a space between"),
        ("two", "type the faces"),
        ("", "type the faces"),
        ("1 " * 600, "too long"),
    ],
)
def test_a_wrong_entry_gets_a_message_and_nothing_else(text, words):
    reading = parse_entry(text, pool(3))
    assert words in reading.words
    assert (reading.throw, reading.offer, reading.unfinished) == (None, "", False)


@pytest.mark.parametrize("number", [0, 2, 8])
def test_a_lone_number_is_offered_as_a_count_and_never_assumed(number):
    reading = parse_entry(str(number), pool(3))
    assert reading.throw is None
    assert parse_entry(reading.offer, pool(3)).throw == Throw(successes=number)


def test_a_die_that_is_read_by_its_face():
    assert parse_entry("0", pool(1, 10)).throw == Throw((10,))
    assert parse_entry("7", pool(1, 7)).throw == Throw((7,))
    assert not any(parse_entry(text, pool(1, 7)).throw for text in ("0", "8", "1s", "1 2"))


def test_whatever_is_typed_is_refused_in_words_or_read_as_a_possible_throw():
    rng, pieces = Random(0), [*"0189 ,[]!+-s²٣", "10", " hits", "11", "  "]
    for _ in range(5000):
        text, thrown_for = (
            "".join(rng.choices(pieces, k=rng.randint(0, 7))),
            pool(rng.randint(0, 3)),
        )
        reading = parse_entry(text, thrown_for)
        assert reading.words
        if reading.offer:
            reading = parse_entry(reading.offer, thrown_for)
            assert reading.throw
        if reading.throw:
            assert dice.score(thrown_for, reading.throw).successes >= 0


@pytest.mark.parametrize(
    "text",
    [
        "6d10!>=8: [8*, 10!*, 3, 5, 1, 2, 4] = 2",
        "1 2 3 4 5 8 10",
        "8 10 3 5 1 2 4 # 2nd shot, at the 3 engines",
        "8 10 3 5 1 2 4 nice one",
        "Shot 2: 8, 10, 3, 5, 1, 2 and 4",
        "Ana Request: `[6d10 t8 ie10]` Roll: `[10, 8, 5, 4, 3, 2, 1]` Result: `2`",
        "**Result**: 6d10e10 (8, **10!**, 3, 5, 1, 2, 4) **Total**: 33",
        "rolling 6d10!>8 (8 + 10 + 3 + 5 + 1 + 2 + 4) = 2 Successes",
        "Successes: 2 Rolls: [8] [10] [3] [5] [1] [2] [4]",
    ],
)
def test_a_dice_bots_line_or_a_comment_is_read_without_a_question(text):
    assert (successes(text, 6), parse_entry(text, pool(6)).doubt) == (2, "")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("8 9 3 = 1 success", "a total of 1"),
        ("[8, 9, 3] = 3", "a total of 3"),
        ("33s", "more than the 3 dice"),
        ("4d10: 8 10 3 5", "it says 4d10"),
        ("3d10 = 2", "does not say"),
    ],
)
def test_what_is_unlikely_or_disagrees_with_itself_is_in_doubt(text, doubt):
    assert doubt in parse_entry(text, pool(3)).doubt


@pytest.mark.parametrize(
    ("sides", "die"),
    [(3, "d4, rolled again if over 3"), (6, "d6"), (7, "d8, rolled again if over 7"), (13, "d20")],
)
def test_the_die_asked_for_is_one_that_people_own(sides, die):
    assert die_to_throw(pool(1, sides)).startswith(die)


def written(rng, size, faces, hits):
    """A roll as a person or a bot might put it, and whether any of it is untrue or unclear."""
    faces = rng.choice([faces, sorted(faces), sorted(faces)[::-1], rng.sample(faces, len(faces))])
    hit, ten = rng.choice(["{}", "{}*", "**{}**", "_{}_"]), rng.choice(["10", "10!", "0"])
    miss = rng.choice(["{}", "{}", "~~{}~~"])
    marked = [(hit if face >= 8 else miss).format(ten if face == 10 else face) for face in faces]
    body = rng.choice([" ", ", ", ",", "; ", " + ", "/", " | ", "\t", " - ", "] ["]).join(marked)
    body = rng.choice(["{}", "[{}]", "({})", "`[{}]`", "{{{}}}"]).format(body)
    dice = max(1, size)
    plain = ["", "", "Attack: ", f"{dice}d10: ", f"{dice}d10!>=8 ", "@Ana7 rolled ", "Roll = "]
    label = rng.choice([*plain, "Shot 2: ", "[12:30] Bot: ", "turn 3 "])
    stated = rng.choice([hits, hits, hits, hits + 1, abs(hits - 1)])
    totals = ["", "", " = {}", " = {} successes", " ({} hits)", " Result: {}", " -> {}", " {}"]
    total = rng.choice(totals)
    # A bare number that is not even the total is simply another die.
    stated = hits if total == " {}" else stated
    comment = rng.choice(
        ["", "", " nice", " # at 3 o'clock", " // 2 left", " for shot 2", " 1 more"]
    )
    unclear = label not in plain or total == " {}" or comment in (" for shot 2", " 1 more")
    unclear |= size < 1 and ">=8" in label
    return f"{label}{body}{total.format(stated)}{comment}", unclear or bool(
        total and stated != hits
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_roll_however_it_is_written_is_read_rightly_or_questioned(seed):
    rng = Random(seed)
    for _ in range(2000):
        thrown_for = pool(rng.choice([0, 1, 1, 2, 3, 4, 6, 11, 20]))
        thrown = dice.throw(thrown_for, lambda sides: rng.randint(1, sides))
        hits = dice.score(thrown_for, thrown).successes
        text, unclear = written(rng, thrown_for.size, list(thrown.faces), hits)
        reading = parse_entry(text, thrown_for)
        if reading.throw and not reading.doubt:
            assert dice.score(thrown_for, reading.throw).successes == hits, text
            assert sorted(reading.throw.faces) in ([], sorted(thrown.faces)), text
        else:
            assert unclear or text.isdecimal() or "the last" in reading.doubt, (text, reading)

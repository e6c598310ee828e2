"""Files that are not what they should be. None is ever changed."""

import os
import random
import sqlite3
from contextlib import closing

import pytest

from bridge.core.errors import SaveError
from bridge.storage.saves import reading, save_list, writing
from tests.helpers.games import duel, play, record
from tests.helpers.platforms import needs_fifo, needs_links


def change(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(statement)


def refusal(path):
    before = path.read_bytes()
    with pytest.raises(SaveError) as caught:
        reading.resume(path)
    assert path.read_bytes() == before
    assert str(path) in str(caught.value)
    return str(caught.value)


def recovered():
    (copy,) = save_list.folder().glob("*recovered*.bells")
    return copy


@pytest.mark.parametrize(
    "content", [b"", b'title = "Duel"\n', b"SQLite format 3\0", bytes(8192)], ids=len
)
def test_a_file_that_is_not_a_save(path, content):
    path.write_bytes(content)
    assert "is not an Eight Bells save" in refusal(path)
    assert list(path.parent.iterdir()) == [path]


def test_another_programs_database_is_not_a_save(path):
    change(path, "CREATE TABLE steps (number)")
    assert "is not an Eight Bells save" in refusal(path)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "does not exist"),
        pytest.param(lambda path: path.symlink_to(path), "symbolic links", marks=needs_links),
        (lambda path: path.mkdir(), "is not a file"),
        pytest.param(lambda path: os.mkfifo(path), "is not a file", marks=needs_fifo),
    ],
)
def test_a_name_that_is_no_file(path, make, message):
    make(path)
    with pytest.raises(SaveError, match=message):
        reading.resume(path)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE steps SET step = x'00' WHERE number = 8",
        "UPDATE steps SET state = substr(state, 1, 50) WHERE number = 8",
        "DELETE FROM steps WHERE number = 8",
        "DELETE FROM steps WHERE number >= 8",
    ],
)
def test_the_game_up_to_a_damaged_step_is_recovered(saved, path, statement):
    change(path, statement)
    message = refusal(path)
    assert "is damaged (step 8 cannot be read)" in message
    assert str(recovered()) in message
    assert record(reading.read(recovered())) == record(play(duel(), 7))


def test_a_save_that_is_cut_short_is_recovered_as_far_as_it_goes(path):
    game = play(duel())
    writing.save_as(game, path)
    game.close()
    path.write_bytes(path.read_bytes()[:-5000])
    assert "is damaged" in refusal(path)
    copy = reading.read(recovered())
    assert copy.head > 0
    assert record(copy) == record(play(duel(), copy.head))


@pytest.mark.parametrize(
    "statement",
    [
        """UPDATE meta SET value = '"2"' WHERE key = 'seed'""",
        "UPDATE meta SET value = '3' WHERE key = 'head'",
        "DELETE FROM meta",
        "DELETE FROM specs",
        "DELETE FROM steps",
        "DROP TABLE steps",
    ],
)
def test_damage_that_leaves_nothing_to_recover(saved, path, statement):
    change(path, statement)
    assert "is damaged" in refusal(path)


def test_a_changed_byte_is_reported_or_does_no_harm(saved, path):
    whole, chance, reported = path.read_bytes(), random.Random(0), 0
    used = [at for at, byte in enumerate(whole) if byte]
    for at in chance.sample(used, 150) + chance.sample(used[:400], 50):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :])
        save_list.describe(path)
        try:
            assert record(reading.read(path)) == record(saved), at
        except SaveError:
            reported += 1
    assert reported > 100


def test_a_damaged_save_does_not_hide_the_others(saved, path):
    (save_list.folder() / "junk.bells").write_bytes(b"junk")
    assert save_list.describe(save_list.folder() / "junk.bells").status == "cannot be read"
    assert save_list.latest(unfinished=True).path == path

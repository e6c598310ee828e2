import json
import sqlite3
from contextlib import closing

import pytest

from bridge.core.errors import SaveError
from bridge.core.seating import Seat
from bridge.storage.saves import database, reading, writing
from tests.helpers.games import duel, play, record, run
from tests.helpers.platforms import WINDOWS
from tests.storage import schema


def test_the_schema_is_as_listed():
    assert schema.listing() == schema.LISTING.read_text("utf-8"), (
        "Tags, field names and defaults are the save format: see docs/save-format.md."
        " If old saves still load, run: python -m tests.storage.schema"
    )


def test_the_keys_around_the_records_are_as_documented(saved, path):
    with closing(sqlite3.connect(path)) as db:
        meta = {key: json.loads(value) for key, value in db.execute("SELECT * FROM meta")}
        step, state = map(database.unpack, db.execute("SELECT step, state FROM steps").fetchone())
        assert db.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    assert set(meta) == {"id", "seed", "head", "seating", "rerolls", "summary", "check"}
    assert set(meta["summary"]) == {"title", "status", "over", "ships", "name", "retry"}
    assert set(step) == {"answer", "events", "by", "side"}
    assert state["kind"] == "battle"


@pytest.mark.parametrize("who", ["commander", "random"])
def test_a_whole_game_comes_back_as_it_was(path, who):
    game = play(duel(red=who))
    game.reseat(next(iter(game.state.ships)), Seat("human", {"helm": "Ærø"}, ("comms",), True))
    writing.save_as(game, path)
    game.close()
    assert record(reading.read(path)) == record(game)


def test_a_word_that_no_literal_lists_is_not_damage(path):
    game = duel()
    game.reseat(next(iter(game.state.ships)), Seat("human", shown="in outline"))
    writing.save_as(game, path)
    game.close()
    assert reading.read(path).seating == game.seating


@pytest.mark.thorough
@pytest.mark.parametrize("seed", [2**64 - 1, 0])
def test_the_least_and_greatest_seeds_survive_a_resume(path, seed):
    first = run("play", "--plain", "--seed", seed, "--save", path, typed="\n" * 3)
    assert "The game is saved" in first.stdout
    assert run("resume", path, "--plain", typed="\n" * 2000).returncode == 0
    assert record(reading.read(path)) == record(play(duel(seed)))
    assert reading.read(path).seed == seed


def test_a_copy_of_the_file_alone_is_the_whole_game(path, tmp_path):
    game = duel()
    writing.save_as(game, path)
    play(game, 12)
    copy = tmp_path / f"copy {'' if WINDOWS else '?'}#%20 大和"
    copy.write_bytes(path.read_bytes())
    game.close()
    assert record(reading.read(copy)) == record(game)


@pytest.mark.parametrize("load", [reading.read, reading.resume])
def test_a_newer_format_is_refused_by_name_and_left_untouched(saved, path, load):
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    before = path.read_bytes(), path.stat().st_mtime_ns
    with pytest.raises(SaveError, match=f"format {database.FORMAT + 1}, from a newer Eight Bells"):
        load(path)
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before

"""Looking at a save never loosens the lock that the same process holds on it."""

import subprocess
import sys

import pytest

from bridge.storage.saves import database, writing
from tests.helpers.games import duel

TRY_TO_WRITE = (
    "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
)


@pytest.mark.parametrize(
    "look", [database.is_database, database.check_header, database.change_stamp]
)
def test_another_process_stays_locked_out_in_the_middle_of_a_commit(tmp_path, look):
    writing.save_as(game := duel(), path := tmp_path / "game.bells")
    game.store.db.execute("BEGIN IMMEDIATE")
    look(path)
    other = subprocess.run([sys.executable, "-c", TRY_TO_WRITE, path], capture_output=True)
    game.close()
    assert b"database is locked" in other.stderr

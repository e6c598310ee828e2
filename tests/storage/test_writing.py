"""Where a save goes, who may write it, and what happens when it cannot be written."""

import os
import sqlite3
import subprocess
import sys
import tempfile
from collections import deque
from contextlib import closing

import pytest

from bridge.core.errors import SaveError
from bridge.core.files import draft_path
from bridge.host.closing import command_line
from bridge.host.host import Host
from bridge.screens.plain.session import PlainSession
from bridge.storage.saves import reading, save_list, writing
from tests.helpers.games import COMMAND, duel, play, record, run, step
from tests.helpers.platforms import (
    needs_bytes_in_names,
    needs_fifo,
    needs_links,
    needs_modes,
    needs_unlink_while_open,
)

# Root ignores a folder's permissions until it gives up the capability CAP_DAC_OVERRIDE.
_OBEYING_PERMISSIONS = """
import ctypes, os, sys
if os.geteuid() == 0:
    libc, header = ctypes.CDLL(None), (ctypes.c_uint32 * 2)(0x20080522, 0)
    sets = (ctypes.c_uint32 * 6)()
    assert libc.capget(header, sets) == 0
    sets[0] &= ~2
    sets[1] &= ~2
    assert libc.capset(header, sets) == 0
from bridge.screens.cli.main import main
sys.exit(main())
"""


def run_unprivileged(*args, **more):
    return run(*args, command=(sys.executable, "-c", _OBEYING_PERMISSIONS), **more)


@pytest.fixture
def spare(tmp_path_factory, monkeypatch):
    """The temporary folder, where a game goes when its own save fails."""
    folder = tmp_path_factory.mktemp("spare")
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def read_only():
    folders = []

    def protect(folder):
        folders.append(folder)
        folder.chmod(0o555)

    yield protect
    for folder in folders:
        folder.chmod(0o755)


def limit_disk(game, pages):
    """SQLite raises a limit below the file's size to that size."""
    game.store.db.execute(f"PRAGMA max_page_count = {pages}")


def on_a_full_disk(path):
    game = duel()
    writing.save_as(game, path)
    limit_disk(game, 1)
    while not game.save_problem:
        step(game)
    return game


def test_a_second_window_is_told_and_may_resume_once_the_first_has_gone(path):
    command = [*COMMAND, "play", "--plain", "--seed", "1", "--save", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        assert any(line.startswith(b"Suggested") for line in first.stdout)
        before = path.read_bytes()
        second = run("resume", path, "--plain", typed="\n" * 5)
        assert (second.returncode, second.stdout) == (2, "")
        assert "is open in another window" in second.stderr
        assert run("export", path).returncode == 0
        assert path.read_bytes() == before
        first.communicate(b"\n")
    game = reading.resume(path)
    play(game).close()
    assert record(game) == record(play(duel()))


@needs_links
def test_a_link_is_no_way_round_the_lock(saved, path, tmp_path):
    (tmp_path / "link").symlink_to(path)
    with closing(reading.resume(path)), pytest.raises(SaveError, match="open in another window"):
        reading.resume(tmp_path / "link")


def test_two_windows_that_pick_one_name_get_a_save_each(monkeypatch):
    first, second = duel(1), duel(2)
    writing.save_at_home(first)
    names = iter([writing.path_of(first), save_list.new_path("Border Duel")])
    monkeypatch.setattr(save_list, "new_path", lambda title: next(names))
    writing.save_at_home(second)
    assert second.save_problem is None
    assert [reading.read(writing.path_of(game)).seed for game in (first, second)] == [1, 2]
    first.close()
    second.close()


def test_a_full_disk_keeps_the_last_save_and_the_next_one_catches_up(path):
    with closing(on_a_full_disk(path)) as game:
        assert game.save_problem == f"Cannot save to {path}: the disk is full."
        assert record(reading.read(path)) == record(play(duel(), game.head - 1))
        play(game, game.head + 5)
        limit_disk(game, 10**6)
        step(game)
        assert game.save_problem is None
        assert record(reading.read(path)) == record(game)


def test_plain_mode_announces_a_full_disk_once_and_its_end(path, capsys, monkeypatch):
    game, prompts = on_a_full_disk(path), iter(range(1000))

    def read(secret):
        if next(prompts) == 2:
            limit_disk(game, 10**6)
        return ""

    monkeypatch.setattr("bridge.screens.plain.lines._read", read)
    PlainSession(Host(game, plain=True)).run()
    assert capsys.readouterr().err.splitlines() == [
        f"Not saved. Cannot save to {path}: the disk is full.",
        "The game is being saved again.",
    ]
    assert record(reading.read(path)) == record(game)


def test_leaving_on_a_full_disk_saves_somewhere_else(path, spare):
    game = on_a_full_disk(path)
    parting = Host(game).close()
    (rescued,) = spare.glob("*/*.bells")
    assert "the disk is full" in parting
    assert parting.endswith(command_line("resume", str(rescued)))
    assert record(reading.read(rescued)) == record(game)


def test_leaving_once_there_is_room_again_tells_of_no_problem(path):
    game = on_a_full_disk(path)
    limit_disk(game, 10**6)
    command = command_line("resume", str(path))
    assert Host(game).close() == f"The game is saved. To carry on: {command}"
    assert record(reading.read(path)) == record(game)


def test_leaving_with_nowhere_to_save_says_so(path, spare):
    spare.rmdir()
    assert Host(on_a_full_disk(path)).close().endswith("since the last save that worked are lost.")


@needs_modes
def test_saving_in_a_read_only_folder_is_refused_before_play(path, read_only):
    read_only(path.parent)
    result = run_unprivileged("play", "--plain", "--save", path)
    assert (result.returncode, result.stdout) == (2, "")
    assert "read-only" in result.stderr


@needs_modes
def test_a_read_only_home_is_announced_and_loses_nothing(home, read_only, spare):
    read_only(home)
    result = run_unprivileged("play", "--plain", "--seed", 1, typed="\n" * 3)
    (rescued,) = spare.glob("*/*.bells")
    assert result.returncode == 0
    assert result.stderr.count("Not saved.") == 1
    assert "read-only" in result.stderr
    assert f"eightbells resume {rescued} --plain" in result.stdout
    assert sum(s.by == "person" for s in reading.read(rescued).steps) == 3


@pytest.mark.parametrize("lock_file", [True, False])
@needs_modes
def test_a_save_in_a_read_only_folder_is_exported_and_never_changed(
    saved, path, read_only, spare, lock_file
):
    if not lock_file:
        save_list.lock_path(path).unlink()
    read_only(path.parent)
    before = path.read_bytes()
    assert run_unprivileged("export", path).returncode == 0
    assert "read-only" in run_unprivileged("resume", path, "--plain", typed="\n").stderr
    assert path.read_bytes() == before


def test_save_never_overwrites_a_game(saved, path):
    before = path.read_bytes()
    result = run("play", "--plain", "--save", path, typed="\n")
    assert (result.returncode, result.stdout) == (2, "")
    assert "already exists" in result.stderr
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "make",
    [
        lambda path: path.write_text("notes", "utf-8"),
        lambda path: path.mkdir(),
        pytest.param(lambda path: os.mkfifo(path), marks=needs_fifo),
        pytest.param(lambda path: path.symlink_to(path), marks=needs_links),
    ],
)
def test_save_replaces_nothing_else_and_leaves_no_litter(path, make):
    make(path)
    before = path.lstat()
    with pytest.raises(SaveError, match=path.name):
        writing.save_as(duel(), path)
    assert os.path.samestat(path.lstat(), before)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    "name", ["empty", "new/folder/game", pytest.param("link", marks=needs_links)]
)
def test_save_takes_an_empty_file_a_new_folder_or_a_link(tmp_path, name):
    (tmp_path / "empty").touch()
    path = tmp_path / name
    if name == "link":
        path.symlink_to(tmp_path / "target")
    with closing(duel()) as game:
        writing.save_as(game, path)
        assert record(play(game, 3)) == record(reading.read(path))
    assert path.is_symlink() == (name == "link")


def test_what_a_killed_game_left_does_not_spoil_a_new_one_of_its_name(saved, path):
    journal = path.with_name(f"{path.name}-journal")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        # With syncing off, the journal is valid from its first write.
        db.executescript("PRAGMA synchronous = OFF; BEGIN; DELETE FROM steps; DELETE FROM meta")
        left = journal.read_bytes()
    path.unlink()
    journal.write_bytes(left)
    draft_path(path).write_bytes(b"half a save")
    with closing(duel(2)) as game:
        writing.save_as(game, path)
        assert record(reading.read(path)) == record(game)


@needs_unlink_while_open
def test_a_save_that_is_deleted_in_play_is_written_again(saved, path):
    with closing(reading.resume(path)) as game:
        path.unlink()
        step(game)
        assert record(reading.read(path)) == record(game)


@pytest.mark.parametrize("is_a_copy", [True, False])
@needs_unlink_while_open
def test_a_file_moved_over_an_open_save_is_set_aside(saved, path, is_a_copy):
    other = path.with_name("other")
    with closing(reading.resume(path)) as game:
        other.write_bytes(content := path.read_bytes() if is_a_copy else b"notes")
        other.replace(path)
        step(game)
        step(game)
        assert game.save_problem is None
        assert record(reading.read(path)) == record(game)
    assert path.with_stem(f"{path.stem}-replaced-1").read_bytes() == content


@needs_bytes_in_names
@pytest.mark.parametrize("name", ["大和.bells", "caf\udce9", "a\u2028b"])
def test_a_game_saved_elsewhere_is_the_latest_whatever_its_name(tmp_path, name):
    with closing(duel()) as game:
        writing.save_as(game, tmp_path / name)
    assert save_list.latest().path == tmp_path / name


@pytest.mark.parametrize("more", [0, 5], ids=["then_quit", "then_play_on"])
def test_a_copy_put_over_an_open_save_is_set_aside_and_the_game_written_whole(path, more):
    game = duel()
    writing.save_as(game, path)
    earlier = play(game, 10) and path.read_bytes()
    play(game, 30)
    path.write_bytes(earlier)
    assert Host(play(game, 30 + more)).close().startswith("The game is saved.")
    assert record(reading.read(path)) == record(game)
    assert path.with_stem(f"{path.stem}-replaced-1").read_bytes() == earlier


def test_only_the_latest_states_of_a_saved_game_stay_in_memory(path, monkeypatch):
    monkeypatch.setattr("bridge.game.history._STATES_KEPT", 5)
    monkeypatch.setattr("bridge.game.history._RECENT", deque())
    game = duel()
    writing.save_as(game, path)
    play(game, 40).close()
    assert sum(step._moment is not None for step in game.steps) == 5
    assert record(game) == record(play(duel(), 40))

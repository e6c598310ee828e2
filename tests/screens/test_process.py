"""How the real program ends: on a signal, with its terminal, or on a fault of its own."""

import signal
import sys

import pytest

from bridge.battle.edits import Note
from bridge.screens.cli import main as cli
from bridge.storage.saves import reading, save_list, writing
from tests.helpers.games import duel, play, run
from tests.helpers.platforms import needs_fork, needs_pty
from tests.helpers.terminals import in_terminal, sabotaged

# Each command, with words that show that it is up.
SCREENS = {
    "": "EIGHT BELLS",
    "play": "Begin",
    "gm duel": "Begin",
    "resume": "Harrow",
    "watch": "Harrow",
    "replay game.bells": "Harrow",
}
HIDDEN = "play --plain --control red=human"
OTHERS = {
    "play --plain": "\n> ",
    HIDDEN: "not shown) > ",
    "serve --port 0": "stops it",
    "sim duel --fights 1000000 --jobs 2": "Fighting",
}
READY = SCREENS | OTHERS


@pytest.fixture(autouse=True)
def a_saved_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = play(duel(), 12)
    writing.save_as(game, tmp_path / "game.bells")
    game.close()


def can_be_resumed():
    game = reading.resume(save_list.latest().path)
    game.close()
    return not game.over


@needs_pty
@pytest.mark.parametrize(
    ("command", "name"),
    [
        *((command, "SIGTERM") for command in READY),
        *((command, "SIGHUP") for command in ("play", HIDDEN, "serve --port 0")),
        ("play", "SIGINT"),
    ],
)
@pytest.mark.sampled(3)
def test_a_signal_leaves_the_terminal_as_it_was(command, name):
    with in_terminal(*command.split()) as window:
        window.wait_for(READY[command])
        assert window.changes or command in ("play --plain", "serve --port 0")
        window.process.send_signal(signal.Signals[name])
        assert window.status() == -signal.Signals[name]
        assert window.changes == []
    assert "Traceback" not in window.last_words
    assert ("To carry on" in window.last_words) == command.startswith(("play", "gm", "resume"))
    assert can_be_resumed()


@needs_pty
@pytest.mark.parametrize(
    ("command", "ignored"),
    [("play", False), *((each, True) for each in ("play", "watch", "play --plain", HIDDEN))],
)
@pytest.mark.sampled(2)
def test_it_ends_with_its_terminal(command, ignored, home):
    line = "trap '' HUP; exec {}" if ignored else "exec {}"
    with in_terminal(*command.split(), line=line) as window:
        window.wait_for(READY[command])
        window.close()
        assert window.status() in ((0, 2) if "--plain" in command else (-signal.SIGHUP,))
    assert can_be_resumed()
    assert not (home / "last-error.txt").exists()


@needs_fork
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", -signal.SIGTERM), ("SIGINT", 130)])
def test_a_signal_that_comes_as_sim_starts_a_worker_is_not_lost(name, status):
    code = f"""
import multiprocessing, os, runpy, signal
multiprocessing.set_start_method("fork")
once = [signal.{name}]
os.register_at_fork(after_in_parent=lambda: once and signal.raise_signal(once.pop()))
runpy.run_module("bridge.screens", run_name="__main__")
"""
    done = run("sim", "duel", "--fights", 10**6, "--jobs", 2, command=(sys.executable, "-c", code))
    assert done.returncode == status
    assert "Traceback" not in done.stderr


@needs_pty
@pytest.mark.parametrize("command", ["play --plain", HIDDEN])
def test_a_signal_that_does_not_break_into_a_read_is_not_lost(command):
    # One that another thread takes leaves the reader asleep, as one just before the read does.
    code = """
import runpy, signal, threading
threading.Thread(target=threading.Event().wait, daemon=True).start()
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
runpy.run_module("bridge.screens", run_name="__main__")
"""
    with in_terminal(*command.split(), command=(sys.executable, "-c", code)) as window:
        window.wait_for(READY[command])
        window.process.send_signal(signal.SIGTERM)
        assert (window.status(), window.changes) == (128 + signal.SIGTERM, [])


@needs_pty
def test_a_signal_that_was_ignored_stays_ignored():
    with in_terminal("play", line="trap '' HUP; exec {}") as window:
        window.wait_for("Begin")
        window.process.send_signal(signal.SIGHUP)
        window.type("\x11")
        assert (window.status(), window.changes) == (0, [])


@needs_pty
@pytest.mark.parametrize("command", SCREENS)
@pytest.mark.sampled(3)
def test_a_screen_is_refused_in_sight_when_standard_error_is_redirected(command, tmp_path):
    with in_terminal(*command.split(), line="exec {} 2>err.log") as window:
        assert window.status() == 2
    assert "without 2>" in window.last_words
    assert (tmp_path / "err.log").read_text("utf-8").strip() == window.last_words.strip()
    assert [path.name for path in save_list.newest_first()] == ["game.bells"]


@needs_pty
@pytest.mark.parametrize(
    ("command", "bug", "keys"),
    [
        ("play", "bridge.host.host.Host.submit", "\r" * 4),
        ("play", "bridge.screens.tui.game_pages.page_for", ""),
        ("play --plain", "bridge.host.host.Host.submit", "\n"),
        ("watch", "bridge.host.launch.SaveWatcher.look", ""),
    ],
)
@pytest.mark.sampled(2)
def test_a_fault_gets_a_short_message_and_its_details_go_in_a_file(command, bug, keys, home):
    with in_terminal(*command.split(), command=sabotaged(bug)) as window:
        if keys:
            window.wait_for(READY[command])
            window.type(keys)
        assert (window.status(), window.changes) == (1, [])
    said = window.last_words
    assert (b"Traceback" in window.shown, str(home / "last-error.txt") in said) == (False, True)
    assert (f"resume {save_list.latest().path}" in said) == command.startswith("play")
    assert "ZeroDivisionError" in (home / "last-error.txt").read_text("utf-8")


def test_a_fault_is_told_even_if_its_details_cannot_be_kept(monkeypatch, capsys, home):
    monkeypatch.setattr("bridge.screens.cli.odds.odds", lambda _: 1 / 0)
    (home / "last-error.txt").mkdir()
    assert cli.main(["odds", "5"]) == 1
    assert "unexpected error. Its details could not be written" in capsys.readouterr().err


@needs_pty
def test_stray_bytes_are_passed_over():
    with in_terminal("gm", "duel") as window:
        window.wait_for("Begin")
        window.type(b"\xe9nca\xff\x1b[99999999999u\x1b[1:2~f\xc3\xa9\r\x11")
        assert window.status() == 0
    assert reading.read(save_list.latest().path).played[-1].answer == Note("café")


@needs_pty
def test_a_stray_byte_at_the_hidden_prompt_is_asked_again():
    with in_terminal(*HIDDEN.split()) as window:
        for keys in (b"\xe9\n", b"quit\n"):
            window.wait_for(READY[HIDDEN])
            window.type(keys)
        assert (window.status(), window.changes) == (0, [])


@needs_pty
def test_the_terminals_own_key_reports_reach_the_game():
    caps_lock_n, keypad_7, keypad_enter = "\x1b[110;65;78u", "\x1b[57406;129;55u", "\x1b[57414;129u"
    caps_lock_u, russian_ctrl_q = "\x1b[117;65;85u", "\x1b[1081::113;5u"
    with in_terminal("gm", "duel") as window:
        window.wait_for("Begin")
        window.type(caps_lock_n + caps_lock_u + keypad_7 + keypad_enter + ":struct harrow\r7\r")
        window.type(caps_lock_u + russian_ctrl_q)
        assert window.status() == 0
    assert b"\x1b[=4;2u" in window.shown
    game = reading.read(save_list.latest().path)
    assert (game.played[-1].answer, len(game.steps) - len(game.played)) == (Note("U7"), 1)

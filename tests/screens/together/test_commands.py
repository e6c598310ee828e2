"""`host --plain` and `join --plain`, each in a process of its own, on loopback."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from bridge.content import library
from bridge.screens.cli import main as cli
from tests.helpers.games import duel, run
from tests.helpers.parties import party_file
from tests.helpers.phones import hosting
from tests.helpers.platforms import needs_pty
from tests.helpers.rooms import serving
from tests.helpers.terminals import in_terminal

EMPTY_LINES = "\n" * 2000


def join(url, *args, typed=EMPTY_LINES):
    return run("join", url, "--plain", *args, typed=typed, timeout=120)


@pytest.mark.sampled(7)
@pytest.mark.parametrize(
    ("game", "seats"),
    [
        ("duel", ["--station captain --station helm", "--name Sam --station tactical"]),
        ("duel --control red=human", ["--side blue", "--side red"]),
        ("duel --gm --dice typed", ["--station captain"]),
        ("shore-leave", ["--station helm", "--station engineering"]),
    ],
)
def test_everyone_ends_with_the_same_result(game, seats):
    with hosting(*game.split(), "--seed", 2, "--port", 0, "--players", len(seats)) as host:
        host.stdin.write(EMPTY_LINES)
        host.stdin.flush()
        with ThreadPoolExecutor() as pool:
            guests = list(pool.map(lambda seat: join(host.url, *seat.split()), seats))
        assert host.wait(60) == 0
    assert host.lines[-1].startswith("Result:")
    for guest in guests:
        assert (guest.returncode, guest.stderr) == (0, "")
        assert guest.stdout.endswith(host.lines[-1])


def test_the_same_command_returns_to_the_same_seat_and_the_name_alone_does_not(
    monkeypatch, tmp_path
):
    with serving(duel()) as server:
        server.room.admit("Jo", "", ["comms"])
        server.room.begin()
        seat = ("--name", "Ana", "--station", "captain")
        for _ in range(2):
            assert "Your seat is kept" in join(server.url, *seat, typed="").stdout
        assert [guest.name for guest in server.room.guests] == ["Jo", "Ana"]
        monkeypatch.setenv("EIGHTBELLS_HOME", str(tmp_path))
        other = join(server.url, *seat)
    assert (other.returncode, other.stderr) == (2, "Ana has the captain station on Resolute.\n")


@pytest.mark.parametrize(
    ("path", "options", "words"),
    [
        ("WRONG1", [], "not this game's code"),
        ("", [], "is not a game's address"),
        ("{code}", ["--side", "red"], "--control"),
        ("{code}", ["--name", "a" * 25], "24"),
    ],
)
def test_a_join_that_cannot_be_says_why(capsys, path, options, words):
    with serving(duel()) as server:
        url = f"{server.address.url}/{path.format(code=server.room.code)}"
        assert cli.main(["join", url, "--plain", *options]) == 2
    assert words in capsys.readouterr().err


def test_a_port_in_use_is_refused_and_leaves_no_save(capsys, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert cli.main(["host", "--plain", "--port", str(taken.getsockname()[1])]) == 2
    assert "already in use" in capsys.readouterr().err
    assert list(home.rglob("*.bells")) == []


@needs_pty
def test_a_plain_host_at_a_terminal_is_offered_to_record_its_partys_game(home):
    path = party_file(home / "parties")
    command = "host duel --party petrel --gm --plain --port 0 --control red=gm"
    with in_terminal(*command.split()) as window:
        window.wait_for("Type begin")
        window.type("begin\n")
        window.wait_for("An empty line begins")
        window.type("\n")
        window.wait_for("Suggested:")
        window.type("gm end the battle\n1\n")
        window.wait_for("an empty line leaves")
        window.type("\n")
        window.wait_for("Never record it")
        window.type("1\n")
        window.wait_for("Type next")
        window.type("quit\n")
        assert window.status() == 0
    assert len(library.load_party(path).history) == 1

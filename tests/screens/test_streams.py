"""Text in any script, through the pipes and files of a system whose own encoding lacks it."""

import asyncio
import json
import subprocess
import sys

import pytest

from bridge.battle.edits import Note
from bridge.storage.saves import reading, writing
from tests.helpers.files import ROOT
from tests.helpers.games import game_of, go, run
from tests.helpers.pages import everything_called
from tests.helpers.rooms import serving, until
from tests.helpers.terminals import PATIENCE

TEXT = "Zoë Ярослава 大和 🚀"


@pytest.fixture(autouse=True)
def one_script(monkeypatch, tmp_path):
    """ASCII on Unix. Windows has its code page."""
    for name, value in {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("command", "first_lines"), [("host duel --gm --port 0", "begin\n"), ("gm duel", "\n")]
)
@pytest.mark.parametrize(("mark", "end"), [("\ufeff", "\r\n"), ("", "\n")])
@pytest.mark.sampled(3)
def test_a_script_in_a_file_is_read_and_told_whole(tmp_path, command, first_lines, mark, end):
    script = tmp_path / "script.txt"
    script.write_text(f"{mark}{first_lines}gm note\n{TEXT}\n", "utf-8", newline=end)
    with script.open("rb") as stream:
        done = run(*command.split(), "--plain", "--save", "game", typed=None, stdin=stream)
    assert (done.returncode, done.stderr) == (0, "")
    assert f"Note: {TEXT}" in done.stdout
    assert "Refused" not in done.stdout
    assert Note(TEXT) in [step.answer for step in reading.read(tmp_path / "game").played]


async def test_a_guests_pipes_carry_it_both_ways():
    with serving(go(game_of(red="human"), "blue", "action")) as server:
        seat, speech = ("--side", "blue", "--station", "captain"), f"1\n1\n{TEXT}\n\n"
        guest = asyncio.create_task(
            asyncio.to_thread(run, "join", server.url, "--plain", *seat, typed=speech)
        )
        await until(lambda: server.room.guests)
        server.room.begin()
        assert TEXT in (await guest).stdout


@pytest.mark.parametrize("kind", ["json", "md"])
@pytest.mark.sampled(2)
def test_an_export_is_printed_whole(tmp_path, kind):
    game = everything_called(TEXT)
    writing.save_as(game, tmp_path / "game")
    game.close()
    assert TEXT in run("export", "game", "--format", kind).stdout


def test_a_ships_name_is_whole_on_its_sheet_in_json_and_in_an_error(tmp_path):
    ship, cutter = tmp_path / "ship.toml", (ROOT / "ships/cutter.toml").read_text("utf-8")
    ship.write_text(cutter.replace("Tern-class cutter", TEXT), "utf-8")
    assert TEXT in run("sheet", ship.name).stdout
    assert TEXT in str(json.loads(run("check", ship.name, "--json").stdout))
    ship.write_text(f'"大和" = 1\n{cutter}', "utf-8")
    assert "大和" in run("check", ship.name).stderr


def test_numpy_can_be_loaded_while_a_shared_game_waits_for_a_line():
    code = """
import sys, time
from bridge.screens.plain.interruptible_stdin import InterruptibleStdin
InterruptibleStdin(print).listen()
while not any(f.f_code.co_name == "_read" for f in sys._current_frames().values()):
    time.sleep(0.01)
import numpy
"""
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE) as process:
        assert process.wait(PATIENCE) == 0

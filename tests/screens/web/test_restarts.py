"""What outlasts a reload, a restart of the server, or its death."""

import asyncio
import os
import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from bridge.battle.edits import Begin
from bridge.content.library import load_scenario
from bridge.game.game import Game
from bridge.host import closing
from bridge.screens.cli import main as cli
from bridge.screens.cli import serve
from bridge.screens.web.bookmark import read_bookmark, write_bookmark
from bridge.screens.web.served import BrowserApp
from bridge.screens.web.server import GameServer
from bridge.storage.saves import reading, save_list, writing
from tests.helpers.driver import SMALL, Driver
from tests.helpers.games import duel, play
from tests.helpers.platforms import needs_pty, shell_words
from tests.helpers.terminals import PATIENCE, in_terminal, sabotaged


def shelved(game):
    """Each is dated after the last, however coarse the file system's clock."""
    writing.save_at_home(game)
    path = writing.path_of(game)
    game.close()
    os.utime(path, (0, len(save_list.newest_first())))
    return path


def fight():
    game = Game.new(load_scenario("duel"), 1, desk=True)
    game.answer(Begin())
    return game


@pytest.fixture
def desk_served(monkeypatch):
    """The save that the first tab of `serve --gm` would open."""
    saves = []

    def run(server, prepare):
        prepare()
        saves.append(read_bookmark(Path(shell_words(server.routes.command)[-1])))

    def start(*scenario):
        assert cli.main(["serve", "--gm", *scenario]) == 0
        return saves[-1]

    monkeypatch.setattr(GameServer, "run", run)
    return start


@pytest.mark.parametrize("scenario", [[], ["duel"]])
def test_a_restart_carries_on_the_fight(desk_served, scenario, capsys):
    path = shelved(fight())
    shelved(duel())
    (save_list.folder() / "damaged.bells").write_text("no save", "utf-8")
    assert desk_served(*scenario) == path
    assert f"Carrying on {reading.read(path).title}" in capsys.readouterr().out
    assert len(save_list.newest_first()) == 3


def test_another_scenario_is_started_and_then_carried_on(desk_served, capsys):
    shelved(fight())
    path = desk_served("landing-party")
    assert (reading.read(path).episode is not None, capsys.readouterr().out) == (True, "")
    assert desk_served("landing-party") == desk_served() == path


def test_after_a_fight_that_is_over_no_older_one_is_dug_up(desk_served):
    ended = fight()
    for key in list(ended.seating.seats):
        ended.reseat(key, duel().seating.of("harrow"))
    earlier = [shelved(fight()), shelved(play(ended))]
    assert ended.over
    assert desk_served("duel") not in earlier


async def test_the_page_is_told_of_unsaved_work_only_while_there_is_some():
    app, links = BrowserApp(), []
    app.open_url = links.append
    async with app.run_test(size=SMALL) as pilot:
        d = Driver(pilot)
        await d.settle()
        await d.choose("Shipyard")
        await d.press("enter")
        await d.choose("Name")
        await d.type("Pike")
        assert links == ["eightbells:unsaved"]
        await d.press("ctrl+s")
        assert links[1:] == ["eightbells:saved"]
        await d.click(d.page.draft.spec.weapons[0].name)
        assert links[2:] == []
        await d.press("x", "escape")
        assert links[2:] == links[:2]


@needs_pty
async def test_unsaved_work_reaches_the_page_through_the_socket():
    with in_terminal("serve", "--port", "0") as window:
        window.wait_for("stops it")
        url, login = re.search(r"(http://\S+)/(\?\S+)", window.last_words).groups()
        async with aiohttp.ClientSession(url) as client, client.ws_connect(f"/ws{login}") as tab:
            shown = b""
            while b"shipyard" not in shown:
                shown += await tab.receive_bytes(timeout=PATIENCE)
            await tab.send_json(["stdin", "\x1b[B" * 8 + "\r" + "\x1b[B" * 3 + "\r\rx"])
            async with asyncio.timeout(PATIENCE):
                while (told := await tab.receive()).type == aiohttp.WSMsgType.BINARY:
                    pass
            link = told.json()[1]["url"]
            assert f'unsaved = url === "{link}"' in await (await client.get(f"/{login}")).text()


def tab_program(bookmark):
    return shell_words(serve.tab_command(cli.build_parser().parse_args(["serve"]), bookmark))[1:]


@needs_pty
def test_a_tabs_program_ends_when_the_servers_pipes_close(tmp_path, home):
    write_bookmark(tmp_path / "bookmark", shelved(fight()))
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(tab_program(tmp_path / "bookmark"), **pipes) as process:
        try:
            shown = b""
            while b"Harrow" not in shown:
                shown += (more := process.stdout.read1())
                assert more, process.stderr.read()
            for pipe in pipes:
                getattr(process, pipe).close()
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()
    assert not (home / "last-error.txt").exists()


@needs_pty
def test_a_fault_in_a_tab_is_told_to_the_server(tmp_path, home):
    write_bookmark(tmp_path / "bookmark", path := shelved(fight()))
    command = sabotaged("bridge.screens.tui.game_pages.page_for", "bridge.screens.web.tab")
    done = subprocess.run([*command, tmp_path / "bookmark"], input=b"", capture_output=True)
    said = done.stderr.decode().splitlines()
    assert (done.returncode, len(said)) == (1, 2), said
    assert said[0].endswith(f"resume {path}")
    assert said[1].endswith(str(home / "last-error.txt"))


def test_commands_for_windows_are_quoted_for_cmd(monkeypatch):
    monkeypatch.setattr(closing, "os", SimpleNamespace(name="nt"))
    line = closing.command_line("resume", r"C:\R&D\Ann's.bells", r"C:\a.bells", "--plain")
    assert line == r"""eightbells resume "C:\R&D\Ann's.bells" C:\a.bells --plain"""

"""An evening in the terminal and in plain mode: the next game, and the turn clock."""

import pytest

from bridge.core import limits
from bridge.host.host import Host
from bridge.screens.cli import main as cli
from bridge.screens.together import server as hosting
from tests.helpers.driver import running
from tests.helpers.games import duel
from tests.helpers.hosts import finish
from tests.helpers.platforms import needs_pty
from tests.helpers.rooms import devices, game_in, serving, until
from tests.helpers.terminals import in_terminal


@pytest.fixture(autouse=True)
def any_free_port(monkeypatch):
    monkeypatch.setattr(hosting, "USUAL_PORT", 0)


async def test_from_a_result_the_host_picks_a_tour_and_the_guests_stay():
    async with running() as host:
        await host.choose("Host a game")
        await host.choose("New battle")
        await host.choose("Start")
        server = host.app.server
        async with devices(server) as connect:
            ana = await connect(name="Ana", stations=["helm"])
            await host.choose("Turn clock")
            await host.choose("45 seconds")
            await host.choose("Begin")
            await host.press("enter")
            await until(lambda: " 0:4" in host.text.splitlines()[0])
            # The same table, at the end of its battle.
            ended = finish(Host(duel())).game
            ended.seating = game_in(server.room).seating
            host.app.play(Host(ended))
            await until(lambda: "Next game" in host.text)
            await host.press("t", "escape")
            assert host.app.server is server
            await host.press("t")
            await host.choose("Tour of duty")
            await host.press("enter")
            await until(lambda: ana.now.kind == "tour")
            assert (host.on, ana.now.lobby.begun, ana.closed) == ("Lobby", False, None)
            assert "45 seconds" in host.text
            await host.choose("Begin")
            await until(lambda: ana.now.decision)


async def test_the_server_wakes_itself_when_the_time_is_up():
    with serving(duel()) as server:
        async with devices(server) as connect:
            ana = await connect(name="Ana", stations=["captain"])
            server.room.set_clock(1)
            server.room.begin()
            await until(lambda: "officers chose the trade" in ana.now.lobby.notice)


def test_a_clock_that_is_too_short_is_refused_with_its_limits(capsys):
    with pytest.raises(SystemExit):
        cli.main(["host", "--plain", "--clock", "3"])
    assert "{} to {}".format(*limits.CLOCK_SECONDS) in capsys.readouterr().err


@needs_pty
def test_a_plain_host_and_a_plain_guest_go_on_to_the_next_game():
    command = "host duel --plain --port 0 --gm --control red=gm"
    with in_terminal(*command.split()) as host:
        host.wait_for("Type begin")
        url = next(word for word in host.shown.decode().split() if word.startswith("http"))
        with in_terminal("join", url, "--plain", "--name", "Ana", "--station", "helm") as ana:
            host.wait_for("helm: Ana")
            host.type("clock 5\n")
            host.wait_for("10 to 600")
            host.type("begin\n")
            host.wait_for("An empty line begins")
            host.type("\n")
            host.wait_for("Suggested:")
            host.type("gm end the battle\n1\n")
            host.wait_for("an empty line leaves")
            host.type("\n")
            ana.wait_for("Your seat is kept")
            host.wait_for("Type next")
            host.type("next no-such-scenario\n")
            host.wait_for("no-such-scenario")
            host.type("next tour\n")
            host.wait_for("Type begin")
            ana.wait_for("Tour of duty")
            host.type("begin\n")
            ana.wait_for("What class of ship")

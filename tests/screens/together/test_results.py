"""Each front end tells its own side's result, and an epilogue knows who is out."""

import pytest

from bridge.battle import orders as o
from bridge.battle.scenario import EpilogueSpec
from bridge.host.host import Host
from bridge.host.players import TABLE
from bridge.screens.together.remote import Remote
from bridge.screens.tui.app import EightBells
from tests.helpers.driver import SMALL, Driver, running
from tests.helpers.games import game_of, go, roll, run
from tests.helpers.rooms import devices, serving
from tests.helpers.table import BEAM, blue, red


def won_by_red(out=(), **more):
    game = go(game_of(blue(fore=0, structure=2), red(), **more), "red", "action")
    game.answer(o.Fire("red", "tactical", "blue", BEAM, "hull"))
    roll(game, 2)
    for station in out:
        game.state.ships["blue"].officers[station].health = 0
    return game


async def test_each_phone_has_its_own_verdict_and_the_display_names_the_winner():
    with serving(won_by_red(red="human")) as server:
        async with devices(server) as connect:
            loser = await connect.phone("Ana", "blue/helm")
            winner, display = await connect.phone("Bo", "red/helm"), await connect("display")
            server.room.hand_over("blue", ["comms"], to_officers=False)
            server.room.begin()
            for device, verdict in [(loser, "DEFEAT"), (winner, "VICTORY"), (display, "RED WINS")]:
                await device.ask(do="look")
                assert f">{verdict}</h2>" in device.html
            assert server.room.snapshot(server.room.keyboard).epilogue.verdict == "DEFEAT"


async def test_a_guests_terminal_has_its_own_verdict_in_both_modes():
    with serving(won_by_red(red="human")) as server:
        server.room.admit("Bo", "red", [])
        server.room.begin()
        said = run("join", server.url, "--plain", "--side", "blue").stdout
        assert ("Defeat." in said, "Victory" in said) == (True, False)
        app = EightBells(Remote(server.url, "Ana", ship="blue"))
        async with app.run_test(size=SMALL) as pilot:
            await (guest := Driver(pilot)).settle()
            assert "DEFEAT" in guest.text
        app.leave_game()


async def test_one_keyboard_is_told_both_results():
    async with running(won_by_red(red="human")) as d:
        assert all(each in d.text for each in ("RED WINS", "Victory for red", "Defeat for blue"))


@pytest.mark.parametrize("own", [None, EpilogueSpec("blue", {"lost": "{captain} leaves last."})])
def test_a_captain_who_is_out_does_not_leave_last(own):
    told = Host(won_by_red(["captain"], epilogue=own)).snapshot(TABLE).epilogue
    notice, _, story = told.story.partition(" is in command. ")
    assert notice.startswith("With The captain officer down, ")
    assert (notice.rpartition(", ")[2] in story, "captain officer" in story) == (True, False)
    assert told.credits[0].text == "The captain officer was carried below."


def test_with_every_officer_out_nobody_leaves_last():
    everyone = game_of().state.ships["blue"].officers
    story = Host(won_by_red(everyone)).snapshot(TABLE).epilogue.story
    assert story.startswith("Nobody on the bridge of blue is left standing")

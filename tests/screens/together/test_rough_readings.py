"""An enemy whose figures the GM does not show is told alike in every front end."""

import pytest

from bridge.present.battle.sentences import ship_sentence
from bridge.screens.together.html.console import pages
from bridge.screens.together.html.console.session import PhoneSession
from bridge.screens.together.remote import Remote
from bridge.screens.tui.app import EightBells
from tests.helpers.desks import begun
from tests.helpers.driver import LARGE, Driver
from tests.helpers.games import go
from tests.helpers.rooms import serving, until
from tests.helpers.table import red


@pytest.mark.parametrize(("structure", "word"), [(2, "crippled"), (None, "intact")])
async def test_its_state_has_the_same_word_and_its_maneuvers_are_unknown(structure, word):
    enemy = red(fore=0, structure=structure) if structure else red(fore=0)
    with serving(go(begun(enemy), "blue", "action")) as server:
        app, room = EightBells(Remote(server.url, "Ana", ["captain", "tactical"])), server.room
        room.begin()
        async with app.run_test(size=LARGE) as pilot:
            terminal = Driver(pilot)
            # The game's beginning, and the answer to a key, both come over the socket.
            await until(lambda: terminal.page.now.decision)
            await terminal.settle()
            await terminal.press("1")
            await until(lambda: "◆?" in terminal.text)
            assert word in terminal.text
        session = PhoneSession(room, room.guests[0].number)
        session.tab = "ships"
        html = pages.seated_page(session)
        app.leave_game()
    assert all(part in html for part in (f"<b>{word}</b>", "<b>down</b>", "<td>unknown</td>"))
    assert ship_sentence(session.now.scene.ships["red"]).endswith(f"Structure {word}.")
    plot = session.ship_decision.instruments["captain"][""]
    assert [each.maneuvers is None for each in plot.order if each.ship == "red"] == [True]

"""What the other seats are told of an officer who has left the bridge."""

import pytest

from bridge.battle import edits as d
from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.battle.scenario import Intruder
from bridge.battle.triggers import Action
from bridge.core.prompts import Roll
from bridge.game import visibility
from bridge.host.players import ONLOOKER
from bridge.screens.together.html.console import pages
from bridge.screens.together.html.console.session import PhoneSession
from bridge.screens.together.html.display.cards import card_rows
from tests.helpers.desks import begun
from tests.helpers.games import go, told
from tests.helpers.hosts import run
from tests.helpers.rooms import seated

ABOARD = ("to", "red"), ("sabotage", "engines")


def test_the_phone_and_the_display_say_where_an_officer_is_until_they_are_back():
    room, *_ = seated(begun(), Ana="tactical", Bo="helm science")
    phone = PhoneSession(room, room.guests[0].number)

    def seen():
        phone.catch_up()
        cards = card_rows(room.snapshot(ONLOOKER).lobby)[0]
        gone = [card.stations for card in cards if card.doing == "off the bridge"]
        return gone, "is aboard a shuttle, and gives no orders here. Tell" in pages.seated_page(
            phone
        )

    going = "tactical", "science", "comms", "Nobody else"
    run(room, "blue: Leave the bridge", *going, "shuttle")
    assert seen() == ([("tactical",), ("comms",)], True)
    run(room, "blue: Come back to the bridge", "All of them")
    assert seen() == ([], False)


@pytest.mark.parametrize("is_ours", [True, False])
def test_the_players_are_told_how_their_own_boarder_fares_and_of_no_other_intruder(is_ours):
    game = go(begun(), "red", "action")
    leave = Action("leave", text="science", ship="blue", details=ABOARD)
    game.answer(d.Act(leave) if is_ours else d.Board("red", Intruder("Spy", "blue", 5, 1, 20)))
    for order in (
        o.Fight("red", "captain", 0),
        o.EndPhase("red", "captain"),
        o.Sabotage("red", "", 0, "engines"),
    ):
        game.answer(order)
        while isinstance(game.prompt, Roll):
            game.record(game.roll(), "program")
    for viewer in (visibility.DISPLAY, visibility.Viewer("blue", limited=True)):
        events = [*visibility.events_for(game.played, game.seating, viewer)]
        found = [type(each) for each in events if isinstance(each, e.IntruderFought | e.Sabotaged)]
        assert found == [e.IntruderFought, e.Sabotaged] * is_ours
        assert any("sabotage" in line.text for line in told(events)) == is_ours

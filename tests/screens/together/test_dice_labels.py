"""Whose dice each box is for."""

import re

from bridge.battle import orders as o
from bridge.screens.together.html.console import pages
from bridge.screens.together.html.console.session import PhoneSession
from tests.helpers.games import game_of, go, roll
from tests.helpers.rooms import seated
from tests.helpers.table import BEAM, blue


def test_a_player_with_two_officers_is_told_whose_rocked_check_each_is():
    game = go(game_of(blue(fore=0)), "red", "action")
    game.answer(o.Fire("red", "tactical", "blue", BEAM, "hull"))
    roll(game, 4)
    game.seating = game.seating.with_typed_dice()
    room, ana, sam = seated(game, Ana="captain helm", Sam="science")
    labels = ["The captain officer (Ana)", "The helm officer (Ana)"]
    assert [line.roller for line in room.snapshot(ana).dice] == labels
    assert [line.roller for line in room.snapshot(sam).dice] == ["Sam"]
    html = pages.seated_page(PhoneSession(room, room.guests[0].number))
    assert re.findall(r"<b>([^<]*)</b>, rocked", html) == labels

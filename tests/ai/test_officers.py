"""Stations left to their officers never steal a player's choice."""

import pytest

from bridge.ai.levels import officers
from bridge.battle.orders import Fire, Recharge, Repair, Speak
from bridge.core.seating import Seat
from bridge.core.terms import STATIONS
from tests.helpers.ai import only, play_phase, traded
from tests.helpers.table import Table, blue, red


def playing(*stations, **more):
    return Seat("human", delegated=tuple(s for s in STATIONS if s not in stations), **more)


def officers_phase(t, seat):
    return play_phase(t, choose=lambda decision: officers.order(decision, seat))


def test_ai_officers_leave_the_players_a_crew_action_each_and_the_speech():
    t = Table(blue(structure=5, fore=0)).go("blue", "action")
    orders = officers_phase(t, playing("engineering", "science"))
    assert {order.officer for order in orders}.isdisjoint({"engineering", "science"})
    assert len(t.blue.tally.acted) == 1
    assert t.allows(Speak, "science")
    assert t.allows(Repair, "engineering", "structure", lift_cap=True)


def test_ai_officers_spend_speech_dice_only_with_a_free_hand():
    def dice_left(seat):
        t = Table(blue(fore=2)).go("blue", "action")
        t.blue.speech_dice = ("captain",) * 4
        officers_phase(t, seat)
        return len(t.blue.speech_dice)

    assert dice_left(playing("helm")) == 4
    assert dice_left(playing("helm", free_hand=True)) == 0


def test_the_captain_bids_neither_the_speech_dice_nor_a_players_courage():
    t = Table(blue(courage={"captain": 0}))
    t.blue.speech_dice = ("helm",) * 5
    boost = officers.order(t.prompt, playing("helm")).boost
    assert (boost.speech, boost.costs_courage) == (0, False)


def test_the_helm_leaves_a_playing_gunner_both_shots():
    t = traded(Table(blue(1, "left"), red(8)), 2, 0)
    assert officers_phase(t, playing("tactical"))
    assert t.blue.maneuvers >= 2


def test_ai_officers_use_what_is_left_once_the_players_are_done():
    t, seat = Table(blue(fore=2)).go("blue", "action"), playing("helm")
    t.blue.speech_dice = ("captain",) * 2
    orders = play_phase(t, choose=lambda decision: officers.last_orders(decision, seat))
    assert only(Recharge, orders)
    assert only(Speak, orders)


def test_the_suggestion_is_for_the_players_own_station():
    t = Table().go("blue", "action")
    assert isinstance(officers.suggestion(t.prompt, playing("tactical")), Fire)


@pytest.mark.parametrize(("courage", "left"), [(1, 1), (0, 0)])
def test_ai_officers_leave_a_crew_action_to_a_prone_player_who_could_stand(courage, left):
    t = Table(blue(structure=5, courage={"comms": courage})).go("blue", "action")
    officers_phase(t.knock_down("blue", "comms"), playing("comms"))
    assert 3 - len(t.blue.tally.acted) == left

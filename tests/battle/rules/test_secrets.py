"""What a side may know of a battle (4.2, 11.4)."""

import pytest

from bridge.battle.orders import Boost, LuckyBreak, Trade
from bridge.battle.rules import secrets
from bridge.battle.scenario import Clue, Intruder, Objective
from bridge.core.records import EVERYONE, GM
from tests.helpers.table import Table, blue, red, ship


def seen(t, viewer):
    t.battle = secrets.view(t.battle, viewer)
    return t


def sealed(dice, **boost):
    t = Table()
    t.blue.speech_dice = ("helm",) * 2
    return t.do(Trade, "captain", dice, boost=Boost(**boost))


@pytest.mark.parametrize("viewer", ["red", EVERYONE])
def test_no_trade_looks_different_from_another(viewer):
    bold = sealed(5, speech=2, insight=True, officer="helm")
    assert seen(bold, viewer).battle == seen(sealed(0), viewer).battle


@pytest.mark.parametrize("viewer", ["blue", GM])
def test_a_side_and_the_gm_see_its_trade(viewer):
    assert seen(sealed(5), viewer).blue.trade.dice == 5


def test_a_view_without_the_trade_is_playable():
    t = seen(sealed(5), "red").do(Trade, "captain", 1)
    assert t.pools == [6, 5]
    assert t.end_turn().battle.turn == 2


SECRETS = {
    "hidden ship": lambda: Table(ship("ghost", "red", hidden=True), red()),
    "arriving ship": lambda: Table(ship("ghost", "blue", arrives=5), blue()),
    "namesake": lambda: Table(blue(), red(hidden=True), red()),
    "intruder to come": lambda: Table(
        blue(intruders=(Intruder("Spy", "red", 4, 1, 3, arrives=5),))
    ),
    "objective about it": lambda: Table(
        red(),
        ship("ghost", "red", hidden=True),
        objectives=(Objective("blue", "defeat", ("ghost",)),),
    ),
    "objective of its side": lambda: Table(
        ship("ghost", "green", arrives=5), objectives=(Objective("green", "survive", turn=9),)
    ),
    "alliance with its side": lambda: Table(
        ship("ghost", "green", arrives=5), allies=(("red", "green"),)
    ),
}


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("viewer", ["blue", "red", EVERYONE])
def test_a_secret_leaves_no_trace(secret, viewer):
    assert seen(SECRETS[secret](), viewer).battle == Table().battle


@pytest.mark.parametrize("secret", SECRETS)
def test_the_gm_sees_everything_and_no_view_changes_the_battle(secret):
    battle = SECRETS[secret]().battle
    before = battle.copy()
    secrets.view(battle, "blue").ships["blue"].boxes["fore"] = 0
    assert secrets.view(battle, GM) == battle == before


def test_an_intruder_stays_friendly_when_its_sides_ships_are_hidden():
    host = blue(intruders=(Intruder("Envoy", "green", 4, 1, 3),))
    t = Table(host, ship("ghost", "green", hidden=True), allies=(("blue", "green"),))
    assert seen(t, "blue").go("blue", "action").step().waiting == ("red", "action")


def test_clues_show_neither_text_nor_number_and_a_lucky_break_stays_playable():
    clues = (Clue("A wake"), Clue("There!", "ghost"))
    t = seen(Table(red(), ship("ghost", "red", hidden=True), clues=clues), "blue")
    assert t.battle == seen(Table(clues=(Clue("Another"),)), "blue").battle
    assert list(t.do(LuckyBreak, "science").end_turn().battle.ships) == ["blue", "red"]

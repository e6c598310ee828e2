"""Section 17: the orders of the house rule full_bridge, and signals."""

import pytest

from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.battle.rules import engine, secrets
from tests.helpers.effects import full_bridge
from tests.helpers.table import BEAM, STARBASE, STERN, TUBE, Table, blue, red, ship

SHOT = o.Fire, "tactical", "red", BEAM, "hull"
REPLY = o.Fire, "tactical", "blue", BEAM, "hull"
ORDERS = [
    (o.Power, "engineering", "weapons"),
    (o.Jam, "science", "red"),
    (o.Predict, "science", "red"),
    (o.Hail, "comms", "red", "cut_in"),
    (o.Hail, "comms", "red", "taunt", TUBE),
    (o.Coordinate, "comms", "friend"),
]


def friend(**more):
    return ship("friend", "blue", 3, "right", **more)


def acting(*ships, who="blue"):
    return full_bridge(*ships).go(who, "action")


@pytest.mark.parametrize("order", ORDERS)
def test_17_only_under_the_house_rule_and_from_its_own_station_or_a_cover(order):
    kind, station, *fields = order
    Table(blue(), friend()).go("blue", "action").refuses("the full bridge", *order)
    t = acting(blue(), friend())
    assert t.allows(*order)
    t.refuses("only .* can do that", kind, "captain", *fields)
    t.knock_down("blue", station).do(kind, "captain", *fields)
    assert t.events(e.Covered) == [e.Covered("blue", "captain", station)]


@pytest.mark.parametrize(("successes", "dice"), [(0, 0), (2, 3), (5, 4)])
def test_17_1_power_to_weapons(successes, dice):
    t = acting().do(o.Power, "engineering", "weapons", roll=successes)
    assert (t.pool(*SHOT), t.fire(0).pool(*SHOT)) == (11 + dice, 11)


def test_17_1_power_to_engines():
    t = acting().do(o.Power, "engineering", "engines", roll=2)
    assert (t.end_turn().blue.maneuvers, t.end_turn().blue.maneuvers) == (5, 2)


@pytest.mark.parametrize(("arc", "left"), [("fore", (3, 1)), ("aft", (0, 0))])
def test_17_1_power_to_shields_blunts_one_hit_on_one_arc(arc, left):
    t = acting().do(o.Power, "engineering", arc, roll=3).go("red", "action")
    assert (t.fire(4).blue.boxes["fore"], t.fire(2).blue.boxes["fore"]) == left


def test_17_what_is_not_used_is_gone_by_the_end_of_the_next_turn():
    t = (
        acting()
        .do(o.Power, "engineering", "weapons", roll=3)
        .do(o.Predict, "science", "red", roll=2)
    )
    assert len(t.end_turn().blue.marks) == 2
    assert t.end_turn().blue.marks == ()


@pytest.mark.parametrize(
    ("to", "successes", "amounts", "out"),
    [
        ("weapons", 3, [8], []),
        ("weapons", 2, [6], ["weapon1"]),
        ("engines", 1, [4], ["engines"]),
        ("aft", 0, [], ["shields"]),
    ],
)
def test_17_1_overload(to, successes, amounts, out):
    t = acting().do(o.Power, "engineering", to, True, roll=successes)
    assert ([m.effects[0].amount for m in t.blue.marks], [*t.blue.conditions]) == (amounts, out)


def test_17_1_an_overload_risks_the_weapon_that_bears():
    t = acting(blue(facing="left")).do(o.Power, "engineering", "weapons", True, roll=0)
    assert t.blue.conditions == {"weapon3": 0}


def test_17_1_a_system_that_is_out_takes_no_power():
    acting(blue(conditions=("shields",))).refuses("is out", o.Power, "engineering", "fore")


@pytest.mark.parametrize(("successes", "dice"), [(1, 2), (4, 5)])
def test_17_2_scan(successes, dice):
    assert acting().do(o.Scan, "science", "red", roll=successes).pool(*SHOT) == 11 + dice


def test_17_2_jam_lasts_out_one_action():
    t = acting(blue(fore=0)).do(o.Jam, "science", "red", roll=1).go("red", "action")
    t.fire(2, "engines").fire(6, "engines").fall()
    assert (t.blue.structure, t.blue.conditions) == (4, {})
    assert t.end_turn().go("red", "action").fire(2, "warp").blue.conditions == {"warp": 0}


def test_17_2_jam_needs_a_success_and_is_against_one_enemy():
    assert acting().do(o.Jam, "science", "red", roll=0).blue.marks == ()
    t = acting(blue(fore=0), red(), ship("other", "red", 7))
    t.do(o.Jam, "science", "red", roll=2).go("other", "action").fire(2, "engines")
    assert t.blue.conditions == {"engines": 0}


def test_17_2_a_ship_that_predicts_seals_last_sees_the_trade_and_gains_dice():
    t = acting().do(o.Predict, "science", "red", roll=2).end_turn()
    assert (t.waiting, engine.other_open_decisions(t.battle)) == (("red", "initiative"), [])
    t.do(o.Trade, "captain", 4)
    assert secrets.view(t.battle, "blue").ships["red"].trade.dice == 4
    assert secrets.view(t.battle, "").ships["red"].trade.dice == 0
    assert t.do(o.Trade, "captain", 0).pools == [10, 2]
    assert t.roll(1, 0).blue.marks == ()


def test_17_2_two_that_predict_see_nothing():
    t = acting().do(o.Predict, "science", "red", roll=2).go("red", "action")
    t.do(o.Predict, "science", "blue", roll=2).end_turn().do(o.Trade, "captain", 4)
    assert secrets.view(t.battle, "red").ships["blue"].trade.dice == 0


@pytest.mark.parametrize(
    ("officer", "margin", "dice"), [("comms", 1, 3), ("comms", 4, 6), ("captain", 4, 2)]
)
def test_17_3_rattle(officer, margin, dice):
    t = acting().do(o.Hail, officer, "red", roll=(margin, 0)).go("red", "action")
    assert t.pool(*REPLY) == 11 - dice


def test_17_3_a_rattle_of_a_ship_that_has_fired_is_as_in_the_book():
    assert acting(who="red").do(o.Hail, "comms", "blue", roll=(4, 0)).blue.rattled.dice == 2


def test_17_3_cut_in_on_a_speech_that_is_made():
    t = acting().do(o.Speak, "comms", points=4).go("red", "action")
    assert len(t.do(o.Hail, "comms", "blue", "cut_in", roll=(4, 1)).blue.speech_next) == 1


def test_17_3_cut_in_on_a_speech_to_come_this_turn_only():
    t = acting().do(o.Hail, "comms", "red", "cut_in", roll=(4, 0)).go("red", "action")
    assert len(t.do(o.Speak, "comms", points=5).red.speech_next) == 3
    t = acting().do(o.Hail, "comms", "red", "cut_in", roll=(2, 0)).end_turn().go("red", "action")
    assert len(t.do(o.Speak, "comms", points=5).red.speech_next) == 5


def test_17_3_cut_in_needs_a_speech_to_spoil():
    acting(who="red").refuses("no Speech", o.Hail, "comms", "blue", "cut_in")
    acting(red(minor=True)).refuses("no Speech", o.Hail, "comms", "red", "cut_in")


def taunted(weapon, *ships):
    t = acting(*ships).do(o.Hail, "comms", "red", "taunt", weapon, roll=(2, 1))
    return t.go("red", "action")


def test_17_3_a_taunt_binds_one_whole_action():
    t = taunted(TUBE, blue(), friend())
    t.refuses("taunted: must fire at blue", o.Fire, "tactical", "friend", TUBE, "hull")
    t.fire(0, weapon=TUBE).refuses("taunted: must fire Tube", *REPLY)
    assert t.end_turn().go("red", "action").allows(*REPLY)


def test_17_3_a_weapon_that_cannot_fire_binds_only_the_target():
    t = taunted(STERN, blue(), friend())
    assert (t.allows(*REPLY), t.allows(o.Fire, "tactical", "friend", BEAM, "hull")) == (True, False)


def test_17_3_a_taunted_ship_cannot_spool():
    t = acting(who="red").do(o.Hail, "comms", "blue", "taunt", BEAM, roll=(1, 0))
    t.end_turn().go("blue", "movement").refuses("Taunted prevents it", o.Spool, "helm")


def test_17_3_coordinate():
    t = acting(blue(), friend()).do(o.Scan, "science", "red", roll=1)
    t.do(o.Coordinate, "comms", "friend", roll=1).fire(0).go("friend", "action")
    assert (t.pool(*SHOT), t.fire(0).pool(*SHOT)) == (13, 8)


@pytest.mark.parametrize(("full", "damage", "health"), [(True, 9, 5), (True, 8, 7), (False, 9, 7)])
def test_17_4_a_station_explodes_on_a_hit_that_scatters(full, damage, health):
    t = Table(rules={"full_bridge": full}).go("blue", "action").fire(damage)
    if t.waiting == "scatter":
        t.roll([1])
    officers = t.fall("helm").red.officers
    assert (officers["helm"].health, officers["comms"].health) == (health, 7)


def test_17_5_signals_are_free_under_any_rules_and_not_listed_for_bots():
    t = Table(blue(), friend())
    assert not any(isinstance(order, o.Signal) for order in t.prompt.legal())
    t.do(o.Signal, "captain", "friend", "attack", "red").do(
        o.Signal, "captain", "friend", "withdraw"
    )
    assert (t["friend"].quarry, t["friend"].recalled, t.waiting) == (
        "red",
        True,
        ("blue", "initiative"),
    )
    t.do(o.Signal, "captain", "friend", "cautious")
    assert (t["friend"].stance, t["friend"].recalled) == ("cautious", False)


def test_17_5_signals_that_make_no_sense():
    t = Table(blue(), friend(spec=STARBASE))
    t.refuses("no such ally", o.Signal, "captain", "red", "withdraw")
    t.refuses("immobile", o.Signal, "captain", "friend", "withdraw")
    t.refuses("not an enemy", o.Signal, "captain", "friend", "attack", "blue")
    silent = Table(blue(conditions=("comms",)), friend())
    silent.refuses("comms are down", o.Signal, "captain", "friend", "cautious")

"""Section 6: Conditions."""

import pytest

from bridge.battle.orders import (
    Escape,
    Fire,
    Hail,
    Move,
    Recharge,
    Repair,
    Scan,
    Speak,
    Spool,
    Trade,
    Turn,
)
from bridge.core.terms import STATIONS
from tests.helpers.table import BEAM, TUBE, Table, blue, red


def with_condition(system, **more):
    return Table(blue(conditions=(system,), **more))


def test_6_a_weapon_cannot_fire_and_the_others_can():
    t = with_condition("weapon1").go("blue", "action")
    t.refuses("knocked out", Fire, "tactical", "red", BEAM, "hull")
    assert t.allows(Fire, "tactical", "red", TUBE, "hull")


def test_6_engines_allow_one_maneuver_in_movement():
    t = with_condition("engines").do(Trade, "captain", 1).go("blue", "movement")
    t.do(Move, "helm", "blue", 1)
    t.refuses("engines", Turn, "helm", "blue")
    t.refuses("engines", Move, "helm", "red", 1)
    t.refuses("engines", Spool, "helm")
    assert t.go("blue", "action").fire(1).fire(1).red.boxes["fore"] == 2


def test_6_engines_cost_two_initiative_dice():
    t = with_condition("engines")
    assert t.pool(Trade, "captain", 0) == 6 - 2
    t.refuses("0 to 4", Trade, "captain", 5)


def test_6_the_shield_generator_stops_recharges_and_shield_repairs():
    t = with_condition("shields", fore=1, aft=1, structure=5).go("blue", "action")
    t.blue.speech_dice = ("captain",)
    for arc in ("fore", "aft"):
        t.refuses("generator", Repair, "engineering", arc)
        t.refuses("generator", Recharge, "captain", arc)
    assert t.allows(Repair, "engineering", "structure")


def test_6_shields_still_absorb_without_their_generator():
    t = Table(red(conditions=("shields",))).go("blue", "action").fire(4)
    assert t.red.structure == 12


def test_6_sensors_cost_two_attack_dice_and_the_scan():
    t = with_condition("sensors").go("blue", "action")
    assert t.pool(Fire, "tactical", "red", BEAM, "hull") == 11 - 2
    t.refuses("sensors", Scan, "science", "red")


@pytest.mark.parametrize("officer", ["captain", "comms"])
def test_6_comms_stop_hails_and_speeches(officer):
    t = with_condition("comms").go("blue", "action")
    t.refuses("comms are down", Hail, officer, "red")
    t.refuses("comms are down", Speak, officer)
    t.refuses("comms are down", Speak, officer, points=2)


def test_6_the_warp_drive_may_be_spooled_but_not_used():
    t = with_condition("warp")
    for turn in (1, 2, 3):
        t.go("blue", "movement", turn).do(Spool, "helm")
    t.go("blue", "action").do(Repair, "engineering", "warp", roll=2)
    assert t.end_turn().blue.status == "withdrawn"


def test_6_a_hull_breach_burns_one_structure_at_the_end_of_each_turn():
    t = with_condition("hull")
    assert t.go("red", "action").blue.structure == 12
    assert t.end_turn().blue.boxes == {"fore": 4, "aft": 3, "structure": 11}
    assert t.end_turn().blue.structure == 10
    t.go("blue", "action").do(Repair, "engineering", "hull", roll=2)
    assert t.end_turn().blue.structure == 10


@pytest.mark.parametrize(
    ("system", "own"),
    [
        ("weapon2", ["tactical"]),
        ("engines", ["helm"]),
        ("shields", ["science"]),
        ("sensors", ["science"]),
        ("comms", ["comms"]),
        ("warp", []),
        ("hull", []),
    ],
)
def test_6_each_systems_own_officer(system, own):
    t = with_condition(system).go("blue", "action")
    assert [officer for officer in STATIONS if t.allows(Escape, officer, system)] == own


def test_6_two_successes_clear_a_condition_across_rolls_and_turns():
    t = with_condition("engines").go("blue", "action")
    t.do(Escape, "helm", "engines", roll=1).do(Repair, "science", "engines", roll=0)
    assert t.blue.conditions == {"engines": 1}
    t.go("blue", "action", turn=2).do(Repair, "engineering", "engines", roll=1)
    assert t.blue.conditions == {}


def test_6_conditions_do_not_stack_and_a_second_wipes_the_progress():
    t = with_condition("sensors", fore=0).go("blue", "action")
    t.do(Escape, "science", "sensors", roll=1).go("red", "action").fire(2, "sensors")
    assert t.blue.conditions == {"sensors": 0}
    assert t.go("blue", "action").pool(Fire, "tactical", "red", BEAM, "hull") == 11 - 2
    assert t.do(Escape, "science", "sensors", roll=2).blue.conditions == {}

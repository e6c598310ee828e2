"""Section 8: crew actions."""

import pytest

from bridge.battle.events import Covered, Improvised
from bridge.battle.orders import (
    Assault,
    Escape,
    Fight,
    Fire,
    Hail,
    Improvise,
    Move,
    Repair,
    Sabotage,
    Scan,
    Speak,
    Trade,
    Treat,
)
from bridge.battle.scenario import Intruder
from bridge.core.terms import STATIONS
from tests.helpers.table import BEAM, Table, blue, crew, red, ship

THUG = Intruder("Thug", "red", pool=6, defence=1, health=3)


def acting(*ships, prone=(), **more):
    return Table(*ships, **more).go("blue", "action").knock_down("blue", *prone)


def attack_pool(t, target="red"):
    return t.pool(Fire, "tactical", target, BEAM, "hull")


def boarded(*intruders, **more):
    return Table(blue(intruders=intruders or (THUG,), **more))


def test_8_1_repair_is_wits_plus_engineering():
    t = acting(blue(fore=0, crew=crew(engineering={"wits": 4, "engineering": 5})))
    assert t.pool(Repair, "engineering", "fore") == 9


@pytest.mark.parametrize("track", ["fore", "aft", "structure"])
@pytest.mark.parametrize(("successes", "boxes"), [(0, 0), (1, 1), (2, 2), (5, 2)])
def test_8_1_a_box_a_success_at_most_two(track, successes, boxes):
    worn = {"fore": 0, "aft": 0, "structure": 1}
    t = acting(blue(**worn)).do(Repair, "engineering", track, roll=successes)
    assert t.blue.boxes == worn | {track: worn[track] + boxes}


def test_8_1_a_maneuver_paid_before_the_roll_lifts_the_cap_as_a_ship_action():
    t = Table(blue(structure=1)).do(Trade, "captain", 2).go("blue", "action")
    assert t.do(Repair, "engineering", "structure", lift_cap=True).blue.maneuvers == 3
    assert t.roll(5).blue.structure == 6
    t.fire(0).refuses("no ship actions", Fire, "tactical", "red", BEAM, "hull")


def test_8_1_the_cap_is_not_lifted_without_a_maneuver():
    t = acting(blue(structure=1))
    t.blue.maneuvers = 0
    t.refuses("no Maneuvers", Repair, "engineering", "structure", lift_cap=True)


def test_8_1_a_repair_restores_no_more_than_was_lost():
    t = acting(blue(fore=3)).do(Repair, "engineering", "fore", lift_cap=True, roll=5)
    assert t.blue.boxes["fore"] == 4
    t.refuses("undamaged", Repair, "science", "fore")
    t.refuses("working", Repair, "science", "engines")


def test_8_1_each_qualified_officer_repairs_once_a_turn():
    t = acting(blue(structure=1))
    qualified = [officer for officer in STATIONS if t.allows(Repair, officer, "structure")]
    assert qualified == ["engineering", "science"]
    t.do(Repair, "engineering", "structure", roll=2)
    t.refuses("already acted", Repair, "engineering", "structure")
    assert t.do(Repair, "science", "structure", roll=2).blue.structure == 5


def test_8_1_a_repair_works_on_one_condition_and_restores_no_boxes():
    t = acting(blue(structure=5, conditions=("hull", "warp")))
    t.refuses("no cap", Repair, "engineering", "hull", lift_cap=True)
    t.do(Repair, "engineering", "hull", roll=5)
    assert (t.blue.conditions, t.blue.structure) == ({"warp": 0}, 5)


@pytest.mark.parametrize(
    ("officer", "system", "skill"),
    [
        ("tactical", "weapon1", "tactics"),
        ("helm", "engines", "helm_control"),
        ("science", "shields", "science"),
        ("comms", "comms", "persuasion"),
    ],
)
def test_8_2_the_own_officer_rolls_wits_plus_their_station_skill(officer, system, skill):
    t = acting(blue(conditions=(system,), crew=crew(**{officer: {"wits": 4, skill: 5}})))
    assert t.do(Escape, officer, system).pools == [9]
    assert t.roll(2).blue.conditions == {}
    t.refuses("already acted", Improvise, officer, "Rest", 1)


def test_8_3_a_cover_fires_both_shots_with_their_own_dice_for_one_crew_action():
    t = acting(prone=["tactical"])
    assert t.pool(Fire, "captain", "red", BEAM, "hull") == 2 + 2 + 5
    assert t.pool(Fire, "helm", "red", BEAM, "hull") == 2 - 3 + 5
    t.fire(1, by="captain")
    t.refuses("has covered", Fire, "helm", "red", BEAM, "hull")
    assert t.fire(1, by="captain").red.boxes["fore"] == 2
    assert t.events(Covered) == [Covered("blue", "captain", "tactical")]
    t.refuses("already acted", Hail, "captain", "red")
    t.do(Scan, "science", "red", roll=0).do(Hail, "comms", "red", roll=(0, 0))
    t.refuses("no crew actions", Improvise, "helm", "Whistle", 2)


def test_8_3_a_cover_needs_a_crew_action():
    t = acting(prone=["tactical"]).do(Hail, "captain", "red", roll=(0, 0))
    t.refuses("already acted", Fire, "captain", "red", BEAM, "hull")


def test_8_3_a_cover_is_the_shots_or_the_crew_action_not_both():
    worn = blue(conditions=("weapon2",))
    t = acting(worn, prone=["tactical"]).do(Escape, "captain", "weapon2", roll=0)
    t.refuses("shots or the crew action", Fire, "captain", "red", BEAM, "hull")
    t.refuses("has covered", Fire, "helm", "red", BEAM, "hull")
    t = acting(worn, prone=["tactical"]).fire(0, by="captain")
    t.refuses("already acted", Escape, "captain", "weapon2")
    t.refuses("has covered", Escape, "helm", "weapon2")


def test_8_3_a_cover_takes_the_stations_crew_action_once():
    t = acting(prone=["science"])
    assert t.do(Scan, "tactical", "red").pools == [3 - 3]
    t.roll(1).refuses("has covered", Scan, "captain", "red")


def test_8_3_a_hail_may_be_covered():
    t = acting(prone=["comms"]).do(Hail, "helm", "red", roll=(0, 0))
    t.do(Hail, "captain", "red", roll=(0, 0))
    assert t.events(Covered) == [Covered("blue", "helm", "comms")]


def test_8_3_a_cover_lasts_for_one_action_phase():
    t = acting(prone=["tactical"]).fire(0, by="captain").go("blue", "action", turn=2)
    t.refuses("only .* can do that", Fire, "captain", "red", BEAM, "hull")


def test_8_3_a_prone_helm_is_covered_in_action_but_not_in_movement():
    t = Table(blue(conditions=("engines",))).knock_down("blue", "helm").go("blue", "movement")
    t.refuses("helm", Move, "captain", "blue", 1)
    assert t.go("blue", "action").pool(Escape, "engineering", "engines") == 3 - 1


@pytest.mark.parametrize(("successes", "dice"), [(0, 0), (1, 1), (2, 2), (4, 2)])
def test_8_4_a_scan_adds_up_to_two_dice_to_the_next_attack(successes, dice):
    t = acting(blue(crew=crew(science={"intelligence": 4})))
    t.refuses("only .* can do that", Scan, "captain", "red")
    assert t.do(Scan, "science", "red").pools == [4 + 3]
    assert attack_pool(t.roll(successes)) == 11 + dice
    assert attack_pool(t.fire(0)) == 11


def test_8_4_a_scan_is_for_that_enemy_only():
    t = acting(blue(), red(), ship("other", "red", 7)).do(Scan, "science", "red", roll=2)
    assert attack_pool(t, "other") == 11
    assert attack_pool(t.fire(0, at="other")) == 13


def test_8_4_a_scan_lasts_this_turn_and_the_next():
    t = acting().do(Scan, "science", "red", roll=2)
    assert [attack_pool(t.go("blue", "action", turn)) for turn in (2, 3)] == [13, 11]


@pytest.mark.parametrize(("first", "second"), [(2, 2), (2, 1), (1, 2), (2, 0)])
def test_8_4_scans_do_not_stack(first, second):
    t = acting().do(Scan, "science", "red", roll=first)
    assert attack_pool(t.go("blue", "action", 2).do(Scan, "science", "red", roll=second)) == 13


def test_8_5_captain_or_comms_roll_presence_and_persuasion_against_resolve_and_composure():
    t = acting(red(crew=crew(captain={"resolve": 5, "composure": 4})))
    assert [officer for officer in STATIONS if t.allows(Hail, officer, "red")] == [
        "captain",
        "comms",
    ]
    t.refuses("rattle or", Hail, "comms", "red", "insult")
    assert t.do(Hail, "captain", "red").pools == [3 + 2, 5 + 4]


@pytest.mark.parametrize(("roll", "lost"), [((1, 2), 0), ((2, 2), 0), ((3, 2), 1), ((6, 1), 2)])
def test_8_5_a_rattle_takes_up_to_two_dice_off_the_next_attack(roll, lost):
    t = acting().do(Hail, "comms", "red", "rattle", roll=roll).go("red", "action")
    assert attack_pool(t, "blue") == 11 - lost
    assert attack_pool(t.fire(0), "blue") == 11


def test_8_5_a_rattle_does_not_stack_and_lasts_this_turn_and_the_next():
    t = acting().do(Hail, "comms", "red", roll=(2, 0)).do(Hail, "captain", "red", roll=(1, 0))
    assert [attack_pool(t.go("red", "action", turn), "blue") for turn in (1, 2, 3)] == [9, 9, 11]


def test_8_5_surrender_is_demanded_of_a_ship_with_morale_and_half_its_structure_or_less():
    demand = (Hail, "comms", "red", "surrender")
    acting(red(structure=1)).refuses("will not surrender", *demand)
    acting(red(structure=7, morale=3)).refuses("over half", *demand)
    assert acting(red(structure=6, morale=3)).allows(*demand)


def test_8_5_each_net_success_takes_one_morale_and_at_0_the_ship_surrenders():
    t = acting(red(structure=6, morale=4))
    t.do(Hail, "comms", "red", "surrender", roll=(4, 1))
    t.do(Hail, "captain", "red", "surrender", roll=(0, 2))
    assert (t.red.morale, t.red.rattled) == (1, None)
    t.go("blue", "action", 2).do(Hail, "comms", "red", "surrender", roll=(5, 0))
    assert (t.red.morale, t.red.status, t.prompt.winners) == (0, "surrendered", ("blue",))


def test_8_6_a_fight_is_dexterity_plus_combat_less_defence_and_a_success_takes_one_health():
    t = boarded(crew=crew(helm={"dexterity": 4, "combat": 3})).go("blue", "action")
    assert t.do(Fight, "helm", 0).pools == [4 + 3 - 1]
    assert t.roll(2).blue.intruders[0].health == 1
    assert t.do(Fight, "captain", 0, roll=4).blue.intruders[0].health == 0
    t.refuses("no such intruder", Fight, "comms", 0)
    assert t.step().waiting == ("red", "action")


@pytest.mark.parametrize(("wits", "dexterity"), [(5, 3), (3, 5)])
def test_8_6_defence_is_the_lower_of_wits_and_dexterity_and_health_is_stamina_plus_5(
    wits, dexterity
):
    t = boarded(crew=crew(helm={"wits": wits, "dexterity": dexterity, "stamina": 4}))
    assert t.go("blue", "intruders").do(Assault, "helm", 0).pools == [6 - 3]
    assert t.roll(2).step().blue.officers["helm"].health == 4 + 5 - 2


def test_8_6_each_intruder_acts_once_a_turn():
    t = boarded(THUG, THUG).go("blue", "intruders").do(Assault, "helm", 0, roll=0)
    t.refuses("cannot act", Sabotage, "", 0, "warp")
    assert t.do(Assault, "helm", 1, roll=0).waiting == ("red", "action")
    assert t.go("blue", "intruders").allows(Assault, "helm", 0)


def test_8_6_sabotage_needs_two_successes_on_one_roll():
    t = boarded(THUG, THUG, THUG).go("blue", "intruders")
    assert t.do(Sabotage, "", 0, "warp").pools == [6]
    assert t.roll(1).do(Sabotage, "", 1, "warp", roll=1).blue.conditions == {}
    assert t.do(Sabotage, "", 2, "warp", roll=2).blue.conditions == {"warp": 0}


def test_8_6_intruders_come_aboard_on_their_turn():
    t = boarded(Intruder("Late", "red", 6, 1, 3, arrives=2))
    assert t.go("blue", "intruders").battle.turn == 2


def test_8_6_an_allys_people_aboard_are_not_opponents():
    guest = Intruder("Guest", "green", 6, 1, 3)
    t = acting(blue(intruders=(guest,)), ship("friend", "green"), allies=(("blue", "green"),))
    t.refuses("no such intruder", Fight, "captain", 0)
    assert t.step().waiting == ("friend", "action")


def test_8_6_at_health_0_the_station_passes_to_the_officer_best_at_its_skill():
    t = boarded(crew=crew(comms={"tactics": 4})).go("blue", "intruders")
    t.do(Assault, "tactical", 0, roll=9).step().go("blue", "action")
    assert t.blue.officers["tactical"].health == 0
    shot = ("red", BEAM, "hull")
    assert [officer for officer in STATIONS if t.allows(Fire, officer, *shot)] == ["comms"]
    assert t.pool(Fire, "comms", *shot) == 2 + 4 + 5
    assert t.fire(0, by="comms").allows(Hail, "comms", "red")
    t.refuses("out of the battle", Speak, "tactical")
    t.go("blue", "intruders").refuses("no such officer", Assault, "tactical", 0)


def test_8_6_successors_trade_steer_and_resist():
    heirs = crew(comms={"leadership": 1, "resolve": 5}, science={"helm_control": 2})
    t = Table(blue(crew=heirs, health={"captain": 0, "helm": 0}))
    assert t.pool(Trade, "comms", 0) == 2 + 1
    assert t.go("blue", "movement").allows(Move, "science", "blue", 1)
    assert t.go("red", "action").do(Hail, "comms", "blue").pools == [6, 5 + 2]


def test_8_6_a_ship_with_no_officer_left_is_captured_and_its_intruders_leave_play():
    host = blue(intruders=(THUG, THUG), health=dict.fromkeys(STATIONS, 0) | {"helm": 1})
    t = Table(host, ship("second", "blue")).go("blue", "intruders")
    t.do(Assault, "helm", 0, roll=1).step()
    assert (t.blue.status, t.waiting) == ("captured", ("second", "action"))


@pytest.mark.parametrize(
    ("health", "successes", "after"), [(1, 0, 1), (1, 1, 2), (1, 4, 3), (6, 2, 7)]
)
def test_8_7_treating_restores_one_health_a_success_up_to_two(health, successes, after):
    t = acting(blue(health={"helm": health}))
    assert t.do(Treat, "science", "helm").pools == [3 + 2]
    assert t.roll(successes).blue.officers["helm"].health == after


def test_8_7_the_patient_is_hurt_but_not_out():
    t = acting(blue(health={"helm": 0}))
    t.refuses("out of the battle", Treat, "science", "helm")
    t.refuses("not hurt", Treat, "science", "captain")
    t.refuses("no such officer", Treat, "science", "cook")


def test_8_8_something_else_is_named_rolled_and_logged():
    t = acting()
    t.refuses("empty", Improvise, "helm", " ", 4)
    t.refuses("control character", Improvise, "helm", "\x1b[2J", 4)
    t.refuses("100 dice", Improvise, "helm", "Vent the plasma", 101)
    assert t.do(Improvise, "helm", "Vent the plasma", 4).pools == [4]
    assert t.roll(3).events(Improvised) == [Improvised("blue", "helm", "Vent the plasma", 3)]

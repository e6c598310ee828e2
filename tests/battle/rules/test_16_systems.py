"""Section 16: a class's own systems, and each bundled kind."""

import pytest
from attrs import evolve

from bridge.battle import events as e
from bridge.battle import orders as o
from tests.helpers.effects import cutter_with_system, terrain
from tests.helpers.table import BEAM, TUBE, Table, blue, red

KEY = "system1"


def acting(kind, *others, band=3, **more):
    return Table(blue(band, spec=cutter_with_system(kind)), *others, **more).go("blue", "action")


@pytest.mark.parametrize(
    ("rules", "works"), [({}, False), ({"systems": True}, True), ({"full_bridge": True}, True)]
)
def test_16_a_bundled_classs_system_waits_for_the_house_rule(rules, works):
    spec = evolve(cutter_with_system("cloak"), optional=True, idle=True)
    t = Table(blue(spec=spec), rules=rules).go("blue", "action")
    assert t.allows(o.Use, "science", KEY) == works
    assert t.go("red", "action").allows(o.Fire, "tactical", "blue", BEAM, KEY) == works


def test_16_1_a_called_shot_knocks_it_out_and_its_station_restores_it():
    t = Table(red(spec=cutter_with_system("cloak"), fore=0)).go("blue", "action").fire(2, KEY)
    t.go("red", "action").refuses("knocked out", o.Use, "science", KEY)
    t.refuses("only .* can do that", o.Escape, "helm", KEY)
    assert t.do(o.Escape, "science", KEY, roll=2).red.conditions == {}


def test_16_1_its_condition_ends_what_it_was_doing():
    t = acting("cloak").do(o.Use, "science", KEY, roll=1).go("red", "action")
    t.do(o.Scan, "science", "blue", roll=3).fire(2, KEY)
    assert t.blue.marks == ()


@pytest.mark.parametrize(("conditions", "shield"), [((), 2), ((KEY,), 0)])
def test_16_2_point_defence_is_always_on_while_it_works(conditions, shield):
    t = Table(red(spec=cutter_with_system("point_defence"), conditions=conditions)).go(
        "blue", "action"
    )
    assert t.fire(1, weapon=TUBE).red.boxes["fore"] == shield
    t.go("red", "action").refuses("no such system to use", o.Use, "tactical", KEY)


def test_16_2_using_it_is_its_stations_crew_action():
    t = acting("cloak")
    t.refuses("only .* can do that", o.Use, "helm", KEY)
    assert t.pool(o.Use, "science", KEY) == 6
    assert t.do(o.Use, "science", KEY, roll=0).blue.tally.acted == ("science",)
    assert t.end_turn().go("blue", "action").allows(o.Use, "science", KEY)


def test_16_2_it_may_take_a_ship_action_too():
    t = Table(blue(spec=cutter_with_system("cloak", ship_action=True))).go("blue", "action")
    assert t.do(o.Use, "science", KEY, roll=0).blue.maneuvers == 1


def test_16_the_cloak_lasts_two_turns_and_must_be_dropped_for_one():
    t = acting("cloak").do(o.Use, "science", KEY, roll=1)
    assert t.blue.last_seen
    assert t.end_turn().blue.last_seen
    assert not t.end_turn().blue.last_seen
    t.go("blue", "action").refuses("not ready until turn 4", o.Use, "science", KEY)
    assert t.end_turn().go("blue", "action").allows(o.Use, "science", KEY)


def test_16_a_tractor_beam_draws_and_holds():
    t = acting("tractor_beam").do(o.Use, "engineering", KEY, "red", roll=2)
    assert t.red.band == 6
    t.end_turn().go("red", "movement").refuses("Tractor beam", o.Spool, "helm")
    t.do(o.Turn, "helm", "red").refuses("Tractor beam", o.Turn, "helm", "red")
    assert t.end_turn().red.marks == ()


def test_16_range_and_successes():
    acting("tractor_beam", band=1).refuses("needs range 1-5", o.Use, "engineering", KEY, "red")
    assert acting("tractor_beam").do(o.Use, "engineering", KEY, "red", roll=0).red.marks == ()


def test_16_a_mine_layer_sows_its_own_band_three_times_and_is_spared():
    t = acting("mine_layer").do(o.Use, "tactical", KEY, roll=1).end_turn().go("blue", "action")
    t.refuses("already in this band", o.Use, "tactical", KEY)
    for _ in range(2):
        t.end_turn().go("blue", "movement").do(o.Move, "helm", "blue", 1).go("blue", "action")
        t.do(o.Use, "tactical", KEY, roll=1)
    t.end_turn().go("blue", "movement").do(o.Move, "helm", "blue", -1)
    t.go("red", "movement").do(o.Move, "helm", "red", -1).do(o.Move, "helm", "red", -1)
    assert [each.first for each in t.battle.terrain] == [3, 4]
    assert [hit.ship for hit in t.events(e.Hit)] == ["red"]
    t.go("blue", "action").refuses("no uses left", o.Use, "tactical", KEY)


def test_16_3_a_leap_passes_over_the_bands_between():
    t = acting("short_jump", terrain=(terrain("mines", 4),))
    t.refuses("too far", o.Use, "helm", KEY, bands=3)
    t.refuses("not how it is used", o.Use, "helm", KEY)
    assert (t.do(o.Use, "helm", KEY, bands=2, roll=2).blue.band, t.events(e.Hit)) == (5, [])


def test_16_3_a_system_with_two_leaps_lands_where_it_was_ordered_to():
    (jump,) = cutter_with_system("short_jump").special
    twice = evolve(jump, mark=evolve(jump.mark, effects=jump.mark.effects * 2))
    t = acting("short_jump")
    t.blue.spec = evolve(t.blue.spec, special=(twice,))
    assert t.do(o.Use, "helm", KEY, bands=-2, roll=2).blue.band == 1


def test_16_3_a_ram_hurts_both_and_enters_each_band():
    t = acting("ramming_prow", band=5, terrain=(terrain("asteroids", 6),))
    t.do(o.Use, "helm", KEY, "red", roll=2)
    assert (t.blue.band, t.blue.boxes["fore"], t.red.boxes["fore"]) == (7, 0, 1)


def boarded(who="comms"):
    t = acting("transporters", red(fore=0), band=5)
    return t.do(o.Use, "engineering", KEY, "red", boarder=who, aim="engines", roll=1)


def test_16_4_transporters_need_a_fallen_shield_and_an_operator():
    order = o.Use, "engineering", KEY, "red", 0
    acting("transporters", band=5).refuses("fore shield is up", *order, "comms", "engines")
    t = acting("transporters", red(fore=0), band=5)
    t.refuses("cannot also board", *order, "engineering", "engines")


def test_16_4_a_boarder_leaves_an_empty_station_and_uses_their_own_sheet():
    t = boarded()
    t.refuses("aboard the enemy", o.Hail, "comms", "red")
    t.refuses("aboard the enemy", o.Speak, "comms")
    (boarder,) = t.red.intruders
    assert (boarder.health, boarder.defence, boarder.target) == (7, 2, "engines")
    t.go("red", "intruders")
    assert (t.pool(o.Sabotage, "", 0, "engines"), t.pool(o.Assault, "helm", 0)) == (5, 1)


def test_16_4_a_boarder_comes_back_with_their_wounds():
    t = boarded().go("red", "action").do(o.Fight, "helm", 0, roll=3)
    t.end_turn().end_turn()
    assert t.blue.officers["comms"].away
    officer = t.end_turn().blue.officers["comms"]
    assert (officer.away, officer.health, t.red.intruders[0].health) == (0, 4, 0)


def test_16_4_a_boarder_who_is_beaten_is_out():
    t = boarded().go("red", "action").do(o.Fight, "helm", 0, roll=7)
    assert t.events(e.OfficerOut) == [e.OfficerOut("blue", "comms")]


def test_16_thrusters_spoil_one_shot():
    t = acting("thrusters").do(o.Use, "helm", KEY, roll=2).go("red", "action")
    shot = o.Fire, "tactical", "blue", BEAM, "hull"
    assert (t.pool(*shot), t.fire(0).pool(*shot)) == (7, 11)


def test_16_capacitors_charge_one_beam():
    t = acting("capacitors").do(o.Use, "tactical", KEY, roll=1)
    assert t.fire(0, weapon=TUBE).pool(o.Fire, "tactical", "red", BEAM, "hull") == 15
    assert t.fire(0).blue.marks == ()


def test_16_discord_silences():
    t = acting("discord").do(o.Use, "comms", KEY, "red", roll=2).go("red", "action")
    t.refuses("Discord prevents it", o.Speak, "captain")


def test_16_ink_covers_its_band_for_two_turns():
    t = acting("ink").do(o.Use, "science", KEY, roll=1).go("red", "action")
    assert t.pool(o.Fire, "tactical", "blue", BEAM, "hull") == 9
    assert t.end_turn().end_turn().battle.terrain == ()


def test_16_armour_soaks_beams():
    t = Table(red(spec=cutter_with_system("armour"))).go("blue", "action").fire(1)
    assert (t.red.boxes["fore"], t.fire(3).red.boxes["fore"]) == (4, 2)

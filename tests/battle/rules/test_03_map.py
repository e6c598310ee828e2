"""Section 3: the map."""

import pytest

from bridge.battle.events import Hit, PhaseBegan
from bridge.battle.orders import Fire, Hail, Move, Scan, Turn
from tests.helpers.table import BEAM, STERN, TUBE, Table, blue, red, ship


@pytest.mark.parametrize(("band", "other", "off"), [(1, 8, 3), (8, 1, 3), (2, 6, 0), (5, 5, 3)])
def test_3_1_range_is_the_difference_of_bands(band, other, off):
    t = Table(blue(band, "right" if band <= other else "left"), red(other)).go("blue", "action")
    assert t.pool(Fire, "tactical", "red", BEAM, "hull") == 11 - 2 * off


@pytest.mark.parametrize(
    ("mine", "theirs", "bears", "hit"),
    [
        ((3, "right"), (6, "left"), BEAM, "fore"),
        ((3, "right"), (6, "right"), BEAM, "aft"),
        ((3, "left"), (6, "left"), STERN, "fore"),
        ((3, "left"), (6, "right"), STERN, "aft"),
        ((6, "left"), (3, "right"), BEAM, "fore"),
        ((6, "left"), (3, "left"), BEAM, "aft"),
        ((6, "right"), (3, "right"), STERN, "fore"),
        ((6, "right"), (3, "left"), STERN, "aft"),
    ],
)
def test_3_2_facing_decides_the_arcs(mine, theirs, bears, hit):
    t = Table(blue(*mine), red(*theirs)).go("blue", "action")
    t.refuses("arc does not bear", Fire, "tactical", "red", BEAM + STERN - bears, "hull")
    t.fire(1, weapon=bears)
    assert [track for track in t.red.boxes if t.red.missing(track)] == [hit]


def test_3_3_ships_share_a_band_and_pass():
    t = Table(red(band=4)).go("blue", "movement")
    assert t.do(Move, "helm", "blue", 1).blue.band == 4
    assert t.do(Move, "helm", "blue", 1).blue.band == 5


def test_3_3_nothing_moves_off_the_map():
    t = Table(blue(band=1), red(band=8)).go("blue", "movement")
    t.refuses("off the map", Move, "helm", "blue", -1)
    t.refuses("off the map", Move, "helm", "red", 1)


@pytest.mark.parametrize("mine", ["left", "right"])
@pytest.mark.parametrize("theirs", ["left", "right"])
def test_3_3_at_range_0_both_arcs_bear(mine, theirs):
    t = Table(blue(4, mine), red(4, theirs)).go("blue", "action")
    t.fire(1, weapon=BEAM).fire(1, weapon=STERN)
    assert [hit.arc for hit in t.events(Hit)] == ["aft" if mine == theirs else "fore"] * 2


def test_3_4_ships_do_not_block_fire():
    t = Table(blue(), ship("screen", "red", band=5), red()).go("blue", "action")
    assert t.pool(Fire, "tactical", "red", BEAM, "hull") == 11
    t.fire(2, at="red")
    assert (t.red.boxes["fore"], t["screen"].boxes["fore"]) == (2, 4)


@pytest.mark.parametrize("side", ["blue", "green"])
def test_3_4_allies_and_ships_of_one_side_are_not_opponents(side):
    t = Table(blue(), ship("friend", side), allies=(("blue", "green"),)).go("blue", "movement")
    t.refuses("not an enemy", Turn, "helm", "friend")
    t.go("blue", "action").refuses("not an enemy", Fire, "tactical", "friend", BEAM, "hull")


def test_3_4_a_ship_that_is_out_stays_on_the_map_inert():
    t = Table(ship("wreck", "red", 6, fore=0, structure=1), blue(), red())
    t.go("blue", "action").fire(1, "engines", at="wreck")
    t.refuses("out of the fight", Fire, "tactical", "wreck", TUBE, "hull")
    t.refuses("out of the fight", Scan, "science", "wreck")
    t.refuses("out of the fight", Hail, "comms", "wreck")
    t.end_turn().log.clear()
    t.go("blue", "movement").refuses("out of the fight", Move, "helm", "wreck", 1)
    t.end_turn()
    assert {phase.ship for phase in t.events(PhaseBegan)} == {"blue", "red"}
    assert t["wreck"].band == 6

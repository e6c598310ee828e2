"""Section 15: the six bundled kinds of terrain."""

import pytest

from bridge.battle import orders as o
from tests.helpers.effects import terrain
from tests.helpers.table import BEAM, STARBASE, TUBE, Table, blue, red

SHOT = o.Fire, "tactical", "red", BEAM, "hull"


def table(kind, bands, *ships):
    return Table(*ships, terrain=(terrain(kind, bands),))


@pytest.mark.parametrize(
    ("bands", "dice", "structure"), [(3, 9, 12), (7, 9, 11), ("1-8", 9, 11), ("4-6", 11, 12)]
)
def test_15_nebula(bands, dice, structure):
    t = table("nebula", bands).go("blue", "action")
    assert (t.pool(*SHOT), t.fire(1).red.structure) == (dice, structure)


def test_15_asteroids_hurt_a_ship_that_is_pushed_in_and_then_cover_it():
    t = table("asteroids", 6).go("blue", "movement").do(o.Move, "helm", "red", -1)
    assert (t.red.boxes["fore"], t.go("blue", "action").pool(*SHOT)) == (2, 9)
    assert t.go("red", "action").pool(o.Fire, "tactical", "blue", BEAM, "hull") == 11


def test_15_mines_are_gone_from_the_band_where_they_go_off():
    t = table("mines", "4-6", red(band=4)).go("blue", "movement").do(o.Move, "helm", "red", 1)
    assert t.red.boxes == {"fore": 4, "aft": 0, "structure": 11}
    assert [(each.first, each.last) for each in t.battle.terrain] == [(4, 4), (6, 6)]


def test_15_mines_wait_while_a_ship_has_been_struck_this_turn():
    t = table("mines", "5-6").go("blue", "movement")
    t.do(o.Move, "helm", "red", -1).do(o.Move, "helm", "red", -1)
    assert (t.red.structure, [each.first for each in t.battle.terrain]) == (12, [5])


def test_15_a_gravity_well_draws_every_ship_and_then_hurts_those_in_it():
    t = table("gravity_well", 6).end_turn()
    assert (t.blue.band, t.blue.boxes["aft"], t.red.band, t.red.boxes["aft"]) == (4, 3, 6, 0)
    assert (t.end_turn().red.band, t.red.structure) == (6, 9)


def test_15_nothing_draws_an_immobile_ship():
    assert table("gravity_well", 6, red(spec=STARBASE)).end_turn().red.band == 7


def test_15_corona():
    t = table("corona", "1-3", blue(aft=0)).end_turn()
    assert (t.blue.boxes, t.red.boxes["fore"]) == ({"fore": 3, "aft": 0, "structure": 12}, 4)


def test_15_debris():
    t = table("debris", "4-7").go("blue", "movement").do(o.Turn, "helm", "red")
    t.refuses("needs 2 Maneuvers", o.Move, "helm", "blue", 1)
    t.go("blue", "action").refuses("Debris stops missiles", o.Fire, "tactical", "red", TUBE, "hull")

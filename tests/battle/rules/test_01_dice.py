"""Section 1: dice."""

import pytest

from bridge.battle.orders import Boost, Escape, Fight, Fire, Hail, Repair, Scan, Trade, Treat
from bridge.battle.scenario import Intruder
from bridge.core.dice import Rolled
from tests.helpers.table import BEAM, TUBE, Table, blue, crew, red


def one_die_shot():
    """Intelligence 1 + Tactics 2, and a missile one band short of its range."""
    gunner = crew(tactical={"intelligence": 1, "tactics": 2})
    return Table(blue(band=4, crew=gunner)).go("blue", "action")


def last_roll(t):
    return t.events(Rolled)[-1]


def test_1_1_a_pool_is_attribute_plus_skill_plus_modifiers():
    t = Table(blue(crew=crew(tactical={"intelligence": 4, "tactics": 2}))).go("blue", "action")
    assert t.pool(Fire, "tactical", "red", BEAM, "hull") == 4 + 2 + 5


def test_1_1_eights_nines_and_tens_succeed_and_ones_cancel_nothing():
    t = Table().go("blue", "action")
    t.fire([8, 9, 10, 7, 1, 1, 1, 1, 2, 3, 4, 5])
    assert t.red.boxes["fore"] == 4 - 3


def test_1_1_each_ten_adds_a_die_without_limit():
    t = one_die_shot().fire([10] * 30 + [8], weapon=TUBE)
    assert last_roll(t).successes == 31


@pytest.mark.parametrize(("successes", "exceptional"), [(4, False), (5, True), (6, True)])
def test_1_1_five_successes_are_exceptional(successes, exceptional):
    t = Table().go("blue", "action").do(Scan, "science", "red", roll=successes)
    assert last_roll(t).exceptional == exceptional


def test_1_2_modifiers_are_summed_before_the_pool_is_judged():
    t = Table(blue(band=4, crew=crew(tactical={"intelligence": 4, "tactics": 0})))
    t.go("blue", "action").blue.speech_dice = ("captain",) * 2
    shot = (Fire, "tactical", "red", TUBE, "hull")
    assert t.pool(*shot, boost=Boost(speech=2)) == 1 - 2 + 2
    t.do(*shot, boost=Boost(speech=2), roll=[8])
    assert t.red.boxes["fore"] == 0


@pytest.mark.parametrize(("intelligence", "pool"), [(5, 0), (2, -3)])
@pytest.mark.parametrize(("faces", "successes"), [([8], 0), ([9], 0), ([10, 10, 9], 2)])
def test_1_2_an_empty_pool_rolls_a_chance_die(intelligence, pool, faces, successes):
    t = Table(blue(band=4, crew=crew(tactical={"intelligence": intelligence, "tactics": 0})))
    t.go("blue", "action").do(Fire, "tactical", "red", TUBE, "hull")
    assert t.pools == [pool]
    assert last_roll(t.roll(faces)).successes == successes


@pytest.mark.parametrize(("faces", "dramatic"), [([1], True), ([2], False), ([10, 1], False)])
def test_1_2_a_first_one_on_a_chance_die_is_a_dramatic_failure(faces, dramatic):
    t = Table(blue(band=8, facing="left")).go("blue", "action").fire(faces, weapon=TUBE)
    assert last_roll(t).dramatic_failure == dramatic


def test_1_2_a_dramatic_failure_is_only_narrated():
    one, two = (
        Table(blue(band=8, facing="left")).go("blue", "action").fire([face], weapon=TUBE)
        for face in (1, 2)
    )
    assert one.battle == two.battle


def test_1_2_a_one_on_an_ordinary_die_is_not_dramatic():
    assert not last_roll(one_die_shot().fire([1], weapon=TUBE)).dramatic_failure


@pytest.mark.parametrize(
    ("station", "skill", "order", "pool"),
    [
        ("tactical", "tactics", (Fire, "red", TUBE, "hull"), 3 - 3),
        ("science", "science", (Scan, "red"), 3 - 3),
        ("science", "medicine", (Treat, "helm"), 3 - 3),
        ("comms", "persuasion", (Hail, "red"), 3 - 1),
        ("helm", "helm_control", (Escape, "engines"), 3 - 1),
        ("helm", "combat", (Fight, 0), 2 - 1),
    ],
)
def test_1_3_a_skill_at_zero_costs_dice(station, skill, order, pool):
    unskilled = blue(
        crew=crew(**{station: {skill: 0}}),
        conditions=("engines",),
        health={"helm": 3},
        intruders=(Intruder("Thug", "red", 3, 0, 3),),
    )
    assert Table(unskilled).go("blue", "action").pool(order[0], station, *order[1:]) == pool


def test_1_3_no_athletics_costs_one_die():
    t = Table(red(crew=crew(captain={"athletics": 0}))).go("blue", "action").fire(5)
    assert t.pools[0] == 2 - 1


def test_1_3_a_skill_of_one_has_no_penalty():
    t = Table(blue(fore=0)).go("blue", "action")
    assert t.pool(Repair, "science", "fore") == 3 + 1


def test_1_3_initiative_has_no_penalty():
    t = Table(blue(crew=crew(helm={"helm_control": 0})))
    assert t.pool(Trade, "captain", 0) == 0 + 3

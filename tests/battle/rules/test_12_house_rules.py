"""Section 12: house rules."""

import pytest
from attrs import asdict

from bridge.battle.events import PhaseBegan
from bridge.battle.orders import (
    Boost,
    Escape,
    Fire,
    Hail,
    Move,
    Recharge,
    Repair,
    Scan,
    ShrugOff,
    Speak,
    Trade,
    Turn,
)
from bridge.battle.rules import weapons
from bridge.battle.specs import Aspect, HouseRules
from bridge.core.terms import STATIONS
from tests.helpers.table import BEAM, TUBE, Table, blue, crew, red, ship

SHOT = (Fire, "tactical", "red", BEAM, "hull")


def under(*ships, **rules):
    return Table(*ships, rules=rules)


def test_12_the_defaults():
    assert asdict(HouseRules()) == {
        "action_limit": 2,
        "action_order": "low_first",
        "forced_move_cost": 1,
        "forced_moves": "any",
        "range_penalty": 2,
        "weapon_fires_once": False,
        "paid_speeches": False,
        "recharge_limit": None,
        "repair_rolls": 3,
        "escape_successes": 2,
        "scatter_at": 5,
        "crowded_fire": 3,
        "courage": 5,
        "systems": False,
        "full_bridge": False,
        "aspects_repeat": False,
        "courage_repeats": False,
        "escape_any_condition": False,
        "anyone_hails": False,
        "blind_fire": False,
        "condition_needs_shield_down": False,
        "as_written": False,
        "named": (),
    }


@pytest.mark.parametrize("limit", [1, 3])
def test_12_action_limit(limit):
    t = under(action_limit=limit).do(Trade, "captain", 4).go("blue", "action")
    for _ in range(limit):
        t.fire(0)
    t.refuses("no ship actions", *SHOT)


def test_12_action_order_leaves_movement_alone():
    t = under(action_order="high_first").end_turn()
    assert [phase.ship for phase in t.events(PhaseBegan)] == ["blue", "red", "red", "blue"]


def test_12_action_order_decides_who_still_has_a_last_action():
    t = under(blue(fore=0, structure=1), red(), ship("third", "blue"), action_order="high_first")
    assert t.go("red", "action").fire(1, at="blue").step().waiting == ("blue", "action")


def test_12_forced_move_cost():
    t = under(forced_move_cost=2).do(Trade, "captain", 2).go("blue", "movement")
    assert t.do(Turn, "helm", "red").blue.maneuvers == 2
    assert t.do(Move, "helm", "blue", 1).blue.maneuvers == 1
    t.refuses("needs 2", Move, "helm", "red", 1)


@pytest.mark.parametrize("order", ["low_first", "high_first"])
def test_12_forced_moves_beaten(order):
    t = under(forced_moves="beaten", action_order=order).go("blue", "movement")
    t.refuses("higher Initiative", Turn, "helm", "red")
    t.refuses("higher Initiative", Move, "helm", "red", 1)
    assert t.allows(Turn, "helm", "blue")
    assert t.go("red", "movement").allows(Turn, "helm", "blue")


@pytest.mark.parametrize("penalty", [0, 1, 3])
def test_12_range_penalty(penalty):
    t = under(blue(band=1), range_penalty=penalty).go("blue", "action")
    assert t.pool(*SHOT) == 11 - 2 * penalty


def test_12_weapon_fires_once():
    t = under(weapon_fires_once=True).go("blue", "action").fire(0)
    t.refuses("has fired", *SHOT)
    assert t.allows(Fire, "tactical", "red", TUBE, "hull")
    assert t.go("blue", "action", 2).allows(*SHOT)


def test_12_paid_speeches():
    t = under(paid_speeches=True).do(Trade, "captain", 1).go("blue", "action")
    assert t.do(Speak, "captain", points=5).blue.maneuvers == 3
    buyers = [officer for officer in STATIONS if t.allows(Speak, officer)]
    assert buyers == ["tactical", "engineering"]
    assert t.do(Speak, "engineering", points=2).blue.maneuvers == 2
    t.fire(0).refuses("no ship actions", Speak, "tactical")
    assert len(t.end_turn().blue.speech_dice) == 7


def test_12_recharge_limit_is_for_both_arcs_and_the_whole_turn():
    t = under(blue(fore=0, aft=0), recharge_limit=3).go("blue", "action")
    t.do(Speak, "captain", points=5).end_turn().do(Recharge, "captain", "fore", 2)
    t.go("blue", "action").refuses("1 to 1", Recharge, "captain", "aft", 2)
    t.do(Recharge, "captain", "aft", 1).refuses("limit", Recharge, "captain", "aft", 1)
    assert t.do(Speak, "captain", points=5).end_turn().allows(Recharge, "captain", "aft", 2)


def test_12_repair_rolls_do_not_count_the_own_officers_escape_rolls():
    t = under(blue(fore=0, conditions=("engines", "comms")), repair_rolls=1).go("blue", "action")
    t.do(Escape, "helm", "engines", roll=0).do(Repair, "engineering", "engines", roll=0)
    t.refuses("no repair rolls", Repair, "science", "fore")
    assert t.allows(Escape, "comms", "comms")


@pytest.mark.parametrize("needed", [1, 3])
def test_12_escape_successes(needed):
    t = under(blue(conditions=("engines",)), escape_successes=needed).go("blue", "action")
    assert "engines" in t.do(Escape, "helm", "engines", roll=needed - 1).blue.conditions
    assert t.do(Repair, "engineering", "engines", roll=1).blue.conditions == {}


@pytest.mark.parametrize(
    ("at", "through", "scatters"), [(3, 2, False), (3, 3, True), (1, 1, True), (0, 9, False)]
)
def test_12_scatter_at(at, through, scatters):
    t = under(red(fore=0), scatter_at=at).go("blue", "action").fire(through)
    assert (t.waiting == "scatter") == scatters


@pytest.mark.parametrize("lost", [0, 1])
def test_12_crowded_fire(lost):
    t = under(blue(), ship("second", "blue", 3, "right"), crowded_fire=lost)
    assert t.go("blue", "action").fire(0).go("second", "action").pool(*SHOT) == 11 - lost


@pytest.mark.parametrize("most", [0, 2, 7])
def test_12_courage_is_the_start_and_the_most(most):
    explorers = crew(science={"nature": "Explorer"})
    t = under(blue(crew=explorers, courage={"science": 0}), courage=most).go("blue", "action")
    t.do(Scan, "science", "red", roll=1)
    assert {officer.courage for officer in t.blue.officers.values()} == {most}


@pytest.mark.parametrize("lifted", [False, True])
def test_12_aspects_repeat(lifted):
    gunner = crew(tactical={"aspects": [Aspect("Dead eye", ("attack",))]})
    t = under(blue(crew=gunner), aspects_repeat=lifted, courage_repeats=True).go("blue", "action")
    t.fire(0, boost=Boost(aspect=0))
    assert t.allows(*SHOT, boost=Boost(aspect=0)) == lifted


@pytest.mark.parametrize("lifted", [False, True])
def test_12_courage_repeats(lifted):
    t = under(courage_repeats=lifted).go("blue", "action").fire(0, boost=Boost(insight=True))
    assert t.allows(*SHOT, boost=Boost(insight=True)) == lifted


@pytest.mark.parametrize("lifted", [False, True])
def test_12_escape_any_condition(lifted):
    dutiful = blue(conditions=("hull",), crew=crew(values=["Duty"]))
    t = under(dutiful, escape_any_condition=lifted).go("blue", "movement")
    assert (ShrugOff("blue", "comms", "hull") in t.prompt.legal()) == lifted
    if lifted:
        t.do(ShrugOff, "comms", "hull")
        assert (t.blue.conditions, t.blue.officers["comms"].courage) == ({}, 4)
    t.refuses("Condition|house rule", ShrugOff, "helm", "hull")


@pytest.mark.parametrize("lifted", [False, True])
def test_12_anyone_hails(lifted):
    t = under(anyone_hails=lifted, full_bridge=True).go("blue", "action")
    assert t.allows(Hail, "engineering", "red") == lifted
    assert not t.allows(Hail, "engineering", "red", "cut_in")
    if lifted:
        # Presence 2, less 1 for no Persuasion; and only comms rattles threefold.
        assert t.pool(Hail, "engineering", "red") == 1
        t.do(Hail, "engineering", "red", roll=(2, 0))
        assert (t.red.rattled.dice, t.blue.tally.covers) == (2, {})


@pytest.mark.parametrize(("fore", "suffers"), [(0, True), (1, False)])
def test_12_condition_needs_shield_down(fore, suffers):
    t = under(red(fore=fore), condition_needs_shield_down=True).go("blue", "action")
    odds = weapons.odds_of(t.battle, Fire("blue", *SHOT[1:]), 11)
    t.fire(7)
    found = "hull" in t.red.conditions, t.waiting == "scatter", odds.condition > 0
    assert found == (suffers,) * 3

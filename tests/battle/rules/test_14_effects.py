"""Section 14: what each kind of effect does, how long it lasts, cloaks and surprise."""

import pytest

from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.battle.rules import secrets, sight
from bridge.content.effects import bundled_marks
from bridge.core.records import EVERYONE, GM
from tests.helpers.effects import mark, marked, terrain
from tests.helpers.table import BEAM, TUBE, Table, blue, red, ship

SHOT = o.Fire, "tactical", "red", BEAM, "hull"
LAUNCH = o.Fire, "tactical", "red", TUBE, "hull"
SCAN, HAIL = (o.Scan, "science", "red"), (o.Hail, "comms", "red")
CLOAKED = (bundled_marks()["cloaked"],)


@pytest.mark.parametrize(
    ("roll", "order", "usual"),
    [
        ("attack", SHOT, 11),
        ("beam", SHOT, 11),
        ("missile", LAUNCH, 6),
        ("scan", SCAN, 6),
        ("hail", HAIL, 6),
        ("speech", (o.Speak, "comms"), 6),
    ],
)
def test_14_1_dice_on_its_own_rolls_show_by_name(roll, order, usual):
    t = marked({"dice": -2, "on": [roll]}).go("blue", "action")
    assert t.pool(*order) == usual - 2
    assert ("Odd", -2) in t.do(*order).prompt.pools[0].parts


def test_14_1_dice_leave_other_rolls_alone():
    t = marked({"dice": -2, "on": ["missile", "hail"]}).go("blue", "action")
    assert (t.pool(*SHOT), t.pool(*SCAN)) == (11, 6)


def test_14_1_dice_on_initiative_can_be_traded():
    t = marked({"dice": 2, "on": ["initiative"]})
    assert t.pool(o.Trade, "captain", 8) == 0
    t.refuses("0 to 8", o.Trade, "captain", 9)


def test_14_1_dice_on_rocked_checks_and_on_resisting():
    t = marked({"dice": -1, "on": ["rocked", "resist"]}, on="red").go("blue", "action")
    assert t.do(*HAIL).pools == [6, 4]
    assert t.roll(0, 0).fire(5).pools == [3] * 6


@pytest.mark.parametrize(("roll", "order", "usual"), [("attack", SHOT, 11), ("scan", SCAN, 6)])
def test_14_1_dice_against_it(roll, order, usual):
    t = marked({"dice_against": -3, "on": [roll]}, on="red").go("blue", "action")
    assert t.pool(*order) == usual - 3


@pytest.mark.parametrize(
    ("what", "phase", "order"),
    [
        ("move", "movement", (o.Move, "helm", "blue", 1)),
        ("move", "movement", (o.Turn, "helm", "blue")),
        ("push", "movement", (o.Turn, "helm", "red")),
        ("spool", "movement", (o.Spool, "helm")),
        ("fire", "action", SHOT),
        ("scan", "action", SCAN),
        ("hail", "action", HAIL),
        ("speech", "action", (o.Speak, "comms")),
        ("repair", "action", (o.Repair, "engineering", "structure")),
        ("repair", "action", (o.Escape, "tactical", "weapon2")),
        ("recharge", "action", (o.Repair, "engineering", "fore")),
    ],
)
def test_14_1_forbidden_orders(what, phase, order):
    worn = {"structure": 5, "fore": 1, "conditions": ("weapon2",)}
    assert Table(blue(**worn)).go("blue", phase).allows(*order)
    t = Table(blue(marks=(mark({"forbids": [what]}),), **worn)).go("blue", phase)
    t.refuses("Odd prevents it", *order)


def test_14_1_a_ship_that_may_not_withdraw_stays():
    t = marked({"forbids": ["withdraw"]})
    for _ in range(2):
        t.go("blue", "movement").do(o.Spool, "helm").end_turn()
    assert t.blue.active


def test_14_1_shelter_from_a_kind_of_weapon_and_from_pushes():
    t = marked({"blocks": ["missile", "push"]}, on="red").go("blue", "movement")
    t.refuses("Odd prevents it", o.Move, "helm", "red", -1)
    t.go("blue", "action").refuses("Odd stops missiles", *LAUNCH)
    assert t.allows(*SHOT)


@pytest.mark.parametrize(("change", "left"), [(2, 4), (-1, 1), (-5, 0)])
def test_14_1_maneuvers(change, left):
    assert marked({"maneuvers": change}).blue.maneuvers == left


def test_14_1_the_tightest_limit_on_movement_counts():
    t = Table(blue(marks=(mark({"movement_limit": 2}),), conditions=("engines",)))
    t.do(o.Trade, "captain", 3).go("blue", "movement").do(o.Turn, "helm", "blue")
    t.refuses("damaged engines", o.Turn, "helm", "blue")
    t = marked({"movement_limit": 0}).go("blue", "movement")
    t.refuses("Odd prevents it", o.Turn, "helm", "blue")


def test_14_1_terrain_of_one_name_counts_once_on_a_roll():
    t = Table(terrain=(terrain("nebula", 3), terrain("nebula", 7))).go("blue", "action")
    assert t.pool(*SHOT) == 9


def test_14_2_turns_count_the_present_one():
    t = marked({"dice": 1, "on": ["attack"]}, turns=2)
    assert t.end_turn().go("blue", "action").pool(*SHOT) == 12
    assert t.end_turn().go("blue", "action").pool(*SHOT) == 11
    assert t.events(e.MarkEnded) == [e.MarkEnded("blue", "Odd")]


@pytest.mark.parametrize(("kind", "on"), [("dice", "blue"), ("dice_against", "red")])
def test_14_2_until_used(kind, on):
    t = marked({kind: 3, "on": ["attack"]}, on=on, once=True).go("blue", "action")
    assert t.do(*HAIL, roll=(0, 0)).pool(*SHOT) == 14
    assert t.fire(0).pool(*SHOT) == 11


def test_14_2_successes_toward_a_repair_add_up():
    t = marked({"forbids": ["fire"]}, repair=3).go("blue", "action")
    t.refuses("needs Engineering", o.Mend, "helm", "Odd")
    t.refuses("no such effect", o.Remedy, "engineering", "Odd")
    assert not t.do(o.Mend, "engineering", "Odd", roll=2).allows(*SHOT)
    assert t.do(o.Mend, "science", "Odd", roll=1).allows(*SHOT)
    assert t.blue.tally.repair_rolls == 2


def test_14_3_whoever_moves_a_ship_pays_for_the_band_that_it_enters():
    t = Table(terrain=(terrain({"entry_cost": 2}, 6),)).do(o.Trade, "captain", 2)
    assert t.go("blue", "movement").do(o.Move, "helm", "red", -1).blue.maneuvers == 1
    assert t.do(o.Move, "helm", "red", -1).blue.maneuvers == 0


@pytest.mark.parametrize(("step", "fore", "aft"), [(-1, 2, 3), (1, 4, 1)])
def test_14_3_entry_damage_meets_the_shield_that_faces_the_travel(step, fore, aft):
    t = Table(terrain=(terrain("asteroids"),)).go("blue", "movement")
    t.do(o.Move, "helm", "red", step)
    assert t.red.boxes == {"fore": fore, "aft": aft, "structure": 12}


def test_14_3_entry_damage_strikes_once_a_turn_with_no_condition_or_check():
    t = Table(terrain=(terrain({"damage": 9, "when": "enter"}),)).go("blue", "movement")
    t.do(o.Move, "helm", "red", -1).do(o.Move, "helm", "red", 1)
    t.go("red", "movement").do(o.Move, "helm", "red", -1)
    assert (t.red.structure, t.red.conditions, t.events(e.Rocked)) == (7, {}, [])
    t.end_turn().go("blue", "movement").do(o.Move, "helm", "red", -1)
    assert (t.red.status, t.waiting) == ("destroyed", "over")


@pytest.mark.parametrize(
    ("effect", "boxes"),
    [
        ({"damage": 4, "when": "turn_end"}, (4, 0, 11)),
        ({"burn": 2}, (4, 3, 10)),
        ({"drain": 2}, (2, 1, 12)),
    ],
)
def test_14_4_at_the_turns_end(effect, boxes):
    assert tuple(marked(effect).end_turn().blue.boxes.values()) == boxes


@pytest.mark.parametrize(
    ("on", "lost"), [([], 2), (["beam"], 2), (["missile"], 4), (["fore"], 2), (["aft"], 4)]
)
def test_14_4_soak(on, lost):
    t = marked({"soak": 2, "on": on}, on="red").go("blue", "action").fire(4)
    assert t.red.boxes["fore"] == 4 - lost


def test_14_4_shields_that_are_down_keep_their_boxes():
    t = marked({"shields_down": True}, on="red").go("blue", "action").fire(2, "engines")
    assert (t.red.boxes, t.red.conditions) == (
        {"fore": 4, "aft": 3, "structure": 10},
        {"engines": 0},
    )


def cloaked_and_moved():
    t = Table(red(marks=CLOAKED)).go("red", "movement")
    told = len(t.log)
    t.do(o.Move, "helm", "red", -1)
    return t, t.log[told:]


@pytest.mark.parametrize(("viewer", "band"), [("red", 6), (GM, 6), ("blue", 7), (EVERYONE, 7)])
def test_14_5_a_cloaked_ship_is_seen_by_its_own_side_only(viewer, band):
    t, step = cloaked_and_moved()
    assert secrets.view(t.battle, viewer).ships["red"].band == band
    assert list(sight.seen_by(step, viewer)) == ([e.Moved("red", "red", 6)] if band == 6 else [])


def test_14_5_what_it_does_changes_nothing_that_others_see():
    still, moved = Table(red(marks=CLOAKED)).go("red", "movement"), cloaked_and_moved()[0]
    moved.do(o.Spool, "helm")
    assert secrets.view(still.battle, "blue") == secrets.view(moved.battle, "blue")


def test_14_5_nothing_but_a_scan_can_be_aimed_at_it():
    t = Table(red(marks=CLOAKED)).go("blue", "movement")
    t.refuses("red is cloaked", o.Turn, "helm", "red")
    t.go("red", "movement").refuses("Cloak prevents it", o.Turn, "helm", "blue")
    t.go("blue", "action").refuses("red is cloaked", *SHOT)
    t.refuses("red is cloaked", *HAIL)


def test_14_5_three_successes_find_it_with_its_shields_down_for_the_turn():
    t = cloaked_and_moved()[0].go("blue", "action").do(*SCAN, roll=3)
    assert t.events(e.Sighted) == [e.Sighted("red", 6, "left")]
    assert t.fire(1).red.structure == 11
    assert t.end_turn().red.last_seen


def test_14_5_two_successes_do_not():
    t = cloaked_and_moved()[0].go("blue", "action").do(*SCAN, roll=2)
    assert (t.allows(*SHOT), t.blue.scans) == (False, {})


def test_14_5_firing_drops_the_cloak():
    t = Table(red(marks=CLOAKED)).go("red", "action").fire(0)
    assert (t.red.marks, t.red.last_seen, t.end_turn().red.last_seen) == ((), None, None)


def test_14_5_damage_gives_it_away():
    t = Table(red(marks=CLOAKED), terrain=(terrain("mines", 6),)).go("red", "movement")
    assert t.do(o.Move, "helm", "red", -1).red.last_seen is None


def test_14_5_terrain_that_hides_gives_a_ship_away_only_while_it_fires():
    t = Table(terrain=(terrain({"hides": True}, 7),)).go("red", "action").fire(0)
    assert t.red.last_seen is None
    assert t.end_turn().red.last_seen


def test_14_6_any_officer_raises_lowered_shields():
    t = Table(blue(marks=(bundled_marks()["shields_lowered"],))).go("blue", "action")
    t.do(o.Remedy, "helm", "Shields lowered")
    assert t.blue.tally.acted == ("helm",)
    assert t.go("red", "action").fire(3).blue.boxes == {"fore": 1, "aft": 3, "structure": 12}


def test_14_6_a_surprised_ship_moves_but_loses_its_first_action():
    surprised = (bundled_marks()["surprised"],)
    t = Table(blue(marks=surprised), red(), ship("late", "red", marks=surprised, arrives=2))
    t.go("blue", "movement").go("red", "action")
    assert t.go("blue", "action").battle.turn == 2
    assert t.go("late", "action").battle.turn == 3
    assert [event.ship for event in t.events(e.ActionLost)] == ["blue", "~late"]

"""Section 17: the orders of the house rule full_bridge, and signals."""

import pytest

from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.battle.rules import engine, secrets, weapons
from bridge.battle.triggers import Action, Trigger
from bridge.core.dice import Rolled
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
    ("officer", "margin", "dice"), [("comms", 1, 4), ("comms", 4, 8), ("captain", 4, 2)]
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


def test_17_3_defying_a_taunt_costs_dice_for_one_whole_action():
    t = taunted(TUBE, blue(), friend())
    assert t.pool(o.Fire, "tactical", "blue", TUBE, "hull") == 6
    assert t.pool(o.Fire, "tactical", "friend", TUBE, "hull") == 6 - 6
    assert t.fire(0).pool(*REPLY) == 11 - 6
    assert t.end_turn().go("red", "action").pool(*REPLY) == 11


def test_17_3_a_weapon_that_cannot_fire_names_only_the_target():
    t = taunted(STERN, blue(), friend())
    assert (t.pool(*REPLY), t.pool(o.Fire, "tactical", "friend", BEAM, "hull")) == (11, 11 - 6)


def test_17_3_a_taunted_ship_pays_two_maneuvers_to_spool():
    t = acting(who="red").do(o.Hail, "comms", "blue", "taunt", BEAM, roll=(1, 0))
    t.end_turn().go("blue", "movement").blue.maneuvers = 1
    t.refuses("needs 2 Maneuvers", o.Spool, "helm")
    t.blue.maneuvers = 3
    assert t.do(o.Spool, "helm").blue.maneuvers == 1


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


def with_maneuvers(maneuvers, *ships, who="blue"):
    t = acting(*ships, who=who)
    t[who].maneuvers = maneuvers
    return t


def test_17_6_the_helm_gives_one_order_a_turn_besides_the_three_crew_actions():
    Table().go("blue", "action").refuses("the full bridge", o.Evade, "helm")
    t = acting().do(o.Scan, "science", "red", roll=0).do(o.Power, "engineering", "fore", roll=0)
    t.do(o.Hail, "comms", "red", roll=(0, 0)).refuses("only the helm", o.Evade, "captain")
    t.do(o.Evade, "helm", roll=1).refuses("has given its order", o.LineUp, "helm", "red")
    assert len(t.blue.tally.acted) == 3
    assert t.end_turn().go("blue", "action").allows(o.LineUp, "helm", "red")


def test_17_6_what_keeps_the_helm_from_its_order():
    acting().knock_down("blue", "helm").refuses("prone", o.Evade, "helm")
    acting(blue(spec=STARBASE)).refuses("immobile", o.Evade, "helm")
    with_maneuvers(1).refuses("needs 2 Maneuvers", o.Evade, "helm", maneuvers=2)
    for maneuvers in (-1, 3):
        with_maneuvers(5).refuses("0 to 2 Maneuvers", o.Evade, "helm", maneuvers=maneuvers)
    slowed = with_maneuvers(5, blue(conditions={"engines": 0}))
    slowed.refuses("damaged engines", o.Evade, "helm", maneuvers=2)
    assert slowed.allows(o.Evade, "helm", maneuvers=1)


@pytest.mark.parametrize(
    ("successes", "maneuvers", "dice"), [(0, 0, 0), (0, 1, 1), (1, 0, 1), (5, 2, 4)]
)
def test_17_6_evade_takes_dice_from_every_attack(successes, maneuvers, dice):
    t = with_maneuvers(4).do(o.Evade, "helm", maneuvers=maneuvers, roll=successes)
    assert t.blue.maneuvers == 4 - maneuvers
    t.go("red", "action")
    assert (t.pool(*REPLY), t.fire(0).pool(*REPLY)) == (11 - dice, 11 - dice)


def test_17_6_evade_lasts_until_the_ships_next_action():
    t = acting(who="red").do(o.Evade, "helm", roll=2).end_turn()
    assert t.go("blue", "action").pool(*SHOT) == 11 - 2
    assert not t.go("red", "action").red.marks


@pytest.mark.parametrize(("evader", "shot", "dice"), [("blue", REPLY, 11), ("red", SHOT, 11 - 2)])
def test_17_6_the_odds_in_movement_know_whether_an_evade_will_be_over(evader, shot, dice):
    t = acting(who=evader).do(o.Evade, "helm", roll=2).end_turn().go("blue", "movement")
    attacker = "red" if evader == "blue" else "blue"
    assert engine.pool_size(t.battle, o.Fire(attacker, *shot[1:])) == dice


def test_17_6_evade_lessens_a_warned_strike_and_no_shot():
    strike = Action("damage", 5, details=(("arc", "fore"),), delay=1, ship="blue", warning="Duck")
    t = Table(rules={"full_bridge": True}, triggers=(Trigger("turn", (strike,), uses=1),))
    t.go("blue", "action").do(o.Evade, "helm", maneuvers=1, roll=2).go("red", "action")
    t.fire(1).end_turn()
    assert [hit.damage for hit in t.events(e.Hit)] == [1, 5 - 2]


def test_17_6_line_up_adds_dice_to_one_shot_at_that_target():
    t = with_maneuvers(5, blue(), red(), ship("other", "red", 7))
    t.do(o.LineUp, "helm", "red", maneuvers=2, roll=5).fire(0, at="other")
    assert t.events(Rolled)[-1].pool.size == 11
    t.blue.tally.ship_actions = 0
    assert (t.pool(*SHOT), t.fire(0).pool(*SHOT)) == (11 + 5, 11)


@pytest.mark.parametrize(("maneuvers", "fired"), [(0, False), (1, True), (2, True)])
@pytest.mark.parametrize(
    ("when", "order"), [("evades", (o.Evade, "helm")), ("lines_up", (o.LineUp, "helm", "red"))]
)
def test_17_6_a_trigger_can_wait_for_maneuvers_spent(when, order, maneuvers, fired):
    trigger = Trigger(when, (Action("structure", -1, role="other"),), maneuvers=1)
    t = Table(rules={"full_bridge": True}, triggers=(trigger,)).go("blue", "action")
    assert t.do(*order, maneuvers=maneuvers, roll=1).red.missing("structure") == fired


def shoot_through(t, aim):
    """Put 2 through red's fore shield, which neither Rocks nor scatters."""
    t.red.boxes["fore"] = 0
    return t.fire(2, aim)


def test_17_7_the_sensors_take_dice_from_a_shot_even_once_repaired():
    t = shoot_through(acting(), "sensors").go("red", "action")
    t.do(o.Escape, "science", "sensors", roll=2)
    assert (t.pool(*REPLY), t.fire(0).pool(*REPLY)) == (11 - 3, 11)


@pytest.mark.parametrize(("now", "later", "left"), [(3, 0, (1, 0)), (1, 4, (0, 3)), (0, 1, (0, 0))])
def test_17_7_comms_take_speech_dice_with_them(now, later, left):
    t = acting()
    t.red.speech_dice, t.red.speech_next = ("comms",) * now, ("comms",) * later
    shoot_through(t, "comms")
    assert (len(t.red.speech_dice), len(t.red.speech_next)) == left


def test_17_7_a_hit_on_a_system_that_is_out_keeps_its_progress():
    t = acting()
    t.red.conditions["engines"] = 1
    assert weapons.odds_of(t.battle, o.Fire("blue", "tactical", "red", BEAM, "engines"), 20)[2] == 0
    assert shoot_through(t, "engines").red.conditions == {"engines": 1}


def test_17_7_a_cleared_system_is_hardened_until_the_next_turn_ends():
    t = acting(red(conditions={"engines": 0}), who="red").do(o.Escape, "helm", "engines", roll=2)
    t.end_turn().go("blue", "action")
    chances = [
        weapons.odds_of(t.battle, o.Fire("blue", "tactical", "red", BEAM, aim), 20).condition
        for aim in ("engines", "warp")
    ]
    assert chances[0] == 0 < chances[1]
    assert not shoot_through(t, "engines").red.conditions
    assert t.events(e.Spared) == [e.Spared("red", "Hardened engines")]
    t.fire(5, "warp")
    assert "engines" not in t.battle.pending[0].options
    t.roll([1]).fall().end_turn().go("blue", "action")
    assert "engines" in shoot_through(t, "engines").red.conditions

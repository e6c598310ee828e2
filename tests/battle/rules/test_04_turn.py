"""Section 4: a turn."""

from itertools import permutations

import pytest
from attrs import evolve

from bridge.battle.events import PhaseBegan, Traded, TradeSealed
from bridge.battle.orders import (
    Assault,
    Boost,
    EndPhase,
    Fire,
    Hail,
    Improvise,
    Move,
    Repair,
    Sabotage,
    Scan,
    Speak,
    Spool,
    Surrender,
    Trade,
    Turn,
)
from bridge.battle.scenario import Intruder
from bridge.core.dice import Dice
from bridge.core.errors import Refused
from bridge.core.terms import STATIONS
from tests.helpers.table import BEAM, CUTTER, FREIGHTER, Table, blue, crew, red, ship


def trade(t, *dice):
    for count in dice:
        t.do(Trade, "captain", count)
    return t


def test_4_1_two_maneuvers_serve_both_phases():
    t = Table().go("blue", "movement")
    assert t.blue.maneuvers == 2
    t.do(Move, "helm", "blue", 1).go("blue", "action").fire(0)
    t.refuses("no Maneuvers", Fire, "tactical", "red", BEAM, "hull")


def test_4_1_maneuvers_expire_with_the_turn():
    t = trade(Table(), 3).end_turn()
    assert (t.blue.maneuvers, t.red.maneuvers) == (2, 2)


def test_4_2_the_pool_is_helm_control_leadership_and_the_ships_modifier():
    officers = crew(helm={"helm_control": 5}, captain={"leadership": 1})
    t = Table(blue(crew=officers, spec=evolve(CUTTER, initiative=-2)))
    assert trade(t, 0, 0).pools == [5 + 1 - 2, 3 + 3]


def test_4_2_one_die_buys_one_maneuver():
    t = trade(Table(), 4, 6)
    assert t.pools == [2, 0]
    assert (t.blue.maneuvers, t.red.maneuvers) == (6, 8)


def test_4_2_the_captain_decides_even_when_prone():
    t = Table().knock_down("blue", "captain")
    t.refuses("captain", Trade, "helm", 1)
    assert trade(t, 1, 0).blue.maneuvers == 3


def test_4_2_speech_and_courage_dice_join_afterwards_and_cannot_be_traded():
    t = Table()
    t.blue.speech_dice = ("helm",) * 2
    boost = Boost(speech=2, insight=True)
    t.refuses("0 to 6", Trade, "captain", 7, boost=boost)
    t.refuses("0 to 6", Trade, "captain", -1)
    t.do(Trade, "captain", 6, boost=boost)
    assert trade(t, 0).pools == [2 + 3, 6]
    assert (t.blue.speech_dice, t.blue.officers["captain"].courage) == ((), 4)


def test_4_2_a_pool_below_zero_has_nothing_to_trade():
    t = Table(blue(spec=evolve(CUTTER, initiative=-8)))
    assert list(t.prompt.legal()) == [Trade("blue", "captain", 0)]


def test_4_2_ships_commit_in_secret():
    t = trade(Table(), 4)
    [sealed] = t.events(TradeSealed)
    assert sealed.seen_by("blue")
    assert not sealed.seen_by("red")
    assert (t.blue.maneuvers, t.events(Traded)) == (2, [])
    assert [(event.ship, event.dice) for event in trade(t, 1).events(Traded)] == [
        ("blue", 4),
        ("red", 1),
    ]


def test_4_2_initiative_is_the_number_of_successes():
    assert trade(Table(), 5, 0).roll(2, 1).order == ["red", "blue"]


@pytest.mark.parametrize(("trades", "higher"), [((1, 2), "blue"), ((2, 1), "red"), ((6, 5), "red")])
def test_4_2_on_a_tie_the_larger_pool_rolled_is_higher(trades, higher):
    assert trade(Table(), *trades).roll(1, 1).order[-1] == higher


def test_4_2_courage_dice_count_toward_the_pool_rolled():
    t = Table().do(Trade, "captain", 2, boost=Boost(insight=True))
    assert trade(t, 0).roll(2, 2).order == ["red", "blue"]


def test_4_2_two_chance_dice_are_equal_pools():
    t = Table(blue(spec=evolve(CUTTER, initiative=-8)))
    assert trade(t, 0, 6).roll(0, 0).waiting == "rolloff"


def test_4_2_a_roll_off_is_repeated_as_needed():
    t = trade(Table(), 0, 0).roll(2, 2).roll([10], [10]).roll([3], [3])
    assert t.roll([9], [2]).order == ["red", "blue"]


def test_4_2_only_ships_that_still_tie_roll_off_again():
    t = Table(blue(), red(), ship("green", "green"), ship("gold", "gold"))
    trade(t, 0, 0, 0, 0).roll(1, 1, 1, 0).roll([5], [7], [5])
    assert [pool.owner for pool in t.prompt.pools] == ["blue", "green"]
    assert t.roll([10], [9]).order == ["gold", "green", "blue", "red"]


@pytest.mark.parametrize("names", permutations(["Abel", "Mira", "Zed"]))
@pytest.mark.parametrize("sides", permutations(["blue", "red", "green"]))
def test_4_2_ties_follow_neither_the_alphabet_nor_the_file(names, sides):
    t = trade(Table(*map(ship, names, sides)), 0, 0, 0).roll(1, 1, 1)
    faces = {"blue": 9, "red": 2, "green": 5}
    t.roll(*[[faces[t.battle.ships[pool.owner].side]] for pool in t.prompt.pools])
    assert [t.battle.ships[key].side for key in t.order] == ["red", "green", "blue"]


def test_4_3_and_4_4_each_phase_goes_lowest_initiative_first():
    t = trade(Table(), 0, 0).roll(3, 1).end_turn()
    assert [(event.ship, event.phase) for event in t.events(PhaseBegan)] == [
        ("red", "movement"),
        ("blue", "movement"),
        ("red", "action"),
        ("blue", "action"),
    ]


@pytest.mark.parametrize(
    ("order", "after"),
    [
        ((Move, "blue", 1), (4, "right", 7, "left")),
        ((Move, "blue", -1), (2, "right", 7, "left")),
        ((Turn, "blue"), (3, "left", 7, "left")),
        ((Move, "red", 1), (3, "right", 8, "left")),
        ((Move, "red", -1), (3, "right", 6, "left")),
        ((Turn, "red"), (3, "right", 7, "right")),
    ],
)
def test_4_3_each_move_costs_one_maneuver_and_no_roll(order, after):
    t = Table().go("blue", "movement").do(order[0], "helm", *order[1:])
    assert (t.blue.band, t.blue.facing, t.red.band, t.red.facing) == after
    assert (t.blue.maneuvers, t.red.maneuvers, t.waiting) == (1, 2, ("blue", "movement"))


def test_4_3_only_the_helm_moves_a_band_at_a_time_while_maneuvers_last():
    t = Table().go("blue", "movement")
    t.refuses("helm", Move, "captain", "blue", 1)
    t.refuses("one band", Move, "helm", "blue", 2)
    t.do(Turn, "helm", "blue").do(Turn, "helm", "blue")
    t.refuses("no Maneuvers", Turn, "helm", "blue")


def test_4_3_and_4_4_orders_keep_to_their_phase_and_their_ship():
    t = Table().go("blue", "movement")
    t.refuses("only in Action", Fire, "tactical", "red", BEAM, "hull")
    t.go("blue", "action").refuses("only in Movement", Turn, "helm", "blue")
    t.refuses("only in Initiative", Trade, "captain", 0)
    with pytest.raises(Refused, match="for blue to decide"):
        t.answer(EndPhase("red", "captain"))
    with pytest.raises(Refused, match="waiting for an order"):
        t.answer(Dice(()))


def test_4_4_two_ship_actions_at_most_and_a_weapon_may_fire_twice():
    t = trade(Table(blue(fore=0)), 4).go("blue", "action").fire(1).fire(1)
    assert (t.red.boxes["fore"], t.blue.maneuvers) == (2, 4)
    t.refuses("no ship actions", Fire, "tactical", "red", BEAM, "hull")
    t.refuses("no ship actions", Repair, "engineering", "fore", lift_cap=True)


def test_4_4_only_tactical_fires():
    Table().go("blue", "action").refuses(
        "only .* can do that", Fire, "captain", "red", BEAM, "hull"
    )


def test_4_4_three_free_crew_actions_and_one_free_speech():
    t = Table(blue(fore=0)).go("blue", "action")
    t.do(Scan, "science", "red", roll=0).do(Hail, "comms", "red", roll=(0, 0))
    t.do(Repair, "engineering", "fore", roll=0).do(Speak, "helm", points=1)
    t.refuses("no crew actions", Hail, "captain", "red")
    t.refuses("Speech has been made", Speak, "captain", points=1)
    assert t.blue.maneuvers == 2


def test_4_4_an_officer_has_one_crew_action_which_firing_and_speaking_do_not_use():
    t = Table().go("blue", "action").fire(0).do(Speak, "tactical", points=1)
    t.do(Improvise, "tactical", "Polish the brass", 3, roll=0)
    t.refuses("already acted", Improvise, "tactical", "Polish it again", 3)
    assert t.allows(Fire, "tactical", "red", BEAM, "hull")
    assert t.go("blue", "action", turn=2).allows(Improvise, "tactical", "Once more", 3)


def test_4_4_damage_applies_at_once():
    t = Table(red(fore=0)).go("blue", "action").fire(2, "weapon1")
    t.go("red", "action").refuses("knocked out", Fire, "tactical", "blue", BEAM, "hull")


def test_4_4_then_opponents_aboard_take_up_to_three_actions():
    t = Table(blue(intruders=(Intruder("Thug", "red", 4, 1, 3),) * 4)).go("blue", "action")
    t.refuses("only in Intruders", Assault, "helm", 0)
    t.do(EndPhase, "captain")
    for thug in range(3):
        t.do(Sabotage, "", thug, "warp", roll=0)
    assert t.waiting == ("red", "action")


def test_4_5_a_breach_burns_before_the_ship_can_jump():
    t = Table(blue(structure=2, conditions=("hull",)))
    for turn in (1, 2):
        t.go("blue", "movement", turn).do(Spool, "helm")
    assert t.end_turn().blue.status == "destroyed"


def test_4_5_a_ship_jumps_before_an_arrival_can_stop_it():
    t = Table(blue(), red(), ship("late", "red", band=3, arrives=3))
    for turn in (1, 2):
        t.go("blue", "movement", turn).do(Spool, "helm")
    assert t.end_turn().blue.status == "withdrawn"


def test_4_5_unspent_speech_dice_from_last_turn_expire():
    t = Table().go("blue", "action").do(Speak, "captain", points=4)
    t.go("blue", "action", turn=2).do(Speak, "helm", points=1)
    assert t.end_turn().blue.speech_dice == ("helm",)


def test_4_5_arrivals_enter_at_the_end_of_the_turn_before_theirs():
    t = Table(blue(), red(), ship("late", "red", arrives=2)).go("red", "action")
    assert t["late"].status == "hidden"
    assert t.end_turn().go("late", "action").battle.turn == 2


@pytest.mark.parametrize("plight", ["prone", "no Maneuvers", "knocked out", "unarmed"])
def test_a_turn_in_which_nobody_can_act_completes(plight):
    worn = {
        "knocked out": {"conditions": CUTTER.systems[:-1]},
        "unarmed": {"spec": FREIGHTER},
    }.get(plight, {})
    t = Table(blue(**worn), red(**worn)).go("blue", "movement")
    for name in ("blue", "red"):
        if plight == "prone":
            t.knock_down(name, *STATIONS)
        elif plight == "no Maneuvers":
            t[name].maneuvers = 0
    for _ in range(4):
        legal = list(t.prompt.legal())
        assert not any(isinstance(order, Fire) for order in legal)
        t.answer(next(order for order in legal if isinstance(order, EndPhase)))
    assert (t.battle.turn, t.waiting) == (2, ("blue", "initiative"))


def test_a_ship_that_leaves_during_its_own_action_upsets_no_other():
    t = Table(blue(), red(), ship("green", "green")).go("red", "action").do(Surrender, "captain")
    assert t.waiting == ("green", "action")
    assert t.do(Surrender, "captain").prompt.winners == ("blue",)

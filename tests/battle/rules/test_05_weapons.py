"""Section 5: weapons and damage."""

import pytest

from bridge.battle.events import ConditionBegan, Hit, Missed, Rocked
from bridge.battle.orders import Escape, Fight, Fire, Recharge, Repair
from bridge.battle.scenario import Intruder
from tests.helpers.table import BEAM, CUTTER, TUBE, Table, blue, crew, red, ship


def against(*ships):
    return Table(*ships).go("blue", "action")


def test_5_1_an_attack_is_intelligence_plus_tactics_with_no_defence_roll():
    t = against(blue(crew=crew(tactical={"intelligence": 5, "tactics": 2})))
    assert t.do(Fire, "tactical", "red", TUBE, "hull").pools == [7]
    assert t.roll(1).waiting == ("blue", "action")


@pytest.mark.parametrize(("distance", "lost"), list(enumerate([6, 4, 2, 0, 0, 2, 4, 6])))
def test_5_2_each_band_outside_the_ideal_range_costs_two_dice(distance, lost):
    t = against(blue(band=1), red(band=1 + distance))
    assert t.pool(Fire, "tactical", "red", BEAM, "hull") == 11 - lost


@pytest.mark.parametrize("successes", [0, 1, 3])
def test_5_3_a_beam_adds_its_bonus_and_deals_one_damage_a_success(successes):
    t = against().do(Fire, "tactical", "red", BEAM, "hull")
    assert t.pools == [6 + 5]
    assert t.roll(successes).red.boxes["fore"] == 4 - successes


@pytest.mark.parametrize(("successes", "damage"), [(0, 0), (1, 4), (7, 4)])
def test_5_3_a_missile_deals_flat_damage_and_uses_a_salvo_hit_or_miss(successes, damage):
    t = against().fire(successes, weapon=TUBE)
    assert t.red.boxes == {"fore": 4 - damage, "aft": 3, "structure": 12}
    assert t.blue.salvos[TUBE] == 1
    assert bool(t.events(Missed)) == (not damage)


def test_5_3_salvos_run_out():
    t = against().fire(0, weapon=TUBE).fire(0, weapon=TUBE).go("blue", "action", turn=2)
    t.refuses("no salvos", Fire, "tactical", "red", TUBE, "hull")


def test_5_4_calling_the_shot_costs_nothing_and_names_a_system():
    t = against()
    systems = {"weapon1", "weapon2", "weapon3", "engines", "shields", "sensors", "comms"}
    systems |= {"warp", "hull"}
    assert {order.aim for order in t.prompt.legal() if isinstance(order, Fire)} == systems
    assert {t.pool(Fire, "tactical", "red", BEAM, aim) for aim in systems} == {11}
    for aim in ("weapon4", "galley", ""):
        t.refuses("no such system", Fire, "tactical", "red", BEAM, aim)
    for weapon in (-1, 3):
        t.refuses("no such weapon", Fire, "tactical", "red", weapon, "hull")


@pytest.mark.parametrize(
    ("shield", "damage", "left", "through"),
    [(4, 3, 1, 0), (4, 4, 0, 0), (4, 6, 0, 2), (0, 2, 0, 2)],
)
def test_5_5_the_shield_absorbs_and_the_rest_marks_structure(shield, damage, left, through):
    t = against(red(fore=shield)).fire(damage, "sensors")
    assert t.red.boxes == {"fore": left, "aft": 3, "structure": 12 - through}
    assert [(hit.system, hit.through) for hit in t.events(Hit)] == [("sensors", through)]


@pytest.mark.parametrize(
    ("shield", "damage", "given"), [(0, 1, False), (0, 2, True), (4, 5, False), (4, 6, True)]
)
def test_5_6_two_through_give_the_called_system_its_condition(shield, damage, given):
    t = against(red(fore=shield)).fire(damage, "engines")
    assert list(t.red.conditions) == (["engines"] if given else [])


def test_5_6_two_hits_of_one_do_not_add_up():
    assert against(red(fore=0)).fire(1, "engines").fire(1, "engines").red.conditions == {}


@pytest.mark.parametrize(
    ("shield", "damage", "rocked"),
    [(0, 2, False), (0, 3, True), (2, 3, True), (3, 3, False), (4, 4, False), (1, 2, False)],
)
def test_5_7_a_hit_of_three_with_one_through_rocks_the_ship(shield, damage, rocked):
    t = against(red(fore=shield)).fire(damage)
    assert bool(t.events(Rocked)) == rocked
    assert t.waiting == ("rocked" if rocked else ("blue", "action"))


def test_5_8_four_through_do_not_scatter():
    assert list(against().fire(8, "comms").fall().red.conditions) == ["comms"]


def test_5_8_five_through_scatter_to_one_system_that_has_no_condition_never_the_hull():
    struck = []
    for face in range(1, 7):
        t = against(red(conditions=("warp",))).fire(9, "comms")
        assert t.prompt.pools[0].sides == 6
        [further] = set(t.roll([face]).red.conditions) - {"warp", "comms"}
        assert t.waiting == "rocked"
        struck.append(further)
    assert sorted(struck) == ["engines", "sensors", "shields", "weapon1", "weapon2", "weapon3"]


@pytest.mark.parametrize("working", [(), ("warp",)])
def test_5_8_scatter_needs_no_die_for_one_system_or_none(working):
    down = tuple(s for s in CUTTER.systems if s not in ("hull", *working))
    t = against(red(conditions=down)).fire(9, "comms")
    assert tuple(e.system for e in t.events(ConditionBegan) if e.cause == "scatter") == working
    assert t.waiting == "rocked"


@pytest.mark.parametrize(("aim", "fate"), [("hull", "destroyed"), ("engines", "disabled")])
@pytest.mark.parametrize("damage", [2, 20])
def test_5_9_at_structure_0_the_ship_is_out(aim, fate, damage):
    t = against(red(fore=0, structure=2)).fire(damage, aim)
    assert (t.red.structure, t.red.status, t.waiting) == (0, fate, "over")


def test_5_9_a_breach_destroys():
    assert Table(red(structure=1, conditions=("hull",))).end_turn().red.status == "destroyed"


def test_5_9_only_the_last_damage_counts():
    t = against(red(fore=0, structure=3)).fire(2, "hull").fire(1, "warp")
    assert t.red.status == "disabled"


def test_5_10_an_attack_loses_three_dice_for_each_other_ship_that_fired_on_the_target():
    wings = [ship(name, "blue", 3, "right") for name in ("second", "third")]
    t = against(blue(), *wings, red(), ship("other", "red", 7))
    shot = (Fire, "tactical", "red", BEAM, "hull")
    assert t.fire(0, at="red").pool(*shot) == 11
    assert t.fire(0, at="red").go("second", "action").pool(*shot) == 11 - 3
    assert t.pool(Fire, "tactical", "other", BEAM, "hull") == 11
    assert t.fire(0, at="red").pool(*shot) == 11 - 3
    assert t.go("third", "action").pool(*shot) == 11 - 6
    assert t.go("third", "action", turn=2).pool(*shot) == 11


def doomed(**more):
    """Red, one of three ships, is brought to 0 before its Action."""
    t = against(blue(), red(fore=0, structure=1, **more), ship("third", "red"))
    return t.fire(1, at="red").go("red", "action")


def test_5_10_in_a_fleet_a_ship_brought_to_0_still_takes_its_action():
    t = doomed().fire(3)
    assert (t.red.status, t.blue.boxes["fore"]) == ("destroyed", 1)
    assert t.end_turn().go("blue", "movement").order == ["blue", "third"]


def test_5_10_the_last_action_has_no_repair_escape_roll_or_recharge():
    t = doomed(conditions=("engines",))
    t.red.speech_dice = ("captain",)
    for what in ("structure", "fore", "engines"):
        t.refuses("past repair", Repair, "engineering", what)
    t.refuses("past repair", Escape, "helm", "engines")
    t.refuses("past repair", Recharge, "captain", "fore")


def test_5_10_intruders_have_left_play_by_the_last_action():
    t = doomed(intruders=(Intruder("Thug", "blue", 4, 1, 3),))
    t.refuses("no such intruder", Fight, "captain", 0)
    assert t.step().waiting == ("third", "action")


def test_5_10_the_killing_hit_still_tells_on_the_last_action():
    t = against(blue(), red(fore=0, structure=3), ship("third", "red"))
    t.fire(3, "weapon1", at="red").fall("science").go("red", "action")
    t.refuses("knocked out", Fire, "tactical", "blue", BEAM, "hull")
    assert t.prone("red") == ["science"]


def test_5_10_a_ship_that_has_acted_gets_no_second_action():
    t = against(red(fore=0, structure=1), blue(), ship("third", "red")).fire(1, at="red")
    assert t.step().waiting == ("third", "action")
    assert t.step().battle.turn == 2


def test_5_10_a_hidden_ship_does_not_make_a_duel_a_fleet():
    t = against(blue(), red(fore=0, structure=1), ship("ghost", "red", hidden=True))
    assert t.fire(1).waiting == "over"


def test_5_10_the_battle_waits_for_the_last_action():
    frail = {"fore": 0, "structure": 1}
    t = against(blue(**frail), red(**frail), ship("third", "red", **frail))
    t.fire(1, at="red").fire(1, at="third").go("red", "action").fire(1)
    t.go("third", "action").step()
    assert (t.waiting, t.prompt.winners) == ("over", ())

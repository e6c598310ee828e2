"""The commander's crew actions and Speeches, and its intruders."""

from bridge.battle.orders import (
    Assault,
    Defend,
    Escape,
    Fight,
    Fire,
    Hail,
    Repair,
    Sabotage,
    Scan,
    Speak,
    StandUp,
    Treat,
)
from bridge.battle.scenario import Intruder
from bridge.battle.specs import Aspect
from tests.helpers.ai import commanders_order, only, play_phase
from tests.helpers.table import FREIGHTER, Table, blue, crew, red

MARINE = Intruder("Marine", "red", pool=6, defence=1, health=3)


def action(*ships, successes=1):
    return play_phase(Table(*ships).go("blue", "action"), successes)


def test_an_undamaged_ship_scans_and_hails_before_it_fires_and_then_speaks():
    kinds = [type(order) for order in action()]
    assert set(kinds[: kinds.index(Fire)]) == {Scan, Hail}
    assert kinds[kinds.index(Fire) :] == [Fire, Fire, Speak]


def test_the_commander_demands_the_surrender_of_a_beaten_ship_that_has_morale():
    assert only(Hail, action(red(structure=5, morale=2)))[0].aim == "surrender"
    assert only(Hail, action(red(structure=5)))[0].aim == "rattle"


def test_the_engineer_repairs_the_shield_that_is_about_to_be_hit():
    first = only(Repair, action(blue(fore=0, aft=0, structure=8)))[0]
    assert (first.officer, first.what) == ("engineering", "fore")


def test_the_commander_lifts_the_repair_cap_only_when_it_has_no_shot():
    assert not only(Repair, action(blue(structure=5)))[0].lift_cap
    assert only(Repair, action(blue(structure=5, spec=FREIGHTER)))[0].lift_cap


def test_a_breach_that_would_finish_the_ship_comes_first():
    first = action(blue(structure=1, fore=0, conditions=("hull", "engines")))[0]
    assert (type(first), first.officer, first.what) == (Repair, "engineering", "hull")


def test_the_helm_sees_to_the_engines_and_leaves_the_engineer_to_the_structure():
    orders = action(blue(structure=6, conditions=("engines",)), successes=2)
    assert [(o.officer, o.system) for o in only(Escape, orders)] == [("helm", "engines")]
    assert ("engineering", "structure") in [(o.officer, o.what) for o in only(Repair, orders)]


def test_the_commander_mends_a_gun_and_then_fires_it():
    orders = action(blue(5, "left", conditions=("weapon3",)), successes=2)
    assert [shot.weapon for shot in only(Fire, orders)] == [2, 2]


def test_a_prone_engineer_stands_when_there_is_work():
    t = Table(blue(structure=6)).go("blue", "action").knock_down("blue", "engineering")
    assert commanders_order(t) == StandUp("blue", "engineering")


def test_a_prone_engineer_keeps_the_courage_when_there_is_none():
    t = Table().go("blue", "action").knock_down("blue", "engineering")
    assert not only(StandUp, play_phase(t))


def test_an_officer_with_the_skill_covers_a_prone_scientist():
    t = Table(blue(crew=crew(helm={"science": 3}), courage={"science": 0})).go("blue", "action")
    assert only(Scan, play_phase(t.knock_down("blue", "science")))[0].officer == "helm"


def test_nobody_covers_a_station_with_a_chance_die():
    spent = dict.fromkeys(crew().sheets, 0)
    t = Table(blue(conditions=("shields",), courage=spent)).go("blue", "action")
    assert not only(Escape, play_phase(t.knock_down("blue", "science", "engineering")))


def test_equally_good_speakers_take_turns():
    t, speakers = Table(), []
    for _ in range(2):
        speakers += [order.officer for order in only(Speak, play_phase(t.go("blue", "action")))]
        t.end_turn()
    assert speakers == ["comms", "captain"]


def test_a_speaker_out_of_courage_turns_an_aspect_to_get_some():
    shy = crew(comms={"aspects": [Aspect("Shy", hinders=("speech",))]})
    assert only(Speak, action(blue(crew=shy, courage={"comms": 0})))[0].boost.hindrance == 0


def test_the_best_fighter_takes_on_the_most_dangerous_intruder():
    stowaway = Intruder("Stowaway", "red", pool=2, defence=1, health=3)
    first = action(blue(crew=crew(helm={"combat": 4}), intruders=(stowaway, MARINE)))[0]
    assert (type(first), first.officer, first.intruder) == (Fight, "helm", 1)


def test_the_doctor_treats_the_officer_nearest_to_falling():
    orders = action(blue(intruders=(MARINE,), health={"helm": 5, "captain": 1}))
    first = only(Treat, orders)[0]
    assert (first.officer, first.patient) == ("science", "captain")


def test_old_wounds_are_treated_when_there_is_time():
    orders = action(blue(spec=FREIGHTER, health={"helm": 3}), red(spec=FREIGHTER))
    assert only(Treat, orders)[0].patient == "helm"


def test_spirited_defense_is_for_a_grave_blow_when_courage_is_short():
    def defends(damage):
        t = Table(blue(intruders=(MARINE,), courage={"helm": 1})).go("blue", "intruders")
        return commanders_order(t.do(Assault, "helm", 0, roll=damage))

    assert defends(4) == Defend("blue", "helm", True)
    assert defends(1) == Defend("blue", "helm", False)


def test_an_intruder_attacks_the_weakest_officer():
    t = Table(blue(intruders=(MARINE,), health={"comms": 2})).go("blue", "intruders")
    assert commanders_order(t) == Assault("blue", "comms", 0)


def test_a_saboteur_goes_for_its_target_and_then_for_something_else():
    saboteur = Intruder("Saboteur", "red", 5, 1, 3, "sabotage", "warp")
    t = Table(blue(intruders=(saboteur,))).go("blue", "intruders")
    assert commanders_order(t) == Sabotage("blue", "", 0, "warp")
    t.blue.conditions["warp"] = 0
    assert commanders_order(t).system != "warp"

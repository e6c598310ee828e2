"""What the commander fires, at what, and with which dice."""

from attrs import evolve

from bridge.ai.routine.style import COMMANDER
from bridge.battle.events import Covered
from bridge.battle.orders import Boost, Fire, Recharge, StandUp
from bridge.battle.scenario import Objective
from bridge.battle.specs import Aspect
from tests.helpers.ai import only, play_phase, traded
from tests.helpers.table import BEAM, CUTTER, STERN, TUBE, Table, blue, crew, red, ship

BARE = {"fore": 0, "aft": 0}


def shots(t, **more):
    return only(Fire, play_phase(t.go("blue", "action"), **more))


def test_the_gunner_fires_the_weapon_that_suits_the_range_and_the_arc():
    assert {shot.weapon for shot in shots(Table(red(6)))} == {BEAM}
    assert shots(Table(blue(1), red(8)))[0].weapon == TUBE
    assert {shot.weapon for shot in shots(Table(blue(5, "left")))} == {STERN}


def test_the_gunner_calls_the_only_gun_that_is_about_to_answer():
    t = Table(blue(4, **BARE), red(7, "right", **BARE))
    assert shots(t)[0].aim == "weapon3"


def test_the_gunner_calls_the_engines_of_an_enemy_that_has_had_its_action():
    assert shots(traded(Table(red(**BARE)), 0, 0, lower="red"))[0].aim == "engines"


def test_the_gunner_does_not_call_a_system_that_is_down_already():
    t = traded(Table(red(conditions=("engines",), **BARE)), 0, 0, lower="red")
    assert shots(t)[0].aim != "engines"


def test_the_gunner_calls_the_warp_drive_of_a_ship_that_is_about_to_jump():
    t = Table(red(**BARE))
    t.red.spooled = (0, 1)
    assert shots(t)[0].aim == "warp"


def test_a_spool_that_has_lapsed_is_no_reason_to_call_the_warp_drive():
    t = Table(red(**BARE)).end_turn().end_turn()
    t.red.spooled = (1,)
    assert shots(t)[0].aim != "warp"


def test_the_gunner_never_calls_the_hull_of_a_ship_that_it_must_take_whole():
    down = tuple(system for system in CUTTER.systems if system != "hull")
    assert shots(Table(red(conditions=down)))[0].aim == "hull"
    t = Table(red(conditions=down), objectives=(Objective("blue", "disable"),))
    assert shots(t)[0].aim != "hull"


def test_a_fixed_aim_is_kept_to():
    style = evolve(COMMANDER, always_aim="comms")
    assert [shot.aim for shot in shots(Table(), style=style)] == ["comms", "comms"]


def test_the_gunner_finishes_the_crippled_one_of_two_enemies():
    t = Table(red(), ship("hulk", "red", 7, structure=2, **BARE))
    assert shots(t)[0].target == "hulk"


def test_the_gunner_uses_an_aspect_once_and_then_insight():
    t = Table(blue(crew=crew(tactical={"aspects": [Aspect("Steady", helps=("attack",))]})))
    assert {shot.boost for shot in shots(t)} == {Boost(), Boost(aspect=0)}
    assert {shot.boost.insight for shot in shots(t.end_turn())} == {False, True}


def test_extra_dice_join_the_beam_and_not_the_missile():
    t = Table(blue(2), red(7)).go("blue", "action")
    t.blue.speech_dice = ("captain",) * 3
    boosts = {shot.weapon: shot.boost for shot in shots(t, successes=4)}
    assert boosts == {TUBE: Boost(), BEAM: Boost(speech=3, insight=True)}


def test_speech_dice_fill_the_threatened_shield_and_the_rest_join_a_shot():
    t = Table(blue(fore=2)).go("blue", "action")
    t.blue.speech_dice = ("captain",) * 5
    orders = play_phase(t)
    assert orders[0] == Recharge("blue", "captain", "fore", 2)
    assert sum(shot.boost.speech for shot in only(Fire, orders)) == 3


def test_speech_dice_go_to_a_killing_shot_before_a_shield_that_is_safe():
    t = traded(Table(blue(aft=0), red(structure=5, **BARE)), 0, 0, lower="red")
    t.go("blue", "action").blue.speech_dice = ("captain",) * 3
    assert sum(shot.boost.speech for shot in shots(t)) == 3


def test_a_prone_gunner_with_courage_stands_and_fires():
    orders = play_phase(Table().go("blue", "action").knock_down("blue", "tactical"))
    assert orders[0] == StandUp("blue", "tactical")
    assert [shot.officer for shot in only(Fire, orders)] == ["tactical", "tactical"]


def test_the_best_shot_aboard_covers_a_gunner_who_cannot_stand():
    t = Table(blue(courage={"tactical": 0})).go("blue", "action").knock_down("blue", "tactical")
    assert [shot.officer for shot in shots(t)] == ["captain", "captain"]
    assert t.events(Covered) == [Covered("blue", "captain", "tactical")]

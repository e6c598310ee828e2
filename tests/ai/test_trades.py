"""The commander's trade."""

from attrs import evolve

from bridge.ai.routine.style import COMMANDER
from bridge.battle.orders import Boost, LuckyBreak, Trade
from bridge.battle.scenario import Clue
from bridge.battle.specs import Aspect
from tests.helpers.ai import commanders_order
from tests.helpers.table import FREIGHTER, Table, blue, crew, red


def test_the_commander_trades_for_the_maneuvers_that_reach_a_distant_enemy():
    near = commanders_order(Table(blue(3), red(6, spec=FREIGHTER, conditions=("engines",))))
    far = commanders_order(Table(blue(1, "left"), red(8, spec=FREIGHTER, conditions=("engines",))))
    assert far.dice > near.dice


def test_the_commander_buys_no_maneuvers_that_damaged_engines_cannot_use():
    assert commanders_order(Table(blue(1, conditions=("engines",)))).dice <= 1


def test_the_commander_buys_no_maneuvers_for_a_helm_who_cannot_stand():
    assert commanders_order(Table(blue(courage={"helm": 0})).knock_down("blue", "helm")).dice == 0


def test_the_commander_gives_up_the_initiative_when_the_first_shot_will_end_the_fight():
    wreck = {"structure": 1, "fore": 0, "aft": 0}
    trade = commanders_order(Table(blue(**wreck), red(**wreck)))
    assert trade.dice >= 5
    assert trade.boost == Boost()


def test_the_commander_spends_the_captains_courage_on_the_initiative():
    assert commanders_order(Table()).boost == Boost(insight=True)


def test_the_helms_aspect_goes_before_a_flash_of_insight():
    pilots = crew(helm={"aspects": [Aspect("Born aboard", helps=("initiative",))]})
    assert commanders_order(Table(blue(crew=pilots))).boost == Boost(aspect=0, officer="helm")


def test_a_prone_helm_keeps_the_courage_to_stand():
    t = Table(blue(courage={"captain": 0})).knock_down("blue", "helm")
    assert not commanders_order(t).boost.costs_courage


def test_speech_dice_that_a_shield_needs_stay_off_the_initiative():
    t = Table(blue(fore=0))
    t.blue.speech_dice = ("captain",) * 4
    assert commanders_order(t).boost.speech == 0


def test_the_enemys_sealed_trade_makes_no_difference():
    answers = {commanders_order(Table().do(Trade, "captain", dice)) for dice in range(7)}
    assert len(answers) == 1


def test_a_fixed_trade_is_kept_to_as_far_as_the_dice_go():
    assert commanders_order(Table(), evolve(COMMANDER, always_trade=2)).dice == 2
    assert commanders_order(Table(), evolve(COMMANDER, always_trade=9)).dice == 6


def test_the_commander_follows_a_clue():
    assert isinstance(commanders_order(Table(clues=(Clue("A wake in the dust"),))), LuckyBreak)

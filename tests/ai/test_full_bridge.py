"""The AI on the full bridge: the helm's order, defying a Taunt, and where it aims."""

import pytest
from attrs import evolve

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.routine.authority import Authority
from bridge.ai.routine.commander import Commander
from bridge.ai.routine.style import COMMANDER
from bridge.ai.search.judgement import Judgement
from bridge.battle import orders as o
from bridge.battle.rules import conditions, helm_orders
from bridge.battle.triggers import Action, Trigger
from tests.helpers.effects import full_bridge
from tests.helpers.table import BEAM, TUBE, Table, blue, crew, red

HELM, GUNNER = Authority(("helm",)), Authority(("tactical",))


def acting(who, maneuvers, *ships):
    t = full_bridge(*ships).go(who, "action")
    t[who].maneuvers = maneuvers
    return t


def order_of(t, authority):
    return Commander(t.prompt, evolve(COMMANDER, uses_courage=False), authority).order()


def test_the_helm_evades_before_the_enemy_fires_and_lines_up_after():
    assert order_of(acting("blue", 4), HELM) == o.Evade("blue", "helm", maneuvers=2)
    assert order_of(acting("red", 3), HELM) == o.LineUp("red", "helm", "blue", maneuvers=1)


def test_the_helm_evades_a_warned_strike():
    strike = Action("damage", 6, delay=1, ship="red", warning="Duck")
    t = Table(rules={"full_bridge": True}, triggers=(Trigger("turn", (strike,), uses=1),))
    t.go("red", "action").red.maneuvers = 3
    assert isinstance(order_of(t, HELM), o.Evade)


def test_an_officer_at_the_helm_leaves_the_players_their_ship_actions():
    t = acting("blue", 3, blue(conditions={"weapon1": 0, "weapon2": 0}))
    assert [order_of(t, evolve(HELM, sharing=each)).maneuvers for each in (False, True)] == [2, 1]


def test_the_trade_keeps_maneuvers_for_the_helm():
    tables = [full_bridge(red(band=band, crew=crew(5))) for band in range(1, 9)]
    usual, idle = (
        sum(Commander(t.prompt, evolve(COMMANDER, helm_acts=acts)).order().dice for t in tables)
        for acts in (True, False)
    )
    assert usual > idle


@pytest.mark.parametrize(("scan", "weapon"), [(0, TUBE), (3, BEAM)])
def test_the_gunner_defies_a_taunt_only_when_that_does_better(scan, weapon):
    t = acting("blue", 2, red(crew=crew(5)))
    t.do(o.Hail, "comms", "red", "taunt", TUBE, roll=(2, 0)).go("red", "action")
    t.red.maneuvers = 1
    t.do(o.Scan, "science", "blue", roll=scan)
    assert order_of(t, GUNNER).weapon == weapon


def test_the_gunner_does_not_aim_at_a_hardened_system():
    t = acting("red", 2, blue(fore=0))
    aim = order_of(t, GUNNER).aim
    t.blue.conditions[aim] = 0
    conditions.work_on(t.battle, t.blue, "engineering", aim, 2, [])
    assert order_of(t, GUNNER).aim != aim


@pytest.mark.parametrize("who", ["blue", "red"])
@pytest.mark.parametrize("evades", [True, False])
def test_the_win_chance_rises_with_the_dice_of_the_helms_order(who, evades):
    t = acting(who, 2)
    enemy = t.battle.enemies(t[who])[0].id
    order = o.Evade(who, "helm") if evades else o.LineUp(who, "helm", enemy)
    chances = []
    for successes in range(3):
        battle = t.battle.copy()
        helm_orders.begin(battle, battle.ships[who], order, [])
        helm_orders.result(battle, battle.ships[who], order, successes, [])
        chances.append(win_chance(battle, who))
    assert chances[0] < chances[1] < chances[2]


def test_the_win_chance_does_not_fall_for_a_hardened_system():
    t = acting("blue", 2)
    before = win_chance(t.battle, "blue")
    t.blue.conditions["engines"] = 0
    conditions.work_on(t.battle, t.blue, "helm", "engines", 2, [])
    assert win_chance(t.battle, "blue") >= before


def test_the_admiral_gives_the_helms_order():
    t = acting("blue", 4)
    t.blue.tally.acted = ("engineering", "science", "comms")
    assert isinstance(Judgement(t.prompt).best[0], o.HelmOrder)

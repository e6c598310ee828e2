"""The AI asks the rules: each effect and house rule moves its estimate, and it uses what it has."""

from random import Random

import pytest
from attrs import evolve

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.ai.routine import firepower, postures
from bridge.ai.routine.authority import Authority
from bridge.ai.routine.commander import Commander
from bridge.ai.search.judgement import Judgement
from bridge.battle import orders as o
from bridge.battle.rules import damage, engine
from bridge.battle.specs import Aspect
from bridge.content.effect_kinds import KINDS
from bridge.content.house_rules import NAMES
from tests.helpers.ai import BOW_ONLY, commanders_order, only, play_phase, traded
from tests.helpers.effects import (
    cutter_with_system,
    full_bridge,
    mark,
    marked,
    terrain,
    with_effects,
)
from tests.helpers.random_battles import any_scenario
from tests.helpers.table import BEAM, CUTTER, TUBE, Table, blue, crew, red, ship

INSIGHT = o.Boost(insight=True)
KEEN_GUNNER = crew(tactical={"aspects": [Aspect("Keen", ("attack",))]})
GLIB_HELM = crew(1, helm={"presence": 5, "persuasion": 5})
HELPS = [
    *({"dice": 3, "on": [roll]} for roll in ("attack", "beam", "initiative", "repair", "scan")),
    {"dice_against": -3, "on": ["attack"]},
    *({"blocks": [danger]} for danger in KINDS["blocks"].on),
    {"maneuvers": 2},
    {"ship_actions": 1},
    {"soak": 2},
    {"hides": True},
]
HURTS = [
    {"dice": -5, "on": ["attack"]},
    {"dice_against": 3, "on": ["attack"]},
    *({"forbids": [order]} for order in KINDS["forbids"].on),
    {"maneuvers": -1},
    {"movement_limit": 1},
    {"entry_cost": 1},
    {"damage": 2, "when": "enter"},
    {"damage": 2, "when": "turn_end"},
    {"burn": 1},
    {"drain": 1},
    {"shields_down": True},
]
MOMENTS = [("blue", "initiative"), ("blue", "movement"), ("blue", "action")]


def chance(t):
    return win_chance(t.battle, "blue")


@pytest.mark.parametrize("moment", MOMENTS, ids=lambda moment: moment[1])
@pytest.mark.parametrize("effect", HELPS + HURTS, ids=str)
def test_each_effect_moves_the_win_chance_the_right_way(effect, moment):
    def with_it_on(key):
        t = Table().go(*moment)
        t[key].marks = (mark(effect),)
        return chance(t)

    way = 1 if effect in HELPS else -1
    assert way * with_it_on("blue") > way * chance(Table().go(*moment)) > way * with_it_on("red")


def test_every_kind_of_effect_has_a_case():
    named = {next(iter(effect)) for effect in HELPS + HURTS}
    assert set(KINDS) - named == {"pull", "leap", "charge", "recoil", "boards"}


def test_a_pull_counts_by_where_it_would_leave_a_ship():
    def near(ours, theirs):
        return chance(Table(blue(ours), red(theirs), terrain=(terrain("gravity_well", 8),)))

    assert near(3, 7) > 0.5 > near(7, 3)


@pytest.mark.parametrize(
    ("effect", "target", "order", "helps"),
    [
        ({"leap": 2}, "self", {"bands": -2}, True),
        ({"charge": True}, "enemy", {"target": "red"}, False),
        ({"pull": -2}, "enemy", {"target": "red"}, True),
        ({"recoil": 3}, "self", {}, False),
        ({"boards": 3}, "enemy", {"target": "red", "boarder": "captain", "aim": "shields"}, True),
    ],
    ids=str,
)
def test_a_use_that_works_moves_it_the_right_way(effect, target, order, helps):
    """At range 2 its beam is too near, and at 0 more so. The enemy has no gun but one for 0-2."""
    spec = cutter_with_system(name="Gadget", station="helm", target=target, effects=[effect])
    # At range 0 a stern gun would bear too, which makes up for the charge.
    spec = evolve(spec, weapons=BOW_ONLY.weapons)
    close = evolve(BOW_ONLY, weapons=(evolve(BOW_ONLY.weapons[0], near=0, far=2),))

    def after(successes):
        t = Table(blue(3, spec=spec), red(5, spec=close, fore=0)).go("blue", "action")
        return chance(t.do(o.Use, "helm", "system1", **order, roll=successes))

    assert (after(1) > after(0)) == helps


def test_five_dice_off_every_attack_favour_the_ship_that_is_about_to_be_shot():
    def fired_on(*pieces):
        return chance(Table(blue(fore=0), red(structure=6), terrain=pieces).go("red", "action"))

    assert fired_on(terrain({"dice": -5, "on": ["attack"]})) > 1.5 * fired_on()


def about_to_fire(*ships, trade=0, **rules):
    """Red has had its Action, and blue is up."""
    return traded(Table(*ships, rules=rules), trade, 0, lower="red").go("blue", "action")


def with_dice(t):
    t.blue.speech_dice = ("comms",) * 4
    return t


def crowding(**rules):
    t = Table(blue(), ship("friend", "blue", 3, "right"), red(), rules=rules)
    return t.go("blue", "action").fire(0).go("friend", "action")


def moving(lower, **rules):
    t = Table(blue(spec=BOW_ONLY), red(spec=BOW_ONLY), rules=rules)
    return traded(t, 1, 1, lower)


def after_a_bold_shot(boost=INSIGHT, **rules):
    t = about_to_fire(blue(crew=KEEN_GUNNER), **rules)
    return t.do(o.Fire, "tactical", "red", BEAM, "hull", boost=boost, roll=0)


def a_turn_after_an_aspect(**rules):
    return after_a_bold_shot(o.Boost(aspect=0), **rules).go("blue", "initiative")


def bundled(kind):
    return evolve(cutter_with_system(kind), optional=True, idle=True)


# For each: a position, the setting that is the better for blue, and the worse.
HOUSE_RULES = {
    "action_limit": (lambda **r: about_to_fire(trade=2, **r), 4, 2),
    "action_order": (
        lambda **r: traded(Table(red(structure=2, fore=0, aft=0), rules=r), 0, 0),
        "low_first",
        "high_first",
    ),
    "forced_move_cost": (lambda **r: moving("red", **r), 1, 9),
    "forced_moves": (
        lambda **r: traded(
            Table(blue(conditions=("engines",)), red(facing="right", spec=BOW_ONLY), rules=r),
            0,
            4,
            "red",
        ),
        "beaten",
        "any",
    ),
    "range_penalty": (lambda **r: about_to_fire(blue(6), **r), 0, 4),
    "weapon_fires_once": (lambda **r: about_to_fire(blue(spec=BOW_ONLY), **r), False, True),
    "paid_speeches": (
        lambda **r: about_to_fire(blue(facing="left", spec=BOW_ONLY), **r),
        True,
        False,
    ),
    "recharge_limit": (
        lambda **r: with_dice(Table(blue(fore=0), rules=r).go("blue", "action")),
        None,
        0,
    ),
    "repair_rolls": (lambda **r: about_to_fire(blue(structure=6), **r), 3, 0),
    "escape_successes": (lambda **r: about_to_fire(blue(conditions=("engines",)), **r), 1, 6),
    "scatter_at": (lambda **r: about_to_fire(red(fore=0), **r), 2, 0),
    "condition_needs_shield_down": (
        lambda **r: about_to_fire(red(fore=1), blue(fore=0, aft=0), **r),
        False,
        True,
    ),
    "crowded_fire": (crowding, 0, 6),
    "courage": (lambda **r: about_to_fire(red(minor=True), **r), 5, 0),
    "systems": (lambda **r: Table(blue(spec=bundled("cloak")), rules=r), True, False),
    "full_bridge": (about_to_fire, True, False),
    "aspects_repeat": (a_turn_after_an_aspect, True, False),
    "courage_repeats": (after_a_bold_shot, True, False),
    "escape_any_condition": (
        lambda **r: about_to_fire(blue(conditions=("weapon1",), spec=BOW_ONLY), **r),
        True,
        False,
    ),
    "blind_fire": (
        lambda **r: about_to_fire(red(marks=(mark({"hides": True}),)), **r),
        True,
        False,
    ),
    "anyone_hails": (lambda **r: about_to_fire(blue(crew=GLIB_HELM), **r), True, False),
}


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_each_house_rule_moves_the_win_chance_the_right_way(name):
    position, better, worse = HOUSE_RULES[name]
    assert chance(position(**{name: better})) > chance(position(**{name: worse}))


def test_every_house_rule_has_a_case():
    # That one only sets others.
    assert set(HOUSE_RULES) == set(NAMES) - {"as_written"}


@pytest.mark.parametrize("lifted", [True, False])
def test_the_commander_spends_courage_on_a_gun_that_is_out_but_not_on_an_idle_warp_drive(lifted):
    own = blue(spec=BOW_ONLY, conditions=("warp", "weapon1"))
    shrugs = only(o.ShrugOff, play_phase(about_to_fire(own, escape_any_condition=lifted), 0))
    assert [(order.system, order.officer != "tactical") for order in shrugs] == (
        [("weapon1", True)] if lifted else []
    )


@pytest.mark.parametrize("lifted", [True, False])
def test_the_commanders_best_talker_hails_if_anyone_may(lifted):
    hails = only(o.Hail, play_phase(about_to_fire(blue(crew=GLIB_HELM), anyone_hails=lifted)))
    assert (hails[0].officer == "helm") == lifted


def test_the_helm_drags_an_enemy_into_mines_and_keeps_out_of_them():
    mines = terrain("mines", 4), terrain("mines", 6)
    t = traded(Table(blue(spec=BOW_ONLY), red(spec=BOW_ONLY), terrain=mines), 2, 0, lower="red")
    play_phase(t.go("blue", "movement"))
    assert (t.blue.boxes == CUTTER.boxes, t.red.boxes == CUTTER.boxes) == (True, False)


def test_the_helm_leaves_a_gravity_wells_reach():
    t = Table(blue(7, "left", aft=0), red(3, "right"), terrain=(terrain("gravity_well", 8),))
    play_phase(traded(t, 3, 0, lower="red").go("blue", "movement"))
    assert t.blue.band < 7


def test_the_gunner_holds_back_missiles_that_cannot_hit():
    t = Table(blue(1), terrain=(terrain("debris", 7),)).go("blue", "action")
    assert {shot.weapon for shot in only(o.Fire, play_phase(t))} == {BEAM}


def test_the_commander_raises_its_shields_first():
    t = marked({"shields_down": True}, repair=0).go("blue", "action")
    assert isinstance(commanders_order(t), o.Remedy)


def test_the_commander_scans_for_a_cloaked_ship_and_then_fires():
    t = marked({"hides": True}, on="red").go("blue", "action")
    given = [type(order) for order in play_phase(t, successes=3)]
    assert given.index(o.Scan) < given.index(o.Fire)


def test_the_commander_cloaks_after_its_shots():
    t = Table(blue(spec=cutter_with_system("cloak"))).go("blue", "action")
    given = [type(order) for order in play_phase(t) if isinstance(order, o.Fire | o.Use)]
    assert given == [o.Fire, o.Fire, o.Use]


def best_crew_actions(t):
    """What each officer rates best."""
    return {order.officer: order for _, order in reversed(Commander(t.prompt).rated_crew_actions())}


def test_the_full_bridge_guards_against_shots_to_come_and_builds_after_them():
    before = best_crew_actions(
        full_bridge(blue(5, fore=0), red(facing="right")).go("blue", "action")
    )
    assert before["engineering"].to == "fore"
    t = traded(full_bridge(red(fore=0, aft=0, structure=7)), 0, 0, lower="red").go("red", "action")
    after = best_crew_actions(t.do(o.Speak, "comms", points=5).go("blue", "action"))
    assert (after["engineering"].to, after["comms"].aim) == ("weapons", "cut_in")


def test_comms_taunts_when_a_feeble_weapon_bears():
    t = full_bridge(
        blue(6, fore=0),
        red(spec=evolve(CUTTER, weapons=(evolve(CUTTER.weapons[0], near=1), CUTTER.weapons[1]))),
    )
    order = best_crew_actions(t.go("blue", "action"))["comms"]
    assert (order.aim, order.weapon) == ("taunt", TUBE)


@pytest.mark.parametrize("sharing", [False, True])
def test_officers_among_players_risk_no_overload(sharing):
    bridge = Commander(
        full_bridge().go("blue", "action").prompt, authority=Authority(("engineering",), sharing)
    )
    bridge.ship.officers["comms"].health = bridge.ship.officers["helm"].health = 0
    bridge.ship.officers["science"].health = bridge.ship.officers["captain"].health = 0
    kinds = {o.crew_action(order) for _, order in bridge.rated_crew_actions()}
    assert ("power_to_weapons" in kinds, "overload" in kinds) == (True, not sharing)


def fleet():
    return Table(blue(), ship("friend", "blue", 3, "right"), red(fore=0), ship("far", "red", 7))


@pytest.mark.parametrize(("signalled", "target"), [(False, "red"), (True, "far")])
def test_an_ally_attacks_the_enemy_that_it_is_told_to(signalled, target):
    t = fleet()
    if signalled:
        t.do(o.Signal, "captain", "friend", "attack", "far")
    assert only(o.Fire, play_phase(t.go("friend", "action")))[0].target == target


def test_an_ally_that_is_told_to_withdraw_spools():
    t = fleet().do(o.Signal, "captain", "friend", "withdraw").go("friend", "movement")
    assert isinstance(commanders_order(t), o.Spool)


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.sampled(5)
def test_every_level_gives_only_legal_orders_among_random_effects(seed):
    rng = Random(seed)
    setting = any_scenario(rng)
    setting = evolve(setting, ships=setting.ships[:3], objectives=(), clues=(), turn_limit=3)
    battle, _ = engine.start(with_effects(rng, setting))
    levels = {key: rng.choice(list(LEVELS.values())) for key in battle.ships}
    for _ in play_out(battle, seed, levels.__getitem__):
        if rng.random() < 0.1:
            assert 0 <= win_chance(battle, "blue") <= 1
        prompt = engine.prompt(battle)
        if isinstance(prompt, engine.BattleDecision) and rng.random() < 0.05:
            assert prompt.why_not(Judgement(engine.as_known_to_side(prompt)).next_order()) is None
    assert battle.outcome


@pytest.mark.parametrize("boxes", [0, 1])
def test_soak_is_no_shield_under_the_rule_that_a_condition_needs_the_shield_down(boxes):
    def rated(is_on):
        t = Table(blue(3), red(5, fore=boxes)).go("blue", "action")
        t.battle.rules = evolve(t.battle.rules, condition_needs_shield_down=is_on)
        t.red.marks = (mark({"soak": 1, "on": ["fore"]}),)
        damage.strike(t.battle.copy(), struck := t.red.copy(), 6, "fore", "engines", "", [])
        table = firepower.volley_table(t.battle, t.blue, t.red)
        return (
            "engines" in struck.conditions,
            firepower.current_volley_value(t.battle, t.blue, t.red),
            table[postures.between(t.blue, t.red)],
        )

    assert [on == off for on, off in zip(rated(True), rated(False), strict=True)] == [not boxes] * 3

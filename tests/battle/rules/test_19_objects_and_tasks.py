"""Section 19: objects, neutrals, tasks and blind fire; and the effects that came with them."""

import pytest

from bridge.battle import edits as d
from bridge.battle import events as e
from bridge.battle import trigger_events as t
from bridge.battle.orders import (
    Fire,
    FireBlind,
    Hail,
    Move,
    Remedy,
    Scan,
    Surrender,
    Trade,
    Turn,
    Work,
)
from bridge.battle.rules import damage, engine, secrets
from bridge.core.terms import NO_SIDE
from tests.helpers.table import BEAM, STERN
from tests.helpers.twists import table_with

WRECK = '[[objects]]\nname = "Wreck"\nband = 4\nstructure = 6\n'
TRADER = (
    'neutral = ["green"]\n[[ships]]\nname = "Trader"\nside = "green"\nband = 6\nfacing = "left"\n'
)


def task(keys="", side='"blue"', goal=""):
    """The design's example of a task, and blue's objective to do it."""
    text = (
        f'{WRECK}[[tasks]]\nname = "Rescue"\nside = {side}\n'
        f'near = "Wreck"\nrange = "0-1"\nsuccesses = 6\n{keys}\n'
    )
    return text + f'[[objectives]]\nside = "blue"\nkind = "task"\ntask = "Rescue"\n{goal}\n'


def work(table, successes, officer="engineering", ship="blue"):
    return table.go(ship, "action").do(Work, officer, "Rescue", roll=successes)


def test_19_1_an_object_takes_no_turn_and_is_nobodys_enemy():
    table = table_with(WRECK).end_turn()
    assert {event.ship for event in table.events(e.PhaseBegan | e.Traded)} == {"blue", "red"}
    assert table.battle.enemies(table.blue) == [table.red]
    assert table.go("blue", "action").fire(16).battle.outcome.winners == ("blue",)


def test_19_1_it_can_be_pushed_scanned_and_shot_but_not_hailed():
    table = (
        table_with(WRECK).go("blue", "movement").do(Move, "helm", "wreck", 1).go("blue", "action")
    )
    table.do(Scan, "science", "wreck", roll=1).refuses("has no crew", Hail, "comms", "wreck")
    table.refuses("no such system", Fire, "tactical", "wreck", BEAM, "engines")
    wreck = table.fire(5, at="wreck")["Wreck"]
    assert (wreck.band, wreck.structure, wreck.conditions, table.waiting) == (
        5,
        1,
        {},
        ("blue", "action"),
    )


def test_19_1_an_object_to_be_destroyed_keeps_the_battle_going():
    table = table_with(
        WRECK + '[[objectives]]\nside = "blue"\nkind = "defeat"\nships = ["Wreck"]', alone=True
    )
    assert table.end_turn().battle.outcome is None
    assert table.go("blue", "action").fire(6, at="wreck").battle.outcome.winners == ("blue",)


def test_19_1_an_enemys_object_must_still_be_survived_when_its_ships_are_gone():
    table = table_with(
        WRECK + 'side = "red"\n[[objectives]]\nside = "blue"\nkind = "survive"\nturn = 2'
    )
    assert table.go("blue", "action").fire(16).battle.outcome is None
    assert table.end_turn().end_turn().battle.outcome == e.BattleEnded(("blue",), "objectives")


def test_19_2_a_neutral_is_at_peace_and_shares_no_win():
    table = table_with(TRADER).go("blue", "movement")
    table.refuses("Trader is neutral", Move, "helm", "trader", 1)
    table.go("blue", "action").do(Scan, "science", "trader", roll=1).do(
        Hail, "comms", "trader", roll=(1, 0)
    )
    assert table.battle.enemies(table["Trader"]) == table.battle.allies_of(table["Trader"]) == []
    assert table.fire(16).roll([1]).end_turn().battle.outcome.winners == ("blue",)


def test_19_2_a_shot_makes_it_the_enemy_of_that_side_alone():
    table = table_with(TRADER).go("blue", "action").fire(0, at="trader")
    assert table.events(t.RelationChanged) == [t.RelationChanged("green", "hostile", "blue")]
    assert table.battle.enemies(table["Trader"]) == [table.blue]
    assert table.fire(16, at="red").roll([1]).end_turn().battle.outcome is None


def test_19_2_a_trigger_wins_it_over():
    table = table_with(TRADER + '[[triggers]]\nwhen = "hailed"\ndo = [{ ally = "blue" }]')
    table.go("blue", "action").do(Hail, "comms", "trader", roll=(1, 0))
    assert table.battle.enemies(table["Trader"]) == [table.red]
    assert table.fire(16).roll([1]).end_turn().battle.outcome.winners == ("blue", "green")


def test_19_2_the_gm_makes_peace_and_war():
    table = table_with(TRADER, desk=True).answer(d.SetRelation("green", "hostile", "red"))
    assert table.battle.enemies(table.red) == [table.blue, table["Trader"]]
    assert table.answer(d.SetRelation("red", "neutral")).battle.enemies(table.red) == []


def test_19_3_successes_add_up_and_win_a_battle_that_has_no_enemy():
    table = table_with(task('station = "engineering"'), alone=True)
    assert table.go("blue", "action").pool(Work, "engineering", "Rescue") == 2 + 3
    table.refuses("only The engineering officer", Work, "helm", "Rescue")
    work(table, 4).refuses("already acted", Work, "engineering", "Rescue")
    assert table.end_turn().battle.tasks[0].made_by("blue") == 4
    assert work(table, 3).battle.outcome == e.BattleEnded(("blue",), "objectives")


def test_19_3_any_officer_works_with_their_own_skill_unless_the_task_names_one():
    assert table_with(task()).go("blue", "action").pool(Work, "tactical", "Rescue") == 3 + 3
    table = table_with(task('attribute = "wits"\nskill = "medicine"')).go("blue", "action")
    assert [table.pool(Work, officer, "Rescue") for officer in ("science", "helm")] == [
        3 + 2,
        3 - 3,
    ]


def test_19_3_the_ship_must_be_in_place():
    table = table_with(task("bands = 5")).go("blue", "action")
    table.refuses("needs band 5", Work, "helm", "Rescue")
    table = (
        table_with(task()).go("red", "movement").do(Move, "helm", "wreck", 1).go("blue", "action")
    )
    table.refuses("needs range 0-1 of Wreck", Work, "helm", "Rescue")
    table.go("red", "action").refuses("no such task", Work, "helm", "Rescue")


def test_19_3_lowered_shields_stay_down_through_next_turn_unless_they_are_raised():
    table = work(table_with(task("lowers_shields = true")), 1)
    assert damage.shield(table.end_turn().battle, table.blue, "fore") == 0
    assert damage.shield(table.end_turn().battle, table.blue, "fore") == 4
    work(table, 1).do(Remedy, "helm", "Shields lowered")
    assert damage.shield(table.battle, table.blue, "fore") == 4


def test_19_3_a_required_task_outlasts_the_enemy_but_not_the_turn_limit():
    table = table_with("turn_limit = 2\n" + task()).go("blue", "action").fire(16)
    assert table.battle.outcome is None
    assert table.end_turn().end_turn().battle.outcome == e.BattleEnded((), "turn_limit")


def test_19_3_an_optional_one_neither_keeps_wins_nor_loses_it():
    table = table_with(task("turn = 1", goal="optional = true")).end_turn()
    assert (table.battle.tasks[0].state, table.battle.outcome) == ("failed", None)
    table = table_with(task(goal="optional = true"))
    assert work(table, 6).battle.outcome is None
    assert table_with(task(goal="optional = true")).go("blue", "action").fire(
        16
    ).battle.outcome.winners == ("blue",)


@pytest.mark.parametrize(
    "lose",
    [
        lambda table: table.end_turn(),
        lambda table: table.go("blue", "action").fire(6, at="wreck"),
        lambda table: table.go("blue", "action").do(Surrender, "captain"),
    ],
    ids=["too late", "its object is destroyed", "nobody is left"],
)
@pytest.mark.parametrize(("alone", "winner"), [(False, "red"), (True, NO_SIDE)])
def test_19_3_a_failed_task_loses_the_battle(lose, alone, winner):
    outcome = lose(table_with(task("turn = 1"), alone=alone)).battle.outcome
    assert (outcome.winners, outcome.reason, outcome.objective.task) == (
        (winner,),
        "failed",
        "Rescue",
    )


def test_19_3_the_first_to_finish_wins_a_race():
    table = work(table_with(task(side='["blue", "red"]'), red="band = 5"), 5)
    assert work(table, 6, ship="red").battle.outcome.winners == ("red",)


def test_19_3_a_hidden_task_is_unknown_and_counts_for_nothing_until_it_is_opened():
    table = table_with(
        task("hidden = true") + '[[triggers]]\nwhen = "out"\ndo = [{ open_task = "Rescue" }]'
    )
    assert "Rescue" not in repr(secrets.view(table.battle, "blue"))
    table.go("blue", "action").refuses("no such task", Work, "helm", "Rescue")
    assert table.fire(16).battle.outcome is None
    assert work(table, 6).battle.outcome.winners == ("blue",)


def test_19_3_a_tasks_moments_fire_triggers():
    moments = "".join(
        f'[[triggers]]\nwhen = "{when}"\ndo = [{{ narrate = "{when}" }}]\n'
        for when in ("task_advances", "task_done")
    )
    table = work(table_with(task() + moments), 0)
    assert not table.events(t.Said)
    assert [event.text for event in work(table, 6, "helm").events(t.Said)] == [
        "task_advances",
        "task_done",
    ]


def hunt(band):
    """Blue's Action, against a red that was last seen in band 7 and is now in this one."""
    table = table_with("rules = { blind_fire = true }", red="cloaked = true").go("blue", "action")
    table.red.band = band
    return table


def test_19_4_a_blind_shot_hits_only_if_the_ship_is_in_the_band():
    assert hunt(6).pool(FireBlind, "tactical", "red", BEAM, 6) == 3 + 3 + 5 - 3
    table = hunt(6).do(FireBlind, "tactical", "red", BEAM, 7, roll=2)
    assert (table.log[-2], table.red.structure) == (e.Missed("blue", "red"), 12)
    table.do(FireBlind, "tactical", "red", BEAM, 6, roll=2)
    assert (table.red.structure, table.red.last_seen) == (10, None)


def test_19_4_its_orders_and_dice_say_nothing_of_where_the_ship_is():
    def offered(table):
        shots = [order for order in table.prompt.legal() if isinstance(order, FireBlind)]
        return {shot: engine.pool_parts(table.battle, shot) for shot in shots}

    assert offered(hunt(1)) == offered(hunt(8)) != {}
    hunt(1).refuses("aft arc does not bear", FireBlind, "tactical", "red", STERN, 5)


def test_19_4_it_needs_its_house_rule_and_a_ship_that_cannot_be_seen():
    table = table_with("", red="cloaked = true").go("blue", "action")
    table.refuses("needs the house rule", FireBlind, "tactical", "red", BEAM, 7)
    table = table_with("rules = { blind_fire = true }").go("blue", "action")
    table.refuses("red is in sight", FireBlind, "tactical", "red", BEAM, 7)


def test_5_a_weapon_can_bear_on_both_arcs():
    turret = (
        'class = { weapons = [{ name = "Turret", '
        'kind = "beam", arc = "both", range = 4, bonus = 1 }] }'
    )
    table = table_with("", blue=turret).go("blue", "action")
    assert table.allows(Fire, "tactical", "red", 0, "hull")
    assert (
        table.go("blue", "movement")
        .do(Turn, "helm", "blue")
        .go("blue", "action")
        .allows(Fire, "tactical", "red", 0, "hull")
    )


def test_14_an_effect_gives_more_ship_actions():
    table = table_with(
        "", blue='marks = [{ name = "Many guns", effects = [{ ship_actions = 1 }] }]'
    )
    table.do(Trade, "captain", 2).go("blue", "action").fire(0).fire(0).fire(0)
    table.refuses("no ship actions left", Fire, "tactical", "red", BEAM, "hull")


@pytest.mark.parametrize(
    ("keys", "places"),
    [
        ('drifts = "left"', [[(2, 3)], [(1, 2)], [(1, 1)], []]),
        ('spreads = "right"', [[(2, 3)], [(2, 4)], [(2, 5)], [(2, 6)]]),
        ('spreads = "both"\ndrifts = "right"', [[(2, 3)], [(2, 5)], [(2, 7)], [(2, 8)]]),
        ("arrives = 3", [[], [], [(2, 3)], [(2, 3)]]),
    ],
)
def test_15_terrain_drifts_spreads_and_arrives(keys, places):
    table = table_with(f'[[terrain]]\nkind = "debris"\nbands = "2-3"\n{keys}')
    for expected in places:
        assert [(piece.first, piece.last) for piece in table.battle.terrain] == expected
        table.end_turn()

"""Section 11: ending a battle."""

import pytest

from bridge.battle.events import PhaseBegan
from bridge.battle.orders import Fire, LuckyBreak, Move, Spool, Surrender
from bridge.battle.scenario import Clue, Objective
from tests.helpers.table import BEAM, Table, blue, red, ship

FRAIL = {"fore": 0, "structure": 1}


def spool(t, *turns, name="blue"):
    for turn in turns:
        t.go(name, "movement", turn).do(Spool, "helm")
    return t


def winners(t):
    return t.prompt.winners if t.waiting == "over" else None


def test_11_1_a_ship_that_spooled_twice_running_leaves_at_the_end_of_the_turn():
    t = spool(Table(), 1)
    assert t.blue.maneuvers == 1
    t.refuses("already spooled", Spool, "helm")
    assert spool(t, 2).go("red", "action").blue.status == "active"
    assert (t.end_turn().blue.status, winners(t)) == ("withdrawn", ("red",))


def test_11_1_a_gap_starts_the_spooling_again():
    t = spool(Table(), 1, 3).end_turn()
    assert t.blue.status == "active"
    assert spool(t, 4).end_turn().blue.status == "withdrawn"


@pytest.mark.parametrize(
    ("side", "band", "status"),
    [("red", 5, "active"), ("red", 1, "active"), ("red", 6, "withdrawn"), ("blue", 3, "withdrawn")],
)
def test_11_1_every_enemy_must_be_three_bands_away(side, band, status):
    t = Table(blue(), red(), ship("third", side, band))
    assert spool(t, 1, 2).end_turn().blue.status == status


def test_11_1_a_ship_held_back_must_spool_again():
    t = spool(Table(red(band=5)), 1, 2).go("blue", "movement", 3).do(Move, "helm", "blue", -1)
    assert t.end_turn().blue.status == "active"


def test_11_1_a_hit_on_the_drive_stops_the_jump():
    t = spool(Table(blue(fore=0)), 1, 2).go("red", "action").fire(2, "warp")
    assert t.end_turn().blue.status == "active"


def test_11_1_ships_that_leave_together_draw():
    t = Table()
    for turn in (1, 2):
        spool(spool(t, turn), turn, name="red")
    assert winners(t.end_turn()) == ()


def test_11_1_a_ship_does_not_leave_a_battle_that_a_breach_has_just_won_for_it():
    t = spool(Table(red(structure=2, conditions=("hull",))), 1, 2).end_turn()
    assert (t.blue.status, winners(t)) == ("active", ("blue",))


def test_11_1_nothing_arrives_once_a_jump_has_decided_the_battle():
    t = Table(red(), ship("late", "red", arrives=3), objectives=(Objective("blue", "escape"),))
    assert winners(spool(t, 1, 2).end_turn()) == ("blue",)
    assert t["late"].status == "hidden"


def test_11_2_a_captain_may_surrender_in_the_action_phase():
    t = Table().go("blue", "movement")
    t.refuses("only in Action", Surrender, "captain")
    t.go("blue", "action").refuses("only the captain", Surrender, "helm")
    assert (t.do(Surrender, "captain").blue.status, winners(t)) == ("surrendered", ("red",))


def test_11_3_the_last_side_with_a_ship_in_the_fight_wins_at_once():
    t = Table(red(**FRAIL), ship("green", "green", **FRAIL), blue()).go("blue", "action")
    assert winners(t.fire(1, at="red")) is None
    assert winners(t.fire(1, at="green")) == ("blue",)


def test_11_3_allies_win_together_even_those_who_fell():
    t = Table(blue(), ship("green", "green"), allies=(("blue", "green"),))
    t.go("blue", "action").do(Surrender, "captain").go("red", "action").do(Surrender, "captain")
    assert winners(t) == ("blue", "green")


def test_11_3_breaches_burn_together():
    burning = {"structure": 1, "conditions": ("hull",)}
    assert winners(Table(blue(**burning), red(**burning)).end_turn()) == ()


@pytest.mark.parametrize(("limit", "turns"), [({}, 20), ({"turn_limit": 3}, 3)])
def test_11_3_at_the_turn_limit_it_is_a_draw(limit, turns):
    t = Table(**limit).go("red", "action", turns).end_turn()
    assert (t.battle.turn, winners(t), t.prompt.reason) == (turns, (), "turn_limit")


def test_11_3_there_may_be_no_turn_limit():
    assert winners(Table(turn_limit=None).go("red", "action", 25)) is None


def with_goal(*goals, turn_limit=20):
    ships = red(**FRAIL), ship("escort", "red", 8), ship("convoy", "blue", 1, "right", **FRAIL)
    return Table(*ships, blue(), objectives=goals, turn_limit=turn_limit)


@pytest.mark.parametrize("aim", ["hull", "engines"])
def test_11_3_objective_defeat(aim):
    t = with_goal(Objective("blue", "defeat", ("red",))).go("blue", "action")
    assert winners(t.fire(1, aim, at="red")) == ("blue",)


def test_11_3_objective_defeat_fails_when_the_quarry_gets_away():
    t = spool(with_goal(Objective("blue", "defeat", ("red",))), 1, 2, name="red")
    assert winners(t.end_turn()) == ("red",)


@pytest.mark.parametrize(("aim", "winner"), [("engines", "blue"), ("hull", "red")])
def test_11_3_objective_disable_without_destroying(aim, winner):
    t = with_goal(Objective("blue", "disable", ("red",))).go("blue", "action")
    assert winners(t.fire(1, aim, at="red")) == (winner,)


def test_11_3_destroying_the_last_enemy_still_fails_to_disable_it():
    t = Table(red(**FRAIL), objectives=(Objective("blue", "disable"),)).go("blue", "action")
    assert winners(t.fire(1)) == ("red",)


def test_11_3_objective_escape():
    t = Table(objectives=(Objective("blue", "escape"),))
    assert winners(spool(t, 1, 2).end_turn()) == ("blue",)


@pytest.mark.parametrize("turn_limit", [2, 20])
def test_11_3_objective_survive_until_a_turn(turn_limit):
    t = with_goal(Objective("blue", "survive", turn=2), turn_limit=turn_limit)
    assert winners(t.go("blue", "action", 2)) is None
    assert winners(t.end_turn()) == ("blue",)


@pytest.mark.parametrize(("kind", "turn"), [("protect", None), ("escape", None), ("survive", 1)])
def test_11_3_losing_the_ship_that_was_to_be_kept_alive_loses(kind, turn):
    t = with_goal(Objective("blue", kind, ("convoy",), turn))
    t.go("red", "action").fire(1, at="convoy").go("convoy", "action").step()
    assert winners(t) == ("red",)


def test_11_3_keeping_a_ship_alive_wins_nothing_by_itself():
    protect = Objective("blue", "protect", ("convoy",))
    assert winners(with_goal(protect).end_turn()) is None
    assert winners(with_goal(protect, Objective("blue", "survive", turn=1)).end_turn()) == ("blue",)


def test_11_3_a_side_needs_all_its_objectives():
    t = with_goal(Objective("blue", "defeat", ("red",)), Objective("blue", "survive", turn=2))
    assert winners(t.go("blue", "action").fire(1, at="red").end_turn()) is None
    assert winners(t.end_turn()) == ("blue",)


def test_11_3_opponents_who_meet_their_objectives_together_draw():
    t = with_goal(Objective("blue", "survive", turn=1), Objective("red", "survive", turn=1))
    assert winners(t.end_turn()) == ()


def test_11_4_a_hidden_ship_takes_no_part_and_leaves_no_trace():
    haunted = Table(blue(), red(), ship("ghost", "red", band=3, hidden=True))
    haunted.go("blue", "action")
    haunted.refuses("no such ship", Fire, "tactical", haunted["ghost"].id, BEAM, "hull")
    plain = Table().go("blue", "action")
    assert list(haunted.prompt.legal()) == list(plain.prompt.legal())
    assert spool(haunted, 2, 3).end_turn().log == spool(plain, 2, 3).end_turn().log


@pytest.mark.parametrize(("arrives", "result"), [(None, ("blue",)), (3, None)])
def test_11_4_only_a_hidden_ship_that_will_arrive_keeps_its_side_in_the_fight(arrives, result):
    t = Table(red(**FRAIL), ship("ghost", "red", hidden=True, arrives=arrives))
    assert winners(t.go("blue", "action").fire(1)) == result


def test_11_4_turns_pass_until_the_first_ship_arrives():
    t = Table(blue(arrives=3), red(arrives=4))
    assert (t.battle.turn, t.waiting) == (3, (t.blue.id, "initiative"))


@pytest.mark.parametrize("decision", ["initiative", "movement", "action"])
def test_11_4_a_ship_added_mid_turn_acts_from_the_next_and_upsets_no_other(decision):
    t = Table(ship("ghost", "red", hidden=True), red(), clues=(Clue("There!", "ghost"),))
    t.go("blue", decision).do(LuckyBreak, "science").end_turn()
    assert [phase.ship for phase in t.events(PhaseBegan)] == ["blue", "red"] * 2
    assert t.go("ghost", "action").battle.turn == 2


def test_11_4_ships_of_one_name_get_their_own_ids_and_labels():
    t = Table(ship("Raider", "red"), ship("Raider", "red"), ship("Raider", "red", arrives=2))
    ships = list(t.go("blue", "action", 2).battle.ships.values())
    assert len({each.name for each in ships}) == 4
    t.fire(1, at=ships[2].id)
    assert [each.missing("fore") for each in ships] == [0, 0, 1, 0]

"""The puzzles' solver against icepool, and against a search that takes no short cuts."""

import pytest
from attrs import evolve

from benchmarks import mine_puzzles, puzzle_positions
from bridge.analysis.puzzles import bundle, ideas, lines, reduction, replies
from bridge.analysis.puzzles.goals import Goal
from bridge.analysis.puzzles.solver import Solver, TooLarge
from bridge.battle import orders as o
from bridge.battle.rules import engine
from bridge.battle.triggers import Action, Delayed, Firing, OptionRoll, Trigger, WarningAnswer
from tests.helpers.icepool_dice import successes
from tests.helpers.puzzles import by_brute_force, every_order
from tests.helpers.table import BEAM, FREIGHTER, TUBE, Table, blue, red, ship

# The test cutter's gunner has 6 dice, its beam 5 more, and its tube does 4 damage.
GUNNER, WITH_BEAM, INSIGHT = 6, 11, 3
CREW_DONE = ("captain", "helm", "comms")


def at_least(die, n):
    return float(die.probability(">=", n))


def position(*ships, shots=1, acted=CREW_DONE, **more):
    """Blue's Action. Ships that are listed before it have had theirs."""
    t = Table(*ships, **more).go("blue", "action")
    t.blue.maneuvers, t.blue.tally.acted, t.blue.tally.speeches = shots, acted, 1
    return t.battle


def goal_in(battle, kind, subject="red", **more):
    return Goal(kind, "blue", subject, battle.turn, **more)


def solve(battle, *goal, **more):
    solver = Solver(goal_in(battle, *goal, **more))
    return solver, solver.node(battle)


def chance(battle, *goal, **more):
    solver, root = solve(battle, *goal, **more)
    return solver.chance(root)


def test_a_missile_that_is_enough_needs_one_success():
    battle = position(red(fore=1, structure=3), blue())
    assert chance(battle, "out") == pytest.approx(1 - 0.7 ** (GUNNER + INSIGHT))


def test_a_breach_takes_the_last_box_only_if_the_turn_is_played_out():
    battle = position(red(fore=4, structure=3), blue())
    beam = successes(WITH_BEAM + INSIGHT)
    assert chance(battle, "out") == pytest.approx(at_least(beam, 6))
    assert chance(battle, "whole") == pytest.approx(at_least(beam, 7))
    first = position(blue(), red(fore=4, structure=3))
    assert chance(first, "out", early=True) == pytest.approx(at_least(beam, 7))


def test_two_shots_add_up_and_a_scan_joins_one():
    ships = red(fore=4, structure=5), blue(minor=True, salvos={"weapon2": 0})
    assert chance(position(*ships, shots=2), "whole") == pytest.approx(at_least(successes(22), 9))
    scanned = successes(6).map(lambda found: successes(22 + min(2, found)))
    assert chance(position(*ships, shots=2, acted=()), "whole") == pytest.approx(
        at_least(scanned, 9)
    )


def test_a_demand_is_a_contest():
    battle = position(red(structure=6, morale=2), blue(), shots=0, acted=("captain", "helm"))
    margin = successes(6 + INSIGHT) - successes(5)
    assert chance(battle, "surrender") == pytest.approx(at_least(margin, 2))


def test_two_officers_work_on_the_drive_before_a_jump():
    battle = position(red(), blue(conditions=("warp",), minor=True), shots=0, acted=())
    battle.ships["blue"].spooled = (battle.turn - 1, battle.turn)
    assert chance(battle, "jump", "blue") == pytest.approx(at_least(successes(6) + successes(4), 2))


def test_a_jump_is_stopped_at_the_drive():
    battle = position(red(fore=3), blue(minor=True))
    battle.ships["red"].spooled = (battle.turn - 1, battle.turn)
    assert chance(battle, "stop") == pytest.approx(at_least(successes(WITH_BEAM), 5))


def test_a_breached_ship_survives_by_one_box():
    battle = position(red(), blue(structure=1, conditions=("hull",), minor=True), shots=0, acted=())
    assert chance(battle, "survive", "blue") == pytest.approx(1 - 0.7**10)


@pytest.mark.parametrize(
    ("kind", "more"), [("out", {}), ("whole", {}), ("system", {"system": "sensors"})]
)
def test_leaving_orders_out_and_lumping_dice_changes_nothing(kind, more):
    battle = position(red(fore=3, structure=3, minor=True), blue())
    goal = goal_in(battle, kind, **more)
    assert chance(battle, kind, **more) == pytest.approx(
        by_brute_force(battle, goal, every_order), abs=1e-3
    )


@pytest.mark.parametrize(("kind", "subject"), [("survive", "blue"), ("protect", "hauler")])
def test_a_reply_comes_out_as_it_would_with_every_roll_played_out(kind, subject):
    frail = {"fore": 1, "aft": 1, "structure": 2, "minor": True}
    ships = [ship("hauler", "blue", 4, spec=FREIGHTER, **frail), blue(1, minor=True)]
    ships = [*(ships if kind == "protect" else [blue(**frail)]), red(minor=True)]
    battle = position(*ships, shots=0, acted=("helm", "captain"))
    battle.ships["red"].maneuvers, battle.ships["red"].tally.acted = 1, CREW_DONE
    goal = goal_in(battle, kind, subject)

    def choose(decision):
        if decision.actor != "blue":
            return [replies.reply(decision.battle, goal)]
        return (x for x in every_order(decision) if isinstance(x, o.Hail | o.EndPhase))

    solver, root = solve(battle, kind, subject)
    hails = [x for x in solver.options(root) if isinstance(x, o.Hail)]
    best = max(solver.chance_after(root, hail) for hail in hails)
    assert 0.01 < best < 0.99
    assert best == pytest.approx(by_brute_force(battle, goal, choose), abs=1e-3)


def warned(battle, *answers, damage=5, using="", bands=None):
    """Add red's warning of a strike on blue as this turn ends."""
    strike = Action("damage", damage, ship="blue", bands=bands)
    warning = Delayed((strike,), Firing("Strike", "red"), battle.turn, warning="Look out.")
    battle.delayed = (evolve(warning, by="red", using=using, answers=answers),)
    return battle


def answer(station, skill, needs, **more):
    return WarningAnswer(station, OptionRoll(station, "presence", skill, needs), **more)


def holding(battle):
    return chance(battle, "hold", "blue", floor=battle.ships["blue"].structure)


def test_the_reply_is_the_gunners_best_shot_until_none_is_left():
    battle = Table(red(), blue()).go("red", "action").battle
    enemy, goal = battle.ships["red"], goal_in(battle, "survive", "blue")
    assert replies.reply(battle, goal) == o.Fire("red", "tactical", "blue", BEAM, "engines")
    enemy.conditions["weapon1"] = 0
    assert replies.reply(battle, evolve(goal, kind="jump")) == (
        o.Fire("red", "tactical", "blue", TUBE, "warp")
    )
    enemy.officers["tactical"].misses_action = True
    assert isinstance(replies.reply(battle, goal), o.EndPhase)


def test_structure_is_held_if_the_reply_does_not_pass_the_shield():
    ships = blue(fore=3, minor=True), red(salvos={"weapon2": 0})
    battle = position(*ships, shots=0)
    battle.ships["red"].maneuvers = 2
    assert holding(battle) == pytest.approx(1 - at_least(successes(2 * WITH_BEAM), 4))


def test_either_of_two_answers_calls_a_warning_off_but_a_half_must_be_bearable():
    def held(**more):
        ships = red(), blue(fore=3, aft=3, minor=True)
        battle = position(*ships, shots=0, acted=("engineering",))
        battle.ships["blue"].officers["science"].misses_action = True
        answers = answer("comms", "persuasion", 3), answer("captain", "leadership", 2, halves=True)
        return holding(warned(battle, *answers, **more))

    off, halved = at_least(successes(6), 3), at_least(successes(6), 2)
    assert held(damage=7) == pytest.approx(1 - (1 - off) * (1 - halved))
    assert held(damage=30) == pytest.approx(off)


def test_a_warning_is_called_off_by_a_shot_at_its_system_and_stays_on_its_bands():
    ships = red(5, fore=3), blue(2, minor=True, salvos={"weapon2": 0})
    aimed = warned(position(*ships), damage=30, using="comms", bands=(2, 2))
    assert holding(aimed) == pytest.approx(at_least(successes(WITH_BEAM), 5))
    assert holding(warned(position(*ships), damage=30, bands=(1, 1))) == pytest.approx(1)


@pytest.mark.parametrize(
    "trigger",
    [Trigger("scanned", (Action("damage", 1),)), Trigger("turn_end", (Action("ask", text="?"),))],
)
def test_a_trigger_that_the_solver_would_overlook_makes_a_battle_unsolvable(trigger):
    battle = warned(position(red(), blue()))
    assert reduction.is_solvable(battle)
    assert not reduction.is_solvable(evolve(battle, triggers=(trigger,)))


def test_a_line_is_given_whatever_the_dice_do_up_to_its_last_mistake():
    battle = position(red(fore=4, structure=5), blue(minor=True), shots=2)
    solver, root = solve(battle, "whole")
    beam, tube = (o.Fire("blue", "tactical", "red", at, "engines") for at in (BEAM, TUBE))
    line = lines.line_of_orders(solver, root, [beam, o.EndPhase("blue", "captain")])
    assert line.odds == pytest.approx(at_least(successes(WITH_BEAM), 9))
    assert lines.line_of_orders(solver, root, [tube, tube]).odds == 0


def test_the_rival_is_another_line_and_the_idea_is_what_it_lacks():
    battle = position(red(fore=1, structure=3), blue(minor=True))
    solver, root = solve(battle, "whole")
    best, rival = lines.best_and_rival(solver, root)
    assert best.orders == (o.Fire("blue", "tactical", "red", TUBE, "engines"),)
    assert rival == pytest.approx(at_least(successes(WITH_BEAM), 4))
    assert ideas.gains_by_idea(solver, best) == pytest.approx(
        {"missile": best.odds - rival, "whole": best.odds}
    )


def test_moving_either_ship_to_the_same_range_is_one_line():
    t = Table(
        red(8, fore=1, structure=3), blue(1, minor=True), rules={"action_order": "high_first"}
    )
    battle = t.go("blue", "movement").battle
    t.blue.maneuvers, t.blue.tally.acted = 3, CREW_DONE
    solver, root = solve(battle, "out", early=True)
    best, rival = lines.best_and_rival(solver, root)
    closer = o.Move("blue", "helm", "blue", 1), o.Move("blue", "helm", "red", -1)
    assert best.orders[0] in closer
    assert [solver.chance_after(root, move) for move in closer] == pytest.approx([best.odds] * 2)
    assert rival < best.odds - 0.001


def test_solving_leaves_the_position_alone_and_keeps_to_its_limit():
    battle = position(red(), blue(), shots=2, acted=())
    before, solver = battle.copy(), Solver(goal_in(battle, "out"), limit=20)
    with pytest.raises(TooLarge):
        solver.chance(solver.node(battle))
    assert battle == before


def test_the_miner_takes_a_clear_best_line_and_says_why_it_takes_no_other():
    def examined(*ships, **more):
        battle = position(*ships, **more)
        return mine_puzzles.examine(battle, Solver(goal_in(battle, "out")), "test")

    find = examined(red(fore=1, structure=3), blue(minor=True))
    assert (find.puzzle.idea, mine_puzzles.grade(find)) == ("missile", "easy")
    assert examined(red(), blue()) == "poor odds"
    assert examined(red(fore=0, structure=1), blue()) == "no clear best"


def test_the_miner_keeps_a_puzzle_under_its_key_for_as_long_as_it_holds():
    puzzle = next(each for each in bundle.bundled() if each.idea == "missile")
    hopeless = puzzle.battle.copy()
    hopeless.ships[puzzle.goal.subject].boxes |= {"fore": 40, "aft": 40}
    both = evolve(puzzle, key="old"), evolve(puzzle, battle=hopeless)
    (kept,) = mine_puzzles.still_holding(both)
    assert (kept.puzzle.key, kept.puzzle.best) == ("old", puzzle.best)
    assert mine_puzzles.most_varied([kept], [kept._replace(steps=0)]) == [kept]


def test_the_miner_repeats_itself():
    search = puzzle_positions.Search(
        "breakers-yard duel", ({},), 2, "action", ("out", "system"), 300, 300
    )
    seen = [
        [battle.copy() for battle, _ in puzzle_positions.positions(search, 1)] for _ in range(2)
    ]
    assert seen[0] == seen[1]
    assert {engine.prompt(battle).kind for battle in seen[0]} == {"action"}
    assert list(mine_puzzles.mine(search)) == list(mine_puzzles.mine(search))

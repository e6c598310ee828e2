"""The debrief, hints, the service record and the encounter's rating."""

import re

import pytest
from attrs import evolve

from bridge.analysis import debrief
from bridge.analysis.contributions import contributions
from bridge.analysis.debrief_words import mistake_advice
from bridge.analysis.rating import ratings
from bridge.battle import edits
from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import GAME_MASTER, TABLE
from bridge.storage import service_record
from bridge.storage.saves import writing
from tests.helpers.games import duel, game_of, go, play, roll, run, step
from tests.helpers.table import BEAM, blue, red, scenario, ship


def test_dice_and_orders_add_up_to_the_result():
    game = play(duel())
    moments = debrief.win_chance_history(game, "blue")
    winners = game.prompt.winners
    assert moments[-1].chance == ("blue" in winners if winners else 0.5)
    swings = debrief.swings(moments, debrief.find_mistakes(game, "blue"))
    assert sum(swings.values()) == pytest.approx(moments[-1].chance - moments[0].chance)
    assert swings["gm"] == swings["arrivals"] == 0 > swings["ours"]


def test_the_result_and_the_debrief_count_conditions_alike():
    game = play(duel(0, blue="cadet", red="cadet"))
    began = [each for each in game.events() if isinstance(each, e.ConditionBegan)]
    assert [each.again for each in began if each.ship == "harrow"] == [False, True]
    did = contributions(game, "blue")["tactical"]
    assert Host(game).review(TABLE).tallies().conditions["resolute"] == did["conditions"] == 1


@pytest.mark.parametrize(("successes", "lucky"), [(0, False), (9, True)])
def test_a_shot_well_above_or_below_its_odds_is_put_down_to_the_dice(successes, lucky):
    game = go(game_of(), "blue", "action")
    game.answer(o.Fire("blue", "tactical", "red", BEAM, "hull"))
    roll(game, successes)
    last = debrief.win_chance_history(game, "blue")[-1]
    assert (last.cause, last.change > 0) == ("dice", lucky)


def test_what_each_station_did():
    game = go(game_of(blue(fore=1, structure=9), red(fore=0)), "blue", "action")
    game.answer(o.Speak("blue", "comms", points=3))
    game.answer(o.Repair("blue", "engineering", "structure"))
    roll(game, 4)
    game.answer(o.Fire("blue", "tactical", "red", BEAM, "sensors"))
    roll(game, 2)
    go(game, "red", "action").answer(o.Fire("red", "tactical", "blue", BEAM, "hull"))
    roll(game, 1)
    go(game, "blue", "initiative").answer(o.Recharge("blue", "comms", "fore", 2))
    did = {s: +deeds for s, deeds in contributions(game, "blue").items() if +deeds}
    assert did == {
        "tactical": {"shots": 1, "damage": 2, "conditions": 1},
        "engineering": {"repaired": 2},
        "comms": {"speech": 3, "speech_used": 2},
    }


def test_passing_up_a_killing_shot_is_the_costliest_order():
    game = go(game_of(blue(structure=2, fore=0), red(structure=1, fore=0)), "blue", "action")
    before = game.head
    game.answer(o.EndPhase("blue", "captain"))
    worst = debrief.find_mistakes(game, "blue")[0]
    assert (worst.at, worst.cost > 0.3) == (before, True)
    assert any(isinstance(order, o.Fire) for order in worst.better.line)


@pytest.mark.parametrize("change", [0.25, -0.25])
def test_opportunities_are_never_negative_and_the_causes_still_add_up(change):
    swings = debrief.swings([debrief.Moment(1, 1, 0.5 + change, "openings", change)], [])
    assert (swings["openings"], swings["other"]) == (max(0, change), min(0, change))


@pytest.mark.parametrize(
    ("repairs", "advice"), [(False, "go on to repair Beam"), (True, "with the Beam repaired, ")]
)
def test_advice_to_fire_a_weapon_that_was_out_begins_with_its_repair(repairs, advice):
    game = go(game_of(blue(conditions=("weapon1", "weapon2")), red(fore=0)), "blue", "action")
    if repairs:
        game.answer(o.Repair("blue", "engineering", "weapon1"))
        roll(game, 5)
    game.answer(o.EndPhase("blue", "captain"))
    assert mistake_advice(debrief.find_mistakes(game, "blue")[0]).startswith(advice)


def test_a_retry_shows_the_better_line_until_that_phase_is_over():
    game = go(game_of(blue(structure=2, fore=0), red(structure=1, fore=0)), "blue", "action")
    before = game.head
    game.answer(o.EndPhase("blue", "captain"))
    host = Host(Host(game, live=False).review(TABLE).try_again(before))
    line = host.snapshot(TABLE).better_line
    assert line.title == "Turn 1, blue's Action"
    assert any(order.startswith("Fire ") for order in line.orders)
    host.submit(TABLE, host.revision, o.Speak("blue", "comms", points=1))
    assert host.snapshot(TABLE).better_line == line
    go(host.game, "blue", "initiative")
    assert host.snapshot(TABLE).better_line is None


def test_an_arrival_is_foreseen_and_is_nobodys_orders():
    game = go(game_of(blue(), red(structure=3), ship("late", "red", arrives=2)), "red", "action")
    go(game, "blue", "initiative")
    *_, before, arrival = debrief.win_chance_history(game, "blue")
    assert (arrival.cause, arrival.turn, before.chance < 0.6) == ("arrivals", 2, True)
    assert abs(arrival.change) < 0.12
    assert "Arrivals " in " ".join(Host(game).review(TABLE).debrief_lines())


def test_the_gms_edit_is_shown_apart():
    game = Game.new(scenario(), 1, desk=True)
    game.answer(edits.Begin())
    game.answer(edits.Set("red", "structure", 1))
    *_, view = Host(game).review(GAME_MASTER).debrief("blue")
    assert view.swings["gm"] > 0.1
    assert view.swings["dice"] == view.swings["ours"] == view.swings["theirs"] == 0


def test_the_admirals_orders_cost_next_to_nothing_and_the_cadets_more():
    def cost(level):
        game = duel(3, blue=level)
        game.advance()
        return sum(slip.cost for slip in debrief.find_mistakes(game, "blue"))

    assert cost("admiral") < 0.03 < 0.1 < cost("cadet")


def test_a_retry_is_a_new_file_that_leaves_the_old_game_and_the_record_alone():
    game = duel()
    writing.save_at_home(game)
    path = writing.path_of(play(game))
    stored = path.read_bytes()
    again = Host(game, live=False).review(TABLE).try_again(10)
    assert (again.head, again.state) == (10, game.steps[10].state)
    service_record.record_game(play(again))
    assert (writing.path_of(again) != path, path.read_bytes(), service_record.battle_results()) == (
        True,
        stored,
        {},
    )


def test_every_decision_of_a_duel_has_a_legal_hint_with_a_reason():
    game = duel(2)
    while not game.over and game.state.turn < 3:
        if game.programs_answer() is None:
            host = Host(game)
            advice = host.hint(TABLE)
            assert advice.reason
            assert host.offer(TABLE, advice.order, {}).why_not is None
        step(game)


def test_a_hint_says_what_it_gains_in_the_debriefs_words():
    game = go(game_of(), "blue", "initiative")
    assert re.search(r"difference: (trade|spend|do not spend) ", Host(game).hint(TABLE).comparison)


def test_the_record_counts_each_game_once_by_scenario_and_level(home):
    games = [play(duel(seed, red="random")) for seed in (1, 2)]
    service_record.record_game(games[0])
    with (home / "record.jsonl").open("ab") as stream:
        stream.write(b'{"cut short \xff')
    for game in (*games, play(duel(3, red="human")), duel(4)):
        service_record.record_game(game)
    tallies = service_record.battle_results()
    assert list(tallies) == [("Border Duel", "random")]
    assert tallies["Border Duel", "random"].total() == 2
    assert b"cut short" in (home / "record.jsonl").read_bytes()


def test_a_lopsided_encounter_is_rated_so():
    game = game_of(red(structure=1, fore=0, aft=0, conditions=("weapon1", "weapon2")))
    assert next(ratings(game.state, game.seating)).startswith("The players win about 100%")
    alone = evolve(game.state, ships={"blue": game.state.ships["blue"]})
    assert list(ratings(alone, game.seating)) == []


def test_replay_without_a_terminal_prints_the_log_and_the_debrief(tmp_path):
    game = duel()
    writing.save_as(game, tmp_path / "game.bells")
    play(game).close()
    out = run("replay", tmp_path / "game.bells").stdout
    assert all(words in out for words in ("Turn 1", "Debrief for blue", "Tactical: "))
    assert out.splitlines()[-1].startswith("Result:")

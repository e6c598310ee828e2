"""The debrief, hints, the service record and the encounter's rating."""

import pytest
from attrs import evolve

from bridge.analysis import debrief
from bridge.analysis.rating import ratings
from bridge.battle import orders as o
from bridge.host.host import Host
from bridge.host.players import TABLE
from bridge.host.review import Review
from bridge.storage import service
from bridge.storage.saves import file
from tests.helpers.games import duel, game_of, go, play, roll, run, step
from tests.helpers.table import BEAM, blue, red, ship


def test_dice_and_orders_add_up_to_the_result():
    game = play(duel())
    moments = debrief.course(game, "blue")
    winners = game.prompt.winners
    assert moments[-1].chance == ("blue" in winners if winners else 0.5)
    swings = debrief.swings(moments)
    assert sum(swings.values()) == pytest.approx(moments[-1].chance - moments[0].chance)
    assert swings["gm"] == 0


@pytest.mark.parametrize(("successes", "lucky"), [(0, False), (9, True)])
def test_a_shot_well_above_or_below_its_odds_is_put_down_to_the_dice(successes, lucky):
    game = go(game_of(), "blue", "action")
    game.answer(o.Fire("blue", "tactical", "red", BEAM, "hull"))
    roll(game, successes)
    last = debrief.course(game, "blue")[-1]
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
    did = {s: +deeds for s, deeds in debrief.contributions(game, "blue").items() if +deeds}
    assert did == {
        "tactical": {"shots": 1, "damage": 2, "conditions": 1},
        "engineering": {"repaired": 2},
        "comms": {"speech": 3, "speech_used": 2},
    }


def test_passing_up_a_killing_shot_is_the_costliest_order():
    game = go(game_of(blue(structure=2, fore=0), red(structure=1, fore=0)), "blue", "action")
    before = game.head
    game.answer(o.EndPhase("blue", "captain"))
    worst = debrief.slips(game, "blue")[0]
    assert (worst.at, worst.given) == (before, o.EndPhase("blue", "captain"))
    assert worst.cost > 0.3


def test_a_retry_is_a_new_file_that_leaves_the_old_game_and_the_record_alone():
    game = duel()
    file.save_at_home(game)
    path = file.path_of(play(game))
    stored = path.read_bytes()
    again = Review(Host(game, live=False), TABLE).try_again(10).game
    assert (again.head, again.state) == (10, game.steps[10].state)
    service.enter(play(again))
    assert (file.path_of(again) != path, path.read_bytes(), service.tallies()) == (True, stored, {})


def test_every_decision_of_a_duel_has_a_legal_hint_with_a_reason():
    game = duel(2)
    while not game.over and game.state.turn < 3:
        if game.programs_answer() is None:
            host = Host(game)
            advice = host.hint(TABLE)
            assert ": " in advice.text
            assert host.offer(TABLE, advice.order, {}).why_not is None
        step(game)


def test_the_record_counts_each_game_once_by_scenario_and_level(home):
    games = [play(duel(seed, red="random")) for seed in (1, 2)]
    service.enter(games[0])
    with (home / "record.jsonl").open("ab") as stream:
        stream.write(b'{"cut short \xff')
    for game in (*games, play(duel(3, red="human")), duel(4)):
        service.enter(game)
    tallies = service.tallies()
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
    file.save_as(game, tmp_path / "game.bells")
    play(game).close()
    out = run("replay", tmp_path / "game.bells").stdout
    assert all(words in out for words in ("Turn 1", "Debrief for blue", "Tactical: "))
    assert out.splitlines()[-1].startswith("Result:")


def test_the_debrief_owns_up_to_being_rough_beyond_a_duel():
    fleet = game_of(blue(), ship("third", "blue"))
    assert "rough" in " ".join(Review(Host(fleet), TABLE).debrief_lines())
    assert "rough" not in " ".join(Review(Host(game_of()), TABLE).debrief_lines())

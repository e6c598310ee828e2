"""The simulator's figures, and the duel that they are used to judge (section 13)."""

import json
import multiprocessing
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from attrs import evolve

from bridge.analysis import batches, sim
from bridge.analysis.sim import Totals, Trial, percentile, report, run
from bridge.battle.orders import Escape, Repair, Scan, Speak, Surrender, Turn
from bridge.content.library import load_scenario
from bridge.core.terms import STATIONS
from bridge.screens.cli.main import main
from tests.helpers import games
from tests.helpers.platforms import needs_pty
from tests.helpers.table import Table, blue, red, scenario

DUEL = load_scenario("duel")


class Recorded(Table):
    def __init__(self, *ships, **more):
        super().__init__(*ships, **more)
        self.steps = []

    def answer(self, answer):
        before = len(self.log)
        super().answer(answer)
        self.steps.append((answer, self.log[before:]))
        return self


def test_the_figures_of_two_fights_counted_by_hand():
    won = Recorded(red(structure=4))
    # Turn 1 only dents a shield, which is no event. Turn 2 takes it down, which is.
    won.go("blue", "action").fire(1, "hull").end_turn()
    won.go("blue", "action").fire(3, "engines").end_turn()
    # Turn 3 starts a Condition, turn 4 ends it, and nothing is lost in turn 5.
    won.go("blue", "action").do(Scan, "science", "red", roll=0).fire(2, "engines").end_turn()
    won.go("red", "action").do(Escape, "helm", "engines", roll=2).end_turn()
    won.go("red", "action").do(Repair, "engineering", "structure", roll=1).end_turn()
    won.go("blue", "action").fire(3, "sensors")
    drawn = Recorded(turn_limit=2)
    drawn.go("blue", "movement").do(Turn, "helm", "blue")
    drawn.go("red", "action").do(Speak, "comms", points=2).end_turn().end_turn()

    totals = Totals()
    for table in (won, drawn):
        sim.count_battle(table.battle, table.steps, totals)

    assert report(Trial(won.scenario, seed=7), totals, 1.234) == {
        "fights": 2,
        "seed": 7,
        "wins": {"blue": 1, "red": 0},
        "draws": 1,
        "timeouts": 1,
        "turns": {"median": 2, "p95": 6, "histogram": {"2": 1, "6": 1}},
        "win_rates": {"blue": sim.win_rate(1, 2), "red": sim.win_rate(0, 2)},
        "eventful_turns": 4 / 8,
        "fights_with_condition": 1 / 2,
        "called_shots": 3 / 4,
        # Of the four crews, how many heard from each station.
        "stations_acting": {
            "captain": 4 / 4,
            "helm": 2 / 4,
            "tactical": 1 / 4,
            "engineering": 1 / 4,
            "science": 1 / 4,
            "comms": 1 / 4,
        },
        # A Speech is no crew action.
        "crew_actions": {
            "captain": {},
            "helm": {"escape": 1},
            "tactical": {},
            "engineering": {"repair": 1},
            "science": {"scan": 1},
            "comms": {},
        },
        "seconds": 1.23,
    }


def test_a_fight_without_a_shot_divides_by_nothing():
    t, totals = Recorded().go("blue", "action").do(Surrender, "captain"), Totals()
    sim.count_battle(t.battle, t.steps, totals)
    figures = report(Trial(t.scenario), totals, 0)
    assert (figures["wins"], figures["called_shots"]) == ({"blue": 0, "red": 1}, 0)


def test_a_percentile_is_the_least_value_that_covers_the_share():
    counts = {5: 1, 2: 10, 3: 9}
    assert [percentile(counts, share) for share in (0.5, 0.51, 0.95, 0.96)] == [2, 3, 3, 5]


def test_the_command_prints_the_keys_of_the_contract(capsys):
    assert main(["sim", "duel", "--fights", "4", "--seed", "3", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures.keys() >= {
        *("fights", "wins", "draws", "timeouts", "turns", "seconds"),
        *("eventful_turns", "fights_with_condition", "called_shots", "stations_acting"),
    }
    assert figures["turns"].keys() >= {"median", "p95"}
    assert tuple(figures["stations_acting"]) == STATIONS
    assert figures["wins"]["blue"] + figures["wins"]["red"] + figures["draws"] == 4
    assert figures == report(Trial(DUEL, 3), run(Trial(DUEL, 3), range(4)), figures["seconds"])


def test_a_seed_repeats_however_the_fights_are_split():
    trial = Trial(DUEL, seed=2**64 - 1)
    halves = run(trial, range(5, 10))
    halves.add(run(trial, range(5)))
    assert halves == run(trial, range(10))
    assert halves != run(evolve(trial, seed=0), range(10))


def test_a_human_seat_goes_to_the_commander():
    human, ai = [Trial(scenario(blue(control=who))) for who in ("human", "commander")]
    assert run(human, range(3)) == run(ai, range(3))


@pytest.mark.parametrize(("speech_points", "timeouts"), [(None, 0.02), (5, 0.05)])
@pytest.mark.sampled(2)
def test_the_duel_is_a_good_fight(speech_points, timeouts):
    fights = 150
    trial = Trial(DUEL, speech_points=speech_points)
    figures = report(trial, run(trial, range(fights)), 0)
    assert 3 <= figures["turns"]["median"] <= 6
    assert figures["timeouts"] < timeouts * fights
    assert figures["eventful_turns"] >= 0.9
    assert figures["fights_with_condition"] >= 0.9
    assert figures["called_shots"] > 0.5
    assert min(figures["stations_acting"].values()) >= 0.8
    # Four standard deviations either side of an even match.
    assert 50 <= figures["wins"]["blue"] <= 100


def test_the_figures_are_the_same_whatever_the_jobs():
    outputs = [
        games.run("sim", "duel", "--fights", 9, "--jobs", n, "--json").stdout for n in (1, 3)
    ]
    one, three = (json.loads(out) | {"seconds": 0} for out in outputs)
    assert one == three
    assert sum(one["turns"]["histogram"].values()) == 9


@pytest.mark.parametrize(
    ("wins", "fights", "low", "high"), [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775)]
)
def test_wilsons_interval(wins, fights, low, high):
    assert sim.win_rate(wins, fights) == {"rate": wins / fights, "low": low, "high": high}


@contextmanager
def endless_sim():
    """A `sim` that has finished some fights, and the terminal that shows its progress."""
    terminal, its_end = os.openpty()
    command = [*games.COMMAND, "sim", "duel", "--fights", "100000000", "--jobs", "2", "--json"]
    env = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=its_end,
        env=env,
        start_new_session=True,
        # A shell's background job ignores Ctrl-C, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            shown = b""
            # The bar is drawn as it starts, as its task is added, and then after some fights.
            while shown.count(b"Fighting") < 3:
                shown += os.read(terminal, 4096)
            yield process, terminal
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            os.close(terminal)
            os.close(its_end)


@needs_pty
def test_ctrl_c_stops_every_process_and_reports_what_was_done():
    with endless_sim() as (process, terminal):
        os.killpg(process.pid, signal.SIGINT)
        figures = json.loads(process.communicate(timeout=30)[0])
        shown = os.read(terminal, 65536)
    assert (process.returncode, figures["fights"] > 0) == (130, True)
    assert b"Stopped after" in shown
    assert b"Traceback" not in shown


@needs_pty
def test_no_worker_outlives_a_killed_sim():
    with endless_sim() as (process, _):
        process.kill()
        # The workers share its output, which ends only when the last of them has gone.
        assert process.communicate(timeout=30)[0] == b""


def test_a_killed_worker_fails_the_command_and_reports_what_was_done(monkeypatch, capsys):
    others = set(multiprocessing.active_children())

    def with_a_kill(*arguments):
        results = batches.batches(*arguments)
        yield next(results)
        (set(multiprocessing.active_children()) - others).pop().kill()
        yield from results

    monkeypatch.setattr("bridge.screens.cli.sim.batches", with_a_kill)
    assert main(["sim", "duel", "--fights", "2000", "--jobs", "2", "--json"]) == 1
    out, err = capsys.readouterr()
    assert "A worker process was killed" in err
    assert f"Stopped after {json.loads(out)['fights']} of 2,000 fights." in err
    assert set(multiprocessing.active_children()) == others


def test_stopping_does_not_wait_for_the_fights_in_hand(monkeypatch):
    def slow_after_the_first(trial, numbers):
        time.sleep(60 if numbers[0] else 0)
        return Totals()

    monkeypatch.setattr(batches, "run", slow_after_the_first)
    results, started = batches.batches(Trial(DUEL), 4, 2), time.monotonic()
    next(results)
    results.close()
    assert time.monotonic() - started < 30


@pytest.mark.parametrize(("platform", "processes"), [("win32", 60), ("linux", 64)])
def test_windows_gets_no_more_processes_than_it_can_wait_on(monkeypatch, platform, processes):
    pool = Mock(side_effect=NotImplementedError)
    monkeypatch.setattr(batches, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(batches, "ProcessPoolExecutor", pool)
    with pytest.raises(NotImplementedError):
        next(batches.batches(Trial(DUEL), 1000, 64))
    assert pool.call_args.args == (processes,)


def test_crew_actions_are_shares_by_station_and_kind():
    trial = Trial(load_scenario("shroud"))
    kinds = report(trial, run(trial, range(6)), 0)["crew_actions"]
    assert {"power_to_weapons", "repair"} <= kinds["engineering"].keys()
    assert {"evade", "line_up"} <= kinds["helm"].keys()
    assert {"cut_in", "taunt"} <= kinds["comms"].keys()
    assert sum(kinds["science"].values()) == pytest.approx(1, abs=0.001)

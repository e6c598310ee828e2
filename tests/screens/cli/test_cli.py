"""The commands and their options, which are a contract."""

import json
import os
import subprocess
import sys
from importlib.metadata import version
from importlib.resources import files

import pytest

from bridge.core.terms import CONTROLLERS, STATIONS
from bridge.storage.saves import reading, save_list, writing
from tests.helpers.games import COMMAND, duel, play, run
from tests.helpers.platforms import WINDOWS

CRUISER = files("bridge.ships") / "cruiser.toml"
DUEL = files("bridge.scenarios") / "duel.toml"


@pytest.fixture
def as_json(eightbells):
    def call(*args):
        result = eightbells(*args)
        assert (result.status, result.err) == (0, "")
        return json.loads(result.out)

    return call


@pytest.fixture
def finished(tmp_path):
    game = play(duel())
    writing.save_as(game, tmp_path / "done.bells")
    game.close()
    return game


def test_version(eightbells):
    assert eightbells("--version").out == f"eightbells {version('eightbells')}\n"


@pytest.mark.parametrize("command", ["play", "resume", "export", "sim", "odds", "check", "list"])
def test_help(eightbells, command):
    assert command in eightbells("--help").out
    result = eightbells(command, "--help")
    assert (result.status, result.out.split()[:3]) == (0, ["usage:", "eightbells", command])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "needs a terminal"),
        ("--ascii", "needs a terminal"),
        ("plya", "plya"),
        ("play", "add --plain"),
        ("play --plain --colour", "--colour"),
        ("play dule --plain", "duel"),
        ("play missing.toml --plain", "no such file"),
        ("play --plain --seed -1", "a seed is"),
        (f"play --plain --seed {2**64}", "a seed is"),
        ("play --plain --seed 1.5", "a seed is"),
        ("play --plain --control blue", "SIDE=WHO"),
        ("play --plain --control green=human", "blue, red"),
        ("play --plain --control blue=dog", "commander"),
        ("play --plain --rule courage", "NAME=VALUE"),
        ("play --plain --rule curage=3", "courage"),
        ("play --plain --rule courage=lots", "lots"),
        ("play --plain --rule action_limit=0", "action_limit"),
        ("play --plain --save .", "not a file"),
        ("play --plain --save notes.txt", "already exists"),
        ("play --plain --save notes.txt/game", "not a folder"),
        (f"play --plain --save {'x' * 300}", "Cannot save to" if WINDOWS else "too long"),
        ("resume --plain", "no saved game"),
        ("resume missing --plain", "does not exist"),
        ("resume notes.txt --plain", "not an Eight Bells save"),
        (f"resume {'x' * 300} --plain", "does not exist" if WINDOWS else "too long"),
        ("export", "file"),
        ("export notes.txt", "not an Eight Bells save"),
        ("export notes.txt --format pdf", "pdf"),
        ("sim", "scenario"),
        ("sim duel --fights 0", "number of fights"),
        ("sim duel --speech-points 6", "0 to 5"),
        ("sim duel --control red=dog", "dog"),
        ("odds", "pool"),
        ("odds many", "many"),
        ("odds 101", "100"),
        ("check", "FILE"),
        ("check notes.txt", "notes.txt: line 1"),
        ("check --json missing.toml", "missing.toml"),
        ("check .", "folder"),
        ("check \x1b[2J", "cannot be read" if WINDOWS else "no such file"),
        ("list ships", "ships"),
        ("list \x1b[2J", "unrecognized"),
    ],
    ids=lambda text: ascii(text[:40])[1:-1],
)
def test_bad_input_names_its_cause(eightbells, tmp_path, line, cause):
    (tmp_path / "notes.txt").write_text("Buy milk", "utf-8")
    result = eightbells(*line.split())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
    assert "\x1b" not in result.err
    assert save_list.latest() is None


@pytest.mark.parametrize("args", [("play", "dule"), ("odds", "x"), ("resume", "missing")])
def test_the_real_process_gives_status_2_and_no_traceback(args):
    result = run(*args)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr
    assert "Traceback" not in result.stderr


def test_commands_without_a_screen_do_not_import_textual(tmp_path):
    lines = [
        ["play", "--plain", "--save", "game"],
        ["resume", "--plain"],
        ["export", "game"],
        ["sim", "duel", "--fights", "1"],
        ["odds", "6"],
        ["check", str(CRUISER)],
        ["list"],
    ]
    script = (
        "import sys; from bridge.screens.cli.main import main\n"
        f"statuses = {{main(line) for line in {lines!r}}}\n"
        "print(statuses, 'textual' in sys.modules, file=sys.stderr)"
    )
    assert run(command=(sys.executable, "-c", script), cwd=tmp_path).stderr == "{0} False\n"


def test_a_reader_that_has_gone_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        result = subprocess.run([*COMMAND, "list"], stdout=pipe, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (0, b"")


def test_output_that_cannot_be_written_is_reported(tmp_path):
    (tmp_path / "out").touch()
    with (tmp_path / "out").open() as read_only:
        result = subprocess.run([*COMMAND, "list"], stdout=read_only, stderr=subprocess.PIPE)
    assert result.returncode == 2
    assert result.stderr.splitlines() == [b"Input or output failed: Bad file descriptor"]


def test_play_takes_its_options(eightbells, tmp_path):
    options = "--seed 7 --control RED=Human --control blue=random --rule courage=2 --ascii --plain"
    more = ["--rule", "weapon_fires_once=true", "--save", "game"]
    assert eightbells("play", DUEL, *options.split(), *more).status == 0
    game = reading.read(tmp_path / "game")
    assert game.seed == 7
    assert [seat.control for seat in game.seating.seats.values()] == ["random", "human"]
    assert (game.state.rules.courage, game.state.rules.weapon_fires_once) == (2, True)


@pytest.mark.parametrize("who", [who for who in CONTROLLERS if who != "human"])
def test_a_game_without_players_plays_itself(eightbells, who):
    result = eightbells("play", "--plain", "--control", f"blue={who}", "--seed", 1)
    assert result.out.splitlines()[-1].startswith("Result: ")


def test_games_are_saved_at_home_each_with_its_own_seed(eightbells, home):
    eightbells("play", "--plain")
    eightbells("play", "--plain")
    assert len({reading.read(path).seed for path in home.glob("saves/*.bells")}) == 2


def test_resume_takes_the_latest_game_or_the_one_named(eightbells, tmp_path):
    for name, saved in (("newer", 2000), ("older", 1000)):
        eightbells("play", "--plain", "--save", name)
        os.utime(name, (saved, saved))
    assert f"resume {tmp_path / 'newer'} --plain" in eightbells("resume", "--plain").out
    assert f"resume {tmp_path / 'older'} --plain" in eightbells("resume", "older", "--plain").out


def test_resuming_a_finished_game_gives_its_result(eightbells, finished):
    assert eightbells("resume", "--plain").out.splitlines()[-1].startswith("Result: ")


def test_export_lists_the_events_in_order(as_json, finished):
    events = as_json("export", "done.bells", "--format", "json")["events"]
    assert [event["type"] for event in events] == [event.TAG for event in finished.events()]
    turns = [event["turn"] for event in events]
    assert turns == sorted(turns)
    assert turns[-1] == finished.state.turn


def test_export_depends_on_the_game_alone(eightbells, tmp_path):
    for name in "ab":
        eightbells("play", "--plain", "--seed", 3, "--control", "blue=commander", "--save", name)
    assert eightbells("export", "a", "--output", "a.json").out == ""
    assert (tmp_path / "a.json").read_text("utf-8") == eightbells("export", "b").out


@pytest.mark.parametrize(
    ("output", "cause"),
    [("done.bells", "is a saved game"), (".", "Cannot write"), ("done.bells/x", "Cannot write")],
)
def test_export_never_overwrites_a_save(eightbells, finished, tmp_path, output, cause):
    before = (tmp_path / "done.bells").read_bytes()
    result = eightbells("export", "done.bells", "--output", output)
    assert (result.status, cause in result.err) == (2, True)
    assert (tmp_path / "done.bells").read_bytes() == before


def test_sim_gives_its_figures_and_the_same_ones_for_a_seed(as_json):
    first, again = (as_json("sim", "duel", "--fights", 4, "--seed", 5, "--json") for _ in "12")
    assert first | {"seconds": 0} == again | {"seconds": 0}
    assert set(first["wins"]) == {"blue", "red"}
    assert first["fights"] == sum(first["wins"].values()) + first["draws"] == 4
    assert first["timeouts"] <= first["draws"]
    assert first["turns"]["median"] <= first["turns"]["p95"]
    assert first["seconds"] >= 0
    assert set(first["stations_acting"]) == set(STATIONS)
    shares = [first[key] for key in ("eventful_turns", "fights_with_condition", "called_shots")]
    assert all(0 <= share <= 1 for share in [*shares, *first["stations_acting"].values()])


@pytest.mark.parametrize(
    "option", ["--seed=1", "--control=red=random", "--rule=range_penalty=20", "--speech-points=0"]
)
def test_each_option_of_sim_changes_the_fights(as_json, option):
    usual, other = (as_json("sim", "duel", "--fights=8", "--json", o) for o in ("--seed=0", option))
    assert usual | {"seconds": 0} != other | {"seconds": 0}


def test_sim_in_words(eightbells):
    assert eightbells("sim", "duel", "--fights", 2).out.startswith("Border Duel: 2 fights")


def test_odds(as_json, eightbells):
    odds = as_json("odds", 6, "--json")
    assert (odds["pool"], odds["mean"]) == (6, pytest.approx(2))
    assert list(odds["at_least"])[:12] == [str(n) for n in range(1, 13)]
    assert odds["at_least"]["1"] == pytest.approx(0.882351)
    assert "88.24%" in eightbells("odds", 6).out


@pytest.mark.parametrize("pool", [0, -3])
def test_odds_of_an_empty_pool_are_a_chance_dies(as_json, eightbells, pool):
    assert as_json("odds", pool, "--json")["at_least"]["1"] == pytest.approx(0.1)
    assert eightbells("odds", pool).out.startswith("A chance die")


def test_check_prints_each_file_as_it_was_understood(as_json, eightbells):
    ship, scenario = as_json("check", CRUISER, DUEL, "--json")
    assert set(ship["shields"]) == {"fore", "aft"}
    assert [entry["side"] for entry in scenario["ships"]] == ["blue", "red"]
    assert eightbells("check", DUEL).out == f'{DUEL}: ok, the scenario "Border Duel"\n'


def test_check_tells_of_every_bad_file(eightbells):
    result = eightbells("check", "one.toml", CRUISER, "two.toml")
    assert result.status == 2
    assert [line.split(":")[0] for line in result.err.splitlines()] == ["one.toml", "two.toml"]


def test_list(as_json, eightbells):
    ids, words = as_json("list", "--json"), eightbells("list").out.split()
    assert set(ids) == {"ships", "crews", "scenarios", "episodes"}
    assert {"cruiser", "raider", "destroyer", "dreadnought"} <= set(ids["ships"])
    assert ("regular" in ids["crews"], "duel" in ids["scenarios"]) == (True, True)
    assert all(key in words for keys in ids.values() for key in keys)


def test_a_pool_may_be_written_as_dice(as_json):
    assert as_json("odds", "5d10", "--json") == as_json("odds", "5", "--json")

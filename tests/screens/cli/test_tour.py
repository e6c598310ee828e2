"""`eightbells tour`, `host --tour` and `sim --tour`."""

import io
import json
import os
from datetime import date

import pytest

from bridge.content import library
from bridge.core import days
from bridge.screens.cli.main import main
from bridge.storage import service_record
from bridge.storage.saves import reading
from tests.helpers.games import run
from tests.helpers.parties import party_file


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    def given(*args, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return main(args), *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return given


def test_a_whole_tour_in_plain_mode_leaves_a_record_a_log_and_a_party(command, tmp_path):
    status, out, _ = command(
        "tour",
        "--plain",
        "--seed",
        "3",
        "--difficulty",
        "Hard",
        "--save",
        "t.bells",
        typed="\n" * 2000,
    )
    (past,) = service_record.past_tours().values()
    assert (status, out.splitlines()[-1]) == (0, f"Result: {past.ending}.")
    assert f"D dock, F flagship, o event.\n{past.share}\n" in out
    assert past.share.startswith("Eight Bells seed 3, hard, ")
    assert past.ending in command("export", "t.bells", "--format", "html")[1]
    assert command("export", "t.bells", "--format", "party", "--output", "p.toml")[0] == 0
    assert library.load_party(tmp_path / "p.toml").history[-1].startswith("Tour of duty: ")
    assert command("sheet", "t.bells")[0] == 0


def test_plain_mode_tells_what_is_known_of_each_stop_and_of_the_chart(command):
    _, out, _ = command(
        "tour", "--plain", "--seed", "3", "--ship", "Ram", "--crew", "magpie", typed="look\n"
    )
    assert "Magpie: Structure 27 of 27, Prize money 2, Crew's Courage 30." in out
    assert all(f"Stop {number}: " in out for number in range(1, 10))
    assert "Breaching prow: fore beam, +9 dice at range 0." in out


def test_a_tour_seats_a_partys_players(command, tmp_path):
    party = party_file(tmp_path, 'players = [{ name = "Sam", officer = "Grak" }]')
    assert command("tour", "--party", str(party), "--plain", "--save", "t.bells")[0] == 0
    game = reading.read(tmp_path / "t.bells")
    assert game.seating.of(game.progress.party.id).players == {"helm": "Sam"}


@pytest.mark.parametrize("start", ["tour", "play", "gm"])
@pytest.mark.parametrize(("options", "is_typed"), [((), True), (("--dice", "program"), False)])
def test_a_party_brings_its_real_dice_unless_the_option_says_otherwise(
    command, tmp_path, start, options, is_typed
):
    party = party_file(tmp_path, 'dice = "typed"')
    assert command(start, "--party", str(party), *options, "--plain", "--save", "t.bells")[0] == 0
    assert reading.read(tmp_path / "t.bells").seating.typed == is_typed


def test_the_days_tour_has_the_dates_seed(command, tmp_path):
    assert command("tour", "--daily", "--plain", "--save", "t.bells")[0] == 0
    game = reading.read(tmp_path / "t.bells")
    assert (str(game.seed), game.tour.difficulty) == (game.tour.daily.replace("-", ""), "normal")
    assert (days.today() - date.fromisoformat(game.tour.daily)).days in (0, 1)
    assert "no ship yet" in command("export", "t.bells", "--format", "party")[2]


@pytest.mark.parametrize(
    ("args", "problem"),
    [
        ("tour --plain --daily --seed 0", "--seed cannot go with --daily"),
        ("tour --plain --ship cruser", "did you mean `cruiser`"),
        ("tour --plain --control green=human", "the sides are blue, red, opposition"),
        ("tour --plain --rule corage=2", "did you mean `courage`"),
        ("tour --plain --party p.toml --ship ram", "--ship cannot go with --party"),
        ("host duel --plain --difficulty easy", "add --tour"),
        ("host --tour --gm --plain", "no scenario, save or --gm"),
        ("host tour --gm --plain", "no scenario, save or --gm"),
        ("sim duel --difficulty easy", "--difficulty is for --tour"),
        ("sim --tour --speech-points 0", "--speech-points is for a scenario"),
    ],
)
def test_a_bad_option_is_refused_before_anything_is_saved(args, problem, command, home):
    status, _, err = command(*args.split())
    assert (status, problem in err, list(home.rglob("*.bells"))) == (2, True, [])


def test_sim_plays_whole_tours_with_the_players_as_blue(command):
    args = "sim", "--tour", "--fights", "2", "--difficulty", "hard", "--json", "--jobs"
    one, two = (json.loads(command(*args, jobs)[1]) | {"seconds": 0} for jobs in "12")
    assert one == two
    assert one["wins"]["blue"] + one["wins"]["red"] + one["draws"] == one["fights"] == 2
    assert (sum(one["stops"].values()), sum(one["turns"]["histogram"].values())) == (
        2,
        one["battles"],
    )


def test_the_daily_tour_is_the_same_in_every_time_zone_and_any_day_can_be_replayed(tmp_path):
    def seed(name, *options, zone="UTC"):
        env = os.environ | {"TZ": zone}
        run("tour", "--plain", "--save", tmp_path / name, "--daily", *options, env=env)
        return reading.read(tmp_path / name).seed

    # At any moment these two are on different dates, unless midnight in UTC falls between the runs.
    before = days.today()
    seeds = {seed("east", zone="EAST-14"), seed("west", zone="WEST+12")}
    assert seeds <= {int(f"{day:%Y%m%d}") for day in (before, days.today())}
    assert seed("past", "2026-02-03") == 20260203
    assert "year, month and day" in run("tour", "--daily", "3/2/26").stderr

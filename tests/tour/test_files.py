"""A user's own events, refits, captains and ships."""

import json
import re
import tomllib
from datetime import date
from pathlib import Path

import pytest
import tomlkit

from bridge.content import library, tours
from bridge.core.errors import ContentError
from bridge.game.game import Game
from bridge.screens.cli.main import main
from bridge.storage.saves import reading, writing
from tests.helpers.games import story
from tests.helpers.tours import choose, end_battle, items, party, tour, travel_to

MANUAL = Path(library.__file__).parents[2] / "docs" / "tour-files.md"
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]


def own_file(home, text=EXAMPLE, name="mine.toml"):
    (home / "tours").mkdir(parents=True, exist_ok=True)
    (path := home / "tours" / name).write_text(text, "utf-8")
    return path


def test_the_manuals_example_joins_the_tour_and_plays(home):
    own_file(home)
    pack, left_out = tours.pack_with_user_files()
    assert (left_out, len(pack.events), len(pack.refits)) == (
        {},
        34,
        len(tours.bundled_pack().refits) + 1,
    )
    game = choose(travel_to(tour(pack=pack, hull="minelayer"), "event", "buoy"), "approach/1")
    assert story(game)[-2] == "It rings all the way to the scrapyard. (+2 prize money)"
    assert party(game).ship_class.structure == 15 + 9
    assert "Capt. Ferrar" in end_battle(travel_to(game, "fight", "ferrar")).scene.briefing


def test_a_saved_tour_needs_none_of_its_files(home, tmp_path):
    path, game = (
        own_file(home),
        travel_to(tour(pack=tours.pack_with_user_files()[0]), "event", "buoy"),
    )
    writing.save_as(game, tmp_path / "tour.bells")
    game.close()
    path.unlink()
    assert "approach/1" in items(reading.read(tmp_path / "tour.bells"))


def test_the_days_tour_is_the_same_whatever_the_user_has_added(home):
    own_file(home)
    own, bundled = (
        tours.daily_tour(tours.new_tour(p), date(2027, 1, 2))
        for p in (tours.pack_with_user_files()[0], None)
    )
    assert (own, own[1]) == (bundled, 20270102)
    assert Game.new(*own).tour.daily == "2027-01-02"


@pytest.mark.parametrize("key", library.bundled("tour"))
def test_a_file_reads_back_from_its_canonical_keys(key, tmp_path):
    data = library.canonical_data(library.BUNDLED.load("tour", key))
    (path := tmp_path / "again.toml").write_text(tomlkit.dumps(data), "utf-8")
    assert library.canonical_data(library.load_any(path)) == data


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("prize = 2", "prise = 2", r"choices\[2\].then.prise: unknown key; did you mean `prize`"),
        ("prize = 2", "prize = 200", "must be a whole number from -20 to 20"),
        ("then =", "won =", "won: needs a `check`"),
        ("lost =", "then =", "then: cannot be given with `check`"),
        ('text = "Sell it."', 'text = "Sell it."\ncost = 1', "needs one with no `cost`"),
        ('["cutter", "raider"]', '["cutter", "radier"]', "did you mean `raider`"),
        ('class = ["cutter", "raider"]', "", r"captains\[1\].class: is missing"),
        ("wary = true", "wary = true\nflagship = true", "wary: is not for a flagship"),
        (
            "[[refits]]",
            '[[refits]]\nid = "Bow_Gun"\nname = "A"\n[[refits]]',
            'already one called "bow-gun"',
        ),
    ],
)
def test_a_mistake_is_named_and_its_file_left_out(old, new, problem, home):
    assert old in EXAMPLE
    path = own_file(home, EXAMPLE.replace(old, new))
    with pytest.raises(ContentError, match=problem):
        library.load_any(path)
    pack, left_out = tours.pack_with_user_files()
    assert (pack, [*left_out]) == (tours.bundled_pack(), [str(path)])


def test_a_file_that_would_leave_no_flagship_is_left_out(home):
    keys = [key for key, each in tours.bundled_pack().captains.items() if each.flagship]
    like = tomllib.loads(EXAMPLE)["captains"][0]
    path = own_file(home, tomlkit.dumps({"captains": [like | {"id": key} for key in keys]}))
    assert "needs a flagship" in tours.pack_with_user_files()[1][str(path)][0]


def test_check_reads_it_and_says_where_it_belongs(home, capsys):
    path = own_file(home)
    assert main(["check", str(path)]) == 0
    assert (
        "ok, for a tour (events: 1, refits: 1, captains: 1, hulls: 1, twists: 1)"
        in capsys.readouterr().out
    )
    (home / "ships").mkdir()
    assert main(["check", "--json", str(path.rename(home / "ships" / "mine.toml"))]) == 0
    out, err = capsys.readouterr()
    assert (json.loads(out)[0]["events"][0]["id"], "belongs in" in err) == ("buoy", True)

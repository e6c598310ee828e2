"""Sheets to print: what is on them, what is kept off them, and the command."""

import re
import shutil
from importlib import resources
from pathlib import Path

import pytest
from attrs import evolve

from bridge.analysis.sheets import sheets_of_file, sheets_of_game, sheets_of_party
from bridge.battle.edits import Begin, Note, Set
from bridge.battle.specs import Aspect
from bridge.content import library
from bridge.core.errors import GameError
from bridge.game.game import Game
from bridge.screens.cli import main as cli
from tests.helpers.crews import any_crew
from tests.helpers.files import CREW, write
from tests.helpers.games import AWKWARD_NAMES, duel, game_of, play
from tests.helpers.pages import MARKUP, Rendered, everything_called
from tests.helpers.parties import party_file, petrel
from tests.helpers.table import blue, scenario, ship

SAVES = sorted((Path(__file__).parents[1] / "storage" / "samples").glob("*.bells"))


def pages(html):
    return re.findall(r'<section class="page (\w+)', html)


def parts(html, tag, kind):
    return re.findall(rf'<{tag} class="{kind}">.*?</{tag}>', html, re.DOTALL)


def words(html):
    return " ".join(Rendered(html.replace("><", "> <")).text.split())


def boxes(html):
    return [dict(attrs).get("aria-label") for _, attrs in Rendered(html).tags]


def card(html, station):
    return next(t for t in map(words, parts(html, "article", "card")) if t.startswith(station))


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("ship", ["ship", "cards", "map", "rules"]), ("crew", ["officers", "cards", "map", "rules"])],
)
def test_every_bundled_ship_and_crew_has_sheets(kind, expected):
    for path in library.files(kind).values():
        html = sheets_of_file(str(path))
        assert pages(html) == expected
        assert len(parts(html, "article", "card")) == 6
        assert html.count('class="band"') == 8
        assert library.load_any(path).name in Rendered(html).text


def test_a_party_is_printed_as_it_stands(tmp_path):
    more = "structure = 6\nsalvos = { weapon2 = 1 }\nofficers.helm = { health = 3, courage = 2 }"
    party = petrel(tmp_path, more)
    html = sheets_of_party(party)
    assert pages(html) == ["ship", "officers", "cards", "map", "rules"]
    tubes = party.ship_class.weapons[1]
    assert f"Structure: 6 of {party.ship_class.structure}" in boxes(html)
    assert f"{tubes.name} salvos: 1 of {tubes.salvos}" in boxes(html)
    ibarra, grak, _, wen = parts(html, "article", "officer")
    assert {"Health: 3 of 8", "Courage: 2 of 5", "Firearms: 2", "Science: 2"} <= set(boxes(grak))
    assert "Science: Xenobiology; Firearms: Pistols." in words(grak)
    assert "Never leave a hand behind" in words(ibarra)
    assert "doctor, also at science" in words(wen)


def test_the_pools_are_those_worked_out_by_hand():
    html = sheets_of_game(game_of())
    # Intelligence 3 + Tactics 3; the beam adds 5 at range 3-4, and loses 2 a band outside it.
    assert "6 Fire" in card(html, "Tactical")
    assert "Beam fore 5 7 9 11 11 9 7 5" in card(html, "Tactical")
    assert "Tube fore c c 2 4 6 6 6 4" in card(html, "Tactical")
    assert "6 Scan" in card(html, "Science")


def test_house_rules_change_the_figures_and_are_named():
    html = sheets_of_game(game_of(rules={"range_penalty": 1, "full_bridge": True}))
    assert "Beam fore 8 9 10 11 11 10 9 8" in card(html, "Tactical")
    assert "Predict" in card(html, "Science")
    assert "House rules" in words(html)
    assert "Predict" not in words(sheets_of_game(game_of()))


def test_a_condition_is_ticked_but_leaves_the_printed_pools_alone():
    hurt, sound = (sheets_of_game(game_of(blue(conditions=c))) for c in (("sensors",), ()))
    assert "Sensors out: 1 of 1" in boxes(hurt)
    assert "Sensors out: 0 of 1" in boxes(sound)
    assert parts(hurt, "article", "card") == parts(sound, "article", "card")


@pytest.mark.parametrize("seed", range(8))
def test_any_crew_has_a_sheet_each_and_somebody_on_every_card(seed):
    crew = any_crew(seed)
    html = sheets_of_game(game_of(blue(crew=crew)))
    assert len(parts(html, "article", "officer")) == len(crew.sheets)
    assert all("Hand " in each for each in parts(html, "article", "card"))


@pytest.mark.parametrize("key", library.files("scenario"))
def test_every_scenario_has_sheets_in_the_middle_of_its_battle(key):
    game = play(Game.new(library.load_scenario(key), 1), 30)
    html = sheets_of_game(game)
    assert pages(html)[:3] == ["ship", "officers", "cards"]
    assert 'class="counter"' in html or game.over


@pytest.mark.parametrize("key", library.files("episode"))
def test_every_episode_has_sheets_in_each_of_its_scenes(key):
    episode = library.load_episode(key)
    for first in episode.scenes:
        scenes = sorted(episode.scenes, key=lambda scene: scene is not first)
        game = play(Game.new(evolve(episode, scenes=tuple(scenes)), 1), 3)
        assert pages(sheets_of_game(game))[:3] == ["ship", "officers", "cards"], first.id


@pytest.mark.parametrize("sample", SAVES, ids=lambda path: path.stem)
def test_a_released_save_has_sheets_and_is_left_as_it_was(sample, tmp_path):
    copy = Path(shutil.copy(sample, tmp_path))
    assert pages(sheets_of_file(str(copy)))[-2:] == ["map", "rules"]
    assert copy.read_bytes() == sample.read_bytes()


def test_after_a_battle_the_shields_are_back_and_the_map_is_empty():
    game = Game.new(scenario(), 1, {"blue": "human"}, desk=True)
    for edit in (Begin(), Set("blue", "fore", 1), Set("blue", "structure", 7)):
        game.answer(edit)
    during = sheets_of_game(game)
    assert {"Fore shield: 1 of 4", "Structure: 7 of 12"} <= set(boxes(during))
    assert during.count('class="counter"') == 2
    game.answer(Set("red", "structure", 0))
    after = sheets_of_game(play(game))
    assert {"Fore shield: 4 of 4", "Structure: 7 of 12"} <= set(boxes(after))
    assert 'class="counter"' not in after


def test_each_ship_that_players_run_has_its_own():
    assert pages(sheets_of_game(duel(red="human"))).count("ship") == 2
    assert pages(sheets_of_game(duel())).count("ship") == 1


@pytest.mark.parametrize("control", ["commander", "human"])
def test_a_hidden_ship_a_note_and_an_enemys_figures_leave_no_trace(control):
    plain, secretive = (
        Game.new(scenario(*more), 1, {"blue": "human", "red": "commander", **seat}, desk=True)
        for more, seat in (((), {}), ((ship("Lurker", "green", hidden=True),), {"green": control}))
    )
    for game in (plain, secretive):
        game.answer(Begin())
    secretive.answer(Note("The beacon is a fake"))
    secretive.answer(Set("red", "structure", 5))
    assert sheets_of_game(secretive) == sheets_of_game(plain)


def test_the_sheets_run_nothing_and_fetch_nothing(tmp_path):
    html = sheets_of_party(petrel(tmp_path))
    assert not re.search(r"<script|<link|<img|src=|href=|url\(|@import|https?:", html)


def _party_called(party, name):
    own = {
        "name": name,
        "nature": name,
        "values": (name,),
        "aspects": (Aspect(name),),
        "other_skills": {name: 2},
        "specialties": {name: (name,)},
    }
    sheets = {key: evolve(sheet, **own) for key, sheet in party.crew.sheets.items()}
    spec = evolve(party.ship_class, name=name, description=name)
    return evolve(party, name=name, ship_class=spec, crew=evolve(party.crew, sheets=sheets))


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, *MARKUP])
@pytest.mark.sampled(4)
def test_users_text_stays_text(name, tmp_path):
    party = petrel(tmp_path)
    for sheets in (
        lambda text: sheets_of_game(everything_called(text)),
        lambda text: sheets_of_party(_party_called(party, text)),
    ):
        awkward, plain = Rendered(sheets(name)), Rendered(sheets("Zed"))
        assert "Zed" in plain.text
        assert awkward.text == plain.text.replace("Zed", name)
        assert awkward.tags == [
            (tag, [(key, value.replace("Zed", name)) for key, value in attrs])
            for tag, attrs in plain.tags
        ]


def test_the_command_writes_to_standard_output_or_a_file(tmp_path, capsys):
    path, output = party_file(tmp_path), tmp_path / "sheets.html"
    assert cli.main(["sheet", str(path)]) == 0
    printed = capsys.readouterr().out
    assert cli.main(["sheet", str(path), "--output", str(output)]) == 0
    assert output.read_text("utf-8") == printed
    assert "Dr. Wen" in printed


def test_the_command_does_not_write_over_what_it_reads(tmp_path):
    path = party_file(tmp_path)
    before = path.read_bytes()
    assert cli.main(["sheet", str(path), "--output", str(path)]) != 0
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("ref", "message"),
    [
        ("duel", "is a scenario, not a ship, a crew, a party or a save"),
        ("landing-party", "is an episode"),
        (str(resources.files("bridge.scenarios") / "tours/captains.toml"), "is a tour's file"),
        ("cruser", "cruiser"),
        ("nowhere.toml", "does not exist"),
        ("./", "is a folder"),
    ],
)
def test_anything_else_gets_a_message(ref, message):
    with pytest.raises(GameError, match=message):
        sheets_of_file(ref)


@pytest.mark.parametrize("key", ["resolute", "cruiser", "mine"])
def test_an_id_means_a_party_before_a_ship_or_a_crew(home, key):
    write(home, CREW, "crews/mine.toml")
    path = party_file(home / "parties", name=f"{key}.toml")
    assert sheets_of_file(key) == sheets_of_file(str(path))

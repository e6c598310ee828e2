"""The captain's log, the report and the scenario; and what the players' versions leave out."""

import json
import re

import pytest
from attrs import evolve
from markdown_it import MarkdownIt

from bridge.analysis.export import FORMATS
from bridge.analysis.export.data import as_json
from bridge.analysis.export.html import as_html
from bridge.analysis.export.markdown import as_markdown
from bridge.analysis.export.scenario import as_scenario
from bridge.battle.edits import AddShip, Begin, Note, Set
from bridge.content.library import load_scenario
from bridge.core.errors import GameError
from bridge.core.seating import Seat
from bridge.game.game import Game
from bridge.screens.cli import main as cli
from bridge.storage.saves import writing
from tests.helpers.games import AWKWARD_NAMES, duel, play, story
from tests.helpers.pages import MARKUP, Rendered, everything_called
from tests.helpers.table import CUTTER, scenario, ship

SEED = 918273645546372819


def markdown(game, **more):
    return Rendered(MarkdownIt("gfm-like").render(as_markdown(game, **more)))


def html(game, **more):
    return Rendered(as_html(game, **more))


both_logs = pytest.mark.parametrize("rendered", [markdown, html])


@pytest.fixture(scope="module")
def fought():
    return play(duel(SEED))


def at_the_desk(*ships, **more):
    control = {"blue": "human", "red": "commander"}
    return Game.new(scenario(*ships, **more), SEED, control, desk=True)


@both_logs
def test_a_log_tells_the_whole_battle(rendered, fought):
    text = rendered(fought).text
    told = [line for line in story(fought) if not line.endswith((": Movement", ": Action"))]
    at = 0
    for line in told:
        assert (at := text.find(line, at)) >= 0, line
    for each in fought.state.ships.values():
        assert f"{each.structure}/{each.spec.structure}" in text
        assert each.crew.sheets["captain"].name in text


@both_logs
def test_a_log_says_when_the_battle_is_not_over(rendered):
    assert "the battle is not over" in rendered(duel()).text
    assert "Placing ships" in rendered(Game.new(evolve(scenario(), ships=()), desk=True)).text


def test_the_report_runs_nothing_and_fetches_nothing(fought):
    page = as_html(fought)
    assert not re.search(r"<script|<link|<img|src=|url\(|@import|https?:", page)
    targets = {dict(attrs).get("id") for _, attrs in Rendered(page).tags}
    links = re.findall(r'href="#([^"]*)"', page)
    assert len(links) == page.count("href=") > fought.state.turn
    assert targets.issuperset(links)


@both_logs
@pytest.mark.parametrize("name", [*AWKWARD_NAMES, *MARKUP])
def test_users_text_stays_text(rendered, name):
    awkward, plain = rendered(everything_called(name)), rendered(everything_called("Zed"))
    assert awkward.tags == plain.tags
    assert awkward.text == plain.text.replace("Zed", name)
    for expected in ("Note: Zed", '"Zed Zed"', "Zed (Zed)", "Knocked out: Zed"):
        assert expected in plain.text


@pytest.mark.parametrize("render", FORMATS.values(), ids=FORMATS)
@pytest.mark.parametrize("steps", [0, 25, 80])
def test_a_hidden_ship_and_a_note_leave_no_trace_for_the_players(render, steps):
    lurker = ship("Lurker", "green", hidden=True)
    plain, secretive = at_the_desk(), at_the_desk(lurker)
    for game in (plain, secretive):
        game.reseat("red", Seat(shown="exact" if render is as_scenario else "rough"))
        game.answer(Begin())
        play(game, min(steps, 25) + 1 if render is as_scenario else steps + 1)
        if game is secretive:
            game.answer(Note("The beacon is a fake"))
            game.answer(AddShip(evolve(lurker, name="Skulker", side="red")))
    assert render(secretive, players=True) == render(plain, players=True)
    # A party is one ship, whoever asks for it.
    told = render is not FORMATS["party"]
    assert ("Lurker" in render(secretive), "Skulker" in render(secretive)) == (told, told)


@pytest.mark.parametrize("render", [as_markdown, as_html, as_json])
def test_only_the_gm_gets_the_seed(render, fought):
    assert str(SEED) in render(fought)
    assert str(SEED) not in render(fought, players=True)


@both_logs
@pytest.mark.parametrize("shown", ["rough", "nothing"])
def test_a_ship_with_hidden_details_shows_only_its_fate(rendered, shown):
    game = at_the_desk(ship("red", "red", spec=evolve(CUTTER, structure=77), morale=66))
    game.reseat("red", Seat(shown=shown))
    game.answer(Begin())
    game.answer(Set("red", "structure", 55))
    assert "55/77" in rendered(game).text
    text = rendered(game, players=True).text
    assert not re.search("55|66|77", text)
    assert (text.count("in the fight"), text.count("12/12")) == (2, 1)


def test_the_players_get_no_scenario_with_a_ships_details_hidden():
    game = at_the_desk()
    game.answer(Begin())
    with pytest.raises(GameError, match="may not see those of red"):
        as_scenario(game, players=True)


@pytest.fixture
def export(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = play(duel(SEED), 40)
    writing.save_as(game, tmp_path / "game.bells")
    game.close()
    return lambda *args: cli.main(["export", "game.bells", *args])


@pytest.mark.parametrize(
    ("options", "start"),
    [
        ("log.md", "# Captain's log"),
        ("LOG.HTML", "<!DOCTYPE html>"),
        ("next.toml", "title = "),
        ("game.txt", "{"),
        ("log.html --format MD", "# Captain's log"),
    ],
)
def test_the_format_follows_the_suffix_unless_it_is_given(export, tmp_path, options, start):
    assert export("--output", *options.split()) == 0
    assert (tmp_path / options.split()[0]).read_text("utf-8").startswith(start)


def test_the_command_gives_the_players_version(export, capsys):
    assert export("--players") == 0
    assert set(json.loads(capsys.readouterr().out)) == {"title", "result", "events"}


def test_an_exported_map_passes_check(export):
    assert export("--format", "scenario", "--output", "next.toml") == 0
    assert cli.main(["check", "next.toml"]) == 0
    assert [setup.control for setup in load_scenario("next.toml").ships] == ["human", "commander"]

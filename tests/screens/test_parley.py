"""Parleys as people meet them: on screen, in plain mode, at the desk and in the Shipyard."""

import json
import sys

import pytest
from attrs import evolve

from bridge.analysis.export.formats import FORMATS
from bridge.battle import edits as d
from bridge.content import library
from bridge.content.drafts import Draft
from bridge.content.lifepath import chart, sheet_from_lifepath
from bridge.game.flow import GoOn
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.scenes.parley.orders import (
    Declare,
    Escalate,
    GiveIn,
    Hinder,
    MeetFate,
    Open,
    StepForward,
)
from bridge.screens.plain.session import PlainSession
from bridge.screens.tui.shipyard.officer import OfficerForm
from bridge.storage.saves import reading, writing
from tests.helpers.desks import display, mustered, obey, text
from tests.helpers.driver import LARGE, SMALL, app_for, running
from tests.helpers.files import write
from tests.helpers.games import play, story
from tests.helpers.keyboard import Keyboard
from tests.helpers.parleys import CREW, complications, episode, opened, parley, throw

ENVOY = ("[/] Envoy", (8, True), "Pass", "Refuse", (True, True))


async def test_solo_the_enter_key_plays_a_parley_to_the_end(home):
    game = episode(home, opposition="commander")
    async with running(game) as d:
        assert "Who speaks for the crew?" in d.text
        for _ in range(30):
            if not game.over:
                await d.press("enter")
        assert "The episode is over" in d.text


async def test_hot_seat_both_sides_decide_with_the_odds_in_sight(home):
    game = opened(episode(home), ours=(5, 5))
    async with running(game) as d:
        assert "The opposition" in d.text
        await d.move_to("Science")
        assert "d12 · 83%" in d.text
        await d.choose("Say what you do")
        await d.paste("[/] Enough.")
        await d.press("enter")
        await d.choose("Give in")
        assert 'Vex: "[/] Enough."' in story(game)
        assert "The crew has won" in d.text


async def test_a_die_that_the_program_rolled_can_still_be_typed_over(home):
    game = episode(home, desk=True, opposition="gm")
    game.seating = game.seating.with_typed_dice()
    async with running(game) as d:
        await d.choose("Ada")
        await d.press("enter", "enter", "r", "up", "8", "enter", "7", "enter")
        assert "Stakes 15" in d.text


async def test_the_desk_takes_typed_dice_and_undoes_across_a_scene(home):
    game = episode(home, parley(then='"again"'), parley("again"), desk=True, opposition="gm")
    game.seating = game.seating.with_typed_dice()
    async with running(game) as d:
        await d.choose("Ada")
        await d.press("enter", "enter", "9", "enter")
        assert "no face 9" in d.text
        await d.press("backspace", "8", "enter", "7", "enter")
        assert "Stakes 15" in d.text
        await d.choose("Duty d8")
        await d.choose("Boldly (Bravado d10)")
        await d.press("2", "enter", "3", "enter")
        await d.choose("Give in")
        await d.press("enter")
        assert (game.progress.scene, complications(game)) == ("again", [("Gave ground", 6)])
        await d.press("u", "u")
        assert (game.progress.scene, complications(game)) == ("talk", [])
        assert "behind by 10" in d.text


async def test_a_gm_opens_a_parley_and_comes_back_to_the_map():
    game = mustered()
    async with running(game) as d:
        await d.press("colon")
        await d.type("parley")
        await d.press(*["enter"] * 6)
        assert "PARLEY" in d.text
        for _ in range(30):
            if d.on != "BattlePage":
                await d.press("enter")
        assert (d.on, game.state.phase) == ("BattlePage", "muster")


def test_a_gms_parley_between_battles_has_what_it_costs_remembered(tmp_path):
    game = mustered()
    writing.save_as(game, tmp_path / "game")
    obey(game, "Open a parley", *ENVOY)
    for answer in (GiveIn(), GoOn(), d.Begin(), d.EndBattle(())):
        (opened(game) if answer == GiveIn() else game).answer(answer)
    obey(game, "Open a parley", *ENVOY)
    game.close()
    assert complications(reading.read(tmp_path / "game")) == [("Gave ground", 6)]
    assert "Envoy" in FORMATS["md"](game)


def test_an_officer_who_dies_in_a_gms_parley_is_out_on_the_map():
    game = mustered()
    obey(game, "Open a parley", *ENVOY)
    throw(opened(game, ours=(5, 5)), Escalate("security", 10), 6, 6)
    throw(game, Escalate("science"), 2)
    for answer in (MeetFate(dies=True), GoOn(), d.Begin()):
        game.answer(answer)
    assert game.state.ships["blue"].officers["captain"].health == 0


def test_the_players_display_shows_the_parley_but_no_note(home):
    game = opened(episode(home, desk=True))
    game.answer(d.Note("Vex is lying."))
    for size in (SMALL, LARGE):
        rows, log = display(game, size)
        assert "Stakes 8" in text(rows)
        assert "lying" not in text(rows) + "".join(line.text for line in log)


def test_exports_tell_the_parley(home):
    game = opened(episode(home))
    game.answer(Declare("<b>No."))
    game.answer(GiveIn())
    play(game)
    assert "Vex wins" in FORMATS["md"](game)
    assert "&lt;b&gt;No." in FORMATS["html"](game)
    thrown = [e for e in json.loads(FORMATS["json"](game))["events"] if e["type"] == "parley_threw"]
    assert [event["total"] for event in thrown] == [8, 6]


def test_plain_mode_numbers_the_offers_and_plays_on(home, capsys, monkeypatch):
    game = opened(episode(home))
    keyboard = Keyboard(["#Say what", "Very well.", "#Give in", ""], capsys)
    monkeypatch.setattr(sys, "stdin", keyboard)
    PlainSession(Host(game, plain=True)).run()
    assert "Medicine (d12, 83% to lead)" in keyboard.replies[0]
    assert 'Ada: "Very well."' in story(game)
    assert capsys.readouterr().out.splitlines()[-1].startswith("Result: ")


async def test_the_officer_form_builds_by_lifepath():
    sheet, built = library.load_crew("regular").sheets["helm"], []
    async with running() as d:
        await d.open(OfficerForm(sheet, built.append, lambda _: []))
        await d.choose("Build by lifepath")
        await d.press("enter", "escape")
        assert built == []
        await d.press(*["enter"] * 5)
        assert built == [sheet_from_lifepath(sheet, (stage.paths[0] for stage in chart()))]


@pytest.mark.parametrize("station", ["captain", "helm"])
@pytest.mark.parametrize("own_file", [True, False])
def test_the_crew_form_saves_a_lifepath_and_keeps_the_others_traits(home, station, own_file):
    crew = library.crew_from_text(CREW, "") if own_file else library.load_crew("resolute")
    draft = Draft(crew, write(home, CREW, "crews/testers.toml") if own_file else None)
    for at in (0, 2):
        sheet = sheet_from_lifepath(crew.sheets[station], (stage.paths[at] for stage in chart()))
        meant = draft.spec = evolve(crew, sheets=crew.sheets | {station: sheet})
        draft.save()
        assert library.load_crew(draft.path) == meant


def at_the_cordon(raising):
    game = Game.new(library.load_episode("salt-and-iron"), 1, {"opposition": "human"})
    if raising:
        game.answer(StepForward("captain"))
        throw(game, Open("duty", "bravado"), 6, 3)
        game.answer(Hinder("distinction1"))
        throw(game, Open("duty", "bravado"), 7, 1, 3)
        throw(game, Escalate("operations"), 5)
    return game


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "140x45"])
@pytest.mark.parametrize("raising", [False, True], ids=["speaker", "raise"])
def test_screen(snap_compare, raising, size):
    assert snap_compare(app_for(at_the_cordon(raising)), terminal_size=size)

"""A tour on screen: its set-up, its chart and its end."""

import pytest

from bridge.content import library
from bridge.content.tours import bundled_pack
from bridge.host.host import Host
from bridge.present.board import TourChart
from bridge.screens.tui.boards.chart import chart_rows
from tests.helpers.driver import running
from tests.helpers.rooms import game_in
from tests.helpers.tours import amend, finished, party, tour, tour_state, travel_to


async def test_a_tour_is_set_up_from_the_title_screen():
    async with running() as app:
        for words in ("Tour of duty", "Difficulty", "hard", "Crew", "Magpie", "Start"):
            await app.choose(words)
        await app.move_to("Monitor")
        assert "Great gun" in app.text
        await app.press("enter")
        assert (app.game.tour.difficulty, party(app.game).name, tour_state(app.game).hull) == (
            "hard",
            "Magpie",
            "monitor",
        )
        assert "Your first refit" in app.text
        await app.press("enter")
        assert "The Marches" in app.text


@pytest.mark.parametrize("seed", range(20))
def test_the_chart_draws_every_way_and_no_other(seed):
    host = Host(tour(seed))
    elements = host.snapshot(host.keyboard).scene.board.elements
    (board,) = (each for each in elements if isinstance(each, TourChart))
    lines = ["".join(span.text for span in line) for line in chart_rows(board, 74)]
    for leg, stops in enumerate(board.plot.legs[:7], 1):
        x = 2 + 8 * leg + 1
        for lane, stop in enumerate(stops):
            drawn = {lane} if lines[2 * lane][x] == "─" else set()
            drawn |= {lane - 1} if lane and lines[2 * lane - 1][x] in "╱╳" else set()
            drawn |= {lane + 1} if lane < 2 and lines[2 * lane + 1][x] in "╲╳" else set()
            assert drawn == set(stop.onward)


async def test_every_events_text_and_choices_fit_the_smallest_screen():
    async with running(tour()) as app:
        for key, event in bundled_pack().events.items():
            app.app.play(Host(travel_to(tour(), "event", key)))
            await app.press("down")
            ending = event.text.split()[-1]
            assert ending in app.text, key
            assert all(each.text in app.text for each in event.approaches), key


async def test_a_dock_keeps_its_place_and_a_hint_says_what_to_buy():
    async with running(travel_to(amend(tour(), {"structure": 5}, prize=3), "dock")) as app:
        await app.press("up", "h")
        await app.finish_jobs()
        await app.press("enter", "enter")
        assert ("11/24" in app.text, "Prize money 1" in app.text) == (True, True)
        await app.press("u")
        assert "8/24" in app.text


async def test_the_end_has_the_story_the_log_and_the_party(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with running(finished(name="[b]Tern[/b]")) as app:
        assert all(
            words in app.text
            for words in ("[b]Tern[/b] beat the", "✦ All Hands", "Eight Bells seed 1")
        )
        await app.press("e", "enter", "enter")
        assert "Medal: Wet Keel" in (tmp_path / "tour-of-duty.md").read_text("utf-8")
        await app.press("s", "enter")
        assert library.load_party(home / "parties" / "b-tern-b.toml").structure == 21
        await app.press("enter")
        await app.choose("Service record")
        assert ("won 1 of 1 on normal" in app.text, "✦ Wet Keel" in app.text) == (True, True)


async def test_a_tour_can_be_hosted_from_the_title_screen():
    async with running() as app:
        for words in ("Host a game", "Tour of duty", "Start"):
            await app.choose(words)
        assert (app.on, game_in(app.app.server.room).kind) == ("Lobby", "tour")

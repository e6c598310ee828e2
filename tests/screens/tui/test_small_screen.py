"""What the smallest terminal must show of menus, warnings, deadlines and a jump."""

import threading

import pytest

from bridge.battle import orders as o
from bridge.content.library import load_ship
from bridge.content.tours import bundled_pack, new_tour
from bridge.game.game import Game
from bridge.host.epilogue import Credit
from bridge.host.host import Host
from bridge.present.battle.view import battle_view
from bridge.present.board import TourChart
from bridge.screens.tui.boards.battle_details import briefing
from bridge.screens.tui.boards.chart import chart_rows
from bridge.screens.tui.boards.credits import credit_rows
from bridge.screens.tui.boards.mission import warning_rows
from bridge.screens.tui.kit.rows import row
from bridge.screens.tui.kit.stars import among_stars
from tests.helpers import twisted_games as games
from tests.helpers.captains import CAPTAINS, duel_with
from tests.helpers.driver import running
from tests.helpers.games import go
from tests.helpers.tours import amend, tour, travel_to


def texts(rows):
    return ["".join(span.text for span in row(each)) for each in rows]


def view_of(game):
    return battle_view(game.state, {})


def against(captain):
    return Game.new(duel_with(captain, load_ship("cruiser"), strength=4), 1)


async def test_every_menu_shows_all_its_choices_and_the_whole_note_of_each():
    talkers = [key for key, each in CAPTAINS.items() if each.parley and not each.flagship]
    menus = [
        *(travel_to(tour(), "fight", key) for key in talkers[:3]),
        *(travel_to(tour(), "event", key) for key in bundled_pack().events),
        *(Game.new(new_tour(hull="cruiser"), seed) for seed in (12, 41)),
        travel_to(amend(tour(), prize=4), "dock"),
    ]
    async with running(tour()) as app:
        for game in menus:
            app.app.play(Host(game))
            await app.settle()
            for _ in app.page.offers:
                note = app.page.offers[app.page.at].note
                assert "↓ 1 more" not in app.text
                assert [x.label for x in app.page.offers if x.label[:25] not in app.text] == []
                assert [word for word in note.split() if word not in app.text] == []
                await app.press("down")


async def test_a_dock_opens_on_something_that_can_be_bought():
    async with running(travel_to(amend(tour(), prize=4), "dock")) as app:
        refused = [bool(each.why_not) for each in app.page.offers]
        assert app.page.at == refused.index(False) > 0


def test_a_selected_unknown_stop_has_both_its_brackets():
    drawn = []
    for seed in range(12):
        host = Host(amend(tour(seed), route=(0,), story=("Somewhere.",)))
        elements = host.snapshot(host.keyboard).scene.board.elements
        (chart,) = (each for each in elements if isinstance(each, TourChart))
        unknown = (lane for lane in chart.lanes if chart.plot.legs[1][lane].sign == "unknown")
        drawn += ["".join(texts(chart_rows(chart, 74, lane))) for lane in unknown]
    assert drawn
    assert all("[?]" in text for text in drawn)


@pytest.mark.parametrize("captain", CAPTAINS)
def test_a_move_is_warned_of_uncut_with_its_answers_named_and_is_briefed_once(captain):
    battle = view_of(against(captain))
    rows, told = texts(warning_rows(battle, "resolute", 80, 1)), " ".join(texts(briefing(battle)))
    assert "…" not in "".join(rows)
    for answer in (each for warning in battle.warnings for each in warning.answers if each.terms):
        assert answer.brief in rows[1]
        assert battle.warnings[0].threat not in told
        assert answer.brief in told


def test_a_warning_says_that_the_ship_is_clear_of_it_only_while_it_is():
    battle = against("brass").state
    assert "Clear here" in texts(warning_rows(battle_view(battle, {}), "resolute", 80, 1))[0]
    battle.ships["resolute"].band += 1
    assert "lear" not in texts(warning_rows(battle_view(battle, {}), "resolute", 80, 1))[0]


def test_no_warning_that_would_fall_on_the_ship_is_hidden():
    flare = '[[triggers]]\nwhen = "turn_end"\nturn = 1\nwarning = "{}"\ndo = [{}]\n'
    written = (
        flare.format("Far.", '{ damage = 1, bands = "8" }'),
        flare.format("Aimed.", '{ damage = 2, ship = "blue" }'),
        flare.format("Near.", '{ damage = 3, bands = "1-4" }'),
    )
    first, second = texts(warning_rows(view_of(games.game_with("".join(written))), "blue", 80, 1))
    assert ("2 damage" in first, "3 damage" in second, "(+1 warning)" in second) == (True,) * 3


async def test_the_briefing_and_the_header_say_that_a_missed_deadline_loses():
    game = games.rescue()
    assert "by the end of turn 3, or lose the battle." in " ".join(texts(briefing(view_of(game))))
    async with running(game) as app:
        assert "Beam them off by turn 3 or lose" in app.text.splitlines()[0]


async def test_the_helm_is_told_when_the_jump_comes():
    game = go(games.game_with(""), "blue", "movement")
    async with running(game) as app:
        await app.press("w")
        await app.finish_jobs()
        assert "Spool again next turn to jump as it ends." in app.text
        assert "A jump needs range 3+ and a working drive." in app.text
    game.answer(o.Spool("blue", "helm"))
    go(go(game, "blue", "initiative"), "blue", "movement")
    game.state.ships["blue"].band = 4
    async with running(game) as app:
        await app.press("w")
        assert "The ship jumps as this turn ends." in app.text
        await app.press("right")
        assert "No jump from there: an enemy is too near." in app.text


def test_long_deeds_are_wrapped_and_not_cut():
    deeds = "dealt 12 damage, knocked out 2 systems and covered for the fallen once"
    rows = texts(credit_rows([Credit("blue", "helm", "Lieutenant Okonkwo", "", deeds)], 76))
    assert " ".join(" ".join(rows).split()) == f"Lieutenant Okonkwo {deeds}"


async def test_enter_gives_no_order_while_a_hint_is_being_worked_out(monkeypatch):
    game, ready, hint = go(games.game_with(""), "blue", "movement"), threading.Event(), Host.hint
    monkeypatch.setattr(Host, "hint", lambda *on: ready.wait(30) and hint(*on))
    async with running(game) as app:
        head = app.game.head
        await app.press("h", "enter")
        refusal = app.text
        ready.set()
        assert (app.game.head, "hint is not ready yet" in refusal) == (head, True)
        await app.finish_jobs()
        await app.press("enter")
        assert app.game.head > head


@pytest.mark.parametrize("cells", range(74, 81))
def test_a_line_that_fills_the_screen_is_whole_among_the_stars(cells):
    (drawn,) = among_stars([row("x" * cells)], 80, 1)
    assert "".join(span.text for span in drawn).index("x" * cells) == (80 - cells) // 2

"""The battle screen, played by keyboard and by mouse."""

import asyncio

import pytest
from rich.cells import cell_len

from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.core.seating import Seat
from bridge.core.terms import STATIONS
from bridge.game.history import PERSON
from bridge.screens.tui.play import playback
from bridge.storage.saves import reading, writing
from tests.helpers.driver import LARGE, SMALL, running
from tests.helpers.games import AWKWARD_NAMES, duel, game_of, go, record
from tests.helpers.table import blue, crew, red, ship

PLAYERS = dict(zip(STATIONS, ("Ana", "Ben", "Cy", "Dee", "Eli", "Flo"), strict=True))


def given(game):
    return [step.answer for step in game.steps[: game.head + 1] if step.by == PERSON]


def at_action(*ships):
    return go(game_of(*ships), "blue", "action")


async def test_a_whole_duel_by_keyboard_from_the_title_screen():
    async with running() as d:
        assert "EIGHT BELLS" in d.text
        await d.choose("Quick duel")
        while d.on != "ResultPage":
            await d.press("y") if d.on == "Confirm" else await d.press("enter")
        game = d.game
        assert {o.Trade, o.Fire, o.EndPhase} <= set(map(type, given(game)))
        assert any(word in d.text for word in ("VICTORY", "DEFEAT", "DRAW"))
        assert record(reading.read(writing.path_of(game))) == record(game)
        await d.press("a")
        assert (d.game is not game, d.game.state.turn) == (True, 1)


async def test_a_whole_duel_by_mouse():
    async with running(duel()) as d:
        while d.on != "ResultPage":
            await d.click("Yes" if d.on == "Confirm" else "enter")
        assert o.Fire in map(type, given(d.game))
        await d.click("Title")
        assert d.on == "Title"


async def test_six_players_each_act_and_are_called_by_name():
    game = game_of(blue(fore=1, structure=8))
    game.reseat("blue", Seat("human", PLAYERS))
    async with running(game) as d:
        assert "╭ Ana" in d.text
        await d.press("enter")
        assert game.prompt.kind == "movement"
        while not game.over:
            order_panel = d.page.controls.order_panel
            assert f"╭ {PLAYERS[order_panel.station]}" in d.text
            if order_panel.decision.kind == "action":
                waiting = [s for s in STATIONS[2:] if s not in {a.officer for a in given(game)}]
                able = {order.officer for order in game.prompt.legal()}
                for station in [s for s in waiting if s in able][:1]:
                    await d.press(str(STATIONS.index(station) + 1))
            await d.press("enter")
            while d.on not in ("BattlePage", "ResultPage"):
                await d.press("y" if d.on == "Confirm" else "enter")
        assert {order.officer for order in given(game)} == set(STATIONS)


async def test_the_tabs_show_who_has_yet_to_act():
    game = at_action()
    game.reseat("blue", Seat("human", PLAYERS, ("comms",)))
    async with running(game) as d:
        await d.press("5")
        assert "●SCIENCE Eli" in d.text
        await d.choose("Scan")
        await d.press("3")
        # Science has had its crew action, but could still make the Speech.
        assert all(tab in d.text for tab in ("○Science Eli", "○Engineering Dee", "Comms (AI)"))
        await d.press("s", "enter", "3", "enter")
        assert all(tab in d.text for tab in ("✓Science Eli", "○Engineering Dee", "●TACTICAL Cy"))


async def test_long_names_stand_for_their_stations_where_both_do_not_fit():
    game = at_action()
    game.reseat("blue", Seat("human", {at: f"{name} Smith" for at, name in PLAYERS.items()}))
    async with running(game) as d:
        await d.press("5")
        assert all(tab in d.text for tab in ("●Cy Smith", "●SCIENCE Eli Smith", "●Flo Smith"))


async def test_crew_against_crew_shows_no_trade_early():
    screens = []
    for clicks in (0, 5):
        async with running(game_of(red="human")) as d:
            assert "Pass the keyboard" in d.text
            assert "Trade dice" not in d.text
            await d.press("enter", *["left"] * 6, *["right"] * clicks, *["c"] * bool(clicks))
            await d.press("enter")
            assert given(d.game)[0].dice == clicks
            seen = []
            for key in ("u", "l", "escape", "i", "escape", "enter"):
                seen.append(d.text)
                await d.press(key)
            screens.append([*seen, d.text])
            await d.press("enter", "l")
            assert f"blue trades {clicks or 'no'} dice" in d.text
    assert screens[0] == screens[1]
    assert "Pass the keyboard" in screens[0][0]
    assert "Trade dice" in screens[0][-1]


async def test_the_odds_follow_the_dice_that_are_added():
    game = at_action()
    game.state.ships["blue"].speech_dice = ("captain",) * 2
    async with running(game, LARGE) as d:
        await d.press("3")
        await d.move_to("Beam")
        assert "11    3.7" in d.text
        await d.press("plus", "plus", "plus")
        assert "13    4.3" in d.text
        assert "has 2 Speech dice" in d.text
        await d.press("c", "right")
        assert "16    5.3" in d.text
        await d.press("enter")
        shot = given(game)[-1]
        assert (shot.aim, shot.boost) == ("weapon1", o.Boost(speech=2, insight=True))


async def test_an_order_that_is_not_allowed_stays_in_sight_with_the_reason():
    game = at_action()
    async with running(game) as d:
        head = game.head
        await d.press("3")
        await d.choose("Stern beam")
        assert "aft arc does not bear" in d.text
        assert game.head == head


async def test_the_helm_previews_a_course_and_spends_nothing_until_it_is_given():
    game = go(game_of(), "blue", "movement")
    async with running(game) as d:
        head = game.head
        await d.press("right", "down", "t")
        assert all(words in d.text for words in ("Range 3", "aft shield", "left, so no shots"))
        await d.press("left")
        assert "No Maneuvers left" in d.text
        assert game.head == head
        await d.press("t", "enter")
        assert given(game)[-2:] == [o.Move("blue", "helm", "blue", 1), o.EndPhase("blue", "helm")]


@pytest.mark.parametrize("keys", [(), ("h",)])
async def test_enter_holds_position_unless_a_hint_has_plotted_a_course(keys):
    game = go(game_of(blue(facing="left"), red(band=7)), "blue", "movement")
    game.state.ships["blue"].maneuvers = 6
    async with running(game) as d:
        await d.press(*keys)
        await d.finish_jobs()
        await d.press("enter")
    assert any(isinstance(order, o.Move | o.Turn) for order in given(game)) == bool(keys)


async def test_a_click_on_a_band_plots_the_course_there():
    async with running(go(game_of(), "blue", "movement")) as d:
        await d.click(" 5 ─")
        assert "blue moves to band 5" in d.text


@pytest.mark.parametrize(
    "keys",
    [("s", "h", "i"), ("e",), ("r",), ("o",), ("l",), ("i",), ("question_mark",), ("escape",)],
)
async def test_a_cancelled_dialog_spends_and_logs_nothing(keys):
    game = at_action(blue(fore=1))
    game.state.ships["blue"].speech_dice = ("captain",)
    game.state.ships["blue"].officers["helm"].misses_action = True
    async with running(game) as d:
        before = record(game)
        await d.press(*keys)
        assert d.on != "BattlePage"
        await d.press("escape")
        assert (d.on, record(game)) == ("BattlePage", before)


async def test_something_else_is_named_and_rolled_unless_it_is_cancelled():
    game = at_action()
    async with running(game) as d:
        for last in (["escape", "escape"], ["enter"]):
            assert not any(isinstance(order, o.Improvise) for order in given(game))
            await d.choose("Something else")
            await d.type("Vent the bay")
            await d.press("enter", "x", "enter")
            assert "whole number" in d.text
            await d.press("backspace", "4", *last)
        assert (given(game)[-1].text, given(game)[-1].dice) == ("Vent the bay", 4)


@pytest.mark.parametrize(
    ("typed", "keys", "manner", "points"),
    [
        ("hold the line now / no / we go on", (), "typed", 2),
        ("hold the line now", ("up", "up"), "typed", 3),
        ("4", (), "aloud", 4),
    ],
)
async def test_speeches(typed, keys, manner, points):
    game = at_action()
    async with running(game) as d:
        await d.press("s")
        await d.type(typed)
        await d.press(*keys, "enter")
        spoke = [event for event in game.events() if isinstance(event, e.Spoke)]
        assert [(event.manner, event.points) for event in spoke] == [(manner, points)]


async def test_a_pasted_speech_keeps_all_its_lines():
    game = at_action()
    async with running(game) as d:
        await d.press("s")
        await d.paste("one two three\r\nfour five \x1b[31msix\n")
        await d.press("enter")
        assert given(game)[-1].text == "one two three / four five [31msix"


async def test_ending_the_action_with_a_good_shot_asks_first():
    async with running(at_action()) as d:
        await d.press("e")
        assert "can still fire" in d.text


async def test_undo_and_redo():
    game = at_action(blue(fore=1))
    game.state.ships["blue"].speech_dice = ("captain",) * 2
    async with running(game) as d:
        await d.press("r", "enter")
        assert "Fore ■■■□" in d.text
        await d.press("u")
        assert "Fore ■□□□" in d.text
        await d.press("U")
        assert "Fore ■■■□" in d.text
        await d.press("3", "enter", "u")
        assert "The dice have been rolled" in d.text


async def test_effects_play_out_and_any_key_skips_them():
    game = at_action()
    async with running(game, effects=True) as d:
        await d.press("3", "enter")
        assert "Viewscreen" in d.text
        await d.press("z")
        assert "Viewscreen" not in d.text
        assert sum(isinstance(order, o.Fire) for order in given(game)) == 1


async def test_enter_that_comes_too_late_to_skip_gives_no_order(monkeypatch):
    game, clock = at_action(), [100.0]
    monkeypatch.setattr(playback, "monotonic", lambda: clock[0])
    monkeypatch.setattr(playback, "SPEEDS", dict.fromkeys(playback.SPEEDS, 0.001))
    async with running(game, effects=True) as d:
        await d.press("3", "enter")
        while d.page.shown_frames:
            await asyncio.sleep(0.01)
        await d.press("enter")
        assert "nothing left to skip" in d.text
        assert sum(isinstance(order, o.Fire) for order in given(game)) == 1
        clock[0] += 1
        await d.press("enter")
        assert sum(isinstance(order, o.Fire) for order in given(game)) == 2


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("name", [*AWKWARD_NAMES, "長" * 80, "x" * 80])
async def test_names_show_as_typed_and_keep_the_columns_straight(name, size):
    game = game_of(ship(name, "blue", 3, "right", crew=crew()), red())
    ship_id = game.prompt.actor
    game.reseat(ship_id, Seat("human", dict.fromkeys(STATIONS, name)))
    async with running(go(game, ship_id, "action"), size) as d:
        assert name[:5] in d.text if len(name) == 80 else name in d.text
        assert {cell_len(line) for line in d.text.split("\n")} == {size[0]}


async def test_a_small_terminal_says_so_and_keeps_the_game():
    game = at_action()
    async with running(game) as d:
        before, text = record(game), d.text
        await d.resize(60, 20)
        assert "needs 80x24" in " ".join(d.text.split())
        await d.press("enter")
        await d.resize(*SMALL)
        assert (record(game), d.text) == (before, text)


async def test_ascii_draws_nothing_else():
    async with running(duel(), LARGE, ascii_only=True, effects=True) as d:
        for key in ["escape", "question_mark", "escape", "i", "escape", *["enter"] * 30]:
            await d.press(key)
            await d.pilot.pause()
            assert "".join(strip.text for strip in d.page._compositor.render_strips()).isascii()


async def test_a_failing_save_is_announced(home):
    (home / "saves").write_text("in the way", "utf-8")
    game = at_action()
    writing.save_at_home(game)
    async with running(game) as d:
        assert "not being saved" in d.text
        await d.press("enter")
        assert "NOT SAVED" in d.text
        (home / "saves").unlink()
        await d.press("3", "enter")
        assert "NOT SAVED" not in d.text
        assert record(reading.read(writing.path_of(game))) == record(game)


async def test_a_player_with_several_stations_sees_them_by_name():
    game = at_action()
    game.reseat("blue", Seat("human", dict.fromkeys(PLAYERS, "Alexandra") | {"comms": "Flo"}))
    async with running(game) as d:
        await d.press("5")
        assert all(tab in d.text for tab in ("●Tactical", "○Engineering", "●Flo"))


@pytest.mark.parametrize("prone", ["", "tactical", "comms"])
async def test_the_selected_order_is_never_cut_off(prone):
    game = at_action()
    if prone:
        game.state.ships["blue"].officers[prone].misses_action = True
    async with running(game) as d:
        for station in "123456":
            await d.press(station)
            for _ in d.page.order_panel.offers:
                offer = d.page.order_panel.offer
                shown = " ".join(word for line in d.text.split("\n") for word in line[2:46].split())
                assert offer.label in shown
                assert (offer.why_not or "").lower() in shown.lower()
                await d.press("down")

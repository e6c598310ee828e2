"""Hints, the debrief, the replay and the rating, on screen."""

import threading

from attrs import evolve

from bridge.ai.levels.index import LEVELS
from bridge.battle import orders as o
from bridge.core.cancellation import yield_or_cancel
from bridge.game.game import RetryAdvice
from bridge.host.review import MistakeView
from bridge.storage.saves import reading, writing
from tests.helpers.driver import running
from tests.helpers.games import duel, game_of, go, play
from tests.helpers.table import blue, red


def thrown_away():
    """Blue passes up a killing shot, and red takes its own."""
    game = go(game_of(blue(structure=1, fore=0), red(structure=1, fore=0)), "blue", "action")
    game.answer(o.EndPhase("blue", "captain"))
    return play(game)


async def test_a_hint_selects_its_order_and_says_why():
    game = go(game_of(red(structure=1, fore=0)), "blue", "action")
    async with running(game) as d:
        head = game.head
        await d.press("6", "h")
        await d.finish_jobs()
        assert "Win chance" in d.page.notice.text
        assert game.head == head
        assert game.prompt.why_not(d.page.controls.order_panel.offer.order) is None


async def test_from_the_result_to_the_debrief_and_a_retry():
    game = thrown_away()
    async with running(game) as d:
        await d.press("enter")
        await d.finish_jobs()
        assert all(words in d.text for words in ("Dice", "Turn 1, blue's Action: go on to fire"))
        await d.choose("blue's Action")
        assert all(words in d.text for words in ("The better line", "Fire "))
        await d.press("enter")
        assert "╭ Better " in d.text
        assert (d.game is not game, d.game.prompt.kind) == (True, "action")
        path = writing.path_of(d.game)
    async with running(reading.read(path)) as d:
        assert all(words in d.text for words in ("The better line", "Fire "))


async def test_the_debriefs_advice_is_whole_in_a_narrow_window():
    advice = " ".join(f"then order{number}" for number in range(16))
    slips = [MistakeView(1, RetryAdvice(f"Turn {n}", advice, (), 0.1)) for n in range(3)]
    async with running(thrown_away()) as d:
        await d.press("enter")
        await d.finish_jobs()
        d.page.view = evolve(d.page.view, mistakes=slips)
        await d.press("down")
        assert [d.text.count(f"order{number}") for number in range(10, 16)] == [3] * 6


async def test_the_replay_steps_both_ways_and_by_turns():
    game = play(duel())
    async with running(game) as d:
        await d.press("r")
        first = d.text
        await d.press("right", "right", "left", "left")
        assert d.text == first
        await d.press("down")
        assert "Turn 2" in d.text.split("\n")[0]
        await d.press("end", "t")
        assert "step back first" in d.text
        await d.press("up", "t")
        assert d.game.state.turn == game.state.turn


async def test_a_finished_battle_shows_in_the_service_record():
    async with running(play(duel())) as d:
        await d.press("t")
        await d.choose("Service record")
        assert "Border Duel" in d.text
        assert "commander" in d.text


async def test_the_set_up_screen_rates_the_encounter():
    async with running() as d:
        await d.choose("New battle")
        await d.finish_jobs()
        assert "The players win about" in d.text


async def test_keys_work_while_the_admiral_thinks_and_leaving_ends_the_search(monkeypatch):
    ended = threading.Event()

    def endless(decision, stream):
        try:
            while True:
                yield_or_cancel()
        finally:
            ended.set()

    monkeypatch.setitem(LEVELS, "admiral", endless)
    async with running(game_of(red="admiral")) as d:
        await d.pilot.press("enter")
        assert "thinking" in d.text
        await d.pilot.press("escape")
        await d.choose("Leave")
        assert d.on == "Title"
        await d.pilot.pause()
        assert ended.wait(30)

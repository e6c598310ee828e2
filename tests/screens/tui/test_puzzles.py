"""Puzzles on the screen."""

import pytest

from bridge.analysis.puzzles import bundle
from bridge.host.launch import host_with_save
from bridge.host.puzzles.attempt import Attempt
from bridge.screens.tui.app import EightBells
from bridge.screens.tui.puzzles.menu import PuzzleMenu
from tests.helpers.driver import LARGE, SMALL, Driver, running
from tests.helpers.games import duel
from tests.helpers.puzzles import failed_attempt, puzzle_about, puzzle_called, solved_attempt


async def test_from_the_title_to_an_answer_a_second_try_and_the_record():
    async with running() as d:
        await d.choose("Puzzles")
        await d.choose("Fire, then demand")
        assert "Goal: Make Steadfast surrender" in d.text
        await d.press("enter", "e", "y")
        assert (d.on, "Not solved" in d.text) == ("AnswerPage", True)
        await d.press("a", "enter", "enter", "1", "down", "c", "c")
        assert "Make Steadfast surrender" in d.text
        await d.press("enter")
        assert "Solved." in d.text
        number = d.app.host.number
        await d.press("escape", "u")
        assert "The puzzle is over" in d.text
        await d.press("enter", "enter")
        assert d.app.host.number == number + 1
        await d.press("enter", "escape")
        await d.choose("Leave for the title")
        assert "Continue" not in d.text
        await d.choose("Service record")
        assert f"Puzzles: 1 of {len(bundle.bundled())} solved, 0 at the first try." in d.text


async def test_a_hint_plots_the_course_and_is_marked():
    async with running() as d:
        d.app.play(Attempt(puzzle_about("turn").number, 1))
        await d.settle()
        await d.press("enter", "h")
        await d.finish_jobs()
        assert "with a hint" in d.text
        assert "Cutpurse turns around; Lantern is" in d.text


async def test_the_aim_stays_for_the_second_shot():
    async with running() as d:
        d.app.play(Attempt(puzzle_about("turn").number, 1))
        await d.settle()
        await d.press("enter", "t", "enter", "right", "right", "enter")
        assert "Left: 1 shot" in d.text
        assert "Aim at ‹ Torpedo tubes ›" in d.text


async def test_the_title_fits_with_a_game_to_continue():
    host_with_save(duel()).close()
    async with running() as d:
        assert all(words in d.text for words in ("Continue", "Learn", "Quit", "Rose Bailey"))


def listed():
    first, second, third = bundle.bundled()[:3]
    solved_attempt(first), failed_attempt(second), solved_attempt(second), failed_attempt(third)
    return EightBells(then=PuzzleMenu())


SCREENS = {
    "list": (listed, ()),
    "briefing": (lambda: EightBells(Attempt(puzzle_about("system").number, 1)), ()),
    "position": (lambda: EightBells(Attempt(puzzle_about("breach").number, 1)), ("enter",)),
    "course": (lambda: EightBells(Attempt(puzzle_called("Into the teeth").number, 1)), ("enter",)),
    "answer": (
        lambda: EightBells(Attempt(puzzle_about("turn").number, 1)),
        ("enter", "t", *["enter"] * 3),
    ),
}


@pytest.mark.parametrize(
    ("name", "size"),
    [*((name, SMALL) for name in SCREENS), ("position", LARGE), ("answer", LARGE)],
    ids=lambda value: value if isinstance(value, str) else "{}x{}".format(*value),
)
def test_screen(snap_compare, name, size):
    make, keys = SCREENS[name]
    app = make()
    app.settings.effects = False

    async def before(pilot):
        await pilot.pause()
        await Driver(pilot).press(*keys)
        await Driver(pilot).settle()

    assert snap_compare(app, terminal_size=size, run_before=before)

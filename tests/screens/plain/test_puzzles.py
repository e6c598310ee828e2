"""`eightbells puzzle`, as lines of text."""

import sys

import pytest

from bridge.analysis.puzzles import bundle
from bridge.host.puzzles import listing
from bridge.screens.cli.main import main
from bridge.screens.plain.questions import numbers_text
from tests.helpers.keyboard import Keyboard
from tests.helpers.puzzles import puzzle_about, puzzle_called, solved_attempt


@pytest.fixture
def command(capsys, monkeypatch):
    """Returns what was printed before the first line was typed, and after each."""

    def session(words, *lines):
        keyboard = Keyboard(lines, capsys)
        monkeypatch.setattr(sys, "stdin", keyboard)
        assert main(["puzzle", *words.split()]) == 0
        return [*keyboard.replies, capsys.readouterr().out]

    return session


def test_a_puzzle_is_played_to_its_answer(command):
    puzzle = puzzle_about("soften")
    typed = "", "#Stern beam|engines", "#Marlowe: Demand|aspect", "#End Action"
    opening, refused, *rest = command(f"{puzzle.number} --plain", *typed)
    assert opening.splitlines()[-2] == "Goal: Make Steadfast surrender this turn."
    assert "Only that chance is judged" in opening
    assert "Suggested" not in opening + "".join(rest)
    assert refused.startswith("\nRefused: a puzzle suggests no order")
    assert all(
        words in rest[-1] for words in ("Your orders, 33%", "best orders, 33%", "Fire, then")
    )
    assert rest[-1].splitlines()[-1] == "Result: Solved at the first try."


def test_a_list_of_one_order_asks_for_that_number():
    assert [numbers_text(n) for n in (1, 2, 3)] == ["1", "1 or 2", "a number from 1 to 3"]


def test_a_puzzle_tells_its_own_goal_and_not_its_scenarios(command):
    opening, *_ = command(f"{puzzle_called('Pick on me').number} --plain")
    assert "Keep Patience alive" in opening
    assert "Defeat every enemy" not in opening


def test_a_poor_line_is_shown_beside_the_best_with_how_to_try_again(command):
    number = puzzle_about("soften").number
    *_, answer = command(f"{number} --plain", "#Stern tube|engines", "#End Action")
    assert "Your orders, 0%:\n  1. Lt. Okafor: Fire Stern tube" in answer
    assert f"To try again: eightbells puzzle {number} --plain" in answer


def test_a_course_is_followed_by_the_reply_that_was_stated(command):
    number = puzzle_called("A raider astern").number
    opening, _, answer = command(f"{number} --plain", "#Turn Magpie", "#End Movement")
    assert "Magpie's Action comes before yours. It will fire 2 shots at your engines" in opening
    assert answer.count("Magpie fires its Tail gun at Gravedigger's engines") in (1, 2)
    assert "Turn her instead" in answer
    assert answer.splitlines()[-1] == "Result: Solved at the first try."


def test_with_no_number_it_is_the_first_unsolved_and_leaving_records_nothing(command, home):
    solved_attempt(bundle.bundled()[0])
    opening, helped, *_ = command("--plain", "help")
    assert opening.startswith("Puzzle 2, easy")
    assert "the game is saved" not in helped
    assert listing.entries()[1].status == ""
    assert not (home / "saves").exists()


def test_the_list_has_grades_ideas_and_marks(command):
    solved_attempt(bundle.bundled()[0])
    first, *others, total = command("--list")[0].splitlines()
    assert first == "  1. easy, Clear a Condition: Escape by jumping. (first try)"
    assert total == f"1 of {len(others) + 1} solved, 1 at the first try."


def test_bad_input_gets_a_message(capsys):
    assert main(["puzzle", "999", "--plain"]) == 2
    assert "There is no puzzle 999" in capsys.readouterr().err
    with pytest.raises(SystemExit, match="2"):
        main(["puzzle", "first"])
    assert "a puzzle's number is a whole number" in capsys.readouterr().err

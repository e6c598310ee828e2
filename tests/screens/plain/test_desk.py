"""The desk and typed dice as lines of text."""

import io
import sys

import pytest

from bridge.battle import orders as o
from bridge.host.host import Host
from bridge.screens.plain.session import PlainSession
from bridge.storage.saves import writing
from tests.helpers.desks import begun, third, waiting
from tests.helpers.games import game_of, go, record, run
from tests.helpers.table import BEAM, FREIGHTER, blue, red


@pytest.fixture
def typing(capsys, monkeypatch):
    def session(game, *lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        PlainSession(Host(game, plain=True)).run()
        return capsys.readouterr().out

    return session


def with_a_shot_waiting(game):
    go(game, "blue", "action").answer(o.Fire("blue", "tactical", "red", BEAM, "hull"))
    game.seating = game.seating.with_typed_dice()
    return game


def test_a_fight_from_an_empty_map():
    add = "gm add a ship\n" + "\n" * 6
    typed = add * 2 + "\ngm harrow structure\n0\n\n"
    done = run("gm", "--plain", typed=typed)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[-1].startswith("Result: Blue wins on turn 1")


def test_empty_lines_play_a_duel_with_typed_dice_to_its_end():
    done = run("play", "duel", "--dice", "typed", "--plain", "--seed", 1, typed="\n" * 3000)
    assert "an empty line rolls for you" in done.stdout
    assert done.stdout.splitlines()[-1].startswith("Result:")


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["2s", ""], "Read as 2 successes"),
        (["2", "y"], "is it 2 successes?"),
        (["3", "", "2 hits", "y"], "Type the roll again"),
        (["3s", "n", "2s", ""], "Type the roll again"),
        (["8 0 1 1 1 1 1 1 1 1 1", "5", ""], "add 1 reroll"),
        (["8 0", "2s", ""], "add 10 more faces"),
        (["8 11", "help", "2s", ""], "no face 11"),
    ],
)
def test_an_entry_counts_once_it_is_read_back(typing, lines, said):
    game = with_a_shot_waiting(game_of())
    assert said in typing(game, *lines)
    assert game.state.ships["red"].boxes["fore"] == 2


def test_an_edit_while_dice_are_awaited(typing):
    said = typing(with_a_shot_waiting(begun()), "gm blue modifier", "+2")
    assert "11 dice" in said
    assert "13 dice" in said


@pytest.mark.parametrize("answered", range(6))
def test_cancel_at_any_question_records_nothing(typing, answered):
    game = begun()
    before = record(game)
    assert "Cancelled" in typing(game, "gm add a ship", *[""] * answered, "cancel")
    assert record(game) == before


def test_back_asks_the_previous_question_again_and_its_answer_is_replaced(typing):
    changed, direct = begun(), begun()
    said = typing(changed, "gm add a ship", "2", "back", "1", *[""] * 5)
    typing(direct, "gm add a ship", "1", *[""] * 5)
    assert "Type back for the previous question." in said
    assert len(changed.state.ships) == 3
    assert record(changed) == record(direct)


def test_back_at_the_first_question_cancels(typing):
    game = begun()
    before = record(game)
    assert "Cancelled" in typing(game, "gm add a ship", "", "back", "back")
    assert record(game) == before


def test_a_paused_ai_waits(typing):
    game = begun(control={"red": "commander"})
    typing(game, "pause", "")
    assert waiting(game) == ("red", "initiative")


def test_the_gm_is_asked_each_turn_when_the_ai_runs_every_ship(typing):
    unarmed = blue(spec=FREIGHTER), red(spec=FREIGHTER)
    game = begun(*unarmed, control={"blue": "commander", "red": "commander"})
    typing(game, "", "gm end the battle", "a draw")
    assert (game.over, game.state.turn) == (True, 2)


def test_the_next_fight_says_how_to_resume_the_last_in_a_line_that_can_be_copied(typing, tmp_path):
    game = begun()
    writing.save_as(game, tmp_path / "first")
    assert f"resume {tmp_path / 'first'} --plain\n" in typing(
        game, "gm start the next fight", "", ""
    )


def test_a_game_that_was_left_undone_says_that_the_ai_waits(typing):
    game = go(begun(), "blue", "action")
    game.undo()
    assert "The AI is paused." in typing(game)


def test_the_gm_is_asked_before_a_win_over_a_hidden_enemy_is_told(typing):
    game = with_a_shot_waiting(begun(blue(), red(structure=1, fore=0), third(hidden=True)))
    said = typing(game, "2s", "")
    assert ("Still hidden" in said, "Result:" in said) == (True, False)


def test_an_edit_while_the_gms_own_roll_waits_for_dice_drops_that_roll(typing):
    game = begun()
    game.seating = game.seating.with_typed_dice()
    said = typing(game, "gm blue captain wits + science", "", "gm red structure", "5", "quit")
    assert "that roll was dropped" in said
    assert game.state.ships["red"].structure == 5

"""Plain mode, as someone who can only read lines and type them."""

import os
import subprocess

import pytest

from bridge.battle import orders as o
from bridge.battle.specs import Aspect
from bridge.content.effects import bundled_marks
from bridge.game.game import Game
from bridge.storage.saves import reading, writing
from tests.helpers.effects import terrain
from tests.helpers.games import AWKWARD_NAMES, COMMAND, duel, game_of, go, play, record, run, story
from tests.helpers.platforms import needs_pty, shell_words
from tests.helpers.routines import SHIP, at_close_range, in_the_second_action
from tests.helpers.table import blue, crew, red, scenario, ship


def in_action(*ships, **more):
    return go(game_of(*ships, red="human", **more), "blue", "action")


def last_order(game):
    return next(s.answer for s in game.steps[game.head :: -1] if s.by == "person")


def test_empty_lines_play_to_the_result():
    result = run("play", "duel", "--plain", "--seed", 4, typed="\n" * 2000)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.splitlines()[-1].startswith("Result: ")
    assert "\x1b" not in result.stdout
    printed = iter(result.stdout.splitlines())
    assert all(told in printed for told in story(play(duel(4))))


@pytest.mark.parametrize("ending", ["", "quit\n"])
@pytest.mark.sampled(2)
def test_end_of_input_saves_and_says_how_to_resume(tmp_path, ending):
    first = run(
        "play", "--plain", "--seed", 1, "--save=-my game", typed=f"\n{ending}", cwd=tmp_path
    )
    assert (first.returncode, first.stderr) == (0, "")
    assert "Result:" not in first.stdout
    program, *args = shell_words(first.stdout.splitlines()[-1].partition("To carry on: ")[2])
    assert program == "eightbells"
    assert run(*args, typed="\n" * 2000).stdout.splitlines()[-1].startswith("Result: ")
    assert record(reading.read(tmp_path / "-my game")) == record(play(duel()))


def test_an_interrupt_saves_too(typing, tmp_path):
    game = duel()
    writing.save_as(game, tmp_path / "game")
    assert "The game is saved" in typing(game, "", KeyboardInterrupt())[-1]
    assert record(reading.read(tmp_path / "game")) == record(game)


def test_a_terminal_without_unicode_does_not_stop_the_game():
    result = run(
        "play", "--plain", typed="rules\n大和\n", env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    "line",
    [
        *["0", "99", "-1", "1.5", "²", "9" * 5000, "fire", "\x1b[2J", "undo", "redo"],
        *["#Fire|bridge", "#Fire|s", "#Fire|+1", "#Fire|lift", "#Fire|aspect", "#Fire|hinder"],
        *["#Scan|engines", "#Scan|\x1b[2J", "#End Action|insight"],
    ],
    ids=lambda line: ascii(line[:20]),
)
def test_a_bad_line_is_refused_and_changes_nothing(typing, line):
    game = in_action()
    before = record(game)
    reply = typing(game, line)[1]
    assert reply.startswith("\nRefused: ")
    assert "\x1b" not in reply
    assert record(game) == before


SPEECH = ["#Make a Speech", "#helm"]
WORDS = "We hold this line / Nobody gets past us"


@pytest.mark.parametrize(
    "lines",
    [
        ["#Surrender", "no"],
        ["#Surrender", ""],
        ["#End Action", "n"],
        ["#Make a Speech", "cancel"],
        ["#Make a Speech", ""],
        [*SPEECH, "Cancel"],
        [*SPEECH, "help", "undo"],
        [*SPEECH, WORDS, "cancel"],
        [*SPEECH, WORDS, "no", "6", "cancel"],
        ["#Something else", "1", ""],
        ["#Something else", "1", "cancel"],
        ["#Something else", "1", "Vent the plasma", "cancel"],
        ["#Something else", "1", "Vent the plasma", "lots", ""],
    ],
    ids="/".join,
)
def test_cancelling_records_nothing(typing, lines):
    game = in_action()
    before = record(game)
    assert "Nothing was ordered" in typing(game, *lines)[len(lines)]
    assert record(game) == before


@pytest.mark.parametrize("lines", [SPEECH, [*SPEECH, "quit", ""], [*SPEECH, WORDS]], ids="/".join)
def test_leaving_in_the_middle_of_an_order_records_nothing(typing, lines):
    game = in_action()
    before = record(game)
    typing(game, *lines)
    assert record(game) == before


@pytest.mark.parametrize(
    ("lines", "order"),
    [
        (["#Fire Beam|ENG"], o.Fire("blue", "tactical", "red", 0, "engines")),
        (["#Fire Tube|stern beam"], o.Fire("blue", "tactical", "red", 1, "weapon3")),
        (["#Scan|insight"], o.Scan("blue", "science", "red", boost=o.Boost(insight=True))),
        (["#Repair fore|lift"], o.Repair("blue", "engineering", "fore", lift_cap=True)),
        ([*SPEECH, ""], o.Speak("blue", "helm")),
        ([*SPEECH, "4"], o.Speak("blue", "helm", points=4)),
        ([*SPEECH, WORDS, ""], o.Speak("blue", "helm", WORDS)),
        ([*SPEECH, WORDS, "three", "3"], o.Speak("blue", "helm", WORDS, 3)),
        (["#Something else", "#comms", "Sing", "4"], o.Improvise("blue", "comms", "Sing", 4)),
        (["#Surrender", "Yes"], o.Surrender("blue", "captain")),
    ],
)
def test_a_line_gives_the_order_that_it_names(typing, lines, order):
    game = in_action(blue(fore=1))
    typing(game, *lines)
    assert last_order(game) == order


def test_speech_dice_join_a_roll_or_recharge_a_shield(typing):
    game = in_action(blue(fore=1))
    game.answer(o.Speak("blue", "helm", points=5))
    go(go(game, "blue", "initiative"), "blue", "action")
    typing(game, "#Recharge|+2", "#Scan|+3")
    assert game.state.ships["blue"].boxes["fore"] == 3
    assert last_order(game).boost == o.Boost(speech=3)


def test_aspect_on_initiative_finds_the_helms(typing):
    game = game_of(blue(crew=crew(helm={"aspects": [Aspect("Ace", ("initiative",))]})), red="human")
    typing(game, "#Trade 2|aspect")
    assert last_order(game).boost == o.Boost(aspect=0, officer="helm")


def test_undo_and_redo_say_what_they_did(typing):
    game = go(game_of(), "blue", "movement")
    replies = typing(game, "#Move blue right", "undo", "redo")
    assert "Undone: Move blue right." in replies[2]
    assert "Redone.\nblue moves to band 4." in replies[3]


def test_only_what_has_changed_is_said_again(typing):
    game = go(game_of(), "blue", "movement")
    first, second, asked = typing(game, "#Move blue right", "orders")[:3]
    assert "fore shield 4 of 4, aft shield 3 of 3, Structure 12 of 12" in first
    assert "red is at range 3. Your fore weapons bear on its fore shield." in second
    for unchanged in ("red (red): band 7", "1. Move blue left", "Band 1 is on the left"):
        assert (unchanged in first, unchanged in second, unchanged in asked) == (True, False, True)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("HELP", "An empty line takes the suggested order"),
        ("look", "Health 7"),
        ("log", "Order of movement: blue, then red."),
        ("rules", "9. Speeches"),
        ("rules 7", "prone"),
        ("rules courage", "Flash of Insight"),
        ("rules 99", "no such section"),
    ],
)
def test_looking_things_up_changes_nothing(typing, line, expected):
    game = in_action()
    before = record(game)
    assert expected in typing(game, line)[1]
    assert record(game) == before


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_are_shown_as_typed(typing, name):
    game = Game.new(scenario(ship(name, "blue", control="human")), 1)
    assert f"Turn 1, {name}: " in typing(game)[0]


def test_crew_against_crew_shows_no_trade_early(typing):
    def seen(trade):
        game = duel(red="human")
        replies = typing(game, trade, "look", "log", "orders", "undo", "redo", "#Trade 1")
        # Nor may it show to a crew that resumes the game at the second trade.
        return replies[:7] + typing(Game(game.seed, game.steps[:2], game.seating)), replies[7]

    (modest, _), (bold, revealed) = seen("#Trade no dice"), seen("#Trade 4|insight")
    assert modest == bold
    assert "Suggested:" not in "".join(bold)
    assert "Resolute trades 4 dice" in revealed


@needs_pty
def test_a_secret_trade_is_not_echoed_by_the_terminal():
    ours, theirs = os.openpty()

    def until(text):
        shown = b""
        while text not in shown:
            shown += os.read(ours, 4096)
        return shown

    command = [*COMMAND, "play", "--plain", "--control", "red=human"]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(command, **streams, start_new_session=True) as process:
        os.close(theirs)
        try:
            until(b"not shown) > ")
            os.write(ours, b"5 INSIGHT\n")
            shown = until(b"not shown) > ")
        finally:
            process.kill()
            os.close(ours)
    assert b"trade is sealed" in shown
    assert b"INSIGHT" not in shown


def test_terrain_is_told_and_each_way_of_an_order_has_its_number(typing):
    game = in_action(rules={"full_bridge": True}, terrain=(terrain("corona", "1-3"),))
    before, *_ = typing(game, "#Taunt red into firing its Tube at you|insight")
    assert "Corona in bands 1-3: a ship there loses 1 box from both shields each turn." in before
    assert "Overload weapons (6 dice, adds 5.4 dice, 68% risk" in before
    assert (last_order(game).weapon, last_order(game).boost.insight) == (1, True)


def test_a_signal_is_chosen_from_a_second_list(typing):
    game = Game.new(scenario(blue(control="human"), ship("friend", "blue")), 1)
    typing(game, "#Signal friend", "#be cautious")
    assert game.state.ships["friend"].stance == "cautious"


def test_a_cloaked_crew_gets_time_to_take_the_keyboard_and_then_its_own_rolls(typing):
    game = game_of(red(marks=(bundled_marks()["cloaked"],)), red="human")
    go(game, "red", "movement").answer(o.Move("red", "helm", "red", -1))
    curtain, decision, after = typing(go(game, "red", "action"), "", "#Scan blue")[:3]
    assert ("must look away" in curtain, "band 6" in curtain, "band 6" in decision) == (
        True,
        False,
        True,
    )
    assert "scans blue" in after


def test_last_turns_crew_orders_are_shown_and_then_repeated(typing):
    game = in_the_second_action()
    printed = typing(game, "#Repeat last turn", "yes")
    assert "Scan Harrow (6 dice" in printed[1]
    assert len(game.state.ships[SHIP].tally.acted) == 3


def test_a_hopeless_order_is_listed_only_when_all_are_asked_for(typing):
    first, whole, *_ = typing(at_close_range(), "orders")
    assert "Left out as hopeless: " in first
    assert ("a chance die" in first, "a chance die" in whole) == (False, True)

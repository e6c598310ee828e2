"""Keys as terminals report them under the kitty keyboard protocol, and letters of other scripts."""

import pytest

from bridge.battle.orders import Fire
from bridge.content.library import load_episode
from bridge.game.game import Game
from bridge.screens.tui.display.page import PlayersDisplay
from bridge.screens.tui.kit.dialogs import Confirm
from bridge.screens.tui.kit.kitty import KeyParser
from tests.helpers.desks import begun, obey
from tests.helpers.driver import BLUR, running
from tests.helpers.games import duel, game_of, go, play
from tests.helpers.table import BEAM

CAPS_LOCK_U, SHIFT_U = "\x1b[117;65;85u", "\x1b[117:85;2;85u"
RUSSIAN_U, CTRL_ALONE = "\x1b[1075::117;;1075u", "\x1b[57442;5u"


def keys(sequence):
    return [(e.key, e.character if e.is_printable else None) for e in KeyParser().feed(sequence)]


@pytest.mark.parametrize(
    ("report", "key", "character"),
    [
        ("117;;117", "u", "u"),
        ("117;65;85", "u", "U"),
        ("117:85;2;85", "U", "U"),
        ("117:85;66;117", "U", "u"),
        ("117;2", "U", "U"),
        ("117;69", "ctrl+u", None),
        ("47:63;2;63", "question_mark", "?"),
        ("9;130", "shift+tab", None),
        ("1075::117;;1075", "u", "г"),
        ("1075:1043:117;130;1043", "U", "Г"),
        ("1099::115;5", "ctrl+s", None),
        ("1075;;1075", "г", "г"),
        # AltGr+q in Germany, a on an AZERTY keyboard, and é from a dead key.
        ("113;;64", "at", "@"),
        ("97::113;;97", "a", "a"),
        ("101;;233", "é", "é"),
    ],
)
def test_a_report_names_a_key_and_what_it_types(report, key, character):
    assert keys(f"\x1b[{report}u") == [(key, character)]


@pytest.mark.parametrize("held", [1, 65, 129])
def test_keypad_keys_are_their_twins(held):
    typing = dict(zip(range(57399, 57414), "0123456789./*-+", strict=True))
    for code, twin in typing.items():
        for text in ("", f";{ord(twin)}"):
            assert keys(f"\x1b[{code};{held}{text}u") == keys(twin)
    arrows = {code: f"\x1b[{end}" for code, end in zip(range(57417, 57421), "DCAB", strict=True)}
    for code, twin in (arrows | {57414: "\r", 57421: "\x1b[5~", 57423: "\x1b[H"}).items():
        assert keys(f"\x1b[{code};{held}u") == keys(twin) != []


@pytest.mark.parametrize("undo", [CAPS_LOCK_U, RUSSIAN_U])
async def test_only_shift_makes_undo_into_redo(undo):
    game = go(begun(), "blue", "action")
    async with running(game) as d:
        await d.type(":struct red")
        await d.write("\r\x1b[57406;129;55u\x1b[57414;129u")
        await d.write(undo)
        assert game.state.ships["red"].structure != 7
        await d.write(SHIFT_U)
        assert game.state.ships["red"].structure == 7


async def test_a_text_box_gets_what_was_typed():
    async with running(begun()) as d:
        await d.write(f"n{CAPS_LOCK_U}{RUSSIAN_U}\x1b[57413;129u")
        assert d.page.line.value == "Uг+"


async def test_ctrl_by_itself_is_no_key_so_a_second_ctrl_q_quits():
    async with running() as d:
        await d.choose("Shipyard")
        await d.press("enter")
        await d.choose("Name")
        await d.write(f"x{CTRL_ALONE}\x1b[113;5u")
        assert (d.app.return_code, "unsaved changes" in d.text) == (None, True)
        quits = []
        d.app.exit = lambda: quits.append(True)
        await d.write(f"{CTRL_ALONE}\x1b[113;5u")
        assert quits == [True]


def typed_roll():
    game = go(begun(), "blue", "action")
    obey(game, "Typed dice", "players")
    game.answer(Fire("blue", "tactical", "red", BEAM, "hull"))
    return game


@pytest.mark.parametrize(
    ("page", "game", "way"),
    [
        ("Title", None, []),
        ("Help", None, ["?"]),
        ("BattleSetUp", None, ["New battle"]),
        ("Shipyard", None, ["Shipyard"]),
        ("ShipForm", None, ["Shipyard", "e", "Immobile"]),
        ("PlayersDisplay", None, [lambda: PlayersDisplay(None)]),
        ("BattlePage", lambda: go(game_of(), "blue", "action"), []),
        ("BattlePage", typed_roll, []),
        ("Confirm", None, [lambda: Confirm("Leave?", "Leave", list)]),
        ("WholeLog", lambda: go(game_of(), "blue", "action"), ["l"]),
        ("StagePage", lambda: Game.new(load_episode("shore-leave"), 1, desk=True), []),
        ("ResultPage", lambda: play(duel()), []),
        ("Debrief", lambda: play(duel()), ["d"]),
        ("Replay", lambda: play(duel()), ["r"]),
    ],
)
@pytest.mark.sampled(3)
async def test_every_kind_of_page_says_why_another_script_does_nothing(page, game, way):
    async with running(game and game()) as d:
        for step in way:
            if callable(step):
                await d.open(step())
            else:
                await (d.choose if step[0].isupper() else d.press)(step)
        # A letter, a vowel sign, and a letter with Ctrl.
        for sequence in ("д", "ि", "\x1b[1099;5u"):
            await d.write(sequence)
            assert (d.on, "is not a key here" in d.text) == (page, True), d.text


async def test_a_window_in_the_background_takes_the_wheel_and_dropped_text():
    async with running(typed_roll()) as d:
        await d.write(BLUR)
        await d.wheel(10, 10)
        await d.write(BLUR)
        await d.paste("2s")
        assert d.page.dice_line.value == "2s"

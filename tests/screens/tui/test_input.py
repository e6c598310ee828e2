"""Typing ahead, clicks, the palette and the line for typed dice."""

import re

import pytest

from bridge.battle import orders as o
from bridge.battle.edits import Note
from bridge.core.dice import Dice
from bridge.game.history import PERSON
from bridge.screens.tui.kit.dialogs import Reader
from tests.helpers.desks import begun, fleet, obey, third
from tests.helpers.driver import key_event, running
from tests.helpers.games import AWKWARD_NAMES, game_of, go, record
from tests.helpers.table import BEAM, blue, red, ship


def given(game):
    return [step.answer for step in game.played if step.by == PERSON]


def at_the_dice():
    game = go(begun(), "blue", "action")
    obey(game, "Typed dice", "players")
    game.answer(o.Fire("blue", "tactical", "red", BEAM, "hull"))
    return game


async def test_a_burst_of_keys_acts_in_order_across_screens():
    game = go(begun(), "blue", "action")
    keys = [*":struct red", "enter", "7", "enter", *"nfirst", "enter", "l", "escape", *"nsecond"]
    async with running(game) as d:
        await d.send(*map(key_event, [*keys, "backspace", "enter"]))
        assert d.on == "BattlePage"
    assert game.state.ships["red"].structure == 7
    assert [step.answer for step in game.played[-2:]] == [Note("first"), Note("secon")]


async def test_the_palette_finds_one_of_550_commands_and_says_when_none_matches():
    game = fleet(12)
    async with running(game) as d:
        await d.type(":zzz")
        await d.press("enter")
        assert "Nothing matches" in d.text
        assert len(d.page.items) > 550
        await d.press("ctrl+u")
        await d.paste("aft 12:")
        await d.click("Ship 12: Aft shield")
        await d.press("1", "enter")
    assert game.state.ships["ship-12"].boxes["aft"] == 1


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, "Étoile Noire"])
@pytest.mark.sampled(3)
async def test_names_stay_text_in_the_palette_and_in_windows(name):
    async with running(begun(blue(), ship(name, "red", 7))) as d:
        await d.type(f":{name.replace('É', 'e')} structure")
        assert f"▸ {name}: Structure" in d.text
        await d.press("enter")
        assert f"{name}: Structure" in d.text.split("\n")[0]


async def test_once_a_line_of_dice_has_begun_letters_are_text():
    game = at_the_dice()
    async with running(game) as d:
        before = record(game)
        await d.type("1 1 for 7D10: Run?")
        assert ("1 1 for 7D10: Run?" in d.text, record(game)) == (True, before)
        assert "Roll it for me" not in d.text
        await d.press("ctrl+u")
        await d.send(*map(key_event, [*"2s", "enter"]))
        assert isinstance(given(game)[-1], Dice)
    assert game.state.ships["red"].boxes["fore"] == 2


async def test_a_double_click_gives_one_order_and_a_right_click_none():
    game = go(game_of(blue(), red(structure=12)), "blue", "action")
    async with running(game) as d:
        await d.press("3")
        await d.move_to("Beam")
        before = len(given(game))
        await d.click("▸ Beam", button=3)
        assert len(given(game)) == before
        await d.click("▸ Beam", times=2)
        assert [type(order) for order in given(game)[before:]] == [o.Fire]


async def test_a_capital_acts_as_its_small_letter_and_another_script_is_explained():
    async with running(go(game_of(), "blue", "action")) as d:
        await d.press("д")
        assert "Latin keyboard layout" in d.text
        await d.press("L")
        assert d.on == "WholeLog"


async def test_the_gm_is_asked_before_a_win_over_a_hidden_enemy_is_shown():
    game = go(begun(blue(), red(structure=1, fore=0), third(hidden=True)), "blue", "action")
    obey(game, "Typed dice", "players")
    game.answer(o.Fire("blue", "tactical", "red", BEAM, "hull"))
    async with running(game) as d:
        await d.type("2s")
        await d.press("enter")
        assert "Is it over?" in d.text
        await d.choose("Reveal")
        assert (game.over, [*game.state.ships.values()][-1].status) == (False, "active")


async def test_a_long_log_opens_at_its_end_and_every_line_can_be_reached():
    async with running() as d:
        await d.open(Reader("Log", [f"line {n}." for n in range(3000)], from_end=True))
        assert "line 2999." in d.text
        seen = set()
        while "line 2400." not in d.text:
            seen |= set(re.findall(r"line (\d+)", d.text))
            await d.press("pageup")
        assert seen >= set(map(str, range(2430, 3000)))
        await d.press("home")
        assert "line 0." in d.text


async def test_a_count_that_is_doubted_and_denied_stays_to_be_mended():
    game = at_the_dice()
    async with running(game) as d:
        before = record(game)
        await d.type("33s")
        await d.press("enter", "n")
        assert (record(game), "✓" in d.text) == (before, False)
        await d.press("home", "delete", "enter")
    assert game.state.ships["red"].boxes["fore"] == 1

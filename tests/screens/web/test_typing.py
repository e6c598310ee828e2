"""Typed text in a tab and in a terminal: the clipboard's keys, and what a reload would lose."""

from contextlib import asynccontextmanager
from unittest.mock import Mock

import pytest

from bridge.content.library import load_scenario
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.screens.web.served import BrowserApp
from tests.helpers.driver import SMALL, Driver, running
from tests.helpers.games import game_of, go
from tests.helpers.phones import chromium, served


@asynccontextmanager
async def in_a_tab(game=None):
    """Its `links` are what the page has been sent."""
    app = BrowserApp(game and Host(game))
    app.settings.effects, links = False, []
    app.open_url = links.append
    async with app.run_test(size=SMALL) as pilot:
        driver = Driver(pilot)
        driver.links = links
        await driver.settle()
        yield driver


async def test_a_half_typed_speech_is_asked_about_until_its_window_closes():
    async with in_a_tab(go(game_of(), "blue", "action")) as d:
        await d.press("s")
        assert d.links == []
        await d.type("We hold")
        assert d.links == ["eightbells:unsaved"]
        await d.press("enter")
        assert d.links[1:] == ["eightbells:saved"]


async def test_half_typed_dice_are_asked_about():
    game = go(game_of(), "blue", "action")
    game.seating = game.seating.with_typed_dice()
    async with in_a_tab(game) as d:
        await d.press("3", "enter")
        assert (d.page.now.waiting, d.links) == ("dice", [])
        await d.type("8 ")
        assert d.links == ["eightbells:unsaved"]


async def test_a_gms_half_typed_note_is_asked_about():
    async with in_a_tab(Game.new(load_scenario("duel"), 1, desk=True)) as d:
        await d.press("n")
        await d.type("The envoy lies")
        assert d.links == ["eightbells:unsaved"]


@pytest.mark.parametrize("entry", ["New battle", "Tour of duty"])
async def test_a_changed_set_up_is_asked_about_until_it_is_left(entry):
    async with in_a_tab() as d:
        await d.choose(entry)
        await d.move_to("Players' dice")
        await d.finish_jobs()
        assert d.links == []
        await d.press("right")
        assert d.links == ["eightbells:unsaved"]
        await d.press("escape")
        assert d.links[1:] == ["eightbells:saved"]


async def test_in_a_tab_ctrl_c_never_quits():
    async with in_a_tab() as d:
        d.app.exit = Mock()
        await d.press("ctrl+c")
        assert not d.app.exit.called


async def test_in_a_terminal_the_keys_select_copy_and_paste_and_erase_nothing():
    async with running(go(game_of(), "blue", "action")) as d:
        d.app.exit = Mock()
        await d.press("s")
        await d.type("Hold")
        await d.press("ctrl+a", "ctrl+v")
        assert (d.page.line.selected_text, "Ctrl+Shift+V" in d.page.notice.text) == ("Hold", True)
        await d.press("ctrl+c", "right", "ctrl+x", "ctrl+v")
        assert (d.page.line.value, d.app.exit.called) == ("HoldHold", False)
        await d.press("ctrl+c")
        assert d.app.exit.called


@pytest.mark.chromium
@pytest.mark.parametrize("modifier", ["Control", "Meta"])
def test_a_browser_selects_copies_and_pastes_and_asks_before_a_reload(modifier):
    with chromium() as browser, served("--gm", "duel") as url:
        page, shown, asked = browser.new_page(), [], []
        page.on("websocket", lambda ws: ws.on("framereceived", lambda d: shown.append(str(d))))
        page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))

        def wait_for(words):
            for _ in range(600):
                if words in "".join(shown):
                    return shown.clear()
                page.wait_for_timeout(50)
            raise AssertionError(words)

        page.goto(url)
        wait_for("Harrow")
        page.keyboard.type("nabc")
        wait_for("eightbells:unsaved")
        page.keyboard.press(f"{modifier}+a")
        page.keyboard.press(f"{modifier}+c")
        wait_for("Copied")
        page.keyboard.type("x")
        page.keyboard.press("Control+v")
        wait_for("xabc")
        page.evaluate("location.reload()")
        page.wait_for_timeout(200)
        assert asked == ["beforeunload"]

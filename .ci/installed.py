"""Run from outside the checkout: the installed game imports whole and opens its battle screen."""

import asyncio
import importlib
import pkgutil

import bridge
from bridge.content.tours import new_tour
from bridge.host.host import Host
from bridge.host.players import TABLE
from bridge.host.puzzles.attempt import Attempt
from bridge.screens.together.html import shell
from bridge.screens.tui.app import EightBells


async def shows(app, words):
    while app.inputs:
        await app.settled()
    await app.settled(drawn=True)
    assert words in app.export_screenshot(simplify=True).replace("&#160;", " "), words


async def main():
    assert "site-packages" in bridge.__file__, bridge.__file__
    for module in pkgutil.walk_packages(bridge.__path__, "bridge."):
        # Only `serve` needs its extra, which a plain install lacks.
        if module.name != "bridge.screens.web.tabs":
            importlib.import_module(module.name)
    assert Attempt(1).goal
    assert Host(bridge.Game.new(new_tour())).hint(TABLE).text
    assert "WebSocket" in shell.shell_response("phone").text
    app = EightBells(Host(bridge.Game.new(bridge.load_scenario("duel"))))
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        await pilot.press("enter")
        await shows(app, "Trade dice")
        await pilot.press("question_mark")
        await shows(app, "Contents")
    print("The installed game opens its battle screen.")


asyncio.run(main())

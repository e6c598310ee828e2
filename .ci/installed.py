"""Run from outside the checkout: the installed game imports whole and opens its battle screen."""

import asyncio
import importlib
import pkgutil

import bridge
from bridge.screens.tui.app import EightBells


async def main():
    assert "site-packages" in bridge.__file__, bridge.__file__
    for module in pkgutil.walk_packages(bridge.__path__, "bridge."):
        # Only `serve` needs its extra, which a plain install lacks.
        if not module.name.startswith("bridge.screens.web."):
            importlib.import_module(module.name)
    app = EightBells(bridge.Game.new(bridge.load_scenario("duel")))
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        await pilot.press("enter")
        assert "Trade dice" in app.page.canvas.text, app.page.canvas.text
        await pilot.press("question_mark")
        assert "Maneuvers" in app.page.canvas.text, app.page.canvas.text
    print("The installed game opens its battle screen.")


asyncio.run(main())

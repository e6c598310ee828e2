"""Make docs/console.png, a strip of real screenshots: python -m benchmarks.picture_console"""

import base64
import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page

from bridge.content.library import load_scenario
from bridge.game.game import Game
from tests.helpers.phones import chromium
from tests.helpers.rooms import serving

_PICTURE = Path(__file__).parents[1] / "docs" / "console.png"
_WIDTH, _HEIGHT, _MARGIN, _SEED = 390, 664, 12, 3
_STRIP = '<body style="margin:0;display:flex;gap:{0}px;padding:{0}px;background:#23243a">{1}</body>'
_IMAGE = '<img style="border-radius:18px" src="data:image/png;base64,{}">'


def _tap(page: Page, selector: str) -> None:
    """Press a button once it is there, and wait for the host's answer."""
    page.locator(selector).first.dispatch_event("click")
    page.locator("[aria-busy]").wait_for(state="detached")


def _seated(browser: Browser, url: str, name: str, station: str) -> Page:
    """A phone whose player has taken a station."""
    page = browser.new_page(viewport={"width": _WIDTH, "height": _HEIGHT}, color_scheme="dark")
    page.goto(url)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("checkbox", name=station).check()
    _tap(page, ".go")
    return page


def _screenshots(browser: Browser, url: str, begin: Callable[[], None]) -> Iterator[bytes]:
    """Play a duel's first turn, and yield a course, a shot's orders, its result and the news."""
    helm = _seated(browser, url, "Bo", "Helm")
    gunner = _seated(browser, url, "Cy", "Tactical")
    engineer = _seated(browser, url, "Di", "Engineering")
    begin()
    _tap(helm, ".yours #next")
    _tap(helm, "[name=hint]")
    _tap(helm, "[value=orders]")
    helm.locator("[data-forecasting]").wait_for(state="detached")
    yield helm.screenshot(animations="disabled")
    _tap(helm, "#give")
    _tap(gunner, ".yours #next")
    yield gunner.screenshot(animations="disabled")
    _tap(gunner, "#give")
    yield gunner.screenshot(animations="disabled")
    engineer.emulate_media(color_scheme="light", reduced_motion="reduce")
    # Its list scrolls to the latest card by itself.
    engineer.wait_for_timeout(1000)
    yield engineer.screenshot(animations="disabled")


def main() -> None:
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        os.environ["EIGHTBELLS_HOME"] = home
        with serving(Game.new(load_scenario("duel"), _SEED)) as server:
            taken = _screenshots(browser, server.url, server.room.begin)
            shots = [base64.b64encode(each).decode() for each in taken]
        width = len(shots) * (_WIDTH + _MARGIN) + _MARGIN
        strip = browser.new_page(viewport={"width": width, "height": _HEIGHT + 2 * _MARGIN})
        strip.set_content(_STRIP.format(_MARGIN, "".join(map(_IMAGE.format, shots))))
        strip.screenshot(path=_PICTURE)
    print(f"{_PICTURE.name}: {_PICTURE.stat().st_size / 1000:.0f} KB")


if __name__ == "__main__":
    main()

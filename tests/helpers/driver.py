"""Driving the app in tests as a person would: by keys, by clicks, and by what is on the screen."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count

from rich.cells import cell_len
from textual import events
from textual.keys import key_to_character
from textual.widgets import OptionList

from bridge.host.host import Host
from bridge.host.together.room import Room
from bridge.screens.tui.app import EightBells
from bridge.screens.tui.kit.dialogs import Dialog
from bridge.screens.tui.kit.kitty import KeyParser
from tests.helpers.rooms import game_in

SMALL, LARGE = (80, 24), (140, 45)
# What a terminal sends as its window goes to the background, and comes back.
BLUR, FOCUS = "\x1b[O", "\x1b[I"
# Clicks are this many seconds apart, so that none is taken for half of a double click.
_CLOCK = count(step=10)


def app_for(game=None, *, effects=False, **more):
    app = EightBells(game and Host(game), **more)
    app.settings.effects = effects
    return app


def key_event(key):
    """For a key's name, or for the character that it types."""
    if len(key) == 1:
        return next(iter(KeyParser().feed(key)))
    return events.Key(key, key_to_character(key))


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def page(self):
        return self.app.page

    @property
    def game(self):
        host = self.app.host
        return game_in(host) if isinstance(host, Room) else host and host.game

    @property
    def on(self):
        """The class name of the top page."""
        return type(self.page).__name__

    @property
    def area(self):
        """The top page's part of the screen. What shows dimly around a window is left out."""
        framed = isinstance(self.page, Dialog) and not self.page.too_small
        return self.page.window.region if framed else self.app.size.region

    @property
    def text(self):
        """What the terminal shows there."""
        area, strips = self.area, self.page._compositor.render_strips()
        return "\n".join(s.crop(area.x, area.right).text for s in strips[area.y : area.bottom])

    async def settle(self):
        """Wait until all input has been carried out and drawn."""
        await self.pilot._wait_for_screen()
        while self.app.inputs and self.app._exception is None:
            await asyncio.sleep(0)
        if self.app._exception is not None:
            raise self.app._exception
        await self.app.settled(drawn=True)
        while self._is_forecasting():
            await asyncio.sleep(0.002)
            await self.app.settled(drawn=True)

    def _is_forecasting(self):
        """Whether the screen has yet to show a forecast. A guest's host may never send one."""
        controls = getattr(self.page, "controls", None)
        worker = hasattr(controls, "forecaster") and controls.forecaster._worker
        return worker and not worker.is_finished and not self.page.is_guest

    async def open(self, page):
        self.app.push_screen(page)
        await self.settle()

    async def send(self, *burst):
        """The events arrive together. Pilot.press waits for an idle processor, which is slow."""
        for event in burst:
            self.app.post_message(event)
        await self.settle()
        while getattr(self.page, "thinking", None):
            await asyncio.sleep(0.01)
            await self.settle()

    async def finish_jobs(self):
        while any(not worker.is_finished for worker in self.app.workers):
            await asyncio.sleep(0.01)
        await self.settle()

    async def press(self, *keys):
        for key in keys:
            await self.send(key_event(key))

    async def type(self, text):
        await self.send(*map(key_event, text))

    async def write(self, sequences):
        """What a terminal sends, through the parser that the game uses."""
        await self.send(*KeyParser().feed(sequences))

    async def paste(self, text):
        await self.send(events.Paste(text))

    async def resize(self, *size):
        await self.pilot.resize_terminal(*size)
        # Textual tells the screens after a short delay.
        while self.app._resize_timer is not None:
            await asyncio.sleep(0.002)
        await self.settle()

    async def click_at(self, x, y, button=1, times=1):
        now, burst = next(_CLOCK), []
        for kind in (events.MouseDown, events.MouseUp) * times:
            burst.append(kind(None, x, y, 0, 0, button, False, False, False, x, y))
            burst[-1].time = now
        await self.send(*burst)

    async def wheel(self, x, y, way=0, times=1):
        """The ways are up, down, left and right."""
        await self.write(f"\x1b[<{64 + way};{x + 1};{y + 1}M" * times)

    async def click(self, words, **how):
        """Click where these words last appear on the top page."""
        found = [(y, line) for y, line in enumerate(self.text.split("\n")) if words in line]
        assert found, f"{words!r} is not on the screen:\n{self.text}"
        y, line = found[-1]
        area = self.area
        await self.click_at(area.x + cell_len(line[: line.index(words)]), area.y + y, **how)

    async def choose(self, words):
        """Move down a list or a form to the row with these words, and press Enter."""
        groups = self.page.groups().items() if self.on == "Title" else ()
        for name, entries in groups:
            if any(words == label for label, _, _ in entries) and words not in self.text:
                # With its padding, since another entry's note may have the word.
                await self.choose(f"{name}  ")
        await self.move_to(words)
        await self.press("enter")

    def _selected(self):
        """A form's open list reverses its highlighted line. Every other list marks it."""
        if isinstance(opened := self.app.focused, OptionList):
            return [str(opened.highlighted_option.prompt)]
        mark = " > " if self.app.ascii_only else "▸"
        rule = "|" if self.app.ascii_only else "│"
        boxes = (box for line in self.text.split("\n") for box in line.split(2 * rule))
        return [box for box in boxes if mark in box]

    async def move_to(self, words):
        for _ in range(150):
            if any(words in line for line in self._selected()):
                return
            await self.press("down")
        raise AssertionError(f"{words!r} cannot be reached:\n{self.text}")


@asynccontextmanager
async def running(game=None, size=SMALL, **more):
    app = app_for(game, **more)
    try:
        async with app.run_test(size=size) as pilot:
            driver = Driver(pilot)
            await driver.settle()
            yield driver
    finally:
        app.leave_game()

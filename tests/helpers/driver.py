"""Driving the app in tests as a person would: by keys, by clicks, and by what is on the screen."""

from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events

from bridge.screens.tui.app import EightBells

SMALL, LARGE = (80, 24), (140, 45)
_CHARACTERS = {"space": " ", "question_mark": "?", "plus": "+", "minus": "-", "colon": ":"}


def app_for(game=None, *, effects=False, **more):
    app = EightBells(game, **more)
    app.settings.effects = effects
    return app


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def page(self):
        return self.app.page

    @property
    def on(self):
        """The class name of the top page."""
        return type(self.page).__name__

    @property
    def text(self):
        return self.page.canvas.text

    async def send(self, event):
        # Pilot.press waits for the processor to go idle, which makes a long game slow.
        self.app.post_message(event)
        await self.pilot._wait_for_screen()
        await self.app.restack()
        while getattr(self.page, "thinking", None):
            await self.pilot.pause(0.01)

    async def finish_jobs(self):
        while any(job.running for job in self.page.jobs):
            await self.pilot.pause(0.01)
        await self.pilot.pause()

    async def press(self, *keys):
        for key in keys:
            await self.send(events.Key(key, _CHARACTERS.get(key, key if len(key) == 1 else None)))

    async def type(self, text):
        names = {character: key for key, character in _CHARACTERS.items()}
        await self.press(*(names.get(character, character) for character in text))

    async def paste(self, text):
        await self.send(events.Paste(text))

    async def resize(self, *size):
        await self.pilot.resize_terminal(*size)
        await self.app.restack()

    async def click_at(self, x, y):
        await self.send(events.MouseDown(None, x, y, 0, 0, 1, False, False, False, x, y))

    async def click(self, words):
        """Click where these words last appear on the top page."""
        found = [(y, line) for y, line in enumerate(self.text.split("\n")) if words in line]
        assert found, f"{words!r} is not on the screen:\n{self.text}"
        y, line = found[-1]
        area = self.page.area
        await self.click_at(area.x + cell_len(line[: line.index(words)]), area.y + y)

    async def choose(self, words):
        """Move down a list or a form to the row with these words, and press Enter."""
        await self.move_to(words)
        await self.press("enter")

    async def move_to(self, words):
        for _ in range(150):
            if any("▸" in line and words in line for line in self.text.split("\n")):
                return
            await self.press("down")
        raise AssertionError(f"{words!r} cannot be reached:\n{self.text}")


@asynccontextmanager
async def running(game=None, size=SMALL, **more):
    app = app_for(game, **more)
    try:
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            yield Driver(pilot)
    finally:
        app.leave_game()

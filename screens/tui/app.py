"""The Textual app: its stack of pages, the settings, and the game that is open."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from textual import events
from textual.app import App
from textual.filter import LineFilter
from textual.screen import Screen

from bridge.core.errors import GameError
from bridge.storage import settings

from .kit import palette
from .kit.glyphs import AsciiFilter
from .kit.page import Page
from .title import Title

if TYPE_CHECKING:
    from bridge.game.game import Game

_ASCII = AsciiFilter()
_UNSAVED = "There are unsaved changes. Press that again to quit without them."
_WHEEL: dict[type, str] = {events.MouseScrollUp: "up", events.MouseScrollDown: "down"}


class EightBells(App[None], inherit_bindings=False):
    TITLE = "Eight Bells"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(
        self,
        game: "Game | None" = None,
        *,
        ascii_only: bool = False,
        first: Callable[[], Page] = Title,
        then: Page | None = None,
    ) -> None:
        super().__init__()
        self.game, self._first, self._then = game, first, then
        self.settings, self._warning = settings.load()
        self.ascii_only = ascii_only or self.settings.ascii
        self.pages: list[Page] = []
        self._actions: list[str] = []
        self._restacking = asyncio.Lock()
        for theme in settings.THEMES:
            self.register_theme(palette.textual_theme(theme))
        self.theme = self.settings.theme

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[_ASCII] * self.ascii_only]

    def get_default_screen(self) -> Screen[None]:
        self.pages = [self._first()]
        return self.pages[0]

    async def on_mount(self) -> None:
        if self.game is not None:
            self.play(self.game)
        if self._then is not None:
            self.open(self._then)
        self.page.refuse(self._warning)
        await self.restack()

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def open(self, page: Page) -> None:
        self.pages.append(page)
        self.call_later(self.restack)

    def close(self, page: Page) -> None:
        if page in self.pages[1:]:
            self.pages.remove(page)
            self.call_later(self.restack)

    def perform_next(self, action: str) -> None:
        """For a menu, which closes and then has the page below it act."""
        self._actions.append(action)

    async def restack(self) -> None:
        """Make Textual's stack match `pages`, which actions change at once and in any order."""
        async with self._restacking:
            while (stack := self.screen_stack) and stack != self.pages:
                if stack == self.pages[: len(stack)]:
                    await self.push_screen(self.pages[len(stack)])
                else:
                    await self.pop_screen()
                    if self.screen_stack == self.pages:
                        self.page.returned()
        self.repaint()

    def repaint(self) -> None:
        """The top page, and those that show through it."""
        for page in reversed(self.pages):
            if page.is_mounted:
                page.repaint()
                if page.styles.background.a == 1:
                    break

    async def on_event(self, event: events.Event) -> None:
        """Input is carried out before the next is looked at, so typing ahead is safe."""
        typed = isinstance(event, events.Key | events.Paste | events.MouseEvent)
        if not typed or event.is_forwarded or not self.pages:
            return await super().on_event(event)
        if isinstance(event, events.Key) and event.key in ("ctrl+q", "ctrl+c"):
            return self._quit()
        if isinstance(event, events.MouseMove):
            return await super().on_event(event) if self.focused else None
        if self.screen_stack != self.pages:
            await self.restack()
        if self.page.too_small:
            return None
        if action := self._action_for(event):
            self._actions.append(action)
            while self._actions:
                await self.page.perform(self._actions.pop(0))
            await self.restack()
            # A command that was refused or cancelled may have left a playback waiting.
            if self.page.stale:
                self.page.returned()
                await self.restack()
        elif focused := self.focused:
            await super().on_event(event)
            if isinstance(event, events.Key | events.Paste):
                # Wait for the text box to take the key, or Enter could overtake it.
                taken = asyncio.Event()
                if focused.call_later(taken.set):
                    await taken.wait()
        return None

    def _quit(self) -> None:
        """Games are saved already. Other unsaved work gets one warning."""
        unsaved = next((page for page in self.pages if page.has_unsaved_work), None)
        if unsaved is None or self.page.notice.text == _UNSAVED:
            return self.exit()
        self.page.refuse(_UNSAVED)
        return self.repaint()

    def _action_for(self, event: events.Event) -> str | None:
        if isinstance(event, events.Key):
            return self.page.action_for(event.key, event.character)
        if isinstance(event, events.Paste):
            return self.page.action_for_paste(event.text)
        if isinstance(event, events.MouseDown):
            return self.page.action_for_click(int(event.screen_x), int(event.screen_y))
        return self.page.action_for_wheel(_WHEEL[type(event)]) if type(event) in _WHEEL else None

    def apply_settings(self) -> None:
        self.theme = self.settings.theme
        try:
            settings.store(self.settings)
        except GameError as error:
            self.page.refuse(str(error))

    def begin_game(self, game: "Game") -> None:
        """Play a new game, which saves itself in the home folder."""
        from bridge.storage.saves import file

        file.save_at_home(game)
        self.play(game)

    def play(self, game: "Game") -> None:
        """Open a game in place of the one that is open."""
        from .game_pages import page_for

        trouble = self.game is not None and self.game.save_problem
        parting = self.leave_game() if self.game is not game else ""
        self.game = game
        del self.pages[1:]
        self.open(page_for(game))
        self.page.refuse(parting if trouble else None)

    def to_title(self) -> None:
        trouble = self.game is not None and self.game.save_problem
        parting = self.leave_game()
        del self.pages[1:]
        self.page.refuse(parting if trouble else None)

    def leave_game(self) -> str:
        """Put the game away. Returns what its players should be told."""
        if self.game is None:
            return ""
        from bridge.host.leaving import put_away

        game, self.game = self.game, None
        return put_away(game)

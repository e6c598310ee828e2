"""The Textual app: its first screen, and the game that is open."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from .kit.page import Page
from .kit.shell import Shell
from .title import Title

if TYPE_CHECKING:
    from bridge.game.game import Game


class EightBells(Shell):
    TITLE = "Eight Bells"

    def __init__(
        self,
        game: "Game | None" = None,
        *,
        ascii_only: bool = False,
        first: Callable[[], Page] = Title,
        then: Page | None = None,
    ) -> None:
        super().__init__(ascii_only=ascii_only)
        self.game, self._first, self._then = game, first, then

    def get_default_screen(self) -> Page:
        return self._first()

    def on_mount(self) -> None:
        if self.game is not None:
            self.play(self.game)
        if self._then is not None:
            self.push_screen(self._then)
        self.page.refuse(self.warning)
        self.repaint()

    def begin_game(self, game: "Game") -> None:
        from bridge.storage.saves import file

        file.save_at_home(game)
        self.play(game)

    def play(self, game: "Game") -> None:
        from .game_pages import page_for

        trouble = self.game is not None and self.game.save_problem
        parting = self.leave_game() if self.game is not game else ""
        self.game = game
        self.close_pages()
        self.push_screen(page_for(game))
        self.page.refuse(parting if trouble else None)

    def to_title(self) -> None:
        trouble = self.game is not None and self.game.save_problem
        parting = self.leave_game()
        self.close_pages()
        self.page.refuse(parting if trouble else None)

    def close_pages(self) -> None:
        """All but the first."""
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def leave_game(self) -> str:
        """Put the game away. Returns what its players should be told."""
        if self.game is None:
            return ""
        from bridge.host.leaving import put_away

        game, self.game = self.game, None
        return put_away(game)

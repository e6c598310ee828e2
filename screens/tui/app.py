"""The Textual app: its first screen, and the game that is open."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from .kit.page import Page
from .kit.shell import Shell
from .title import Title

if TYPE_CHECKING:
    from bridge.host.host import Host


class EightBells(Shell):
    TITLE = "Eight Bells"

    def __init__(
        self,
        host: "Host | None" = None,
        *,
        ascii_only: bool = False,
        first: Callable[[], Page] = Title,
        then: Page | None = None,
    ) -> None:
        super().__init__(ascii_only=ascii_only)
        self.host, self._first, self._then = host, first, then

    def get_default_screen(self) -> Page:
        return self._first()

    def on_mount(self) -> None:
        if self.host is not None:
            self.play(self.host)
        if self._then is not None:
            self.push_screen(self._then)
        self.page.refuse(self.warning)
        self.repaint()

    def play(self, host: "Host") -> None:
        from .game_pages import page_for

        trouble = self._put_away() if self.host is not host else None
        self.host = host
        self.close_pages()
        self.push_screen(page_for(host))
        self.page.refuse(trouble)

    def to_title(self, entry: str = "") -> None:
        trouble = self._put_away()
        self.close_pages()
        if entry and isinstance(self.page, Title):
            next(choose for label, _, choose in self.page.entries() if label == entry)()
        self.page.refuse(trouble)

    def _put_away(self) -> str | None:
        """Returns what went wrong with the game's save, if anything did."""
        failing = self.host is not None and self.host.save_problem
        parting = self.leave_game()
        return parting if failing else None

    def close_pages(self) -> None:
        """All but the first."""
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def leave_game(self) -> str:
        """Put the game away. Returns what its players should be told."""
        host, self.host = self.host, None
        return host.close() if host else ""

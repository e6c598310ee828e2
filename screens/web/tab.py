"""The program behind a browser tab. A reload starts it anew, so it keeps a bookmark."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from bridge.core.errors import SaveError

from ..process.shutdown import run_guarded
from ..process.streams import set_up_streams
from ..tui.kit import keys
from ..tui.kit.dialogs import message
from ..tui.kit.keymap import with_keys
from ..tui.kit.page import Page
from ..tui.kit.rows import Row, wrap
from ..tui.kit.stars import among_stars
from .bookmark import read_bookmark, write_bookmark
from .served import BrowserApp

if TYPE_CHECKING:
    from bridge.host.host import Host
    from bridge.host.link import Link

# How long the program of a tab that was just reloaded may take to let go.
PATIENCE = 4.0


class OtherTab(Page):
    """The page that says the game is already open in another tab."""

    BINDINGS = keys.OTHER_TAB

    def paint(self, cells: int, height: int) -> list[Row]:
        text = "Eight Bells is already open in another tab. Close it there, then press"
        return among_stars(wrap(with_keys(text + " {list.choose}."), cells - 8), cells, height)


class TabApp(BrowserApp):
    """The app for one browser tab. One tab plays at a time, and opens the game that the last
    had.
    """

    def __init__(self, bookmark: Path, *, ascii_only: bool = False) -> None:
        super().__init__(ascii_only=ascii_only)
        self.bookmark = bookmark
        self.turn = FileLock(bookmark.with_suffix(".lock"), thread_local=False)

    def on_mount(self) -> None:
        """Take over from the last tab, and open the game that it had."""
        # Textual goes on to call the base class's handler, which opens `self.host`.
        self.host = self._take_over(PATIENCE)

    def action_enter_game(self) -> None:
        """Try again to be the tab that plays."""
        self.close_pages()
        if host := self._take_over(0):
            self.play(host)

    def _take_over(self, wait: float) -> "Host | None":
        """Become the tab that plays, and return the bookmarked game's host if there is one."""
        try:
            self.turn.acquire(timeout=wait)
        except Timeout:
            self.push_screen(OtherTab())
            return None
        if (path := read_bookmark(self.bookmark)) is None:
            return None
        from bridge.host import launch

        try:
            return launch.resume(path, wait)
        except SaveError as error:
            self.push_screen(message("The game cannot be opened", str(error)))
            return None

    def play(self, host: "Link") -> None:
        super().play(host)
        write_bookmark(self.bookmark, (self.host or host).path)

    def to_title(self, entry: str = "") -> None:
        self.bookmark.unlink(missing_ok=True)
        super().to_title(entry)

    def hand_over(self) -> str:
        """Close the game for the next tab, and return what its players should be told.

        A game whose save was failing may have moved, so the bookmark is written last.
        """
        host, parting = self.host, self.leave_game()
        if host is not None:
            write_bookmark(self.bookmark, host.path)
        self.turn.release()
        return parting


def main() -> None:
    """Run one tab's app. The arguments are the bookmark's path, and perhaps --ascii."""
    tab = TabApp(Path(sys.argv[1]), ascii_only="--ascii" in sys.argv[2:])
    failed = True
    try:
        tab.run_to_end()
        failed = tab.host is not None and tab.host.save_problem is not None
    finally:
        # The server prints what a tab leaves on standard error. A mere reload needs no word.
        if (parting := tab.hand_over()) and failed:
            print(parting, file=sys.stderr)


if __name__ == "__main__":
    set_up_streams()
    sys.exit(run_guarded(main))

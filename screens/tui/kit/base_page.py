"""What the app needs of every page: its notice line, and the hooks around each input."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

from textual.screen import Screen

from bridge.core import limits
from bridge.present.narration.line import Span

LEAST_WIDTH, LEAST_HEIGHT = 80, 24


def as_sentence(text: str) -> str:
    """A message as one printable line, with a capital letter and a full stop."""
    # They load the battle's events, which would slow the title's first frame.
    from bridge.present.narration import line, names

    return names.upper_first(line.as_sentence(" ".join(limits.printable(text).split())))


class BasePage(Screen[Any], inherit_bindings=False):
    """A page as the app sees it. `Page` adds the drawing and the keys."""

    # True if it closes by itself when a shared game goes on to another scene.
    SHOWS_THE_END = False
    # Shown above the key bar until the next key.
    notice = Span("")

    @property
    def too_small(self) -> bool:
        """Whether the terminal is smaller than the game needs."""
        return self.app.size.width < LEAST_WIDTH or self.app.size.height < LEAST_HEIGHT

    @property
    def has_unsaved_work(self) -> bool:
        """Whether quitting now would lose something."""
        return False

    @property
    def busy(self) -> bool:
        """Whether it is still working on the last input, so that the next must wait."""
        return False

    @property
    def progress(self) -> object:
        """A value that changes with each order, so that a double click gives only one."""
        return None

    def repaint(self) -> None:
        """Bring what is on the screen up to date."""

    def game_changed(self) -> None:
        """Respond to a change that another device has made to the shared game."""

    def taking_input(self) -> AbstractContextManager[None]:
        """A context that is held while a key or a click on this page is carried out."""
        return nullcontext()

    def after_input(self) -> None:
        """Do whatever follows a key or a click. It is called on the page that is then on top."""

    def show_refusal(self, reason: str | None) -> None:
        """Show why something was refused, until the next key. It does nothing without a reason."""
        if reason:
            self.notice = Span(as_sentence(reason), "warn")

    def show_news(self, news: str) -> None:
        """Show a piece of news, until the next key."""
        self.notice = Span(as_sentence(news), "good")

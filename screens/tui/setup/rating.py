"""A line that rates the encounter on a page, kept up to date in the background."""

from collections.abc import Callable, Iterator

from textual.worker import Worker

from ..kit.page import Page


class EncounterRating:
    """A sentence on how often the players would win, which trial fights firm up in the
    background.
    """

    def __init__(self, page: Page) -> None:
        self.page, self.text = page, ""
        self._subject: object = None
        self._worker: Worker[None] | None = None

    def of(self, subject: object, trials: Callable[[], Iterator[str]]) -> str:
        """The rating of `subject` so far. The trial fights start again whenever that changes."""
        if subject != self._subject:
            self.stop()
            self._subject, verdicts = subject, trials()
            self._worker = self.page.in_background(lambda: verdicts, self._take)
        return self.text

    def so_far(self, subject: object) -> str:
        """The rating so far if it is still about `subject`, or else "". This starts no fights."""
        if subject != self._subject:
            self.stop()
        return self.text

    def stop(self) -> None:
        """Cancel the trial fights, and forget the rating."""
        if self._worker is not None:
            self._worker.cancel()
        self._worker, self._subject, self.text = None, None, ""

    def _take(self, verdict: str) -> None:
        """Keep the trial fights' latest verdict."""
        self.text = verdict

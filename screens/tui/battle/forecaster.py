"""The forecasts that a station's panel shows, fetched in a worker as its selection changes."""

from collections.abc import Iterator

from textual.worker import Worker

from bridge.core.errors import GameError
from bridge.present.battle.forecast_book import ForecastBook, Subject

from ..play.page import ScenePage
from .order_panel import OrderPanel


class Forecaster:
    """Fetches and remembers the forecasts for one decision. No key waits for them."""

    def __init__(self, page: ScenePage) -> None:
        self._page = page
        self._book: ForecastBook | None = None
        # What the worker was asked for, in order.
        self._asked: list[Subject] = []
        self._worker: Worker[None] | None = None

    def _fetch(self, book: ForecastBook, subjects: list[Subject]) -> Iterator[None]:
        """Ask the host for each forecast. Yield for a repaint after the first, and the last."""
        for at, subject in enumerate(subjects):
            try:
                book.add(subject, self._page.host.forecast(self._page.player, subject))
            except GameError:
                # The game has gone on meanwhile, or the host does not answer.
                book.add(subject, None)
            if at in (0, len(subjects) - 1):
                yield

    def book_for(self, panel: OrderPanel) -> ForecastBook:
        """The forecasts that have come. Any others that the panel shows are sent for."""
        book = self._book = self._book or ForecastBook(panel.decision)
        wanted = book.wanted(panel.selection.order_to_forecast, filter(None, [panel.instrument]))
        if wanted and wanted != self._asked[-len(wanted) :]:
            self.stop()
            self._asked = wanted
            if self._page.is_running:
                self._worker = self._page.in_background(
                    lambda: self._fetch(book, wanted), lambda _: None
                )
            else:
                list(self._fetch(book, wanted))
        return book

    def stop(self) -> None:
        """Cancel the forecasts that are being made, if there are any."""
        if self._worker is not None:
            self._worker.cancel()
        self._asked = []

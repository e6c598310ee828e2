"""The forecast for the selected trade or the plotted course, kept up to date as that changes."""

from textual.worker import Worker

from bridge.core.errors import GameError
from bridge.present.battle.forecasts import Forecast
from bridge.present.offers import AnyOrder

from ..boards import labels
from ..play.page import ScenePage
from .order_panel import OrderPanel


class Forecaster:
    """Fetches and remembers the forecasts for one decision.

    A duel in open space on this machine is quick, and is forecast at once. Any other forecast is
    made in a worker, so that no key waits for it.
    """

    def __init__(self, page: ScenePage) -> None:
        self._page = page
        self._known: dict[str, Forecast | None] = {}
        self._wanted = ""
        self._worker: Worker[None] | None = None

    def _fetch(self, order: AnyOrder) -> Forecast | None:
        """Ask the host. None if the game has gone on meanwhile, or the host does not answer."""
        try:
            return self._page.host.forecast(self._page.player, order)
        except GameError:
            return None

    def forecast_for(self, panel: OrderPanel) -> Forecast | None:
        """The forecast for what the panel has selected. None if it has none, or has none yet."""
        if (order := panel.selection.order_to_forecast) is None:
            return None
        key = repr(order)
        if key not in self._known and key != self._wanted:
            self.stop()
            self._wanted = key
            slow = self._page.is_guest or labels.is_fleet(panel.battle) or panel.battle.terrain
            if slow and self._page.is_running:
                self._worker = self._page.in_background(
                    lambda: [self._fetch(order)], lambda found: self._known.update({key: found})
                )
            else:
                self._known[key] = self._fetch(order)
        return self._known.get(key)

    def is_working_on(self, panel: OrderPanel) -> bool:
        """Whether the panel's forecast is still on its way."""
        order = panel.selection.order_to_forecast
        return order is not None and repr(order) not in self._known

    def stop(self) -> None:
        """Cancel the forecast that is being made, if there is one."""
        if self._worker is not None:
            self._worker.cancel()

"""What would follow the selected trade or the plotted course, worked out as it changes."""

from textual.worker import Worker

from bridge.core.errors import GameError
from bridge.present.battle.outlook import Outlook
from bridge.present.offers import AnyOrder

from ..boards import labels
from ..play.page import ScenePage
from .console import Console


class Foresight:
    """An open duel's is quick. Any other is worked out behind the keys."""

    def __init__(self, page: ScenePage, console: Console) -> None:
        self.page, self.console = page, console
        self._known: dict[str, Outlook | None] = {}
        self._wanted = ""
        self._worker: Worker[None] | None = None

    def _work(self, order: AnyOrder) -> list[Outlook | None]:
        try:
            return [self.page.host.outlook(self.page.player, order)]
        except GameError:
            # The game went on before the work began.
            return []

    @property
    def outlook(self) -> Outlook | None:
        console = self.console
        if console.mode == "list" or (console.course and console.course.moves_last):
            return None
        order = console.plotted if console.course else console.offers[console.row].order
        key = repr(order)
        if key not in self._known and key != self._wanted:
            self.stop()
            self._wanted = key
            slow = labels.is_fleet(console.battle) or console.battle.terrain
            if slow and self.page.is_running:
                self._worker = self.page.in_background(
                    lambda: self._work(order), lambda found: self._known.update({key: found})
                )
            else:
                self._known[key] = next(iter(self._work(order)), None)
        return self._known.get(key)

    def stop(self) -> None:
        if self._worker is not None:
            self._worker.cancel()

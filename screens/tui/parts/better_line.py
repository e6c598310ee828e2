"""The debrief's better line, kept in sight while a retry is in that phase."""

from bridge.present.narration.line import Span, count
from bridge.present.narration.names import upper_first

from ..battle.page import BattlePage
from ..kit.dialogs import Reader
from ..kit.listing import Item
from ..kit.rows import Row, box, paragraphs
from ..play.part import PagePart

_SHORTEST_LOG = 4


class BetterLinePart(PagePart):
    """The part of a retry's page that shows the orders which the debrief recommended."""

    def __init__(self, page: BattlePage) -> None:
        self.page, self._shown = page, False

    def prepare(self) -> None:
        """Show the recommended orders in a window, the first time that an answer is wanted."""
        if not self._shown:
            self._shown = True
            self.show()

    def show(self) -> None:
        """Open a window with the better line, order by order."""
        if line := self.page.now.better_line:
            gain = count(round(100 * line.gain), "percentage point")
            texts = [
                f"{line.title}. {upper_first(line.advice)}.",
                f"That raises your win chance by about {gain}.",
                "",
                *(f"{number}. {order}" for number, order in enumerate(line.orders, 1)),
            ]
            self.page.app.push_screen(Reader("The better line", texts, cells=72, closing="Try it"))

    def menu_entries(self) -> list[Item]:
        return [Item("Show the better line again", self.show)] if self.page.now.better_line else []

    def side_column_rows(self, cells: int, height: int) -> list[Row]:
        line = self.page.now.better_line
        if line is None or self.page.shown_frames:
            return []
        rows = paragraphs([Span(f"{upper_first(line.advice)}.", "good")], cells - 4)
        tall = min(len(rows) + 2, max(height - _SHORTEST_LOG, height // 2))
        return box(rows, cells, tall, "Better plan", tone="good")

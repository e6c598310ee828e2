"""A roll that the GM has called for: its player makes it, and the GM can take it over."""

from functools import partial

from textual.binding import Binding

from bridge.host.requests import Request
from bridge.present.narration.line import Span

from ..kit import keys
from ..kit.dialogs import Pick
from ..kit.keymap import key_row
from ..kit.listing import Item
from ..kit.rows import Row, Text, box, paragraphs
from ..play.page import ScenePage
from ..play.part import PagePart


class CalledRolls(PagePart):
    """The part of a game's page that shows the called rolls, while play stands still for them."""

    def __init__(self, page: ScenePage) -> None:
        self.page = page

    @property
    def _is_up(self) -> bool:
        """Whether this player has a called roll to deal with now."""
        return bool(self.page.now.called) and not self.page.shown_frames

    @property
    def _label(self) -> str:
        """What the key does."""
        if not self.page.now.desk:
            return "Roll"
        is_ours = self.page.now.lobby is None or self.page.now.lobby.yours
        return "Settle it or cancel" if is_ours else "Take over or cancel"

    def bindings(self, live: list[Binding]) -> list[Binding]:
        return [keys.CALLED_ROLL, *live] if self._is_up else live

    def labels(self) -> dict[str, str]:
        return {keys.CALLED_ROLL.id or "": self._label} if self._is_up else {}

    def panel(self, cells: int, height: int) -> list[Row]:
        if not self._is_up:
            return []
        now = self.page.now
        texts: list[Text] = [Span(text, "strong") for text in now.called]
        if now.lobby and not now.lobby.yours:
            texts.append(Span(now.lobby.text, "warn"))
        title = Span("A roll is waiting" if now.desk else "The GM calls for a roll", "title")
        foot = key_row(keys.CALLED_ROLL, self._label)
        return box(paragraphs(texts, cells - 4), cells, height, title, foot=foot, tone="accent")

    def action_called_roll(self) -> None:
        """Make this player's roll, or list what the GM can do about those that are waiting."""
        page = self.page
        if not page.now.desk:
            page.respond(Request.MAKE_ROLL, "Your roll")
            return
        own = (each for each in page.host.commands(page.player) if each.kind.startswith("call/"))
        items = [Item(each.label, partial(page.respond, each.order, each.label)) for each in own]
        page.app.push_screen(Pick("A roll is waiting", items, page.now.called))

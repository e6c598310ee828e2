"""A shared game on its page: whom it is waiting for, and the way to its lobby."""

from bridge.present.narration.line import Span

from ..boards.awaited import awaited_box, awaited_rows
from ..kit.listing import Item
from ..kit.rows import Row
from ..play.page import ScenePage
from ..play.part import PagePart


class SharedGamePart(PagePart):
    """The part of a game's page that says whom a shared game waits for, and leads to its lobby."""

    def __init__(self, page: ScenePage) -> None:
        self.page = page

    def banner(self) -> Span:
        lobby = self.page.now.lobby
        return Span(" NO LINK " if lobby and lobby.lost else "", "alarm reverse")

    def menu_entries(self) -> list[Item]:
        page, share = self.page, self.page.shell.share
        if not page.player.runs_the_game or page.now.coached:
            return []
        if page.now.lobby:
            return [Item("Players", share, "the code, and who has which station")]
        return [] if page.now.waiting == "over" else [Item("Host this game", share, "on phones")]

    def panel(self, cells: int, height: int) -> list[Row]:
        lobby = self.page.now.lobby
        return awaited_box(lobby, cells, height) if lobby and lobby.text and not lobby.yours else []

    def side_column_rows(self, cells: int, height: int) -> list[Row]:
        now = self.page.now
        shown = now.lobby if (now.decision or now.dice) and not self.page.shown_frames else None
        return awaited_rows(shown, cells)[: height // 2] if shown else []

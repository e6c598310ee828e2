"""A shared game on its page: whom it is waiting for, its turn clock, and the way to its lobby."""

from time import monotonic

from textual.timer import Timer

from bridge.host.snapshot import ClockStatus
from bridge.present.narration.line import Span

from ..boards.awaited import awaited_box, awaited_rows
from ..kit.listing import Item
from ..kit.rows import Row
from ..play.page import ScenePage
from ..play.part import PagePart

_LOW_SECONDS = 10


class SharedGamePart(PagePart):
    """The part of a game's page that says whom a shared game waits for, and leads to its lobby."""

    def __init__(self, page: ScenePage) -> None:
        self.page = page
        # The turn clock as it was last heard of, when that was, and what was last told of it.
        self._clock: tuple[ClockStatus | None, float] = None, 0
        self._notice = self._heard = ""
        self._tick: Timer | None = None

    def prepare(self) -> None:
        lobby = self.page.now.lobby
        if lobby and lobby.notice and lobby.notice != self._notice:
            self.page.show_news(lobby.notice)
        self._notice = lobby.notice if lobby else ""
        if (heard := self.page.now.heard) and heard != self._heard:
            self.page.notice = Span(heard, "speech")
        self._heard = heard

    def _clock_banner(self, clock: ClockStatus) -> Span:
        """The time that is left. The page is painted again when that next changes."""
        if self._clock[0] is not clock:
            self._clock = clock, monotonic()
        left = clock.left - (monotonic() - self._clock[1])
        if left > 0 and self._tick is None:
            self._tick = self.page.set_timer(left % 1 or 1, self._on_tick)
        tone = "alarm reverse" if left <= _LOW_SECONDS else "warn reverse"
        return Span(f" {clock._replace(left=left).text} ", tone)

    def _on_tick(self) -> None:
        """Show the clock's next second."""
        self._tick = None
        if self.page.is_active:
            self.page.repaint()

    def banner(self) -> Span:
        now = self.page.now
        if now.lobby and now.lobby.clock:
            return self._clock_banner(now.lobby.clock)
        is_lost = now.lobby and now.lobby.lost and now.waiting != "over"
        return Span(" NO LINK " if is_lost else "", "alarm reverse")

    def labels(self) -> dict[str, str]:
        is_over = self.page.now.waiting == "over" and self.page.now.scene.kind != "battle"
        return {"game.commit": "Next game"} if is_over and self.page.shell.is_hosting else {}

    def menu_entries(self) -> list[Item]:
        page, shell = self.page, self.page.shell
        if not page.player.runs_the_game or page.now.coached:
            return []
        if page.now.lobby:
            return [
                Item("Players", shell.share, "the code, the stations and the turn clock"),
                Item("Choose the next game", shell.after_the_game, "everybody keeps their seat"),
            ]
        is_over = page.now.waiting == "over"
        return [] if is_over else [Item("Host this game", shell.share, "on phones")]

    def panel(self, cells: int, height: int) -> list[Row]:
        lobby = self.page.now.lobby
        return awaited_box(lobby, cells, height) if lobby and lobby.text and not lobby.yours else []

    def side_column_rows(self, cells: int, height: int) -> list[Row]:
        now = self.page.now
        shown = now.lobby if (now.decision or now.dice) and not self.page.shown_frames else None
        return awaited_rows(shown, cells)[: height // 2] if shown else []

"""The tutorial's coach, who explains each step and keeps its task in sight."""

from bridge.host.requests import Request
from bridge.present.narration.line import Span

from ..battle.page import BattlePage
from ..kit.dialogs import Reader
from ..kit.keymap import with_keys
from ..kit.listing import Item
from ..kit.rows import Row, box, paragraphs
from ..play.part import PagePart

# A log that would be left with fewer rows than this gives up the rest.
_SHORTEST_LOG = 5


class Coach(PagePart):
    """The part of a tutorial's page that explains each lesson and keeps its task in sight."""

    def __init__(self, page: BattlePage) -> None:
        self.page = page
        self._explained: object = None

    def prepare(self) -> None:
        lesson = self.page.now.coaching
        if lesson and lesson.station:
            self.page.controls.start_afresh_at(lesson.station)
            # A small screen has no room for both the recap and the lesson's task.
            if aside := self.page.narrow_aside:
                aside.fold()
        if lesson and lesson != self._explained:
            self._explained = lesson
            self.explain()

    def explain(self) -> None:
        """Open a window with the present lesson's text."""
        if lesson := self.page.now.coaching:
            texts = with_keys(lesson.text).replace("\n", "\n\n").split("\n")
            self.page.app.push_screen(Reader(lesson.title, texts, cells=72, closing="Try it"))

    def menu_entries(self) -> list[Item]:
        return [
            Item("Explain this step again", self.explain),
            Item("Go on without the coach", lambda: self.page.give(Request.DISMISS_COACH)),
        ]

    def side_column_rows(self, cells: int, height: int) -> list[Row]:
        lesson = self.page.now.coaching
        if lesson is None or self.page.shown_frames:
            return []
        rows = paragraphs([Span(with_keys(lesson.task), "warn strong")], cells - 4)
        tall = len(rows) + 2 if height - len(rows) - 2 >= _SHORTEST_LOG else height
        return box(rows, cells, tall, "Coach", tone="warn")

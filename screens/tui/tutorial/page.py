"""The battle screen with a coach, who explains each step and then waits for it."""

from attrs import evolve

from bridge.battle import orders as o
from bridge.core.errors import Refused
from bridge.core.records import Answer
from bridge.present.narration.line import line

from ..battle.page import BattlePage
from ..kit.dialogs import Reader
from ..kit.keymap import with_keys
from ..kit.listing import Item
from ..kit.rows import Row, box, paragraphs
from . import drill
from .lessons import LAST_TASK, LESSONS, ON_YOUR_OWN, Lesson, due


class TutorialPage(BattlePage):
    lesson: Lesson | None = None
    _explained: object = ()

    def next_answer(self) -> Answer | None:
        return drill.scripted(self.game) or super().next_answer()

    def settle(self) -> None:
        super().settle()
        console = self.console
        self.lesson = due(self.game, console.decision) if console else None
        if console and self.lesson:
            console.aims.clear()
            console.go_to(self.lesson.station)
        if console and self.lesson is not self._explained:
            self._explained = self.lesson
            self.action_explain()

    def action_explain(self) -> None:
        lesson = self.lesson
        title = f"{LESSONS.index(lesson) + 1} of {len(LESSONS)}: {lesson.title}" if lesson else ""
        texts = with_keys(lesson.text if lesson else ON_YOUR_OWN).replace("\n", "\n\n").split("\n")
        self.app.push_screen(Reader(title or "On your own", texts, cells=72, closing="Try it"))

    def insist(self, order: o.Order) -> None:
        if self.lesson and not self.lesson.done_by(order, self.shown):
            raise Refused(f"not yet. {with_keys(self.lesson.task)}")

    def submit(self, order: o.Order) -> None:
        self.insist(order)
        super().submit(order)

    def give(self, *answers: Answer) -> None:
        assert isinstance(answers[-1], o.Order)
        self.insist(answers[-1])
        super().give(*answers)

    def menu_entries(self) -> list[Item]:
        return [
            Item("Explain this step again", self.action_explain),
            Item("Go on without the coach", self._dismiss_coach),
        ]

    def _dismiss_coach(self) -> None:
        self.game.seating = evolve(self.game.seating, coached=False)
        self.game.save()
        self.bells.play(self.game)

    def aside(self, cells: int, height: int) -> list[Row]:
        if self.picture or self.console is None:
            return super().aside(cells, height)
        task = line(with_keys(self.lesson.task if self.lesson else LAST_TASK), "warn strong")
        rows = paragraphs([task.spans], cells - 4)
        tall = min(height, len(rows) + 2)
        if height - tall < 5:
            tall = height
        coach = box(rows, cells, tall, "Coach", tone="warn")
        return [*(super().aside(cells, height - tall) if tall < height else []), *coach]

"""A puzzle on the battle's page, with its goal in sight."""

from attrs import evolve

from bridge.host.puzzles.attempt import Attempt
from bridge.host.snapshot import Snapshot
from bridge.present.narration.line import Span

from ..battle.page import BattlePage
from ..boards.battle_details import briefing
from ..kit.dialogs import Reader
from ..kit.rows import Row, Text, box, wrap
from .answer import AnswerPage


class PuzzlePage(BattlePage):
    """The battle's page for a puzzle, which keeps the goal in sight and ends with the solution."""

    LEAVING = "the puzzle starts afresh"

    def __init__(self, attempt: Attempt, now: Snapshot) -> None:
        super().__init__(attempt, now)
        self.attempt = attempt

    def open_briefing(self) -> None:
        attempt, battle = self.attempt, self.battle
        goal, *rest = battle.passages
        setting = briefing(evolve(battle, passages=()))
        texts: list[Text] = [
            Span(goal, "warn strong"),
            *rest[:-1],
            *setting,
            "",
            Span(rest[-1], "dim"),
        ]
        heading = f"{battle.title} · {attempt.grade} · {attempt.title}"
        self.app.push_screen(Reader(heading, texts, cells=68, closing="Begin"))

    def prepare_for_answer(self) -> None:
        if self.attempt.solution:
            self.action_result()
            self.shell.page.show_refusal(self.now.record_problem)

    def notes(self, cells: int, height: int) -> list[Row]:
        goal = wrap(Span(f"{self.attempt.goal}.", "warn strong"), cells - 4)
        aided = Span("with a hint" if self.attempt.aided else "", "dim")
        return box(goal, cells, len(goal) + 2, "Goal", right=aided, tone="warn")

    def action_result(self) -> None:
        self.app.push_screen(AnswerPage(self.attempt, self.action_log))

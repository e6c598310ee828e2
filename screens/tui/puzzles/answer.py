"""A puzzle's answer: the player's line beside the best, and the lesson."""

from collections.abc import Callable

from bridge.host.puzzles import listing
from bridge.host.puzzles.attempt import Attempt
from bridge.host.puzzles.words import LineView
from bridge.present.narration.line import Span

from ..kit import keys
from ..kit.page import Page
from ..kit.rows import Row, beside, box, paragraphs, row, spread, wrap
from .menu import PuzzleMenu

_WIDEST = 110


def _orders(line: LineView, cells: int) -> list[Row]:
    """A series of orders as numbered rows."""
    numbered = (row(Span(f"{n}. ", "dim"), text) for n, text in enumerate(line.orders, 1))
    return paragraphs(numbered, cells - 4, 3)


def _framed(rows: list[Row], title: str, odds: Span, cells: int, room: int) -> list[Row]:
    """Orders in a box, with their chance at its top. Those that do not fit are left out."""
    if len(rows) > room:
        rows = [*rows[: room - 1], row(Span("… and more, in the log", "dim"))]
    return box(rows, cells, room + 2, Span(title, "title"), right=odds)


class AnswerPage(Page):
    """The page after a puzzle: the verdict, the player's orders beside the best, and the lesson."""

    BINDINGS = keys.ANSWER

    def __init__(self, attempt: Attempt, show_log: Callable[[], None]) -> None:
        super().__init__()
        assert attempt.solution is not None
        self.attempt, self.solution, self.action_log = attempt, attempt.solution, show_log
        self.following, self.tally = listing.next_unsolved(attempt.number), listing.progress_text()

    def labels(self) -> dict[str, str]:
        return {} if self.following else {"game.commit": "Puzzles", "puzzle.list": ""}

    def paint(self, cells: int, height: int) -> list[Row]:
        attempt, solution, wide = self.attempt, self.solution, min(_WIDEST, cells - 2)
        tone, half = "good strong" if solution.solved else "warn strong", wide // 2
        name = row(Span(f"Puzzle {attempt.number}", "strong"), Span(f" · {attempt.grade}", "dim"))
        above = [
            spread(name, Span(self.tally, "dim"), wide),
            *wrap(f"{attempt.goal}.", wide),
            [],
            *wrap(row(Span(f"{solution.verdict}. ", tone), solution.reason), wide),
        ]
        lesson = paragraphs([solution.lesson, Span(solution.margins, "dim")], wide - 4)
        below = box(lesson, wide, len(lesson) + 2, Span(attempt.idea, "title"), tone="accent")
        below += wrap(Span(solution.luck, "dim"), wide)
        yours, best = _orders(solution.yours, half), _orders(solution.best, wide - half)
        room = min(max(len(yours), len(best)), height - len(above) - len(below) - 2)
        lines = beside(
            _framed(yours, "Your orders", Span(solution.yours.odds, tone), half, room),
            _framed(
                best, "The best orders", Span(solution.best.odds, "good strong"), wide - half, room
            ),
        )
        rows = [*above, *lines, *below]
        margin = " " * ((cells - wide) // 2)
        return [*[row("")] * ((height - len(rows)) // 3), *(row(margin, line) for line in rows)]

    def action_go_on(self) -> None:
        """Start the next unsolved puzzle, or else open the list."""
        self.shell.play(Attempt(self.following)) if self.following else self.action_puzzles()

    def action_again(self) -> None:
        """Start the same puzzle again."""
        self.shell.play(Attempt(self.attempt.number))

    def action_puzzles(self) -> None:
        """Open the list of puzzles."""
        self.app.push_screen(PuzzleMenu(self.attempt.number))

"""A puzzle as lines of text."""

from functools import partial

from bridge.core.errors import Refused
from bridge.host.closing import command_line
from bridge.host.puzzles import listing
from bridge.host.puzzles.attempt import Attempt
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.battle.view import BattleView
from bridge.present.offers import DecisionView

from .battle import BattleMenu
from .lines import print_lines
from .session import PlainSession
from .typed_commands import Menu


class _GoalMenu(BattleMenu):
    """A battle's menu that shows the puzzle's goal in place of a suggested order."""

    goal = ""

    def _suggestion(self) -> str:
        return f"Goal: {self.goal}."


class PuzzleSession(PlainSession):
    """A puzzle played as lines of text, which ends with its solution."""

    EMPTY_LINE, QUITTING = "A puzzle suggests none.", "the puzzle is not saved"

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        self.attempt = attempt

    def _open(self) -> None:
        attempt, battle = self.attempt, self.now.scene
        assert isinstance(battle, BattleView)
        print(f"{battle.title}, {attempt.grade}: {attempt.title}. Type a number, or help.")
        print_lines(
            [*battle.passages, *[f"House rules: {battle.house_rules}."] * bool(battle.house_rules)]
        )

    def _menu(self, decision: DecisionView) -> Menu:
        scene = self.now.scene
        assert isinstance(scene, BattleView)
        assert isinstance(decision, ShipDecisionView)
        menu = _GoalMenu(scene, decision, partial(self.host.offer, self.player))
        menu.goal = self.attempt.goal
        return menu

    def _carry_out(self, text: str, menu: Menu) -> bool:
        if not text:
            raise Refused("a puzzle suggests no order; type a number, or help")
        return super()._carry_out(text, menu)

    def _debrief(self) -> None:
        attempt, solution = self.attempt, self.attempt.solution
        assert solution is not None
        print_lines(["", f"{solution.verdict}. {solution.reason}", solution.luck])
        for name, line in (("Your orders", solution.yours), ("The best orders", solution.best)):
            print(f"{name}, {line.odds}:")
            print_lines(f"{number:3}. {text}" for number, text in enumerate(line.orders, 1))
        print_lines(
            [f"{attempt.idea}. {solution.lesson}", solution.margins, f"{listing.progress_text()}."]
        )
        again = None if solution.solved else attempt.number
        for what, number in (
            ("To try again", again),
            ("Next", listing.next_unsolved(attempt.number)),
        ):
            if number:
                print(f"{what}: {command_line('puzzle', str(number), '--plain')}")

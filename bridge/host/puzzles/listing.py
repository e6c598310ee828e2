"""The puzzles as a player chooses among them, with what the service record says of each."""

from typing import NamedTuple

from bridge.analysis.puzzles import bundle
from bridge.storage import service_record
from bridge.storage.service_record import PuzzleStatus

from .notes import note_on


class PuzzleEntry(NamedTuple):
    """One line of the list of puzzles, with how the player has done at it."""

    number: int
    grade: str
    title: str
    goal: str
    status: PuzzleStatus

    @property
    def solved(self) -> bool:
        return self.status in ("solved", "first try")


def entries() -> list[PuzzleEntry]:
    """Every bundled puzzle, in order."""
    known = service_record.puzzle_statuses()
    return [
        PuzzleEntry(p.number, p.grade, note_on(p).title, p.goal.task(p.battle), known[p.key])
        for p in bundle.bundled()
    ]


def next_unsolved(after: int = 0) -> int | None:
    """The number of the next unsolved puzzle after this one, going round the list, or None."""
    left = [each.number for each in entries() if not each.solved and each.number != after]
    return min(left, key=lambda number: (number < after, number), default=None)


def progress_text() -> str:
    """How many puzzles the player has solved, in words."""
    every = entries()
    first = sum(each.status == "first try" for each in every)
    return f"{sum(each.solved for each in every)} of {len(every)} solved, {first} at the first try"

"""The list of puzzles."""

from bridge.host.puzzles import listing
from bridge.host.puzzles.attempt import Attempt
from bridge.present.narration.line import Span

from ..kit.dialogs import Pick
from ..kit.listing import Item
from ..kit.rows import fit, joined, row, spread

_MARKS = {"first try": Span("✶", "good"), "solved": Span("✓", "good"), "tried": Span("·", "warn")}
_TITLE_WIDTH = 23


class PuzzleMenu(Pick):
    """The list of puzzles, with a mark on those that have been tried or solved."""

    def __init__(self, at: int | None = None) -> None:
        """The cursor is on the puzzle with that number, or else on the first still to solve."""
        legend = joined(row(mark, Span(f" {name}", "dim")) for name, mark in _MARKS.items())
        text = [spread(f"{listing.progress_text()}.", legend, 74)]
        items = [self._item(entry) for entry in listing.entries()]
        super().__init__(
            "Puzzles", items, text, at=(at or listing.next_unsolved() or 1) - 1, cells=78
        )

    def _item(self, entry: listing.PuzzleEntry) -> Item:
        """A puzzle's line in the list."""
        label = row(
            _MARKS.get(entry.status, " "),
            f"{entry.number:3} ",
            fit(Span(entry.grade, "dim"), 5),
            fit(entry.title, _TITLE_WIDTH),
            Span(entry.goal, "dim"),
        )
        return Item(label, lambda: self.shell.play(Attempt(entry.number)))

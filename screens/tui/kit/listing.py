"""A list to choose from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.segment import Segment
from textual.content import Content
from textual.strip import Strip
from textual.widgets import OptionList

from bridge.core.limits import begin_words, fold_for_search, search_words
from bridge.present.narration.line import Span

from .canvas import content
from .rows import Text, clip, row, spread, width


class Item(NamedTuple):
    """An entry of a list: its label, what choosing it does, and a note at its right."""

    label: Text
    then: Callable[[], object]
    note: Text = ""


def option(label: Text, note: Text, cells: int) -> Content:
    """A list's line, with room at the left for the highlight's mark and at the right for a
    scrollbar.
    """
    note = Span(note, "dim") if isinstance(note, str) else note
    note = clip(note, max(cells // 3, cells - 6 - width(label)))
    return content(row("  ", spread(label, note, cells - 3)))


def _folded(*texts: Text) -> str:
    """Texts as one string for searching, without case or accents."""
    return fold_for_search(" ".join(span.text for span in row(*texts)))


def matching(items: Sequence[Item], sought: str) -> list[Item]:
    """The items that have every word, whatever its case and accents. The closest come first."""
    words = _folded(sought).split()

    def has_all(text: str) -> bool:
        return all(word in text for word in words)

    def distance(item: Item) -> tuple[bool, bool, bool]:
        label = _folded(item.label)
        begins = begin_words(words, search_words(label))
        return label.split() != words, not has_all(label), not begins

    found = [item for item in items if has_all(_folded(item.label, item.note))]
    return sorted(found, key=distance)


class Listing(OptionList, can_focus=False):
    """A list with one line to an option. Its page's bindings move it, so they can be remapped."""

    def render_line(self, y: int) -> Strip:
        """Draw a line, with a mark on the highlighted option so that colour is not needed."""
        strip = super().render_line(y)
        if y + self.scroll_offset.y != self.highlighted:
            return strip
        return Strip([Segment("▸", next(iter(strip)).style), *strip.crop(1)])

    def move(self, step: int) -> None:
        """Move the highlight, going round at either end."""
        if self.option_count:
            self.highlighted = ((self.highlighted or 0) + step) % self.option_count

    def leap(self, pages: int) -> None:
        """Move the highlight by so many pages."""
        self.highlighted = (self.highlighted or 0) + pages * self.size.height

"""Something that is added to a game's page, such as the GM's desk or the coach."""

from textual.binding import Binding

from bridge.present.narration.line import Span

from ..kit.listing import Item
from ..kit.rows import Row


class PagePart:
    """The base of what can be added to a game's page.

    Each hook does nothing until it is overridden.

    Its methods named `action_...` become the page's own.
    """

    def prepare(self) -> None:
        """Get ready for a person's answer, now that the playback has ended."""

    def bindings(self, live: list[Binding]) -> list[Binding]:
        """Return the page's live keys, with this part's own among them."""
        return live

    def labels(self) -> dict[str, str]:
        """The key bar's labels that this part changes, by key id."""
        return {}

    def banner(self) -> Span:
        """A warning or a status for the top right corner."""
        return Span("")

    def menu_entries(self) -> list[Item]:
        """The entries that this part adds to the game's menu."""
        return []

    def panel(self, cells: int, height: int) -> list[Row]:
        """A battle's panel, if it has one to put there while no dice are falling or wanted."""
        return []

    def side_column_rows(self, cells: int, height: int) -> list[Row]:
        """The rows to keep in sight at the foot of the side column, `height` at most."""
        return []

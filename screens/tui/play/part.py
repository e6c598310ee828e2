"""Something that is added to a game's page, such as the GM's desk or the coach."""

from textual.binding import Binding

from bridge.present.narration.line import Span

from ..kit.listing import Item
from ..kit.rows import Row


class Part:
    """Its methods named `action_...` become the page's own."""

    def settled(self) -> None:
        """The page has come to rest."""

    def bindings(self, live: list[Binding]) -> list[Binding]:
        """The page's live keys, with its own among them."""
        return live

    def labels(self) -> dict[str, str]:
        return {}

    def banner(self) -> Span:
        return Span("")

    def menu_entries(self) -> list[Item]:
        return []

    def panel(self, cells: int, height: int) -> list[Row]:
        """A battle's panel, if it has one to put there while no dice are falling or wanted."""
        return []

    def under_the_log(self, cells: int, height: int) -> list[Row]:
        """At most `height` rows."""
        return []

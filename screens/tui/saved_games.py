"""The list of saved games: open one, rename it or delete it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from bridge.core.errors import Refused
from bridge.present.narration.line import Span
from bridge.storage.saves import manage, save_list
from bridge.storage.saves.save_list import ListedSave

from .kit import keys
from .kit.dialogs import Ask, Confirm, Pick
from .kit.listing import Item, matching
from .kit.rows import DOT, Row, block, joined, row


def _label(game: ListedSave) -> Row:
    """A save's date and title, for the list."""
    retry = Span(" (retry)" if game.retry else "", "warn")
    return row(Span(f"{game.saved:%d %b %H:%M}  ", "dim"), game.title, retry)


class SavedGames(Pick):
    """The list of saved games, which typing narrows, over the highlighted one's details."""

    BINDINGS = keys.SAVES

    def __init__(self, resume: Callable[[Path], None]) -> None:
        super().__init__("Saved games", [], search=True, cells=110)
        self._resume = resume
        self._list(list(map(save_list.describe, save_list.newest_first())))

    def _item(self, game: ListedSave) -> Item:
        """A save's line in the list."""
        facts = " · ".join(filter(None, (game.players, game.ships, game.status)))
        return Item(_label(game), partial(self._resume, game.path), facts)

    def _list(self, games: list[ListedSave]) -> None:
        """Show these saves, keeping the search and the highlight."""
        self.games, self.items = games, [self._item(game) for game in games]
        self.found = matching(self.items, self.line.value if self.line else "")
        self.at, self._filled_for = max(0, min(self.at, len(self.found) - 1)), None

    @property
    def _selected(self) -> ListedSave:
        """The highlighted save. Raises Refused if the search has found none."""
        if not self.found:
            raise Refused("no game is selected")
        return self.games[self.items.index(self.found[self.at])]

    def feedback(self, cells: int) -> list[Row]:
        if not self.found:
            return block([], cells, 4)
        game = self._selected
        who = joined([Span(game.ships, "accent"), game.players], DOT)
        return block([[], who, game.status, Span(game.path.name, "dim")], cells, 4)

    def _look_again(self, path: Path) -> None:
        """Update a save's line after it has been renamed or deleted."""
        kept = (game for game in self.games if game.path != path or path.exists())
        self._list([save_list.describe(path) if game.path == path else game for game in kept])

    def action_rename(self) -> None:
        """Ask for a new name for the highlighted save."""
        game = self._selected
        rename = partial(manage.rename, game.path)
        question = "What is this game called? With no name it has its battle's title."
        self.app.push_screen(
            Ask("Rename", question, rename, lambda _: self._look_again(game.path), game.title)
        )

    def action_delete(self) -> None:
        """Ask, and then delete the highlighted save."""
        game = self._selected

        def delete() -> None:
            manage.delete(game.path)
            self._look_again(game.path)

        which = f"{game.title}, saved {game.saved:%d %b at %H:%M} ({game.status.rstrip('.')})"
        self.app.push_screen(Confirm(f"Delete {which}? It cannot be undone.", "Delete it", delete))

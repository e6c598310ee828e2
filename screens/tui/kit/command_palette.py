"""Textual's command palette, in the game's own frame."""

from collections.abc import Sequence
from typing import cast

from textual.app import ComposeResult
from textual.command import Command, CommandList, CommandPalette, Hit, Hits, Provider
from textual.containers import Horizontal
from textual.widgets import LoadingIndicator, OptionList

from bridge.present.narration.line import Span

from . import keys
from .dialogs import NO_MATCH, Dialog
from .listing import Item, Listing, matching, option
from .text_line import TextLine

_WIDE = 72
# Without a hit, the palette would show the last search's list for a while.
_NOTHING = Item(Span(NO_MATCH, "dim"), lambda: None)


class _Items(Provider):
    """The palette's source of commands: those of its items that match the search."""

    async def search(self, query: str) -> Hits:
        palette = cast(GameCommandPalette, self.app.screen)
        for item in matching(palette.items, query) or [_NOTHING]:
            yield Hit(1, palette.options[id(item)], item.then, "")

    def discover(self) -> Hits:
        return self.search("")


class _Found(CommandList, Listing, can_focus=False):
    """The palette's list of matches, which looks like the game's other lists."""


class GameCommandPalette(Dialog, CommandPalette, inherit_bindings=False):
    """A window for finding one of many commands by typing a few of its words."""

    BINDINGS = keys.PICK
    COMPONENT_CLASSES = CommandPalette.COMPONENT_CLASSES

    def __init__(self, heading: str, items: Sequence[Item]) -> None:
        super().__init__(heading, _WIDE, providers=[_Items])
        self.items, self.listing = items, _Found()
        # Drawing hundreds of them anew at each key would be slow.
        self.options = {id(i): option(i.label, i.note, _WIDE - 4) for i in (*items, _NOTHING)}
        self.line = TextLine(placeholder="Type to find")

    @property
    def busy(self) -> bool:
        """Whether the search for the last key is still running."""
        return any(worker.node is self and not worker.is_finished for worker in self.workers)

    def parts(self) -> ComposeResult:
        return Horizontal(self.line, id="--input"), self.listing, LoadingIndicator()

    def on_mount(self) -> None:
        self.set_focus(self.line)

    def fit_parts(self, cells: int, height: int) -> None:
        self.listing.styles.height = min(len(self.items), height - 1)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """Close the palette and run the chosen command at once."""
        # Textual would run the command later, when the game underneath had moved on.
        event.prevent_default()
        if (command := cast(Command, event.option).hit.command) is not _NOTHING.then:
            self.finish(command)

    def action_move(self, step: int) -> None:
        """Move the highlight up or down."""
        self.listing.move(step)

    def action_leap(self, pages: int) -> None:
        """Move the highlight by so many pages."""
        self.listing.leap(pages)

    def action_choose(self) -> None:
        """Run the highlighted command."""
        self.listing.action_select()

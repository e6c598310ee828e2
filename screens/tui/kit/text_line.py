"""A line to type in."""

from textual import events
from textual.binding import Binding
from textual.widgets import Input

from bridge.core import limits

from .base_page import BasePage


class TextLine(Input):
    """It takes no control characters, and leaves Enter and the keys that scroll to its page."""

    # What joins the lines of a paste, of which Input would keep only the first.
    JOINT = " / "
    BINDINGS = [Binding("ctrl+a,super+a", "select_all", show=False)]  # noqa: RUF012

    def on_mount(self) -> None:
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        event.text = self.JOINT.join(filter(None, map(str.strip, event.text.splitlines())))

    def replace(self, text: str, start: int, end: int) -> None:
        kept = "".join(c for c in text.replace("\t", " ") if not limits.is_unsafe(c))
        super().replace(kept, start, end)

    def action_cut(self) -> None:
        """With nothing selected, Input would empty the clipboard."""
        if self.selected_text:
            super().action_cut()

    def action_paste(self) -> None:
        """A terminal does not show its clipboard to programs, so this pastes the game's own."""
        if self.app.clipboard:
            super().action_paste()
        elif isinstance(self.screen, BasePage):
            self.screen.refuse("to paste, use your terminal's key, such as Ctrl+Shift+V or Cmd+V")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not action.startswith(("submit", "scroll_", "page_"))

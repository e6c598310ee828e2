"""A line to type in."""

from textual import events
from textual.binding import Binding
from textual.widgets import Input

from bridge.core import limits

from .base_page import BasePage


class TextLine(Input):
    """A one-line text box that takes no control characters, and leaves Enter to its page."""

    # What joins the lines of a paste, of which Input would keep only the first.
    JOINT = " / "
    BINDINGS = [Binding("ctrl+a,super+a", "select_all", show=False)]  # noqa: RUF012

    def on_mount(self) -> None:
        """Stop the cursor blinking, which would repaint the screen."""
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        """Join a paste's lines into one."""
        event.text = self.JOINT.join(filter(None, map(str.strip, event.text.splitlines())))

    def replace(self, text: str, start: int, end: int) -> None:
        """Put text into the box, without its control characters."""
        kept = "".join(c for c in text.replace("\t", " ") if not limits.is_unsafe(c))
        super().replace(kept, start, end)

    def action_cut(self) -> None:
        """Cut the selection if there is one. With none, Input would empty the clipboard."""
        if self.selected_text:
            super().action_cut()

    def action_paste(self) -> None:
        """Paste what was copied in the game, since a terminal does not show programs its
        clipboard.
        """
        if self.app.clipboard:
            super().action_paste()
        elif isinstance(self.screen, BasePage):
            self.screen.show_refusal(
                "to paste, use your terminal's key, such as Ctrl+Shift+V or Cmd+V"
            )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not action.startswith(("submit", "scroll_", "page_"))

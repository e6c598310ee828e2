"""A line to type in."""

from textual import events
from textual.widgets import Input

from bridge.core import limits


class TextLine(Input):
    """It takes no control characters, and leaves Enter and the keys that scroll to its page."""

    # What joins the lines of a paste, of which Input would keep only the first.
    JOINT = " / "

    def on_mount(self) -> None:
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        event.text = self.JOINT.join(filter(None, map(str.strip, event.text.splitlines())))

    def replace(self, text: str, start: int, end: int) -> None:
        kept = "".join(c for c in text.replace("\t", " ") if not limits.is_unsafe(c))
        super().replace(kept, start, end)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not action.startswith(("submit", "scroll_", "page_"))

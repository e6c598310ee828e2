"""The rows of a form as data, and the widget for each kind of row."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, TypeVar

from rich.text import Text as PlainText
from textual.message import Message
from textual.widgets import Button, Checkbox, Select
from textual.widgets.input import Selection

from bridge.core import limits

from .canvas import content
from .rows import Text, width
from .text_line import TextLine

T = TypeVar("T")
_SHORT_LIST = 5


class Field(NamedTuple):
    """One row of a form: its kind, label and value, and the functions that change that value."""

    kind: Literal["heading", "button", "choice", "flag", "number", "text"]
    label: str
    help: str = ""
    # Drawn after the widget.
    note: Text = ""
    # What the widget holds, and what takes a new value from it.
    value: Any = None
    put: Callable[[Any], object] | None = None
    # What the arrows do, and Enter.
    step: Callable[[int], object] | None = None
    enter: Callable[[], object] | None = None
    names: tuple[str, ...] = ()


def heading(label: str, note: Text = "") -> Field:
    """A row that only names the rows below it."""
    return Field("heading", label, note=note)


def button(label: str, then: Callable[[], object], note: Text = "", help: str = "") -> Field:
    """A row that calls `then` when it is chosen."""
    return Field("button", label, help, note, enter=then)


def choice(
    label: str, names: Mapping[T, str], now: T, put: Callable[[T], object], help: str = ""
) -> Field:
    """A row for choosing one of `names`, whose key is passed to `put`."""
    offered = names if now in names else {now: str(now), **names}
    keys, shown = list(offered), tuple(offered.values())
    at = keys.index(now)

    def take(index: int) -> None:
        """Choose the option at this index, going round at either end."""
        put(keys[index % len(keys)])

    return Field("choice", label, help, "", at, take, lambda by: take(at + by), names=shown)


def flag(label: str, now: bool, put: Callable[[bool], object], help: str = "") -> Field:
    """A row with a box to tick."""
    return Field("flag", label, help, "yes" if now else "no", now, put, lambda _: put(not now))


def number(
    label: str, span: tuple[int, int], now: int, put: Callable[[int], object], help: str = ""
) -> Field:
    """A row for a whole number within `span`, which can be typed or stepped with the arrows."""
    low, high = span

    def take(typed: str) -> None:
        put(limits.parse_new_value(typed, now, low, high))

    def step(by: int) -> None:
        if low <= now + by <= high:
            put(now + by)

    ways = "type +1 or -1 to change it" + (", or =-1 to set it" if low < 0 else "")
    help = f"{help} From {low} to {high}; {ways}.".strip()
    return Field("number", label, help, "", limits.new_value_text(now), take, step)


def text(label: str, now: str, put: Callable[[str], object], help: str = "") -> Field:
    """A row for a line of text."""
    return Field("text", label, help, "", " ".join(now.split()), put)


# These leave the keys to their form, where up and down change rows and each key can be remapped.
class FieldButton(Button, inherit_bindings=False):
    """The widget of a form's button."""

    def __init__(self, field: Field) -> None:
        super().__init__(content(field.label), compact=True)
        # While the effect lasted, a second press would be lost.
        self.active_effect_duration = 0
        # A style sheet cannot set this to nothing.
        self.styles.line_pad = 0


class FieldSelect(Select[int], inherit_bindings=False):
    """The widget of a form's choice. A short list drops down, and a long one opens a search
    window.
    """

    class SearchWanted(Message):
        """The message that asks the form to open a long list in a window."""

        def __init__(self, select: "FieldSelect") -> None:
            super().__init__()
            self.select = select

    def __init__(self, field: Field) -> None:
        options = [(PlainText(name), at) for at, name in enumerate(field.names)]
        super().__init__(options, value=field.value, allow_blank=False, compact=True)
        self.long = len(options) > _SHORT_LIST

    def watch_has_focus(self, _has_focus: bool) -> None:
        """Restyle only what the focus changes. Textual's own restyling takes half a key's time."""
        self.app.stylesheet.update_nodes([self])
        for part in self.query("SelectCurrent, SelectCurrent *"):
            part.notify_style_update()
            part.refresh()

    def validate_expanded(self, expanded: bool) -> bool:
        """Keep a long list from dropping down, and ask for its window instead."""
        if expanded and self.long:
            self.post_message(self.SearchWanted(self))
        return expanded and not self.long


class FieldCheckbox(Checkbox, inherit_bindings=False):
    """The widget of a form's tick box."""

    def __init__(self, field: Field) -> None:
        super().__init__(value=field.value, compact=True)

    def render(self) -> Any:
        """Draw a tick or a blank, since Textual's own box differs only in colour."""
        return content("[✓]" if self.value else "[ ]")


class FieldLine(TextLine):
    """The widget of a form's text or number. What is typed counts at Enter, or on leaving the
    row.
    """

    def __init__(self, field: Field) -> None:
        super().__init__(field.value, placeholder="-", select_on_focus=False)
        self.stored: str = field.value
        self.steps = field.step is not None

    @property
    def edited(self) -> bool:
        """Whether it holds typing that the form has not taken yet."""
        return self.value != self.stored

    def reset(self, stored: str) -> None:
        """Show the form's value, selected so that its start is in sight and typing replaces it."""
        self.value = self.stored = stored
        self.selection = Selection(len(stored), 0)

    def on_focus(self) -> None:
        """Select the text, so that typing replaces it."""
        if not self.edited:
            self.reset(self.stored)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("cursor_left", "cursor_right", "home", "end"):
            return self.edited or not self.steps
        return super().check_action(action, parameters)


Control = FieldButton | FieldSelect | FieldCheckbox | FieldLine
CONTROLS: dict[str, type[Control]] = {
    "button": FieldButton,
    "choice": FieldSelect,
    "flag": FieldCheckbox,
    "number": FieldLine,
    "text": FieldLine,
}


def control_width(field: Field, room: int) -> int:
    """The cells that a field's widget takes, out of the room that there is."""
    if field.kind == "choice":
        return min(room, max(map(width, field.names)) + 3)
    if field.kind == "text":
        return room // 3 if width(field.note) else room
    # The cursor takes a cell after the last digit.
    return min(room, max(3, len(field.value) + 1)) if field.kind == "number" else 3

"""A page of fields, one to a row, changed with the arrows, Enter, typing or the mouse."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.geometry import Region
from textual.widgets import Button, Checkbox, OptionList, Select

from bridge.core.errors import GameError
from bridge.present.narration.line import Span

from . import keys
from .canvas import Canvas
from .dialogs import Pick, label_frame
from .fields import CONTROLS, Control, Field, FieldLine, FieldSelect, control_width
from .listing import Item
from .page import Page
from .rows import Row, Text, block, fit, list_row, row, width, wrap

_LONGEST_LABEL = 30


class FormPage(Page):
    """The base of every form: a page with one field to a row, and help for the current one.

    The canvas has the labels and notes, and each field's widget lies over its row.
    """

    BINDINGS = keys.FORM
    HELP_ROWS, WIDEST = 3, 100
    SAVES_A_FILE = False

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading, self.at = heading, 0
        self.window, self.viewport = Vertical(id="window"), Vertical(id="rows")
        self.remarks = Canvas()
        # The fields as they were last drawn, and their widgets by row.
        self.drawn: list[Field] = []
        self.controls: dict[int, Control] = {}

    def fields(self) -> list[Field]:
        """The form's rows. They are made anew for each drawing, so they show the current values."""
        raise NotImplementedError

    def status(self) -> Text:
        """The text on the form's bottom edge."""
        return ""

    def below(self, cells: int, spare: int) -> list[Row]:
        """Rows that stay in sight under the fields. Fields scroll if these exceed `spare`."""
        return []

    def compose(self) -> ComposeResult:
        with self.window:
            with self.viewport:
                yield self.canvas
            yield self.remarks
        yield self.bar

    @property
    def busy(self) -> bool:
        return not all(control.is_mounted for control in self.controls.values())

    @property
    def edited_line(self) -> FieldLine | None:
        """The current row's text box, if it holds typing that has not been taken yet."""
        line = self.controls.get(self.at)
        return line if isinstance(line, FieldLine) and line.edited else None

    @property
    def open_list(self) -> OptionList | None:
        """The drop-down list that is open, if one is."""
        return self.focused if isinstance(self.focused, OptionList) else None

    def listed_keys(self) -> list[Binding]:
        return [keys.CHOOSE, keys.BACK] if self.open_list else super().listed_keys()

    def labels(self) -> dict[str, str]:
        if self.edited_line:
            return {"list.choose": "OK", "page.back": "Cancel"}
        field = self.drawn[self.at]
        typed = field.kind in ("number", "text") and not field.enter
        return {
            "form.more": "Change" if field.step else "",
            "list.choose": "OK" if typed else "Choose",
        }

    def draw(self, cells: int, height: int) -> None:
        wide = self.window.styles.width = min(cells, self.WIDEST)
        self._match_controls(self.fields())
        free = height - self.HELP_ROWS - 4
        below = self.below(wide - 4, free - len(self.drawn))
        self.viewport.styles.height = min(len(self.drawn), free - len(below))
        labelled = [f.label for f in self.drawn if f.put or width(f.note)]
        labels = min(_LONGEST_LABEL, max(map(width, labelled), default=0))
        self.canvas.show([self._row(at, labels, wide - 4) for at in range(len(self.drawn))])
        help = wrap(Span(self.drawn[self.at].help, "dim"), wide - 4)
        self.remarks.show([row(""), *block(help, wide - 4, self.HELP_ROWS), *below])
        label_frame(self.window, self.heading, self.status())
        self.bar.show([*self.notice_rows(), self.key_bar()])

    def _match_controls(self, fields: list[Field]) -> None:
        """Give each field a widget with its value, keeping the widgets of rows that keep their
        shape.
        """
        old, self.drawn = [*map(_shape, self.drawn)], fields
        for at in list(self.controls):
            if at >= len(fields) or _shape(fields[at]) != old[at]:
                self.controls.pop(at).remove()
        for at, field in enumerate(fields):
            control = self.controls.get(at)
            if control is None and field.kind in CONTROLS:
                self.controls[at] = CONTROLS[field.kind](field)
                self.viewport.mount(self.controls[at])
            elif isinstance(control, FieldLine) and control.stored != field.value:
                control.reset(field.value)
            elif isinstance(control, Select | Checkbox) and control.is_mounted:
                control.value = field.value
        self.at = min((at for at in self.controls if at >= self.at), default=max(self.controls))
        if self.focused is None or old != [*map(_shape, fields)]:
            self.set_focus(self.controls[self.at], scroll_visible=False)

    def _row(self, at: int, labels: int, cells: int) -> Row:
        """Draw a row, and put its widget in place."""
        field = self.drawn[at]
        if field.kind == "heading":
            return row(Span(field.label, "accent"), "  ", field.note)
        left, right = row(fit(field.label, labels), "  "), row("  ", field.note)
        line = self.controls[at]
        typed = field._replace(value=line.value) if isinstance(line, FieldLine) else field
        x, size = width(left) + 2, control_width(typed, cells - labels - 8)
        if field.kind == "button":
            x, size = 2, labels if width(field.note) else min(width(field.label), cells - 2)
            left = []
        elif field.step and field.kind in ("number", "text"):
            left.append(Span("‹ ", "key", f"step(-1, {at})"))
            right.insert(0, Span(" ›", "key", f"step(1, {at})"))
            x += 2
        styles = self.controls[at].styles
        styles.offset, styles.width = (x, at), size
        return list_row(row(left, " " * size, right), cells, at == self.at, f"choose({at})")

    def store_typing(self) -> Field:
        """Pass what has been typed to the current field, and return that field as it then is.

        A text that is refused stays in its box, to be corrected.
        """
        if (line := self.edited_line) and (put := self.drawn[self.at].put):
            put(line.value.strip())
            line.reset(line.value)
            self.repaint()
        return self.drawn[self.at]

    def go_to(self, at: int | None) -> Field:
        """Store any typing, move to row `at` if it is given, and return the current field."""
        if at is not None:
            self.set_focus(self.controls[self.at], scroll_visible=False)
            rows = len(self.drawn)
            self.store_typing()
            # The text may have added a row, as a crew's new Value does.
            self.at = at + len(self.drawn) - rows if at > self.at else at
            self.set_focus(self.controls[self.at], scroll_visible=False)
            self.viewport.scroll_to_region(Region(0, at - 1, 1, 3), immediate=True, animate=False)
        return self.store_typing()

    def _row_of(self, widget: object) -> int | None:
        """The row whose widget this is, or None."""
        return next((at for at, control in self.controls.items() if control is widget), None)

    @contextmanager
    def taking_input(self) -> Iterator[None]:
        """Hold back drawing during an input, or the widgets would be drawn a frame before their
        rows.
        """
        size = self.app.size
        with self.app.batch_update():
            yield
        # Textual drops the frame of a screen that is shown or resized during a batch.
        if not self.is_active or size != self.app.size:
            self.app.screen.refresh()
        self.check_idle()

    def after_input(self) -> None:
        """Move to the row whose widget a click has focused."""
        chain = self.focused.ancestors_with_self if self.focused else []
        for at in {at for at in map(self._row_of, chain) if at is not None} - {self.at}:
            with self.shell.refusals():
                self._go_to_open_list(at) if self.open_list else self.go_to(at)

    def _go_to_open_list(self, at: int) -> None:
        """Go to the row whose list a click has opened. `go_to` would close it again."""
        try:
            self.store_typing()
        except GameError:
            self.set_focus(self.controls[self.at], scroll_visible=False)
            raise
        if self.open_list:
            self.at = at

    def on_button_pressed(self, event: Button.Pressed) -> None:
        """Choose the row whose button was clicked."""
        with self.shell.refusals():
            self.action_choose(self._row_of(event.control))

    def on_select_changed(self, event: Select.Changed | Checkbox.Changed) -> None:
        """Pass a list's or a tick box's new value to its field."""
        at = self._row_of(event.control)
        if at is not None and event.control.value != self.drawn[at].value:
            with self.shell.refusals():
                if put := self.go_to(at).put:
                    put(event.value)

    on_checkbox_changed = on_select_changed

    def on_field_select_search_wanted(self, event: FieldSelect.SearchWanted) -> None:
        """Open a long list of choices in a window that can be searched."""
        with self.shell.refusals():
            field = self.go_to(self._row_of(event.select))
            if put := field.put:
                items = [Item(name, partial(put, at)) for at, name in enumerate(field.names)]
                self.app.push_screen(Pick(field.label.strip(), items, at=field.value, search=True))

    def action_move(self, step: int) -> None:
        """Store any typing, and go to the next row or the one before."""
        self.store_typing()
        usable = sorted(self.controls)
        self.go_to(usable[(usable.index(self.at) + step) % len(usable)])

    def action_leap(self, pages: int) -> None:
        """Move up or down by so many pages."""
        wanted = self.at + pages * self.viewport.size.height
        self.go_to(min(self.controls, key=lambda at: abs(at - wanted)))

    def action_step(self, step: int, at: int | None = None) -> None:
        """Change a row's value by one step, as the left and right arrows do."""
        if change := self.go_to(at).step:
            change(step)

    def action_choose(self, at: int | None = None) -> None:
        """Do what Enter does on a row: press it, open its list, tick it or take its typing."""
        was_typing = at is None and self.edited_line
        field, control = self.go_to(at), self.controls[self.at]
        if opened := self.open_list:
            opened.action_select()
        elif field.enter and not was_typing:
            field.enter()
        elif isinstance(control, FieldSelect) and len(field.names) > 2:
            control.action_show_overlay()
        elif field.step and not isinstance(control, FieldLine):
            field.step(1)

    def action_close(self) -> None:
        """Drop any typing, or else close an open list, or else leave the form."""
        if line := self.edited_line:
            line.reset(line.stored)
        elif self.open_list:
            self.go_to(self.at)
        else:
            self.leave()

    def action_save(self) -> None:
        """Write the form's file, if it `SAVES_A_FILE`."""

    def leave(self) -> None:
        """Close the form. A subclass may ask about unsaved changes first."""
        self.dismiss()


def _shape(field: Field) -> object:
    """What must stay the same about a field for its widget to be kept."""
    return field.kind, field.names, field.label if field.kind == "button" else bool(field.step)

"""A form for one part of something larger, such as a ship's weapon."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar, cast

from attrs import evolve
from textual.binding import Binding

from . import keys
from .dialogs import Pick
from .fields import Field, button
from .form import FormPage
from .listing import Item

T = TypeVar("T")


class PartForm(FormPage, Generic[T]):
    """A form for one part of something larger, which hands each change to `put` at once.

    Called with nothing, `put` removes the part.
    """

    BINDINGS = keys.EDITOR

    def __init__(self, heading: str, part: T, put: Callable[..., object]) -> None:
        super().__init__(heading)
        self.part, self.put = part, put
        # Set while the part has only just been added: how it began, and what takes it out again.
        self._as_added: tuple[T, Callable[[], object]] | None = None

    def as_new(self, take_back: Callable[[], object] | None = None) -> Self:
        """Mark the part as just added, so that going back does not leave it there unasked."""
        self._as_added = self.part, take_back or self.put
        return self

    def _forms(self) -> list[FormPage]:
        """This form, and those that it was opened from."""
        return [page for page in self.app.screen_stack if isinstance(page, FormPage)]

    def live_bindings(self) -> list[Binding]:
        can_save = any(form.SAVES_A_FILE for form in self._forms())
        return [each for each in super().live_bindings() if can_save or each.action != "save"]

    def action_save(self) -> None:
        """Save the file that this part belongs to."""
        self.store_typing()
        (editor,) = [form for form in self._forms() if form.SAVES_A_FILE]
        editor.action_save()
        self.notice = editor.notice
        for form in self._forms():
            if isinstance(form, PartForm):
                form._as_added = None

    def leave(self) -> None:
        """Close the form. A part that was just added is dropped if untouched, and else asked
        about.
        """
        if self._as_added is None:
            self.dismiss()
            return
        untouched, take_back = self._as_added

        def discard() -> None:
            take_back()
            self.dismiss()

        if self.part == untouched:
            discard()
        else:
            choices = [Item("Keep it", self.dismiss), Item("Discard it", discard)]
            self.app.push_screen(Pick(self.heading, choices, ["It has only just been added."]))

    def replace(self, part: T) -> None:
        """Make this the form's part, and hand it on."""
        self.put(part)
        self.part = part

    def change(self, **changes: Any) -> None:
        """Change some fields of the part, and hand it on."""
        self.replace(evolve(cast(Any, self.part), **changes))

    def setter(self, name: str) -> Callable[[Any], None]:
        """A function that sets one field of the part."""
        return lambda value: self.change(**{name: value})

    def done_or_remove(self, what: str) -> list[Field]:
        """The form's last two buttons: Done, and one that removes the part."""

        def remove() -> None:
            self.put()
            self.dismiss()

        return [button("Done", self.dismiss), button(f"Remove this {what}", remove)]

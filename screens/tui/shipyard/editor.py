"""What the ship form and the crew form share: saving, and leaving without losing anything."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic

from attrs import evolve

from bridge.content import user_folder
from bridge.content.drafts import Draft, S, as_user_copy, files_that_need
from bridge.core import limits
from bridge.present.narration.line import Span, listed

from ..kit import keys
from ..kit.dialogs import Ask, Confirm, Pick
from ..kit.fields import Field, button, text
from ..kit.form import FormPage
from ..kit.listing import Item
from ..kit.page import Page
from ..setup.page import BattleSetUp

_COPY = " (copy)"


def copy_of(spec: S) -> Draft[S]:
    """An unsaved copy of a ship class or a crew, with "(copy)" after its name."""
    return Draft(
        evolve(as_user_copy(spec), name=spec.name[: limits.NAME - len(_COPY)].rstrip() + _COPY)
    )


def fight_with(page: Page, kind: str, key: str) -> None:
    """Open the set-up for a skirmish in which the players have this ship class or crew."""
    set_up = BattleSetUp(page.shell.settings)
    set_up.skirmish_with(kind, key)
    page.app.push_screen(set_up)


def confirm_delete(page: Page, path: Path, then: Callable[[str], object]) -> None:
    """Ask, and delete one of the user's ships or crews. `then` is given the news."""
    users = [each.name for each in files_that_need(path)]
    warning = f" Without it {listed(users)} cannot be read." if users else ""

    def delete() -> None:
        then(f"{path.name} is deleted; a copy is kept as {user_folder.delete(path).name}")

    page.app.push_screen(Confirm(f"Delete {path.name}?{warning}", "Delete it", delete))


def name_field(label: str, now: str, put: Callable[[str], object], help: str) -> Field:
    """A row for a text that cannot be left empty."""
    what = f"the {label.strip().lower()}"
    return text(label, now, lambda typed: put(limits.checked_text(typed, what)), help)


class Editor(FormPage, Generic[S]):
    """The base of the forms that edit a ship's or a crew's file, and ask before losing changes."""

    BINDINGS = keys.EDITOR
    SAVES_A_FILE = True

    def __init__(self, draft: Draft[S]) -> None:
        super().__init__(draft.kind.title())
        self.draft: Draft[S] = draft

    @property
    def has_unsaved_work(self) -> bool:
        forms = (page for page in self.app.screen_stack if isinstance(page, FormPage))
        return self.draft.changed or any(form.edited_line for form in forms)

    def change(self, **changes: Any) -> None:
        """Change some fields of the draft."""
        self.draft.spec = evolve(self.draft.spec, **changes)

    def prose(self, label: str, key: str, help: str) -> Field:
        """A row for one of the draft's longer texts, which may be empty."""
        now = " ".join(getattr(self.draft.spec, key).split())

        def put(typed: str) -> None:
            # Looking at a text must not cost it its line breaks.
            if typed != now:
                self.change(**{key: typed and limits.checked_text(typed, "the text", limits.PROSE)})

        return text(label, now, put, help)

    def buttons(self) -> list[Field]:
        """The form's last rows: the ways to save, and to delete."""
        folder = limits.printable(str(user_folder.folder(self.draft.kind)))
        return [
            button("Save", self.action_save, help=f"In {folder}"),
            button("Save as a new file", self._save_as, help="Under an id that you choose."),
            button("Save and fight with it", self._fight, help="Sets up a skirmish."),
            *([button(f"Delete this {self.draft.kind}", self._delete)] if self.draft.path else []),
        ]

    def status(self) -> Span:
        draft = self.draft
        if draft.path is None:
            return Span("not saved yet", "warn")
        if draft.changed:
            return Span(f"{draft.path.name}: unsaved changes", "warn")
        return Span(f"{draft.path.name}: saved", "good")

    def action_save(self) -> None:
        self.store_typing()
        self.draft.save()
        self._saved()

    def _saved(self) -> None:
        """Say where the file has been saved."""
        self.show_news(f"saved as {self.draft.path}")

    def _save_as(self) -> None:
        """Ask for an id, and save the draft as a new file."""
        question = "Its id: the name of the file, and how a scenario asks for it."
        ask = Ask(
            "Save as", question, self.draft.save_as, lambda _: self._saved(), self.draft.free_id()
        )
        self.app.push_screen(ask)

    def _fight(self) -> None:
        """Save the draft, and set up a skirmish with it."""
        if self.draft.changed or not self.draft.path:
            self.draft.save()
        assert self.draft.path
        fight_with(self, self.draft.kind, self.draft.path.stem)

    def _delete(self) -> None:
        """Ask, and then delete the file and close the form."""

        def deleted(news: str) -> None:
            self.draft.path = None
            self.show_news(news)
            self.dismiss()

        assert self.draft.path
        confirm_delete(self, self.draft.path, deleted)

    def _save_and_leave(self) -> None:
        self.action_save()
        self.dismiss()

    def leave(self) -> None:
        """Close the form, after asking whether to save any changes."""
        if not self.draft.changed:
            self.dismiss()
            return
        choices = [
            Item("Save and leave", self._save_and_leave),
            Item("Keep editing", lambda: None),
            Item("Leave without saving", self.dismiss),
        ]
        question = f"{self.draft.spec.name} has changes that are not saved."
        self.app.push_screen(Pick("Unsaved changes", choices, [question]))

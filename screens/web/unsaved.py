"""Finding the typed text and the half-made set-ups that closing a tab would lose."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from textual.screen import Screen

from ..tui.kit.dialogs import Dialog, Reader
from ..tui.kit.form import FormPage
from ..tui.kit.text_line import TextLine
from ..tui.play.page import ScenePage
from ..tui.setup.preferences import SettingsForm
from ..tui.shipyard.editor import Editor


class UnsavedInput:
    """Compares each open form and window with what it held when it was first seen.

    A change counts until the last form, or the last window, has closed: one sub-form's changes
    go to the form below it, and one question's reply waits for the next question's.
    """

    def __init__(self) -> None:
        self._first_seen = WeakKeyDictionary[Screen[Any], object]()
        self._in_a_form = self._in_a_window = False

    def exists(self, pages: Sequence[Screen[Any]]) -> bool:
        """Whether any of these pages holds something typed or chosen that is not saved."""
        forms = [page for page in pages if isinstance(page, FormPage)]
        windows = [p for p in pages if isinstance(p, Dialog) and not isinstance(p, Reader)]
        # These two save for themselves, or know when they have not.
        set_ups = [] if forms and isinstance(forms[0], Editor | SettingsForm) else forms
        changed_forms = [self._has_changed(form, _values(form)) for form in set_ups]
        changed_windows = [self._has_changed(window, _texts(window)) for window in windows]
        self._in_a_form = bool(set_ups) and (self._in_a_form or any(changed_forms))
        self._in_a_window = bool(windows) and (self._in_a_window or any(changed_windows))
        dice = (page.dice_entry for page in pages if isinstance(page, ScenePage))
        return (
            self._in_a_form
            or self._in_a_window
            or any(form.edited_line for form in forms)
            or any(entry and any(entry.texts) for entry in dice)
        )

    def _has_changed(self, page: Screen[Any], contents: Sequence[object]) -> bool:
        """Whether a page's contents differ from what they were when it was first seen."""
        # A page that has yet to be drawn has no contents.
        return bool(contents) and self._first_seen.setdefault(page, contents) != contents


def _values(form: FormPage) -> list[object]:
    """The values in a form. For a button that is its note, which shows what was chosen behind
    it.
    """
    return [(f.label, f.note if f.kind == "button" else f.value) for f in form.drawn]


def _texts(window: Dialog) -> list[str]:
    """The contents of a window's text boxes."""
    return [line.value for line in window.query(TextLine)]

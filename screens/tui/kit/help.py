"""The rules in a window, opened at the section on the thing in focus."""

from functools import partial

from textual.containers import VerticalScroll
from textual.widgets import Markdown

from bridge.present import manual
from bridge.present.narration.line import Span

from . import keys
from .dialogs import Pick, Reader
from .listing import Item
from .rows import Row, block, wrap
from .text_line import TextLine

_MEANING_ROWS = 3
_KEY = "\n\n*† marks what Eight Bells adds to its designers' rules.*"


class Glossary(Pick):
    """The glossary's terms, which typing narrows, over the meaning of the highlighted one."""

    def __init__(self) -> None:
        super().__init__("Glossary", [Item(term, list) for term in manual.glossary()], search=True)

    def labels(self) -> dict[str, str]:
        return {"list.choose": "", "page.back": "Close"}

    def on_input_changed(self, event: TextLine.Changed) -> None:
        """Put first the terms that begin with what has been typed."""
        event.prevent_default()
        super().on_input_changed(event)
        typed = event.value.strip().casefold()
        self.found = sorted(self.found, key=lambda i: not str(i.label).casefold().startswith(typed))

    def feedback(self, cells: int) -> list[Row]:
        term = str(self.found[self.at].label) if self.found else ""
        meaning = wrap(Span(manual.glossary().get(term, "")), cells)
        return block([[], *meaning], cells, _MEANING_ROWS + 1)


class Help(Reader):
    """A window with one section of the manual, from which the others and the glossary are
    reached.
    """

    BINDINGS = keys.HELP

    def __init__(self, section: int = 0) -> None:
        heading, text = manual.sections()[section]
        super().__init__(heading, ())
        self.section = section
        # The first section explains the dagger itself.
        key = _KEY if section and "†" in heading + text else ""
        self.body = VerticalScroll(Markdown(text + key, open_links=False), can_focus=False)

    def fit_parts(self, cells: int, height: int) -> None:
        self.body.styles.max_height = height

    def action_turn(self, step: int) -> None:
        """Show the section that is so many places after this one."""
        self.app.switch_screen(Help((self.section + step) % len(manual.sections())))

    def action_contents(self) -> None:
        """Open the list of the manual's sections."""
        titles = enumerate((title for title, _ in manual.sections()), -self.section)
        items = [Item(title, partial(self.action_turn, step)) for step, title in titles]
        self.app.push_screen(Pick("Contents", items, at=self.section))

    def action_glossary(self) -> None:
        """Open the glossary."""
        self.app.push_screen(Glossary())

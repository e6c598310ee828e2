"""The rules in a window, opened at the section on the thing in focus."""

from functools import partial

from textual.containers import VerticalScroll
from textual.widgets import Markdown

from bridge.present import manual

from . import keys
from .dialogs import Pick, Reader
from .listing import Item

_KEY = "\n\n*† marks what Eight Bells adds to its designers' rules.*"


class Help(Reader):
    BINDINGS = keys.HELP

    def __init__(self, section: int = 0) -> None:
        heading, text = manual.sections()[section]
        super().__init__(heading, ())
        self.section = section
        self.body = VerticalScroll(Markdown(text + _KEY, open_links=False), can_focus=False)

    def fit_parts(self, cells: int, height: int) -> None:
        self.body.styles.max_height = height

    def action_turn(self, step: int) -> None:
        self.app.switch_screen(Help((self.section + step) % len(manual.sections())))

    def action_contents(self) -> None:
        titles = enumerate((title for title, _ in manual.sections()), -self.section)
        items = [Item(title, partial(self.action_turn, step)) for step, title in titles]
        self.app.push_screen(Pick("Contents", items, at=self.section))

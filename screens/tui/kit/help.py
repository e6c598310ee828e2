"""The rules in a window, opened at the section on the thing in focus."""

import io
from functools import cache, partial

from rich.console import Console
from rich.markdown import Markdown
from rich.style import Style

from bridge.present import manual
from bridge.present.narration.line import Span

from .dialogs import Choice, Pick, Reader
from .page import Key
from .rows import Row, row


def _tone(style: Style | None) -> str:
    return "" if style is None else "accent" if style.color else "strong" if style.bold else ""


@cache
def _rendered(section: int, cells: int) -> list[Row]:
    console = Console(width=cells, file=io.StringIO())
    lines = console.render_lines(Markdown(manual.sections()[section][1], hyperlinks=False))
    rows = [[Span(s.text.replace("•", "·"), _tone(s.style)) for s in line] for line in lines]
    return [
        *rows,
        row(""),
        row(Span("† marks what Eight Bells adds to its designers' rules.", "dim")),
    ]


class Help(Reader):
    def __init__(self, section: int = 0) -> None:
        super().__init__("", ())
        self.action_section(section)

    def keys(self) -> list[Key]:
        return [
            Key("left", f"section({self.section - 1})", "Previous"),
            Key("right tab", f"section({self.section + 1})", "Next"),
            Key("c", "contents", "Contents"),
            *super().keys(),
            Key("question_mark", "close"),
        ]

    def lines(self, cells: int) -> list[Row]:
        return _rendered(self.section, cells)

    def action_section(self, section: int) -> None:
        self.section, self.top = section % len(manual.sections()), 0
        self.heading = manual.sections()[self.section][0]

    def action_contents(self) -> None:
        titles = enumerate(title for title, _ in manual.sections())
        choices = [Choice(title, partial(self.action_section, at)) for at, title in titles]
        self.bells.open(Pick("Contents", choices, at=self.section))

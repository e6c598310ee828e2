"""The game's drawing characters, turned into ASCII on their way to the terminal."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    "+": "╭╮╰╯┌┐└┘┼┬┴├┤✓✦†",
    "-": "─╌–·┄",
    "|": "│┊▏▎▍▕",
    "=": "━═≡▒",
    "#": "■█▓▐▌▛▜▙▟▚▞▇▆▅▉▊▋",
    ".": "□▗▖◇",
    "o": "○",
    "'": "▝▘",
    '"': "▀▔",
    "_": "▄▁▂▃",
    ":": "░",
    "*": "◆●✶•▪‣⭑◦",
    ">": "▶▸›→»▷",
    "<": "◀‹←«◁",
    "^": "↑▲",
    "v": "↓▼",
    "~": "…╍",
    "x": "✗×╳",
    "/": "╱",
    "\\": "╲",
}
_TABLE = {ord(glyph): plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}


class AsciiFilter(LineFilter):
    """A filter that replaces drawing characters with ASCII. Names stay in their own script."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_TABLE), style) for text, style, _ in segments]

"""Laying out rows of spans by terminal cells, so that wide scripts keep the columns straight."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import TypeVar

from rich.cells import cell_len, chop_cells
from rich.segment import Segment

from bridge.present.narration.line import Span

T = TypeVar("T")
Row = list[Span]
Text = str | Span | Sequence[Span]
DOT = Span(" · ", "dim")
# A repaint measures thousands of spans, nearly all of them the same as last time.
_cells, _text_of = lru_cache(maxsize=4096)(cell_len), attrgetter("text")


def row(*pieces: Text) -> Row:
    """Strings, spans and rows joined into one row."""
    spans: Row = []
    for piece in pieces:
        if isinstance(piece, str):
            spans.append(Span(piece))
        elif isinstance(piece, Span):
            spans.append(piece)
        else:
            spans += piece
    return spans


def width(text: Text) -> int:
    """The terminal cells that a text takes."""
    if isinstance(text, str):
        return _cells(text)
    return _cells(text.text) if isinstance(text, Span) else sum(map(_cells, map(_text_of, text)))


def joined(pieces: Iterable[Text], between: Text = "  ") -> Row:
    """The pieces that are not empty, in one row, with a separator between them."""
    spans: Row = []
    for piece in pieces:
        if width(piece):
            spans += row(between, piece) if spans else row(piece)
    return spans


def with_tone(text: Text, tone: str) -> Row:
    """A text with a tone added to each of its spans."""
    return [span._replace(tone=f"{span.tone} {tone}".strip()) for span in row(text)]


def clickable(text: Text, action: str) -> Row:
    """A text that runs an action when it is clicked. Parts that have their own action keep it."""
    return [Span(words, tone, own or action) for words, tone, own in row(text)]


def split(text: Text, at: int) -> tuple[Row, Row]:
    """A text cut in two at a cell. A wide character that is cut leaves a space on either side."""
    spans = row(text)
    for index, (words, tone, action) in enumerate(spans):
        size = _cells(words)
        if at < size:
            left, right = Segment(words).split_cells(max(0, at))
            return (
                [*spans[:index], Span(left.text, tone, action)],
                [Span(right.text, tone, action), *spans[index + 1 :]],
            )
        at -= size
    return spans, []


def clip(text: Text, cells: int) -> Row:
    """A text shortened to fit, with an ellipsis if anything was cut."""
    if width(text) <= cells:
        return row(text)
    kept = split(text, cells - 1)[0]
    return [*kept, kept[-1]._replace(text="…")] if cells > 0 else []


def fit(text: Text, cells: int, align: str = "left") -> Row:
    """A text clipped or padded to exactly this width."""
    if (spare := cells - width(text)) < 0:
        text = clip(text, cells)
        spare = cells - width(text)
    left = 0 if align == "left" else spare // 2 if align == "centre" else spare
    spans = row(" " * left, text) if left > 0 else row(text)
    return [*spans, Span(" " * (spare - left))] if spare > left else spans


def spread(left: Text, right: Text, cells: int) -> Row:
    """A row of this width with one text at each end. The left one is clipped first."""
    right = clip(right, cells)
    room = cells - width(right)
    return row(fit(clip(left, room - bool(width(right))), room), right)


def first_that_fits(cells: int, *texts: Text) -> Row:
    """The first of some texts that fits this width, or else the last one clipped."""
    return next((row(text) for text in texts if width(text) <= cells), clip(texts[-1], cells))


def overlay(base: Row, x: int, text: Text) -> Row:
    """A row with a text drawn over it from cell `x`. Its width does not change."""
    piece = split(split(text, -x)[1] if x < 0 else text, width(base) - max(0, x))[0]
    x = max(0, x)
    return row(split(base, x)[0], piece, split(base, x + width(piece))[1])


def wrap(text: Text, cells: int, indent: int = 0) -> list[Row]:
    """A text broken between words into rows of this width, with those after the first indented."""
    if width(text) <= cells:
        return [row(text)]
    rows: list[Row] = [[]]
    used = 0
    for word in _words(row(text), max(2, cells - indent)):
        size, blank = width(word), word[0].text.isspace()
        if used + size > cells and used:
            if blank:
                used = cells
                continue
            rows.append([Span(" " * indent)])
            used = indent
        rows[-1] += word
        used += size
    return rows


def _words(spans: Row, longest: int) -> list[Row]:
    """A row split into words and gaps. A word may cross spans, and is chopped if it is too long."""
    words: list[Row] = []
    for span in spans:
        for token in re.findall(r"\s+|\S+", span.text):
            for piece in chop_cells(token, longest) if cell_len(token) > longest else (token,):
                glued = words and not piece.isspace() and not words[-1][0].text.isspace()
                if glued and width(words[-1]) + cell_len(piece) <= longest:
                    words[-1].append(span._replace(text=piece))
                else:
                    words.append([span._replace(text=piece)])
    return words


def paragraphs(texts: Iterable[Text], cells: int, indent: int = 0) -> list[Row]:
    """Texts wrapped to a width. A line break in a plain string starts a new paragraph."""
    parts = (
        each for text in texts for each in (text.split("\n") if isinstance(text, str) else [text])
    )
    return [line for part in parts for line in wrap(part, cells, indent)]


def block(rows: Sequence[Text], cells: int, height: int) -> list[Row]:
    """Rows padded or cut to exactly this width and height."""
    return [fit(rows[y] if y < len(rows) else "", cells) for y in range(height)]


def beside(*blocks: Sequence[Row]) -> list[Row]:
    """Blocks of the same height, side by side."""
    return [row(*pieces) for pieces in zip(*blocks, strict=True)]


def box_edge(
    corners: str, cells: int, left: Text = "", right: Text = "", tone: str = "frame"
) -> Row:
    """The top or bottom of a box, with a label at either end."""
    end = row(" ", clip(right, cells - 5), " ") if width(right) else []
    room = cells - 4 - width(end)
    start = row(" ", clip(left, room), " ") if width(left) and room > 0 else []
    rule = "─" * (cells - 2 - width(start) - width(end))
    return row(Span(corners[0], tone), start, Span(rule, tone), end, Span(corners[1], tone))


def box(
    rows: Sequence[Text],
    cells: int,
    height: int,
    title: Text = "",
    *,
    right: Text = "",
    foot: Text = "",
    foot_right: Text = "",
    tone: str = "frame",
) -> list[Row]:
    """Rows in a frame, with labels on its edges.

    They get `cells` - 4 columns and `height` - 2 lines.
    """
    inside = block(rows, cells - 4, height - 2)
    return [
        box_edge("╭╮", cells, title, right, tone),
        *(row(Span("│ ", tone), line, Span(" │", tone)) for line in inside),
        box_edge("╰╯", cells, foot, foot_right, tone),
    ]


def visible_range(length: int, selected: int, room: int) -> range:
    """The indexes of a list to show in `room` lines, so that the selected one is among them."""
    first = max(0, min(selected - room // 2, length - room))
    return range(first, min(length, first + room))


def more_marks(shown: range, length: int, up: str, down: str) -> Row:
    """Clickable notes such as "↓ 3 more", for the items above and below those that are shown."""
    hidden = ("↑", shown.start, up), ("↓", length - shown.stop, down)
    return joined(Span(f"{arrow} {n} more", "key", action) for arrow, n, action in hidden if n)


def list_row(text: Text, cells: int, selected: bool, action: str) -> Row:
    """A list's clickable row. The selected one has a mark as well as a colour."""
    line = fit(row("▸ " if selected else "  ", text), cells)
    return clickable(with_tone(line, "picked") if selected else line, action)


def entry_rows(label: Text, aside: Text, cells: int) -> list[Row]:
    """A label and the words at its right, with nothing cut off: on one row, or else on several."""
    if width(label) + bool(width(aside)) + width(aside) <= cells:
        return [spread(label, aside, cells)]
    under = wrap(aside, cells) if width(aside) else []
    return [*wrap(label, cells), *(fit(line, cells, "right") for line in under)]


def selected_rows(lines: Sequence[Text], cells: int, action: str) -> list[Row]:
    """A list's selected entry, which may take several rows."""
    more = (with_tone(fit(row("  ", line), cells), "picked") for line in lines[1:])
    return [list_row(lines[0], cells, True, action), *(clickable(line, action) for line in more)]


def spinner(value: Text, less: str, more: str) -> Row:
    """A value between two arrows, which run the actions `less` and `more` when clicked."""
    return row(Span("‹ ", "key", less), clickable(value, more), Span(" ›", "key", more))


def next_in_cycle(choices: Sequence[T], current: T, step: int) -> T:
    """The choice that is `step` places after the current one, going round at either end."""
    at = choices.index(current) if current in choices else -step
    return choices[(at + step) % len(choices)]

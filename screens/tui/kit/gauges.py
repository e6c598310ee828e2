"""Boxes, pips and dice. Filled and empty differ in shape, so none of it needs colour."""

from bridge.core.dice import Rolled
from bridge.present.narration.line import Span, faces

from .rows import Row, first_that_fits, row

_GROUP = 5


def health_tone(left: int, most: int) -> str:
    """The colour for a figure that has `left` of its `most`: good, a warning, or bad."""
    return "good" if 2 * left > most else "warn" if 4 * left > most else "bad"


def boxes(left: int, most: int, cells: int, tone: str) -> Row:
    """A row of filled and empty boxes.

    They are grouped in fives if there is room, and become a bar if there is none for a box each.
    """

    def drawn(marks: str) -> Row:
        filled = marks.rfind("■") + 1
        return row(Span(marks[:filled], tone), Span(marks[filled:], "dim"))

    marks = "■" * left + "□" * (most - left)
    grouped = " ".join(marks[at : at + _GROUP] for at in range(0, most, _GROUP))
    share = -(-left * cells // max(1, most))
    bar = "■" * share + "□" * (cells - share)
    return first_that_fits(cells, drawn(grouped), drawn(marks), drawn(bar))


def pips(left: int, most: int, shapes: str, tone: str, cells: int = 8) -> Row:
    """A row of filled and empty marks in two `shapes`, or a number if they would not fit."""
    if max(left, most) > cells or not max(left, most):
        return row(Span(str(left), tone if left else "dim"))
    return row(Span(shapes[0] * left, tone), Span(shapes[1] * (most - left), "dim"))


def dice_row(rolled: Rolled) -> Row:
    """A roll's faces, with successes lit, and each extra die joined to its ten by a plus."""

    def die(face: Span) -> Span:
        tone = face.tone if face.tone == "dim" else f"{face.tone} reverse"
        return face._replace(text=f"[{face.text}]", tone=tone)

    return [die(span) if span.text.isdigit() else span for span in faces(rolled)]

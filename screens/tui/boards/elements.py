"""Drawing each kind of element that a board's panel can hold."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, assert_never

from bridge.present.board import (
    Checklist,
    ChecklistItem,
    Definitions,
    Element,
    Fact,
    Figures,
    Gauge,
    Meter,
    Paragraph,
    Reading,
    Roster,
    SceneText,
    Throws,
    TourChart,
    TugOfWar,
)
from bridge.present.narration.line import Span
from bridge.present.scenes.stage import StageView

from ..kit.gauges import boxes, health_tone, pips
from ..kit.rows import (
    Row,
    Text,
    beside,
    block,
    clip,
    fit,
    joined,
    paragraphs,
    row,
    split,
    spread,
    width,
    wrap,
)
from .chart import chart_rows
from .prose import illustrated

# The widths, in cells, from which a panel has room for dice with their labels, for longer gauges,
# and for a picture beside a list.
_WIDE, _VERY_WIDE, _WIDE_ENOUGH_FOR_A_PICTURE = 40, 60, 96
_MOST_PIPS, _LONGEST_NAME, _MOST_COLUMNS = 9, 18, 3
_MARKS = {"ready": "● ", "used": "✓ ", "unavailable": "  ", "challenged": "✗ "}


class Density(IntEnum):
    """How tightly a panel is packed. A painter tries these in turn until its rows fit."""

    ROOMY = 0
    # Without notes and minor things.
    COMPACT = 1
    # Without headings too, and with long lines cut short.
    CRAMPED = 2


class Space(NamedTuple):
    """The room that an element is drawn in, with the scene and the offer that is selected."""

    stage: StageView
    cells: int
    rows: int
    density: Density
    selected: int | None


def _tone_of(gauge: Gauge) -> str:
    """Return a gauge's own tone, or else one that says how healthy it is."""
    return gauge.tone or health_tone(gauge.left, gauge.most)


def _boxes(gauge: Gauge, cells: int) -> Row:
    """Draw a gauge as a box for each point, or as a bar if there is no room for so many."""
    return boxes(min(gauge.left, gauge.most), gauge.most, cells, _tone_of(gauge))


def _value(reading: Reading, bar: int) -> Row:
    """Draw a reading without its label. A gauge has `bar` cells for its boxes."""
    if isinstance(reading, Fact):
        return fit(reading.value, max(reading.least_width, width(reading.value)))
    if reading.pips:
        return pips(reading.left, reading.most, reading.pips, _tone_of(reading), _MOST_PIPS)
    return row(fit(_boxes(reading, bar), bar), Span(f"{reading.left:3}", _tone_of(reading)))


def labelled(reading: Reading) -> Row:
    """Draw a reading after its label."""
    return joined((Span(reading.label, "dim"), _value(reading, _MOST_PIPS)), " ")


def _named(name: Span, *, active: bool) -> Row:
    """Draw a name, with a pointer and in bold if it is their turn."""
    if active:
        return row(Span("▸ ", "key"), name._replace(tone=f"strong {name.tone}".strip()))
    return row("  ", name)


def _roster(roster: Roster, space: Space) -> list[Row]:
    """Draw a table whose names take whatever width the readings leave."""
    cells, readings = space.cells, [each.readings for each in roster.rows]
    gauges = [x.most for own in readings for x in own if isinstance(x, Gauge) and not x.pips]
    bar = min(7 if cells < _VERY_WIDE else 12, max(gauges, default=0))
    values = [[_value(reading, bar) for reading in own] for own in readings]
    labels = (filter(None, (x.label for x in column)) for column in zip(*readings, strict=True))
    headings = [row(Span(next(each, ""), "dim")) for each in labels]
    widths = [max(map(width, column)) for column in zip(headings, *values, strict=True)]
    has_columns, gap = len(widths) > 1, "  " if cells >= _VERY_WIDE else " "
    # Gauges all start at the same place, and a lone column keeps to the frame.
    aligns = ["left" if isinstance(x, Gauge) else "centre" for x in readings[0]]
    aligns = aligns if has_columns else ["right"]

    def line(name: Text, columns: Sequence[Row]) -> Row:
        return spread(name, joined(map(fit, columns, widths, aligns), gap), cells)

    has_headings = space.density < Density.CRAMPED and any(map(width, headings))
    rows = [line("", headings)] if has_headings else []
    for each, columns in zip(roster.rows, values, strict=True):
        indented = has_columns or each.active
        rows.append(line(_named(each.name, active=each.active) if indented else each.name, columns))
        if space.density == Density.ROOMY and any(other.notes for other in roster.rows):
            rows.append(row("    " if has_columns else "  ", Span(" · ".join(each.notes), "dim")))
    return rows


def shared_notes(roster: Roster, cells: int) -> Row:
    """Draw as many notes as fit, if every row that has any has the same."""
    distinct = {each.notes for each in roster.rows if each.notes}
    notes = list(distinct.pop()) if len(distinct) == 1 and roster.rows[1:] else []
    while width(", ".join(notes)) > cells:
        notes.pop()
    return row(Span(", ".join(notes), "dim"))


def _meter(meter: Meter, cells: int) -> list[Row]:
    """Draw a meter in one row or, if it has notes, with its gauge and each note in their own."""
    gauge, facts = meter.gauge, joined(map(labelled, meter.facts))
    figure = Span(f" {gauge.left}/{gauge.most}", _tone_of(gauge))
    if meter.notes:
        bar = cells - 2 - len(f" {gauge.most}/{gauge.most}")
        return [
            spread(_named(meter.name, active=meter.active), facts, cells),
            row("  ", fit(_boxes(gauge, bar), bar), figure),
            *(row("  ", note) for note in meter.notes),
        ]
    name = clip(meter.name, _LONGEST_NAME)
    bar = max(4, cells - 3 - width(facts) - width(name) - width(figure))
    return [spread(row(name, " ", _boxes(gauge, bar), figure), facts, cells)]


def _item(item: ChecklistItem, tone: str, cells: int) -> Row:
    """Draw an item of a checklist, with a mark whose shape shows its state."""
    dim = "" if item.state == "ready" else "dim"
    mark = Span(_MARKS[item.state], "warn" if item.state == "challenged" else dim or tone)
    return spread(row(mark, Span(item.name, dim)), Span(item.value, dim or "strong"), cells)


def _checklist(checklist: Checklist, space: Space) -> list[Row]:
    """Draw a checklist in as many columns as fit, to be read downwards. A cramped one has two."""
    items = [x for x in checklist.items if space.density == Density.ROOMY or not x.minor]
    if not items:
        return []
    gap = 3 if space.cells > _WIDE else 2
    for across in range(min(_MOST_COLUMNS, len(items)), 0, -1):
        down = -(-len(items) // across)
        columns = [items[at : at + down] for at in range(0, len(items), down)]
        widths = [max(3 + width(x.name) + width(x.value) for x in each) for each in columns]
        spare = space.cells - sum(widths) - gap * (len(columns) - 1)
        if spare >= 0 or (across == 2 and space.density == Density.CRAMPED):
            break
    if spare < 0:
        widths, spare = [0] * len(columns), spare + sum(widths)
    widths = [each + (spare + at) // len(columns) for at, each in enumerate(widths)]
    drawn = [
        block([_item(item, checklist.tone, wide) for item in column], wide, down)
        for column, wide in zip(columns, widths, strict=True)
    ]
    return [joined(pieces, " " * gap) for pieces in zip(*drawn, strict=True)]


def throw_rows(throws: Throws, cells: int, room: int) -> list[Row]:
    """Draw the dice with their total in one row. Given room, each throw is spelt out above it."""
    if not throws.throws:
        return [row(Span("Has not rolled yet", "dim"))]
    total = row(Span("total ", "dim"), Span(f" {throws.total} ", f"{throws.tone} reverse"))
    dice = joined(([die.value for die in throw] for throw in throws.throws), Span("+", "dim"))
    if (over := width(dice) - (cells - width(total) - 1)) > 0:
        dice = row(Span("…", "dim"), split(dice, over + 1)[1])
    spelt = [joined(map(labelled, throw)) for throw in throws.throws if cells > _WIDE]
    return [*spelt[max(0, len(spelt) - room + 1) :], spread(dice, total, cells)]


def _tug_of_war(tug: TugOfWar, cells: int) -> Row:
    """Draw two bars that grow outwards from a caption in the middle."""
    caption = clip(Span(tug.caption, "title"), cells // 2)
    side = (cells - max(16, width(caption) + 2)) // 2

    def bar(gauge: Gauge) -> Row:
        filled = gauge.left * side // gauge.most
        return row(Span("■" * filled, gauge.tone), Span("·" * (side - filled), "frame"))

    return row(bar(tug.left)[::-1], fit(caption, cells - 2 * side, "centre"), bar(tug.right))


def _definitions(listing: Definitions, space: Space) -> list[Row]:
    """Draw terms and their meanings in two columns, beside the picture if that fits too."""
    indent = min(_LONGEST_NAME, max((width(term) + 2 for term, _ in listing.entries), default=0))
    lines = [row(fit(term, indent - 1), " ", meaning) for term, meaning in listing.entries]
    has_art = space.cells >= _WIDE_ENOUGH_FOR_A_PICTURE and len(listing.picture) <= space.rows
    art = [row(Span(each, "side0")) for each in listing.picture if has_art]
    left = max(map(width, art), default=-2) + 2
    if space.density < Density.CRAMPED:
        lines = paragraphs(lines, space.cells - left, indent)
    tall = max(len(lines), len(art))
    return beside(block(art, left, tall), block(lines, space.cells - left, tall))


def _figures(figures: Figures, space: Space) -> list[Row]:
    """Draw figures side by side over their captions. Too tall, they lose rows below their first."""
    wide = space.cells // len(figures.figures)
    columns = [(*figure.rows, *figure.caption) for figure in figures.figures]
    tall = max(map(len, columns))
    padded = ([*[Span("")] * (tall - len(column)), *column] for column in columns)
    first, *rest = beside(*([fit(span, wide, "centre") for span in each] for each in padded))
    return [first, *rest[max(0, tall - space.rows) :]]


def _paragraph(paragraph: Paragraph, space: Space) -> list[Row]:
    """Draw a paragraph. On a cramped screen it has only one row."""
    if paragraph.minor and space.density > Density.ROOMY:
        return []
    text = row(
        Span(paragraph.label and f"{paragraph.label.capitalize()}: ", "dim"), paragraph.spans
    )
    text = text if width(text) <= space.cells else row(paragraph.spans)
    is_cut = space.density == Density.CRAMPED
    lines = [clip(text, space.cells)] if is_cut else wrap(text, space.cells)
    return [fit(line, space.cells, "centre") for line in lines] if paragraph.centred else lines


def _scene_text(place: SceneText, space: Space) -> list[Row]:
    """Draw the scene's text and what follows it, perhaps beside the scene's picture."""
    texts: list[Text] = [*space.stage.passages, *place.following]
    if not place.with_picture:
        return paragraphs(texts, space.cells)
    lines = illustrated(space.stage.picture, texts, space.cells, space.rows)
    return [fit(line, space.cells, "centre") for line in lines]


def element_rows(element: Element, space: Space) -> list[Row]:
    """Draw any element. It may have more rows than there is room for."""
    match element:
        case Paragraph():
            return _paragraph(element, space)
        case SceneText():
            return _scene_text(element, space)
        case Roster():
            return _roster(element, space)
        case Meter():
            return _meter(element, space.cells)
        case Checklist():
            return _checklist(element, space)
        case Throws():
            is_left_out = not element.throws and space.density == Density.CRAMPED
            return [] if is_left_out else throw_rows(element, space.cells, 1)
        case TugOfWar():
            return [_tug_of_war(element, space.cells)]
        case Definitions():
            return _definitions(element, space)
        case Figures():
            return _figures(element, space)
        case TourChart():
            is_choosing = element.lanes and space.selected is not None
            lane = element.lanes[space.selected or 0] if is_choosing else None
            return chart_rows(element, space.cells, lane)
    assert_never(element)

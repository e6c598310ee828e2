"""Drawing any scene's board in the rows that a terminal has for it.

Sections are given rows in order of priority. Each takes the roomiest density at which all its
panels fit. One that fits at no density is cut short, with a note of the key that shows it all, or
else is left out.
"""

from collections.abc import Sequence

from bridge.present.board import Board, Panel, Roster, Section, Throws, TourChart
from bridge.present.narration.line import Span
from bridge.present.scenes.stage import StageView

from ..kit.rows import Row, beside, block, box, joined, row
from .elements import Density, Space, element_rows, labelled, shared_notes, throw_rows
from .prose import more_key

# With fewer rows than this, a board that has a log shows no notes and no optional sections.
_TALL_BOARD = 16
# A panel is cut to no fewer rows than this, with its frame.
_FEWEST_ROWS = 5
# Every key repaints the same panels, so their drawings are kept. An entry holds its panel, so that
# no other can take its `id`.
_DRAWN: dict[object, tuple[Panel, list[list[Row]]]] = {}
_MOST_KEPT = 100


def _inside(panel: Panel, space: Space) -> Space:
    """Return the part of a panel's space that is within its frame or its margins."""
    if panel.framed:
        return space._replace(cells=space.cells - 4, rows=space.rows - 2)
    return space._replace(cells=space.cells - 2)


def _has_chart(panel: Panel) -> bool:
    """Whether a panel has a tour's chart, which cannot be cut and follows the selected offer."""
    return any(isinstance(element, TourChart) for element in panel.elements)


def _drawn_elements(panel: Panel, space: Space) -> list[list[Row]]:
    """Draw each of a panel's elements that shows anything at this density."""
    selected = space.selected if _has_chart(panel) else None
    key = id(panel), space.cells, space.rows, space.density, selected
    if key not in _DRAWN:
        if len(_DRAWN) >= _MOST_KEPT:
            _DRAWN.clear()
        drawn = (element_rows(element, _inside(panel, space)) for element in panel.elements)
        _DRAWN[key] = panel, [rows for rows in drawn if rows]
    return list(_DRAWN[key][1])


def _rows_needed(panel: Panel, space: Space) -> int:
    """Return how many rows a panel needs at this density, with its frame."""
    return sum(map(len, _drawn_elements(panel, space))) + 2 * panel.framed


def _panel_rows(panel: Panel, space: Space) -> list[Row]:
    """Draw a panel to fill its space, at the first density from `space`'s on at which it fits.

    Spare rows become gaps between its elements. Dice that come last stay at the bottom.
    """
    inside = _inside(panel, space)
    for density in (each for each in Density if each >= space.density):
        parts = _drawn_elements(panel, space._replace(density=density))
        if (spare := inside.rows - sum(map(len, parts))) >= 0:
            break
    dice: list[Row] = []
    last, is_cramped = panel.elements[-1], density == Density.CRAMPED
    if isinstance(last, Throws) and (last.throws or not is_cramped):
        parts.pop()
        dice = throw_rows(last, inside.cells, 1 + max(0, spare - len(parts)))
    gap = [row("")] * (spare >= len(parts) - 1 + bool(dice))
    rows = [line for part in parts for line in (*gap, *part)][len(gap) :]
    rows = block(rows, inside.cells, inside.rows - len(dice)) + dice
    if not panel.framed:
        return block([row(" ", line) for line in rows], space.cells, space.rows)
    foot = joined(map(labelled, panel.foot), " · ")
    if isinstance(last, Roster) and density > Density.ROOMY and not foot:
        foot = shared_notes(last, inside.cells)
    return box(
        rows,
        space.cells,
        space.rows,
        panel.title._replace(text=f"▸ {panel.title.text}") if panel.active else panel.title,
        right=Span(panel.corner, "dim"),
        foot=foot,
        foot_right=more_key("shows it all", is_cramped),
        tone=panel.tone if panel.active else "frame",
    )


def _widths(panels: Sequence[Panel], cells: int) -> list[int]:
    """Share out a row's cells among its panels."""
    total = sum(panel.share for panel in panels)
    widths = [cells * panel.share // total for panel in panels[:-1]]
    return [*widths, cells - sum(widths)]


def _layout(section: Section, space: Space) -> list[tuple[Panel, Space]]:
    """Return each of a section's panels with its own part of the space."""
    if section.by_offer:
        return [(panel, space) for panel in section.panels]
    widths = _widths(section.panels, space.cells)
    return [(p, space._replace(cells=n)) for p, n in zip(section.panels, widths, strict=True)]


def _fitted(section: Section, space: Space) -> Space:
    """Return the rows and the density that a section takes of this space. It may take no rows."""
    for density in (each for each in Density if each >= space.density):
        tried = space._replace(density=density)
        needed = max(_rows_needed(panel, own) for panel, own in _layout(section, tried))
        if needed <= space.rows:
            # Given all the rows, each panel that can avoids being cramped.
            return space if density == Density.CRAMPED else tried._replace(rows=needed)
        if section.optional:
            break
    has_chart = any(map(_has_chart, section.panels))
    can_be_cut = not (section.optional or has_chart) and space.rows >= _FEWEST_ROWS
    return space if can_be_cut else space._replace(rows=0)


def _section_rows(section: Section, space: Space) -> list[Row]:
    """Draw a section's panels side by side, or only the one for the selected offer."""
    panels = _layout(section, space)
    if section.by_offer:
        panels = [panels[space.selected or 0]]
    return beside(*(_panel_rows(panel, own) for panel, own in panels))


def board_rows(
    board: Board, stage: StageView, cells: int, height: int, selected: int | None = None
) -> list[Row]:
    """Draw a board in at most `height` rows. `selected` is the position of the selected offer."""
    is_tall = height >= _TALL_BOARD or not board.has_log
    roomiest = Density.ROOMY if is_tall else Density.COMPACT
    sections = {at: x for at, x in enumerate(board.sections) if is_tall or not x.optional}
    spaces, room = dict[int, Space](), height
    for at in sorted(sections, key=lambda at: sections[at].priority):
        spaces[at] = _fitted(sections[at], Space(stage, cells, room, roomiest, selected))
        room -= spaces[at].rows
    shown = {at: spaces[at] for at in sections if spaces[at].rows}
    for at in [at for at in shown if sections[at].stretches][-1:]:
        shown[at] = Space(stage, cells, shown[at].rows + room, roomiest, selected)
    return [line for at, space in shown.items() for line in _section_rows(sections[at], space)]

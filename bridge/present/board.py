"""A scene's board as data that any front end can draw, whatever the kind of scene.

A `Board` is a stack of sections, a `Section` is a row of panels, and a `Panel` is a titled box of
elements. Each front end has one painter for them: `screens/tui/boards/board.py`, the `board` macro
in `boards.html`, and `board_sentences.py` for plain mode. A new kind of element needs a case in
each of the three, and a tag in `wire.py`.
"""

from typing import Literal, NamedTuple

from attrs import field, frozen

from bridge.tour.menu import TourOverview

from .narration.line import Span

Spans = tuple[Span, ...]
_UNTITLED = Span("")
ItemState = Literal["ready", "used", "unavailable", "challenged"]


@frozen
class Fact:
    """A short value with its label, such as Armour 6. The label is empty if none is needed."""

    label: str
    value: Span
    # In a roster, its column is at least this many characters wide.
    least_width: int = 0

    @property
    def text(self) -> str:
        """The label and the value in words, or "" if it has no value."""
        return f"{self.label} {self.value.text}".strip() if self.value.text else ""


@frozen
class Gauge:
    """How much there is of something, out of how much. With no tone, it is coloured as health."""

    label: str
    left: int
    most: int
    tone: str = ""
    # For a small number: the two characters that stand for one that is there and one that is not.
    pips: str = ""

    @property
    def text(self) -> str:
        """The gauge in words, such as "Health 3 of 7"."""
        return f"{self.label} {self.left} of {self.most}"


Reading = Fact | Gauge


@frozen
class Paragraph:
    """A sentence or two. A `minor` one is left out of a small screen."""

    spans: Spans
    # What it is to the panel's owner, such as "intent". The terminal says so only where that fits.
    label: str = field(default="", kw_only=True)
    centred: bool = field(default=False, kw_only=True)
    minor: bool = field(default=False, kw_only=True)


@frozen
class SceneText:
    """The place for the scene's own text, with any paragraphs that follow it.

    Web pages and plain mode give the text elsewhere, so they show only what follows.
    """

    with_picture: bool = True
    following: tuple[Spans, ...] = ()


class RosterRow(NamedTuple):
    """One person or thing in a roster. Its `notes` are shown where there is room for them."""

    name: Span
    readings: tuple[Reading, ...]
    notes: tuple[str, ...] = ()
    # It is their turn.
    active: bool = False


@frozen
class Roster:
    """A table of people or things. Each column is headed by its first label."""

    rows: tuple[RosterRow, ...]


@frozen
class Meter:
    """A name and one long gauge, with facts beside it and any lines of notes below it."""

    name: Span
    gauge: Gauge
    facts: tuple[Fact, ...] = ()
    notes: tuple[Spans, ...] = ()
    active: bool = False


class ChecklistItem(NamedTuple):
    """One thing that can be used once. A `minor` one is left out of a small screen."""

    name: str
    value: str
    state: ItemState
    minor: bool = False


@frozen
class Checklist:
    """Things that can each be used once, in columns. `label` says what they are."""

    label: str
    items: tuple[ChecklistItem, ...]
    tone: str = ""


@frozen
class Throws:
    """The dice that somebody has thrown, each with its label and its face, and their total."""

    throws: tuple[tuple[Fact, ...], ...]
    total: int
    tone: str = ""


@frozen
class TugOfWar:
    """Two gauges that grow outwards from a caption between them."""

    left: Gauge
    caption: str
    right: Gauge


@frozen
class Definitions:
    """Terms with what each means, and perhaps a picture of what they belong to."""

    entries: tuple[tuple[Span, str], ...]
    picture: tuple[str, ...] = ()


class Figure(NamedTuple):
    """A small picture made of characters, with a caption, and a sentence that says the same."""

    rows: Spans
    caption: Spans
    description: str


@frozen
class Figures:
    """Small pictures side by side."""

    figures: tuple[Figure, ...]


def reachable_lanes(plot: TourOverview, through: int | None = None) -> dict[int, set[int]]:
    """Return the lanes that can still be reached in each leg ahead, perhaps `through` one lane."""
    here = plot.legs[len(plot.route) - 1][plot.route[-1]] if plot.route else None
    lanes = set(here.onward if here else range(len(plot.legs[0]))) if through is None else {through}
    found = {}
    for number in range(len(plot.route), len(plot.legs)):
        found[number] = lanes
        lanes = {lane for at in lanes for lane in plot.legs[number][at].onward}
    return found


@frozen
class TourChart:
    """A tour's chart: its stops, the ways between them, and the route so far."""

    plot: TourOverview
    is_finished: bool = False
    # While the next stop is being chosen: the lane that each offer leads to.
    lanes: tuple[int, ...] = ()

    @property
    def ahead(self) -> dict[int, set[int]]:
        """The lanes that can still be reached in each leg ahead."""
        return {} if self.is_finished else reachable_lanes(self.plot)


Element = (
    Paragraph
    | SceneText
    | Roster
    | Meter
    | Checklist
    | Throws
    | TugOfWar
    | Definitions
    | Figures
    | TourChart
)


@frozen
class Panel:
    """A box of elements, with a title and a note in its top corners, and readings at its foot.

    A presenter makes its panels anew for each view, since the terminal keeps their drawings.
    """

    elements: tuple[Element, ...]
    title: Span = _UNTITLED
    corner: str = field(default="", kw_only=True)
    foot: tuple[Reading, ...] = field(default=(), kw_only=True)
    # The tone of whoever it belongs to, and whether it is their turn.
    tone: str = field(default="", kw_only=True)
    active: bool = field(default=False, kw_only=True)
    framed: bool = field(default=True, kw_only=True)
    # Its width, in proportion to those beside it.
    share: int = field(default=1, kw_only=True)


@frozen
class Section:
    """Panels side by side, with how much they matter on a screen that has no room for all."""

    panels: tuple[Panel, ...]
    # Sections with a lower number are given room first.
    priority: int = field(default=0, kw_only=True)
    # The terminal draws it only whole, and only on a tall screen.
    optional: bool = field(default=False, kw_only=True)
    # It takes any rows that are left over, so that the orders below it never move.
    stretches: bool = field(default=False, kw_only=True)
    # It is for looking up: a phone folds it away, and plain mode says it only when asked.
    for_reference: bool = field(default=False, kw_only=True)
    # It has a panel for each offer, and the terminal draws only that of the selected one.
    by_offer: bool = field(default=False, kw_only=True)


@frozen
class Board:
    """All that a scene shows of how things stand, from the top of the screen down."""

    sections: tuple[Section, ...]
    # False for a scene in which nothing is rolled, which is laid out as a page without a log.
    has_log: bool = True

    @property
    def elements(self) -> list[Element]:
        """Every element of every panel."""
        panels = (panel for section in self.sections for panel in section.panels)
        return [element for panel in panels for element in panel.elements]

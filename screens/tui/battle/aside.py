"""What goes beside a station's orders: its instrument, the recap, and the log if there is room."""

from collections.abc import Sequence

from bridge.present.battle.outlook import Outlook, Reply
from bridge.present.battle.recap import Recap
from bridge.present.narration.line import Line

from ..boards import recap as recaps
from ..boards.battle_layout import Layout
from ..boards.instruments import Subject, instrument_box
from ..kit.log import log_panel
from ..kit.rows import Row, edge, overlay
from .console import Console

# The rows, with their frames, below which these are left out.
_LEAST_INSTRUMENT, _LEAST_LOG = 5, 4
_FULL_INSTRUMENT = 10


def instrument(console: Console, outlook: Outlook | None, cells: int, height: int) -> list[Row]:
    """Nothing if the station has no enemy to turn it on."""
    dials = console.decision.instruments.get(console.station, {})
    dial, battle = dials.get("") or dials.get(console.target), console.battle
    if dial is None or height < _LEAST_INSTRUMENT:
        return []
    if console.course and console.mode == "helm":
        dial, battle = console.course.chart, console.course.battle
    offer = console.offer
    damage = float(offer.figures.get("damage", 0)) if offer.weapon is not None else 0
    own = (console.station == "tactical") == bool(offer.target)
    then = outlook.battle if isinstance(outlook, Reply) and outlook.moves else None
    about = offer.about if own and not offer.why_not else ""
    subject = Subject(battle, battle.ships[console.ship.id], about, damage, then)
    return instrument_box(dial, subject, cells, height)


def _log(story: Sequence[Line], cells: int, height: int) -> list[Row]:
    return log_panel(story, cells, height) if height else []


def wide_aside(recap: Recap | None, story: Sequence[Line], cells: int, height: int) -> list[Row]:
    """The recap over the log. The instrument has a place of its own."""
    if recap is None:
        return _log(story, cells, height)
    rows = recaps.whole(recap, cells)
    tall = len(rows) + 2 if len(rows) + 2 + _LEAST_LOG <= height else height
    return [*recaps.card(rows, cells, tall), *_log(story, cells, height - tall)]


class NarrowAside:
    """On a small screen the recap takes the room that it needs, until the player moves on.

    Then it folds down to what was said, and leaves the rest to the instrument.
    """

    def __init__(self, console: Console, recap: Recap | None) -> None:
        self.console, self.recap = console, recap
        # "open", "folded" or "hidden".
        self.state = "open"
        # Whether all of the recap was on screen when it was last open.
        self.complete = True
        self._first = self._selection()

    def _selection(self) -> object:
        console = self.console
        course = console.course and console.course.label
        return console.station, console.offer.order, console.steered, console.target, course

    def unfold(self) -> None:
        self.state, self._first = "open", self._selection()

    def _shown(self, cells: int) -> list[Row]:
        if self.state == "open" and self._selection() != self._first:
            self.state = "folded"
        if self.recap is None or self.state == "hidden":
            return []
        return (recaps.whole if self.state == "open" else recaps.folded)(self.recap, cells)

    def _lies_across(self, layout: Layout, under: int) -> bool:
        room = len(layout.ships) + 1 + layout.aside[1] - under
        return self.recap is not None and len(recaps.facts(self.recap, layout.aside[0])) + 2 > room

    def rows(
        self, outlook: Outlook | None, story: Sequence[Line], layout: Layout, under: int
    ) -> list[Row]:
        cells, height = layout.aside[0], layout.aside[1] - under
        shown = self._shown(cells) if height > 2 else []
        spoken = self.state != "open" or self._lies_across(layout, under)
        if self.recap and shown and spoken:
            shown = recaps.folded(self.recap, cells)
        tall = min(height, len(shown) + 2) if shown else 0
        if height - tall - _FULL_INSTRUMENT >= _LEAST_LOG:
            dial = instrument(self.console, outlook, cells, _FULL_INSTRUMENT)
        elif shown:
            # The card's top edge closes it.
            dial = instrument(self.console, outlook, cells, height - tall + 1)[:-1]
        else:
            dial = instrument(self.console, outlook, cells, height)
        if shown and height - tall - len(dial) < _LEAST_LOG:
            tall = height - len(dial)
        more = self.recap is not None and len(shown) < len(recaps.whole(self.recap, cells))
        title = "Speech" if spoken else recaps.TITLE
        card = recaps.card(shown, cells, tall, "more" if more else "hide", title) if shown else []
        if dial and more and not shown:
            dial[-1] = edge("╰╯", cells, "", recaps.key("recap"))
        return [*dial, *_log(story, cells, height - len(dial) - len(card)), *card]

    def spill(self, screen: list[Row], layout: Layout, under: int) -> list[Row]:
        """An open recap that is too long for its place, above so many rows, covers more.

        It grows up its own column, over the ships. Failing that it lies across them and the map.
        """
        (cells, height), bottom = layout.aside, len(screen) - under
        rows, room = self._shown(cells), bottom - len(layout.top)
        if self.recap is None or self.state != "open" or len(rows) + 2 <= height - under:
            return screen
        if self._lies_across(layout, under):
            cells, bottom = layout.left, len(layout.top) + len(layout.ships)
            rows, room = recaps.facts(self.recap, cells), bottom - 1
        self.complete = len(recaps.whole(self.recap, cells)) + 2 <= room
        card = recaps.card(rows, cells, min(room, len(rows) + 2), "hide")
        covered = zip(screen[bottom - len(card) : bottom], card, strict=True)
        laid = [overlay(line, layout.left - cells, piece) for line, piece in covered]
        return [*screen[: bottom - len(card)], *laid, *screen[bottom:]]

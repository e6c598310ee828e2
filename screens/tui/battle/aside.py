"""What goes beside a station's orders: its instrument, the recap, and the log if there is room."""

from collections.abc import Sequence

from bridge.present.battle.forecast_book import ForecastBook
from bridge.present.battle.recap import Recap
from bridge.present.narration.line import Line

from ..boards import recap as recaps
from ..boards.battle_layout import Layout
from ..boards.instruments import InstrumentContext, instrument_box
from ..kit.log import log_panel
from ..kit.rows import Row, overlay, row, width
from .order_panel import OrderPanel

# The rows, with their frames, below which these are left out.
_LEAST_INSTRUMENT, _LEAST_LOG = 5, 4
_FULL_INSTRUMENT = 10


def instrument_rows(
    order_panel: OrderPanel, forecasts: ForecastBook, cells: int, height: int
) -> list[Row]:
    """The open station's instrument in its box. No rows if it has none, or too little room."""
    instrument, battle = order_panel.instrument, order_panel.battle
    if instrument is None or height < _LEAST_INSTRUMENT:
        return []
    about, damage, then = "", 0.0, None
    selected, now = order_panel.selection.order_to_forecast, None
    if (course := order_panel.course) and order_panel.mode == "helm":
        now, battle, forecast = battle, course.battle, forecasts.get(selected)
        reply = forecast.reply if forecast else None
        then = (reply.battle if reply else None) if course.has_reply else battle
    elif not (offer := order_panel.offer).why_not:
        # Tactical's instrument shows the target, and the others' orders are about our own ship.
        about = (
            offer.system_worked_on
            if (order_panel.station == "tactical") == bool(offer.target)
            else ""
        )
        damage = float(offer.figures["damage"]) if offer.weapon is not None else 0
    ship = battle.ships[order_panel.ship.id]
    context = InstrumentContext(battle, ship, about, damage, now, then)
    return instrument_box(forecasts.filled(instrument, selected), context, cells, height)


def _log_box(story: Sequence[Line], cells: int, height: int) -> list[Row]:
    """The log's box, or no rows if there is no height for it."""
    return log_panel(story, cells, height) if height else []


def wide_aside(recap: Recap | None, story: Sequence[Line], cells: int, height: int) -> list[Row]:
    """The side column of a wide screen: the recap over the log."""
    if recap is None:
        return _log_box(story, cells, height)
    rows = recaps.rows_that_fit(recap, cells, height - 2)
    verb = "more" if len(rows) < len(recaps.all_rows(recap, cells)) else ""
    tall = len(rows) + 2 if len(rows) + 2 + _LEAST_LOG <= height else height
    return [*recaps.card(rows, cells, tall, verb), *_log_box(story, cells, height - tall)]


class NarrowAside:
    """The column beside the orders on a small screen, which the recap shares with the instrument.

    The recap takes the room that it needs until the player changes the selection. Then it folds
    down to the last Speech.
    """

    def __init__(self, order_panel: OrderPanel, recap: Recap | None) -> None:
        self.order_panel, self.recap = order_panel, recap
        # "open", "folded" or "hidden".
        self.state = "open"
        # Whether all of the recap was on screen when it was last open.
        self.complete = True
        self._first = self._selection()

    def _selection(self) -> object:
        """A value that changes whenever the player moves the cursor or makes a pick."""
        order_panel, offer = self.order_panel, self.order_panel.selection.offer
        chosen = offer and (offer.label if order_panel.mode == "helm" else offer.order)
        return order_panel.station, chosen, order_panel.steered, order_panel.target

    def fold(self) -> None:
        """Fold the recap down to the last Speech."""
        self.state = "folded"

    def unfold(self) -> None:
        """Open the recap again, until the selection next changes."""
        self.state, self._first = "open", self._selection()

    def _recap_rows(self, cells: int) -> list[Row]:
        """The recap's rows as it now stands. It is folded first if the selection has changed."""
        if self.state == "open" and self._selection() != self._first:
            self.fold()
        if self.recap is None or self.state == "hidden":
            return []
        return (recaps.all_rows if self.state == "open" else recaps.folded_rows)(self.recap, cells)

    def rows(
        self, forecasts: ForecastBook, story: Sequence[Line], layout: Layout, under: int
    ) -> list[Row]:
        """The column's rows, leaving `under` rows free at its foot."""
        cells, height = layout.aside[0], layout.aside[1] - under
        shown = self._recap_rows(cells) if height > 2 else []
        spoken = self.state != "open"
        tall = min(height, len(shown) + 2) if shown else 0
        if height - tall - _FULL_INSTRUMENT >= _LEAST_LOG:
            instrument = instrument_rows(self.order_panel, forecasts, cells, _FULL_INSTRUMENT)
        elif shown:
            # The card's top edge closes it.
            instrument = instrument_rows(self.order_panel, forecasts, cells, height - tall + 1)[:-1]
        else:
            instrument = instrument_rows(self.order_panel, forecasts, cells, height)
        if shown and height - tall - len(instrument) < _LEAST_LOG:
            tall = height - len(instrument)
        more = self.recap is not None and len(shown) < len(recaps.all_rows(self.recap, cells))
        title = "Last Speech" if spoken else recaps.TITLE
        card = recaps.card(shown, cells, tall, "more" if more else "hide", title) if shown else []
        if instrument and more and not shown:
            hint = row(" ", recaps.key_hint("what happened"), " ")
            instrument[-1] = overlay(instrument[-1], cells - 1 - width(hint), hint)
        return [*instrument, *_log_box(story, cells, height - len(instrument) - len(card)), *card]

    def with_recap_overlaid(self, screen: list[Row], layout: Layout, under: int) -> list[Row]:
        """The screen with an open recap drawn over it, if that is too long for its place.

        It grows up its own column, over the ships but never the map. What is still too much is
        left out, the lightest first.
        """
        (cells, height), bottom = layout.aside, len(screen) - under
        rows, room = self._recap_rows(cells), bottom - len(layout.top)
        if self.recap is None or self.state != "open" or len(rows) + 2 <= height - under:
            return screen
        self.complete = len(rows) + 2 <= room
        rows = recaps.rows_that_fit(self.recap, cells, room - 2)
        card = recaps.card(
            rows, cells, min(room, len(rows) + 2), "hide" if self.complete else "more"
        )
        covered = zip(screen[bottom - len(card) : bottom], card, strict=True)
        laid = [overlay(line, layout.left - cells, piece) for line, piece in covered]
        return [*screen[: bottom - len(card)], *laid, *screen[bottom:]]

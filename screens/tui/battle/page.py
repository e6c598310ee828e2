"""The battle's page."""

from collections.abc import Sequence

from textual.binding import Binding

from bridge.core.errors import Refused
from bridge.host.link import Link
from bridge.host.snapshot import Snapshot
from bridge.present.battle.forecasts import Forecast
from bridge.present.battle.view import BattleView
from bridge.present.narration.line import Line, Span

from ..boards import recap as recaps
from ..boards.battle_details import briefing, details_window
from ..boards.battle_layout import Layout, battle_layout, log_before_playback
from ..boards.map import MapFocus, onlookers_focus
from ..boards.viewscreen import viewscreen
from ..kit import keys
from ..kit.dialogs import Reader
from ..kit.rows import Row, beside, box, fit, overlay, wrap
from ..play.page import ScenePage
from . import aside, station
from .aside import NarrowAside
from .choice import choice_box
from .controls import Controls
from .order_panel import OrderPanel
from .result import ResultPage
from .station_tabs import station_tabs

_DICE_RULES, _MOVEMENT_RULES, _ROCKED_RULES, _ENDING_RULES = 1, 4, 7, 11
# On a wide screen: the most that an instrument takes of the panel, and the least that it leaves.
_WIDEST_INSTRUMENT, _NARROWEST_ORDERS = 42, 56


class BattlePage(ScenePage):
    """The screen of a battle: the map, the ships, a station's orders and the log."""

    BINDINGS = keys.BATTLE

    def __init__(self, host: Link, now: Snapshot) -> None:
        super().__init__(host, now)
        self.controls = Controls(self)
        self.add(self.controls)
        self._narrow: NarrowAside | None = None
        self._is_wide, self._panel_height = False, 0

    @property
    def order_panel(self) -> OrderPanel | None:
        """The panel of orders, while the player can see it."""
        return self.controls.visible_panel

    @property
    def forecast(self) -> Forecast | None:
        """The forecast for the selected trade or course, if there is one yet."""
        if (panel := self.order_panel) is None:
            return None
        return self.controls.forecaster.book_for(panel).get(panel.selection.order_to_forecast)

    @property
    def _is_choosing(self) -> bool:
        """Whether the panel is for a choice, which has a box of its own."""
        return self.order_panel is not None and self.order_panel.decision.kind == "choice"

    @property
    def narrow_aside(self) -> NarrowAside | None:
        """The side column of a small screen at a decision, or None at any other time."""
        if (order_panel := self.order_panel) is None or self._is_wide or self._is_choosing:
            return None
        if self._narrow is None or self._narrow.order_panel.decision is not order_panel.decision:
            self._narrow = NarrowAside(order_panel, self.now.recap)
        self._narrow.order_panel = order_panel
        return self._narrow

    @property
    def battle(self) -> BattleView:
        """The battle to draw. A course that is being plotted is shown as if it had been steered."""
        order_panel = self.order_panel
        battle = self.scene if order_panel is None else (order_panel.course or order_panel).battle
        assert isinstance(battle, BattleView)
        return battle

    @property
    def log_so_far(self) -> Sequence[Line]:
        """The log to draw, which for a cloaked ship's crew is their own."""
        order_panel = self.order_panel
        return (order_panel and order_panel.decision.own_log) or super().log_so_far

    def open_briefing(self) -> None:
        battle = self.battle
        setting = battle.objectives, battle.terrain, battle.expected, battle.tasks, battle.hazards
        if (battle.passages or battle.moves or any(setting)) and not self.now.coached:
            self.app.push_screen(Reader(battle.title, briefing(battle), cells=68, closing="Begin"))

    def discard_answer(self) -> None:
        self.controls.discard_answer()

    def prepare_for_answer(self) -> None:
        # At the desk the map stays up, since an edit can still reopen the battle.
        if self.battle.over and not self.now.desk:
            self.action_result()
            self.shell.page.show_refusal(self.now.record_problem)

    def own_bindings(self) -> list[Binding]:
        if self.controls.order_panel:
            return self.controls.order_bindings()
        return {"interlude": keys.BETWEEN_BATTLES, "over": keys.BATTLE_OVER}.get(
            self.waiting_for, []
        )

    def labels(self) -> dict[str, str]:
        return super().labels() | {"page.inspect": "Ships"}

    def topic(self) -> int:
        order_panel = self.controls.order_panel
        if self.shown_frames:
            rocked = any(f.roll and f.roll.rolled.pool.kind == "rocked" for f in self.shown_frames)
            return _ROCKED_RULES if rocked else _MOVEMENT_RULES
        if order_panel is None:
            return _DICE_RULES if self.dice_entry else _ENDING_RULES
        return _MOVEMENT_RULES if order_panel.mode == "helm" else order_panel.offer.topic

    def map_focus(self, battle: BattleView) -> MapFocus:
        """What the map should mark and measure: the acting ship, its target and its weapon."""
        if (order_panel := self.order_panel) is None:
            flash = self.shown_frames[-1].animation if self.shown_frames else None
            # A blind shot's band stays marked for as long as its picture is on the viewscreen.
            bands = (frame.animation.band for frame in self.shown_frames if frame.animation)
            aimed = next(filter(None, bands), 0)
            return onlookers_focus(battle)._replace(animation=flash, aimed_band=aimed)
        ship, target, moved = order_panel.ship.id, order_panel.target, order_panel.steered
        if order_panel.mode == "helm":
            forecast = self.forecast
            then = forecast.reply.battle if forecast and forecast.reply else None
            target = target if moved == ship else moved
            return MapFocus(ship, target, None, moved, shows_their_ranges=True, then=then)
        offer, marked = order_panel.offer, target if order_panel.enemies[1:] else ""
        aimed = int(band.picked) if (band := offer.choice("band")) else 0
        return MapFocus(ship, target, offer.weapon, marked, aimed_band=aimed)

    def tabs(self, cells: int) -> Row:
        """The row above the panel: the stations, or word that the AI is thinking."""
        if (order_panel := self.order_panel) is None:
            return fit(Span(" The AI is thinking…" if self.thinking else "", "dim"), cells)
        return station_tabs(order_panel, cells)

    def panel(self, cells: int, height: int) -> list[Row]:
        """The main box: a playback, typed dice, a station's orders, the curtain or the status."""
        if self.shown_frames:
            return viewscreen(self.shown_frames, cells, height)
        if self.dice_entry:
            return self.dice_entry.panel(self.battle, cells, height)
        if order_panel := self.order_panel:
            wide = min(_WIDEST_INSTRUMENT, cells - _NARROWEST_ORDERS) if self._is_wide else 0
            forecasts = self.controls.forecaster.book_for(order_panel)
            instrument = aside.instrument_rows(order_panel, forecasts, wide, height) if wide else []
            orders_width = cells - wide if instrument else cells
            orders = station.station_panel(order_panel, self.forecast, orders_width, height)
            return beside(orders, instrument) if instrument else orders
        if self.controls.order_panel:
            return station.curtain(self.controls.order_panel, cells, height)
        if self.is_waiting_for_host:
            return box([Span("Waiting for the host…", "dim")], cells, height, "Orders")
        ending = box(
            wrap(Span(self.battle.status, "title"), cells - 4), cells, height, "Viewscreen"
        )
        return next(filter(None, (part.panel(cells, height) for part in self.page_parts)), ending)

    def notes(self, cells: int, height: int) -> list[Row]:
        """The rows that the page's parts keep in sight at the foot of the side column."""
        return [line for part in self.page_parts for line in part.side_column_rows(cells, height)]

    def paint(self, cells: int, height: int) -> list[Row]:
        battle, typing = self.battle, bool(self.dice_entry and not self.shown_frames)
        focus = self.map_focus(battle)
        layout = battle_layout(battle, focus, self.banner(), cells, height, typing=typing)
        self._is_wide, notes = layout.is_wide, self.notes(*layout.aside)
        self._panel_height = layout.panel[1]
        (wide, tall), story = layout.aside, log_before_playback(self.log_so_far, self.shown_frames)
        if narrow := self.narrow_aside:
            forecasts = self.controls.forecaster.book_for(narrow.order_panel)
            side = narrow.rows(forecasts, story, layout, len(notes))
        else:
            recap = self.now.recap if self.order_panel else None
            side = aside.wide_aside(recap, story, wide, tall - len(notes))
        rows = layout.filled(self.tabs(layout.left), self.panel(*layout.panel), [*side, *notes])
        if self._is_choosing:
            return self._with_choice(rows, layout)
        return narrow.with_recap_overlaid(rows, layout, len(notes)) if narrow else rows

    def rows_kept_in_sight(self, notice_height: int) -> int:
        # A forecast is at the panel's foot, and is what a hint's trade or course is judged by.
        has_forecast = self.order_panel is not None and self.order_panel.mode != "list"
        return self._panel_height if has_forecast and notice_height > 1 else 0

    def _with_choice(self, screen: list[Row], layout: Layout) -> list[Row]:
        """The screen with the choice's box over its foot, covering as little as it can."""
        assert self.order_panel is not None
        choice, recap = self.battle.choice, self.now.recap
        # A wide screen has the story beside it.
        story = (
            choice.without_question(recap.story) if choice and recap and not layout.is_wide else []
        )
        heights = range(layout.panel[1] + 1, len(screen) - len(layout.top) + 1)
        drawn = choice_box(self.order_panel, story, layout.left, heights)
        covered = zip(screen[-len(drawn) :], drawn, strict=True)
        return [*screen[: -len(drawn)], *(overlay(line, 0, piece) for line, piece in covered)]

    def action_recap(self) -> None:
        """Open or hide the recap. One that does not fit on the screen opens in a window."""
        recap, narrow = self.now.recap, self.narrow_aside
        if recap is None or self.order_panel is None:
            raise Refused("nothing has happened since your last order")
        if narrow and narrow.state != "open":
            return narrow.unfold()
        if narrow is None or not narrow.complete:
            texts = [line.spans for line in (*recap.facts, *recap.quotations)]
            self.app.push_screen(Reader(recaps.TITLE, texts))
        if narrow:
            narrow.state = "hidden"
        return None

    def action_inspect(self, ship: str = "") -> None:
        self.app.push_screen(details_window(self.battle, ship))

    def action_result(self) -> None:
        """Open the screen with the battle's result."""
        go_on = self.action_go_on if self.waiting_for == "interlude" else None
        review = self.host.review(self.player)
        epilogue = self.now.epilogue
        assert epilogue is not None
        self.app.push_screen(ResultPage(self.battle, epilogue, review, self.action_log, go_on))

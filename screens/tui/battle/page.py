"""The battle's page."""

from collections.abc import Sequence

from textual.binding import Binding

from bridge.core.errors import Refused
from bridge.host.link import Link
from bridge.host.snapshot import Snapshot
from bridge.present.battle.outlook import Outlook, Reply
from bridge.present.battle.view import BattleView
from bridge.present.narration.line import Line, Span

from ..boards import recap as recaps
from ..boards.battle_layout import battle_layout, before
from ..boards.dossier import briefing, dossier
from ..boards.map import Focus, onlookers_focus
from ..boards.viewscreen import viewscreen
from ..kit import keys
from ..kit.dialogs import Reader
from ..kit.rows import Row, beside, box, fit, wrap
from ..play.page import ScenePage
from . import aside, station
from .aside import NarrowAside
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
        self._is_wide = False

    @property
    def console(self) -> OrderPanel | None:
        """The panel of orders, while the player can see it."""
        return self.controls.visible_panel

    @property
    def outlook(self) -> Outlook | None:
        """The forecast for the selected trade or course, if there is one yet."""
        return self.controls.forecaster.forecast_for(self.console) if self.console else None

    @property
    def narrow_aside(self) -> NarrowAside | None:
        """The side column of a small screen at a decision, or None at any other time."""
        if (console := self.console) is None or self._is_wide:
            return None
        if self._narrow is None or self._narrow.console.decision is not console.decision:
            self._narrow = NarrowAside(console, self.now.recap)
        self._narrow.console = console
        return self._narrow

    @property
    def battle(self) -> BattleView:
        """The battle to draw. A course that is being plotted is shown as if it had been steered."""
        console = self.console
        battle = self.scene if console is None else (console.course or console).battle
        assert isinstance(battle, BattleView)
        return battle

    @property
    def story(self) -> Sequence[Line]:
        """The log to draw, which for a cloaked ship's crew is their own."""
        console = self.console
        return (console and console.decision.own_log) or super().story

    def introduce(self) -> None:
        battle = self.battle
        if (
            battle.passages or battle.objectives or battle.terrain or battle.expected
        ) and not self.now.coached:
            self.app.push_screen(Reader(battle.title, briefing(battle), cells=68, closing="Begin"))

    def unsettle(self) -> None:
        self.controls.unsettle()

    def settle(self) -> None:
        # At the desk the map stays up, since an edit can still reopen the battle.
        if self.battle.over and not self.now.desk:
            self.action_result()
            self.bells.page.refuse(self.now.record_problem)

    def own_bindings(self) -> list[Binding]:
        if self.controls.console:
            return self.controls.order_bindings()
        return {"interlude": keys.BETWEEN_BATTLES, "over": keys.BATTLE_OVER}.get(self.awaits, [])

    def labels(self) -> dict[str, str]:
        return super().labels() | {"page.inspect": "Ships"}

    def topic(self) -> int:
        console = self.controls.console
        if self.picture:
            rocked = any(f.rolled and f.rolled.pool.kind == "rocked" for f in self.picture)
            return _ROCKED_RULES if rocked else _MOVEMENT_RULES
        if console is None:
            return _DICE_RULES if self.entry else _ENDING_RULES
        return _MOVEMENT_RULES if console.mode == "helm" else console.offer.topic

    def map_focus(self, battle: BattleView) -> Focus:
        """What the map should mark and measure: the acting ship, its target and its weapon."""
        if (console := self.console) is None:
            flash = self.picture[-1].flash if self.picture else None
            return onlookers_focus(battle)._replace(flash=flash)
        ship, target, moved = console.ship.id, console.target, console.steered
        if console.mode == "helm":
            reply = self.outlook
            then = reply.battle if isinstance(reply, Reply) else None
            target = target if moved == ship else moved
            return Focus(ship, target, None, moved, shows_their_ranges=True, then=then)
        return Focus(ship, target, console.offer.weapon, target if console.enemies[1:] else "")

    def tabs(self, cells: int) -> Row:
        """The row above the panel: the stations, or word that the AI is thinking."""
        if (console := self.console) is None:
            return fit(Span(" The AI is thinking…" if self.thinking else "", "dim"), cells)
        return station_tabs(console, cells)

    def panel(self, cells: int, height: int) -> list[Row]:
        """The main box: a playback, typed dice, a station's orders, the curtain or the status."""
        if self.picture:
            return viewscreen(self.picture, cells, height)
        if self.entry:
            return self.entry.panel(self.battle, cells, height)
        if console := self.console:
            wide = min(_WIDEST_INSTRUMENT, cells - _NARROWEST_ORDERS) if self._is_wide else 0
            instrument = aside.instrument_rows(console, self.outlook, wide, height) if wide else []
            is_forecasting = self.controls.forecaster.is_working_on(console)
            orders_width = cells - wide if instrument else cells
            orders = station.station_panel(
                console, self.outlook, is_forecasting, orders_width, height
            )
            return beside(orders, instrument) if instrument else orders
        if self.controls.console:
            return station.curtain(self.controls.console, cells, height)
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
        battle, typing = self.battle, bool(self.entry and not self.picture)
        focus = self.map_focus(battle)
        layout = battle_layout(battle, focus, self.banner(), cells, height, typing=typing)
        self._is_wide, notes = layout.is_wide, self.notes(*layout.aside)
        (wide, tall), story = layout.aside, before(self.story, self.picture)
        if narrow := self.narrow_aside:
            side = narrow.rows(self.outlook, story, layout, len(notes))
        else:
            recap = self.now.recap if self.console else None
            side = aside.wide_aside(recap, story, wide, tall - len(notes))
        rows = layout.filled(self.tabs(layout.left), self.panel(*layout.panel), [*side, *notes])
        return narrow.with_recap_overlaid(rows, layout, len(notes)) if narrow else rows

    def action_recap(self) -> None:
        """Open or hide the recap. One that does not fit on the screen opens in a window."""
        recap, narrow = self.now.recap, self.narrow_aside
        if recap is None or self.console is None:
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
        self.app.push_screen(dossier(self.battle, ship))

    def action_result(self) -> None:
        """Open the screen with the battle's result."""
        go_on = self.action_go_on if self.awaits == "interlude" else None
        review = self.host.review(self.player)
        epilogue = self.now.epilogue
        assert epilogue is not None
        self.app.push_screen(ResultPage(self.battle, epilogue, review, self.action_log, go_on))

"""The battle's page."""

from collections.abc import Sequence

from textual.binding import Binding

from bridge.host.host import Host
from bridge.host.review import Review
from bridge.host.snapshot import Snapshot
from bridge.present.battle.view import BattleView
from bridge.present.narration.line import Line, Span

from ..boards.battle_layout import battle_rows
from ..boards.dossier import briefing, dossier
from ..boards.map import Focus, onlookers_focus
from ..boards.viewscreen import viewscreen
from ..kit import keys
from ..kit.dialogs import Reader
from ..kit.log import log_panel
from ..kit.rows import Row, box, fit, wrap
from ..play.page import ScenePage
from . import station
from .controls import Controls
from .result import ResultPage

_DICE_RULES, _MOVEMENT_RULES, _ROCKED_RULES, _ENDING_RULES = 1, 4, 7, 11


class BattlePage(ScenePage):
    BINDINGS = keys.BATTLE

    def __init__(self, host: Host, now: Snapshot) -> None:
        super().__init__(host, now)
        self.controls = Controls(self)
        self.add(self.controls)

    @property
    def battle(self) -> BattleView:
        """With the course that is being plotted, as if it had been steered."""
        console = None if self.picture or self.controls.curtained else self.controls.console
        battle = self.scene if console is None else (console.course or console).battle
        assert isinstance(battle, BattleView)
        return battle

    @property
    def story(self) -> Sequence[Line]:
        console = None if self.picture or self.controls.curtained else self.controls.console
        return (console and console.decision.own_log) or super().story

    def introduce(self) -> None:
        battle = self.battle
        if (battle.passages or battle.objectives or battle.terrain) and not self.now.coached:
            self.app.push_screen(Reader(battle.title, briefing(battle), cells=68, closing="Begin"))

    def unsettle(self) -> None:
        self.controls.console, self.controls.curtained = None, False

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

    def focus_on(self, battle: BattleView) -> Focus:
        console = self.controls.console
        if self.picture or console is None:
            flash = self.picture[-1].flash if self.picture else None
            return onlookers_focus(battle)._replace(flash=flash)
        ship, target, moved = console.ship.id, console.target, console.steered
        if console.mode == "helm":
            return Focus(ship, target if moved == ship else moved, None, moved)
        return Focus(ship, target, console.offer.weapon, target if console.enemies[1:] else "")

    def tabs(self, cells: int) -> Row:
        console = self.controls.console
        if console is None or self.picture or self.controls.curtained:
            return fit(Span(" The admiral is thinking…" if self.thinking else "", "dim"), cells)
        return station.station_tabs(console, cells)

    def panel(self, cells: int, height: int) -> list[Row]:
        if self.picture:
            return viewscreen(self.picture, cells, height)
        if self.entry:
            return self.entry.panel(self.battle, cells, height)
        if console := self.controls.console:
            paint = station.curtain if self.controls.curtained else station.station_panel
            return paint(console, cells, height)
        ending = box(
            wrap(Span(self.battle.status, "title"), cells - 4), cells, height, "Viewscreen"
        )
        return next(filter(None, (part.panel(cells, height) for part in self.extras)), ending)

    def aside(self, cells: int, height: int) -> list[Row]:
        below = [line for part in self.extras for line in part.under_the_log(cells, height)]
        room = height - len(below)
        return [*(log_panel(self.story, cells, room) if room else []), *below]

    def paint(self, cells: int, height: int) -> list[Row]:
        battle, parts = self.battle, (self.tabs, self.panel, self.aside)
        return battle_rows(battle, self.focus_on(battle), *parts, self.banner(), cells, height)

    def action_inspect(self, ship: str = "") -> None:
        self.app.push_screen(dossier(self.battle, ship))

    def action_result(self) -> None:
        go_on = self.action_go_on if self.awaits == "interlude" else None
        review = Review(self.host, self.player)
        self.app.push_screen(ResultPage(self.battle, review, self.action_log, go_on))

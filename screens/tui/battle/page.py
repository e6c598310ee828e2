"""The battle screen."""

from collections.abc import Iterable

from textual.binding import Binding

from bridge.battle import orders as o
from bridge.battle.edits import Hazard
from bridge.battle.events import BattleBegan
from bridge.battle.rules import engine
from bridge.battle.rules.engine import BattleDecision, unspoiled
from bridge.battle.state import Battle
from bridge.core.dice import Dice
from bridge.core.errors import GameError
from bridge.core.prompts import Roll
from bridge.core.records import Answer, Event
from bridge.game.flow import Interlude
from bridge.game.history import PERSON
from bridge.present.narration.line import Span
from bridge.present.narration.outcome import status_line
from bridge.storage import service

from ..boards import battle_layout as layout
from ..boards.dossier import briefing, dossier
from ..boards.map import Focus, onlookers_focus
from ..boards.viewscreen import Frame, viewscreen
from ..kit import keys
from ..kit.dialogs import Reader
from ..kit.listing import Item
from ..kit.log import log_panel
from ..kit.rows import Row, box, fit, wrap
from ..menus import table_talk
from ..menus.console import Console
from . import playback, station
from .controls import Controls
from .result import ResultPage
from .tabs import station_tabs

_DICE_RULES, _MOVEMENT_RULES, _ROCKED_RULES, _ENDING_RULES = 1, 4, 7, 11


class BattlePage(Controls):
    BINDINGS = keys.BATTLE
    # The turn and side for which the curtain was last drawn.
    _handed_to: tuple[int, str] | None = None

    def begin(self) -> None:
        battle = self.game.view(self.viewer)
        opening = any(isinstance(event, BattleBegan) for event in self.game.played[-1].events)
        if opening and (battle.briefing or battle.objectives):
            self.app.push_screen(Reader(battle.title, briefing(battle), cells=68, closing="Begin"))
        super().begin()

    def frames_for(
        self, before: Battle, answer: Answer, events: Iterable[Event]
    ) -> Iterable[Frame]:
        game = self.game
        was, now = engine.view(before, self.viewer), game.view(self.viewer)
        # Typed dice and a hazard are a person's answers too, but what they do is worth showing.
        by_person = game.steps[game.head].by == PERSON and not isinstance(answer, Dice | Hazard)
        return playback.frames(was, now, answer, events, self.narrator, by_person)

    def unsettle(self) -> None:
        self.console, self.entry, self.curtained = None, None, False

    def settle(self) -> None:
        prompt, entry = self.game.prompt, self.entry
        self.unsettle()
        if self.game.state.outcome:
            self.ended()
        elif isinstance(prompt, Roll):
            self.entry = self.dice_line.ask(self.game, prompt, entry)
        elif isinstance(prompt, BattleDecision):
            likely = self.game.suggestion()
            assert isinstance(likely, o.Order)
            self.console = Console(self.decision(prompt), likely)
            handed_to = prompt.battle.turn, prompt.side
            secret = table_talk.needs_curtain(self.game, prompt)
            self.curtained = secret and handed_to != self._handed_to
            self._handed_to = handed_to if secret else None

    def decision(self, prompt: BattleDecision) -> BattleDecision:
        return unspoiled(prompt)

    def ended(self) -> None:
        self.action_result()
        try:
            service.enter(self.game)
        except GameError as error:
            self.bells.page.refuse(str(error))

    @property
    def shown(self) -> Battle:
        if self.picture:
            state: Battle = self.picture[-1].state
            return state
        if self.console is None:
            return self.game.view(self.viewer)
        course = self.console.course
        return course.preview if course else self.console.battle

    def own_bindings(self) -> list[Binding]:
        if self.curtained:
            return [keys.COMMIT]
        if self.console:
            return self.order_bindings()
        if isinstance(self.game.prompt, Interlude):
            return keys.BETWEEN_BATTLES
        return keys.BATTLE_OVER if self.game.over else []

    def labels(self) -> dict[str, str]:
        labels = super().labels() | {"page.inspect": "Ships"}
        if self.console is None or self.picture:
            return labels
        return labels | ({"game.commit": "Ready"} if self.curtained else self.order_labels())

    def topic(self) -> int:
        if self.entry and not self.picture:
            return _DICE_RULES
        if self.picture or self.console is None:
            rocked = any(f.rolled and f.rolled.pool.kind == "rocked" for f in self.picture)
            return _ROCKED_RULES if rocked else _MOVEMENT_RULES if self.picture else _ENDING_RULES
        return _MOVEMENT_RULES if self.console.mode == "helm" else self.console.option.topic

    def focus_on(self, battle: Battle) -> Focus:
        console = self.console
        if self.picture or console is None:
            effect = self.picture[-1].effect if self.picture else None
            return onlookers_focus(battle)._replace(effect=effect)
        target, order = console.target.id if console.target else "", console.order
        if console.course and console.mode == "helm":
            moved = console.course.selected
            return Focus(
                console.ship.id, target if moved == console.ship.id else moved, None, moved
            )
        weapon = order.weapon if isinstance(order, o.Fire) else None
        return Focus(console.ship.id, target, weapon, target if console.enemies[1:] else "")

    def tabs(self, cells: int) -> Row:
        if self.console is None or self.picture or self.curtained:
            return fit(Span(" The admiral is thinking…" if self.thinking else "", "dim"), cells)
        return station_tabs(self.game, self.console.ship, self.console.station, cells)

    def panel(self, cells: int, height: int) -> list[Row]:
        if self.picture:
            return viewscreen(self.picture, self.shown, cells, height)
        if self.entry:
            return self.entry.panel(cells, height)
        if self.console is None:
            return self.idle_panel(cells, height)
        paint = station.curtain if self.curtained else station.station_panel
        return paint(self.game, self.console, cells, height)

    def aside(self, cells: int, height: int) -> list[Row]:
        return log_panel(self.story, cells, height)

    def idle_panel(self, cells: int, height: int) -> list[Row]:
        ending = wrap(Span(status_line(self.shown), "title"), cells - 4)
        return box(ending, cells, height, "Viewscreen")

    def paint(self, cells: int, height: int) -> list[Row]:
        battle = self.shown
        rest = layout.battle_rows(
            battle,
            self.focus_on(battle),
            self.story,
            self.tabs,
            self.panel,
            cells,
            height - 1,
            self.aside,
        )
        return [layout.header(battle, cells, self.banner()), *rest]

    def menu_entries(self) -> list[Item]:
        if self.game.over:
            return []
        ships = [s for s in self.shown.present() if not self.game.seating.of(s.id).is_ai]
        return [self.stations_entry(ship.id, ship.name, ship.crew) for ship in ships]

    def action_inspect(self, ship: str = "") -> None:
        self.app.push_screen(dossier(self.shown, ship))

    def action_result(self) -> None:
        self.app.push_screen(ResultPage(self.game, self.action_log, self.action_go_on))
